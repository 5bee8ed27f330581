"""Systems, from a file or built in code."""

import keyword
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeAlias, TypedDict

from . import _native
from ._errors import InputError
from ._host import Failures, HostFunction, Outputs, Runner
from ._sources import file_or_source
from ._values import StrPath, path_of, plain


class Overrides(TypedDict, total=False):
    """The command's --with, --set, --device and --memory."""

    overlays: StrPath | Iterable[StrPath]
    set: Mapping[str, object]
    device: str | int | None
    memory: str | None


def overrides(given: Overrides) -> "_native.Overrides":
    for unknown in given.keys() - Overrides.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument '{unknown}'")
    overlays, values, device = given.get("overlays", ()), given.get("set", {}), given.get("device")
    if not isinstance(values, Mapping):
        raise InputError(f'set takes a dict such as {{"NAME.KEY": value}}, not {values!r}')
    files = [overlays] if isinstance(overlays, str | os.PathLike) else overlays
    return (
        [path_of(file, "overlays") for file in files],
        [os.fsencode(key) + b"=" + _native.as_typed(plain(value, key)) for key, value in values.items()],
        b"" if device is None else os.fsencode(str(device)),
        os.fsencode(given.get("memory") or ""),
    )


class System:
    """Components and their keys, as in a system file. Nothing is checked until it becomes a pipeline.

    A key that is one of Python's words takes an underscore, as in `from_="yuyv"`.
    """

    def __init__(self) -> None:
        """An empty system."""
        self._native = _native.System.parse(b"", b"")
        self._functions: dict[str, HostFunction] = {}

    @classmethod
    def load(cls, file: StrPath) -> Self:
        """Reads a system file."""
        system = cls()
        system._native = _native.System.load(path_of(file, "the system file"))
        return system

    @classmethod
    def parse(cls, text: str, file: StrPath = "system.toml") -> Self:
        """Reads TOML that stands for `file`, to which its paths are relative."""
        system = cls()
        system._native = _native.System.parse(os.fsencode(text), path_of(file, "the system file"))
        return system

    def add(self, name: str, type: str, /, **keys: object) -> Self:
        """Adds a component of a built-in type, or of one that `define` or a `plugin` key brings."""
        return self._add(name, {"type": type}, keys)

    def add_kernel(
        self, name: str, file: StrPath | None = None, /, *, source: str | None = None, **keys: object
    ) -> Self:
        """Adds an OpenCL kernel, from a file or from `source`."""
        return self._add(name, {"kernel": file_or_source(file, source, f"{name}.cl")}, keys)

    def add_function(
        self, name: str, file: StrPath | None = None, /, *, source: str | None = None, **keys: object
    ) -> Self:
        """Adds an OpenCL C function from pixels to a pixel, from a file or from `source`."""
        return self._add(name, {"function": file_or_source(file, source, f"{name}.cl")}, keys)

    def add_system(self, name: str, file: StrPath, /, **keys: object) -> Self:
        """Adds a system file as one component."""
        return self._add(name, {"system": file}, keys)

    def add_python(
        self, name: str, function: Callable[..., object], /, *, outputs: Outputs = None, **keys: object
    ) -> Self:
        """Adds a Python function as a host component. See `define`."""
        return self.define(f"python:{name}", function, outputs=outputs).add(name, f"python:{name}", **keys)

    def define(self, type: str, function: Callable[..., object], *, outputs: Outputs = None) -> Self:
        """Makes a Python function a type of host component, which is called once a frame on a thread of its own.

        Its arguments are inputs, and get arrays. Those with a default, or after a `*`, are parameters, and
        `frame_index` is filled in. `outputs` is the type of the port `out`, or the types by port, and the function
        returns an array or a dict of them. One with no inputs is a source, which ends by returning None.
        """
        self._functions[type] = HostFunction(function, outputs, type)
        return self

    def set(self, values: Mapping[str, object]) -> Self:
        """As --set, for each "NAME.KEY". NAME is a component, "platform" or "vars"."""
        return self._override({"set": values})

    def overlay(self, file: StrPath) -> Self:
        """As --with."""
        return self._override({"overlays": file})

    def copy(self) -> Self:
        """A system that changes apart from this one."""
        system = type(self)()
        system._native, system._functions = self._native.copy(), dict(self._functions)
        return system

    __copy__ = copy

    def _add(self, name: str, kind: dict[str, object], keys: dict[str, object]) -> Self:
        for taken in kind.keys() & keys.keys():
            raise InputError(f"{name}: '{taken}' is given twice")
        keys = {key.removesuffix("_") if keyword.iskeyword(key[:-1]) else key: value for key, value in keys.items()}
        self._native.add(os.fsencode(name), plain(kind | keys, name))
        return self

    def _override(self, given: Overrides) -> Self:
        """Applies all or nothing."""
        changed = self._native.copy()
        changed.override(overrides(given))
        self._native = changed
        return self


SystemLike: TypeAlias = System | StrPath


def prepare(system: SystemLike, given: Overrides, failures: Failures) -> tuple[_native.System, list[Any]]:
    """A system of its own for one run, and the runners of its Python functions."""
    own = system.copy() if isinstance(system, System) else System.load(system)
    own._override(given)
    return own._native, [Runner(type, function, failures) for type, function in own._functions.items()]

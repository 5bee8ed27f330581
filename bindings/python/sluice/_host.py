"""Python functions as host components."""

import contextlib
import inspect
import os
import traceback
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np

from ._arrays import Array, Packed, port_type, unpack
from ._errors import Error, InputError
from ._values import plain

Outputs: TypeAlias = str | Mapping[str, str] | None


class HostFunction:
    """A function, and the ports and parameters that its signature gives it."""

    def __init__(self, function: Callable[..., object], outputs: Outputs, place: str) -> None:
        self.function = function
        named = {"out": outputs} if isinstance(outputs, str) else outputs or {}
        self.outputs = {name: port_type(type) for name, type in named.items()}
        self.inputs: list[str] = []
        self.parameters: dict[str, Any] = {}  # With their defaults, as a report records them; None if required
        arguments = inspect.signature(function).parameters
        self.takes_frame_index = "frame_index" in arguments
        for name, argument in arguments.items():
            if argument.kind not in (argument.POSITIONAL_OR_KEYWORD, argument.KEYWORD_ONLY):
                raise InputError(f"{place}: the argument '{argument}' cannot be given by name; wrap the function")
            if name == "frame_index":
                continue
            if argument.default is not argument.empty:
                self.parameters[name] = b"default"
                with contextlib.suppress(InputError, TypeError):
                    self.parameters[name] = plain(argument.default, name)
            elif argument.kind == argument.KEYWORD_ONLY:
                self.parameters[name] = None
            else:
                self.inputs.append(name)

    def __call__(self, inputs: list[Packed], values: dict[str, Any], frame_index: int) -> list[Any] | None:
        """The sides and the bytes of each output, or None at the end of a source."""
        values.update(zip(self.inputs, map(unpack, inputs)))
        if self.takes_frame_index:
            values["frame_index"] = frame_index
        result = self.function(**values)
        if result is None and not self.inputs:
            return None
        return [self.pack(name, array) for name, array in self.by_output(result).items()]

    def by_output(self, result: object) -> dict[str, Any]:
        if isinstance(result, Mapping):
            if result.keys() != self.outputs.keys():
                raise InputError(f"the function returned {list(result)}, and its outputs are {list(self.outputs)}")
            return {name: result[name] for name in self.outputs}
        if len(self.outputs) != (0 if result is None else 1):
            raise InputError(f"the function returned {type(result).__name__}, and its outputs are {list(self.outputs)}")
        return dict.fromkeys(self.outputs, result)

    def pack(self, name: str, values: Any) -> tuple[tuple[int, ...], Array]:
        output = self.outputs[name]
        array = np.ascontiguousarray(output.checked(values, f"the output '{name}'"))
        return output.sides_of(array.shape, f"the output '{name}'"), array.reshape(-1).view(np.uint8)


class Runner:
    """A host function in one run, as host_function.cpp sees it."""

    def __init__(self, type: str, function: HostFunction, failures: "Failures") -> None:
        self.type = os.fsencode(type)
        self.inputs = [os.fsencode(name) for name in function.inputs]
        self.outputs = {os.fsencode(name): os.fsencode(output.name) for name, output in function.outputs.items()}
        self.parameters = {os.fsencode(name): default for name, default in function.parameters.items()}
        self.call = function
        self.note_failure = failures.note


class Failures:
    """The exceptions of a run's functions. The library carries only their text, by which they are found again."""

    def __init__(self) -> None:
        self._by_text: dict[str, BaseException] = {}

    def note(self, exception: BaseException) -> bytes:
        text = "".join(traceback.format_exception_only(exception)).strip().replace("\0", " ").encode(errors="replace")
        self._by_text.setdefault(text.decode(), exception)
        return text

    def cause_of(self, error: Error) -> BaseException:
        """The exception that ended the run, with the component and the frame as a note; else `error` itself."""
        for text in sorted(self._by_text, key=len, reverse=True):
            place, found, rest = str(error).partition(f": {text}")
            if found:
                exception, note = self._by_text[text], f"in {place}{rest}"
                if note not in getattr(exception, "__notes__", []):
                    exception.add_note(note)
                return exception
        return error

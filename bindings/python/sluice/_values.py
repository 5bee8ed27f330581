"""Python's values as those of a system file."""

import operator
import os
from collections.abc import Mapping
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from ._errors import InputError

StrPath: TypeAlias = str | os.PathLike[str]


def plain(value: object, place: str) -> Any:
    """The value in bools, ints, floats, bytes, lists and dicts. `place` names it in an error."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool | float):
        return value
    if isinstance(value, int):
        # As in TOML, which has no larger integers.
        return int(value) if -(2**63) <= value < 2**63 else b"%d" % value
    if isinstance(value, str | os.PathLike):
        return os.fsencode(value)
    if isinstance(value, Mapping):
        return {os.fsencode(key): plain(item, f"{place}.{key}") for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(item, place) for item in value]
    raise InputError(f"{place}: a system takes numbers, strings, paths, lists and dicts, not {value!r}")


def whole(value: SupportsIndex | float | None, place: str, least: int = 0) -> int:
    """An integer that fits 64 bits. A float with no fraction, such as 1e6, is one too."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, SupportsIndex) or not least <= operator.index(value) < least + 2**64:
        raise InputError(f"{place} takes a whole number from {least} to {least + 2**64 - 1}, not {value!r}")
    return operator.index(value)


def path_of(path: StrPath, place: str) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise InputError(f"{place}: a path cannot hold a zero byte")
    return encoded

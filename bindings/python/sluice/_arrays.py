"""Ports as NumPy arrays: (height, width) for an image and (count,) for a batch, with the channels last if several."""

import functools
import importlib
import importlib.util
import os
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError

Array: TypeAlias = NDArray[Any]
Packed: TypeAlias = tuple[str, tuple[int, ...], NDArray[np.uint8]]

ML_DTYPES = {
    "bf16": "bfloat16",
    "e5m2": "float8_e5m2",
    "e4m3": "float8_e4m3",
    "e3m4": "float8_e3m4",
    "e4m3fn": "float8_e4m3fn",
    "e4m3fnuz": "float8_e4m3fnuz",
    "e5m2fnuz": "float8_e5m2fnuz",
    "e8m0": "float8_e8m0fnu",
    "e3m2fn": "float6_e3m2fn",
    "e2m3fn": "float6_e2m3fn",
    "e2m1fn": "float4_e2m1fn",
}


@dataclass(frozen=True)
class PortType:
    name: str
    dtype: np.dtype[Any]
    bits: int
    channels: int

    def shape_for(self, sides: tuple[int, ...]) -> tuple[int, ...]:
        return sides if self.channels == 1 else (*sides, self.channels)

    def sides_of(self, shape: tuple[int, ...], place: str) -> tuple[int, ...]:
        has_channels = self.channels > 1 or len(shape) == 3
        sides = shape[:-1] if has_channels else shape
        if len(sides) not in (1, 2) or (has_channels and shape[-1] != self.channels):
            last = f", {self.channels}" if self.channels > 1 else ""
            wanted = f"(height, width{last}) or (count{last or ','})"
            raise InputError(f"{place}: {self.name} takes an array of shape {wanted}, not {shape}")
        return sides

    def checked(self, values: ArrayLike, place: str) -> Array:
        """Nothing is converted, since that could change a value."""
        if isinstance(values, np.ma.MaskedArray):
            raise InputError(f"{place}: a port has no mask; give the array's filled()")
        array = np.asarray(values)
        if array.dtype != self.dtype:
            raise InputError(f"{place}: {self.name} takes an array of {self.dtype}, not of {array.dtype}")
        self.check_range(array, place)
        return array

    def check_range(self, array: Array, place: str) -> None:
        if self.bits == 8 * self.dtype.itemsize or self.dtype.kind not in "iu" or array.size == 0:
            return
        least = -(2 ** (self.bits - 1)) if self.dtype.kind == "i" else 0
        for value in (int(array.min()), int(array.max())):
            if not least <= value < least + 2**self.bits:
                raise InputError(f"{place}: {value} does not fit {self.name}")


def scalar_dtype(scalar: str, size: int) -> np.dtype[Any]:
    if scalar in ("f16", "f32", "f64") or scalar.startswith("i"):
        return np.dtype(f"{scalar[0]}{size}")
    as_bits = np.dtype(f"u{size}" if size <= 8 else f"V{size}")
    if scalar in ML_DTYPES and importlib.util.find_spec("ml_dtypes"):
        return np.dtype(getattr(importlib.import_module("ml_dtypes"), ML_DTYPES[scalar], as_bits))
    return as_bits


@functools.cache
def port_type(name: str) -> PortType:
    described = _native.describe_type(os.fsencode(name))
    if described is None:
        raise InputError(f"unknown type '{name}'; give one such as rgb8, gray8, i32, f32 or f32x3")
    scalar, bits, size, channels = described
    return PortType(name, scalar_dtype(scalar, size), bits, channels)


def dtype(type: str) -> np.dtype[Any]:
    """The dtype of the arrays that stand for a port's type, such as "rgb8" or "bf16".

    A float format that NumPy lacks is one of ml_dtypes, if that is installed and has it, and otherwise its bits.
    """
    return port_type(type).dtype


def unpack(packed: Packed) -> Array:
    name, sides, data = packed
    type = port_type(name)
    return data.view(type.dtype).reshape(type.shape_for(sides))


def byte_rows(array: Array, sides: tuple[int, ...]) -> NDArray[np.uint8] | None:
    """The array's own memory, row by row, unless its strides do not allow that."""
    rows = array if len(sides) == 2 else array[np.newaxis]
    if rows.size == 0:
        return np.empty((0, 0), np.uint8)
    if not rows[0].flags.c_contiguous or (len(rows) > 1 and rows.strides[0] < rows[0].nbytes):
        return None
    return rows.reshape(len(rows), -1).view(np.uint8)

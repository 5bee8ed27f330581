"""How a case describes a launch: once as a host program makes it, and once as a system file says it."""

from dataclasses import dataclass, field

import numpy


@dataclass
class Size:
    """A number for the host, and an expression for the system file."""

    value: int
    written: str


@dataclass
class Memory:
    shape: tuple
    dtype: str = "float32"
    is_image: bool = False
    is_input: bool = False
    keys: dict = None  # Under `outputs`, if it is one


@dataclass
class Value:
    on_host: object
    written: object


@dataclass
class Values:
    """Memory that only the kernel uses."""

    on_host: numpy.ndarray
    written: dict


@dataclass
class Sampler:
    addressing: str
    filter: str
    normalized: bool


@dataclass
class Case:
    file: str
    entry: str
    arguments: dict  # In the signature's order
    global_size: list
    local_size: list = field(default_factory=list)
    offset: list = field(default_factory=list)
    defines: dict = field(default_factory=dict)
    options: str = ""
    repeat: int = 1
    swap: list = field(default_factory=list)


def on_host(size):
    return size.value if isinstance(size, Size) else size


def written(size):
    return size.written if isinstance(size, Size) else size


def number(dtype, *lanes):
    padded = [on_host(lane) for lane in lanes] + [0] * (len(lanes) == 3)
    return Value(numpy.array(padded, dtype), [written(lane) for lane in lanes] if len(lanes) > 1 else written(lanes[0]))


def local(size):
    return Value(on_host(size), {"local": written(size)})


def scratch(size):
    return Values(numpy.zeros(size, "uint8"), {"scratch": size})


def floats(*values):
    return Values(numpy.array(values, "float32"), {"values": list(values)})


def structs(fields, *rows):
    """`fields` is a NumPy description, such as [("x", "i4"), ("scale", "f4")]."""
    names = [name for name, _ in fields]
    return Values(
        numpy.array(list(rows), numpy.dtype(fields, align=True)), {"values": [dict(zip(names, row)) for row in rows]}
    )

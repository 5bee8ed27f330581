"""What Sluice returns. Devices, plans and summaries have the keys of the command's --json."""

from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray


class Result(dict[str, NDArray[Any]]):
    """One frame's inputs of an `app_sink`, by port."""

    index: int
    """As the sources count. Dropped frames leave gaps."""
    first_index: int
    """In a system of rows, the index of this batch's first row."""
    timestamp_ns: int
    tag: int
    """As it was pushed."""


@dataclass(frozen=True)
class Device:
    """An OpenCL device, and the memory modes that it offers."""

    name: str
    platform: str
    opencl: str
    modes: list[str]
    driver: str
    unified_memory: bool
    memory_bytes: int
    max_group_size: int


@dataclass(frozen=True)
class Plan:
    """What a pipeline will run."""

    device: str
    memory: str
    adapters: list[dict[str, Any]]
    maps: list[dict[str, Any]]
    devices: list[dict[str, Any]]
    components: list[dict[str, Any]]
    in_flight: int
    frames: int | None
    rows: int | None
    device_bytes: int
    host_bytes: int
    all_shapes_known: bool
    kernels: list[dict[str, Any]]
    conversions: list[dict[str, Any]]
    groups: list[list[str]]
    launches: int


@dataclass(frozen=True)
class Step:
    """How long a component or an adapter was busy, and what it moved."""

    name: str
    on_device: bool
    seconds: float
    bytes: int


@dataclass(frozen=True)
class Summary:
    """What a run did."""

    device: str
    memory: str
    frames: int
    dropped: int
    rows: int
    shard: dict[str, Any] | None
    seconds: float
    components: list[Step]
    adapters: list[Step]
    maps: list[Step]
    median_latency_seconds: float
    p99_latency_seconds: float
    bottleneck: str
    interrupted: bool
    warnings: list[str]
    findings: list[str]
    failed_checks: list[str]


@dataclass(frozen=True)
class Variant:
    """One way to run a system. `detail` holds the first difference, or the error."""

    device: str
    memory: str
    work: str
    verdict: Literal["same", "different", "failed", "unfinished"]
    detail: str


@dataclass(frozen=True)
class Verification:
    """How a system's `ports` compare with those on its own `device` and `memory`. It is true if `all_same`."""

    device: str
    memory: str
    ports: list[str]
    variants: list[Variant]
    all_same: bool

    def __bool__(self) -> bool:
        return self.all_same

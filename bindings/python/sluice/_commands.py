"""The commands, as functions."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from . import _native
from ._arrays import Array, unpack
from ._errors import Error
from ._host import Failures
from ._pipeline import Pipeline
from ._records import Device, Plan, Summary, Variant, Verification
from ._sources import file_or_source
from ._system import Overrides, SystemLike, prepare
from ._system import overrides as native_overrides
from ._values import StrPath, path_of, whole


def devices() -> list[Device]:
    """Every OpenCL device, in the order that `device=INDEX` selects from."""
    return [Device(**keys) for keys in _native.devices()]


def plan(system: SystemLike, **overrides: Unpack[Overrides]) -> Plan:
    """Checks a system and builds its kernels, as `sluice plan` does. Runs nothing."""
    with Pipeline(system, **overrides) as pipeline:
        return pipeline.plan


def run(
    system: SystemLike,
    *,
    out: StrPath = "",
    frames: int | None = None,
    shard: tuple[int, int] = (0, 1),
    trace: StrPath = "",
    **overrides: Unpack[Overrides],
) -> Summary:
    """Runs a system to its end, as `sluice run` does. The keywords are Pipeline's."""
    with Pipeline(system, out=out, frames=frames, shard=shard, trace=trace, **overrides) as pipeline:
        return pipeline.run()


def verify(
    system: SystemLike, *, frames: int | None = None, ulps: int = 0, **overrides: Unpack[Overrides]
) -> Verification:
    """Compares every port on each device, in each memory mode and with other work sizes, as `sluice verify` does.

    `device` and `memory` keep to that one. Python functions are called again for each variant.
    """
    failures = Failures()
    limits = (None if frames is None else whole(frames, "frames"), whole(ulps, "ulps"))
    only_own = (overrides.get("device") is not None, bool(overrides.get("memory")))
    keys = _native.verify(*prepare(system, overrides, failures), *limits, *only_own)
    keys["variants"] = [Variant(**variant) for variant in keys["variants"]]
    for variant in keys["variants"]:
        error = Error(variant.detail)
        if (cause := failures.cause_of(error)) is not error:
            raise cause
    return Verification(**keys)


def each_of(texts: str | Iterable[str]) -> list[bytes]:
    return [os.fsencode(text) for text in ([texts] if isinstance(texts, str) else texts)]


def sample(
    constraints: StrPath | None = None,
    n: int | None = None,
    *,
    source: str | None = None,
    seed: int = 0,
    first: int = 0,
    retries: int = 1000,
    columns: str | Iterable[str] = (),
    output: StrPath | None = None,
    class_name: str = "",
    defines: Mapping[str, str | int | float] | None = None,
    where: str | Iterable[str] = (),
    ieee: bool = False,
    **overrides: Unpack[Overrides],
) -> dict[str, Array]:
    """Draws `n` samples from a constraint file, or from `source`, as `sluice sample` does.

    Returns an array for each variable, with a row for each sample; an array `x[]` brings `x_size`. With `output` they
    go to that file instead. `class_name` picks one of the file's classes, `defines` are macros, `where` adds
    constraints, and `ieee` is the flag --ieee.
    """
    numbers = {"n": n, "seed": seed, "first": first, "retries": retries}
    keys: dict[str, Any] = {name: whole(number, name) for name, number in numbers.items()}
    keys |= {"columns": each_of(columns), "class": os.fsencode(class_name), "where": each_of(where), "ieee": bool(ieee)}
    keys["defines"] = each_of(
        f"{name}={int(value) if isinstance(value, bool) else value}" for name, value in (defines or {}).items()
    )
    if output is not None:
        keys["output"] = path_of(output, "output")
    file = path_of(file_or_source(constraints, source, "constraints.sv"), "constraints")
    rows = {}
    for name, is_array, packed in _native.sample(file, keys, native_overrides(overrides)):
        values = unpack(packed)
        rows[name] = values[:, None] if is_array and values.ndim == 1 else values
    return rows


def set_log_level(level: str) -> None:
    """As --log-level: "info" and "debug" print on standard error what Sluice chooses and builds."""
    _native.set_log_level(os.fsencode(level))

"""OpenCL pipelines that give the same bytes on every device and in every memory mode.

with sluice.Pipeline("edges.toml", set={"cut.level": 40}) as pipeline:
    pipeline.push("camera", frame)
    mask = pipeline.pull("out")["mask"]

summary = sluice.run("heron.toml", out="out")
rows = sluice.sample("needle.sv", n=1000, seed=1)
"""

from pathlib import Path

from . import _native
from ._arrays import dtype
from ._commands import devices, plan, run, sample, set_log_level, verify
from ._errors import CheckFailure, Error, InputError, SluiceWarning
from ._pipeline import Pipeline
from ._records import Device, Plan, Result, Step, Summary, Variant, Verification
from ._system import System

__version__: str = _native.version

prefix: Path = Path(__file__).parent
"""Where this Sluice is installed: it has bin/, lib/, include/ and share/sluice/examples/."""

__all__ = [
    "CheckFailure",
    "Device",
    "Error",
    "InputError",
    "Pipeline",
    "Plan",
    "Result",
    "SluiceWarning",
    "Step",
    "Summary",
    "System",
    "Variant",
    "Verification",
    "devices",
    "dtype",
    "plan",
    "prefix",
    "run",
    "sample",
    "set_log_level",
    "verify",
]

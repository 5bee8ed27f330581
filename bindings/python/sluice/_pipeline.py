"""Pipelines."""

import os
import weakref
from collections.abc import Callable, Iterator, Mapping
from types import TracebackType
from typing import Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Array, Packed, PortType, byte_rows, port_type, unpack
from ._errors import InputError
from ._host import Failures
from ._records import Plan, Result, Summary
from ._run import Run
from ._system import Overrides, SystemLike, prepare
from ._values import StrPath, path_of, plain, whole


def result_of(packed: "_native.Result") -> Result:
    result = Result({name: unpack(port) for name, port in packed[0].items()})
    result.index, result.first_index, result.timestamp_ns, result.tag = packed[1:]
    return result


def stamp_of(timestamp_ns: int | None, tag: int) -> tuple[int | None, int]:
    return None if timestamp_ns is None else whole(timestamp_ns, "timestamp_ns", -(2**63)), whole(tag, "tag")


class Pipeline:
    """A system, checked and built, that runs once. Its methods are safe from any thread.

    Leaving a `with` block finishes the frames that were pushed, closes the files, and raises any failure. Leaving it
    with an exception cancels the run. Ctrl-C in a call that waits raises KeyboardInterrupt, and the run goes on.
    """

    plan: Plan
    """What it will run."""

    def __init__(
        self,
        system: SystemLike,
        *,
        out: StrPath = "",
        frames: int | None = None,
        shard: tuple[int, int] = (0, 1),
        trace: StrPath = "",
        **overrides: Unpack[Overrides],
    ) -> None:
        """Builds a System or a system file, and writes nothing yet.

        The keywords are the flags of `sluice run`: `out`, `frames`, `shard=(K, N)`, `trace`, `device`, `memory`,
        `set={"NAME.KEY": value}`, and `overlays` for --with.
        """
        index, count = (whole(number, "shard") for number in shard)
        keys = {
            "out": path_of(out, "out"),
            "frames": None if frames is None else whole(frames, "frames"),
            "shard": index,
            "shards": count,
            "trace": path_of(trace, "trace"),
        }
        failures = Failures()
        self._native = _native.Pipeline(*prepare(system, overrides, failures), keys)
        self._run = Run(self._native, failures, (index, count))
        self._finalizer = weakref.finalize(self, self._run.end_unattended)
        self._is_closed = False
        self.plan = Plan(**self._native.plan())
        self._sources = {
            component["name"]: port_type(component["outputs"][0]["type"])
            for component in self.plan.components
            if component["type"] == "app_source"
        }
        self._native.issue_warnings()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        self._is_closed = True
        if not self._run.is_of_this_process():
            return
        try:
            # A generator that holds the block, and is dropped, has only been left early.
            if kind is None or kind is GeneratorExit or (isinstance(error, SystemExit) and not error.code):
                self._run.finish()
        finally:
            self._run.abandon()
            self._finalizer.detach()

    @property
    def frames_done(self) -> int:
        """How many frames have gone all the way."""
        return self._native.frames_done()

    def push(self, source: str, frame: ArrayLike, *, tag: int = 0, timestamp_ns: int | None = None) -> bool:
        """Copies an array, strided or not, straight into a free frame of an `app_source`, and waits for one if need be.

        Returns False if the run has ended by itself or by `stop`. The dtype has to be the source's.
        """
        type = self._type_of(source)
        array = type.checked(frame, source)
        sides = type.sides_of(array.shape, source)
        rows = byte_rows(array, sides)
        if rows is None:
            return self.fill(source, array.shape, lambda own: np.copyto(own, array), tag=tag, timestamp_ns=timestamp_ns)
        element_bytes = type.dtype.itemsize * type.channels
        stamp = stamp_of(timestamp_ns, tag)
        return self._run.call(self._native.push, os.fsencode(source), rows, sides, element_bytes, *stamp)

    def fill(
        self,
        source: str,
        shape: tuple[int, ...],
        write: Callable[[Array], object],
        *,
        tag: int = 0,
        timestamp_ns: int | None = None,
    ) -> bool:
        """As `push`, with no copy: `write` is lent the frame itself, as an array of that shape, and sets all of it.

        If `write` raises, or keeps the array, the run is cancelled. It must not call this pipeline.
        """
        type = self._type_of(source)
        shape = tuple(whole(side, "shape") for side in shape)

        def write_packed(packed: Packed) -> None:
            array = unpack(packed).reshape(shape)
            write(array)
            type.check_range(array, source)

        place = (os.fsencode(source), os.fsencode(type.name), type.sides_of(shape, source))
        return self._run.call(self._native.fill, *place, write_packed, *stamp_of(timestamp_ns, tag))

    def pull(self, sink: str) -> Result | None:
        """Waits for an `app_sink`'s next result, whose arrays are yours to keep. Returns None after the last."""
        return self._pull(sink, wait=True)

    def try_pull(self, sink: str) -> Result | None:
        """As `pull`, but also returns None if no result is there yet."""
        return self._pull(sink, wait=False)

    def results(self, sink: str) -> Iterator[Result]:
        """Pulls until the run has ended. With an `app_source`, that takes a `close`."""
        while (result := self.pull(sink)) is not None:
            yield result

    def read(self, sink: str, look: Callable[[Result], object]) -> bool:
        """As `pull`, with no copy: `look` is lent the result where it is, to read. Returns False after the last.

        If `look` raises, or keeps an array, the run is cancelled. It must not call this pipeline.
        """

        def look_at_packed(packed: "_native.Result") -> None:
            look(result_of(packed))

        self._run.is_steered = True
        return self._run.call(self._native.read, os.fsencode(sink), look_at_packed)

    def change(self, values: Mapping[str, object]) -> None:
        """Sets each "NAME.KEY" from the next frame on, or raises and sets none. Compiles nothing."""
        self._run.call(self._native.change, {os.fsencode(key): plain(value, key) for key, value in values.items()})

    def start(self) -> None:
        """Starts the run. `push`, `pull` and `wait` do so too."""
        self._run.call(self._native.start)

    def close(self) -> None:
        """Ends the input after the frames pushed so far. Their results can still be pulled."""
        self._is_closed = True
        self._run.call(self._native.close)

    def stop(self) -> None:
        """Takes in no more frames, and lets those in flight finish and every file close whole."""
        self._run.is_steered = True
        self._run.call(self._native.stop)

    def cancel(self) -> None:
        """Ends the run as a failure would: earlier files stay, and unfinished ones get partial names."""
        self._native.cancel()

    def wait(self) -> Summary:
        """Waits for the end of the run, and raises its first error, or CheckFailure if a check failed."""
        return self._run.wait()

    def run(self) -> Summary:
        """Runs a system that has no `app_source` to its end.

        As with the command, Ctrl-C first finishes the frames in flight and closes the files.
        """
        self._native.require_no_app_source()
        try:
            return self.wait()
        except KeyboardInterrupt:
            self.stop()
            self._run.finish()
            raise

    def _pull(self, sink: str, wait: bool) -> Result | None:
        self._run.is_steered = True
        packed = self._run.call(self._native.pull, os.fsencode(sink), wait)
        return None if packed is None else result_of(packed)

    def _type_of(self, source: str) -> PortType:
        if source not in self._sources:
            hint = _native.did_you_mean(os.fsencode(source), [os.fsencode(name) for name in self._sources])
            raise InputError(f"the system has no app_source '{source}'{hint}")
        if self._is_closed:
            raise InputError(f"{source}: the pipeline is closed, and takes no more frames")
        return self._sources[source]

"""The life of a run: its errors, its warnings and its end."""

import os
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, TypeVar

from . import _native
from ._errors import CheckFailure, Error, warn
from ._host import Failures
from ._records import Step, Summary

T = TypeVar("T")


class Run:
    """What a Pipeline holds, apart from it so that the run can still be ended once the Pipeline has gone."""

    def __init__(self, native: _native.Pipeline, failures: Failures, shard: tuple[int, int]) -> None:
        self.native = native
        self.is_steered = False  # The program pulls, or has asked for the end, so an early end is no surprise
        self._failures = failures
        self._shard = {"index": shard[0], "count": shard[1], "from": "shard="} if shard[1] > 1 else None
        self._is_concluded = False
        self._process = os.getpid()

    def is_of_this_process(self) -> bool:
        """A forked child has none of the run's threads."""
        return os.getpid() == self._process

    def call(self, method: Callable[..., T], *arguments: object) -> T:
        """Warnings come before the call, so that one that a filter makes an error loses no result."""
        self.native.issue_warnings()
        try:
            return method(*arguments)
        except Error as error:
            failure = self._failures.cause_of(error)
        try:
            raise failure
        finally:
            del failure

    def wait(self) -> Summary:
        return self._conclude(self.call(self.native.wait))

    def finish(self) -> None:
        """Ends the run with no pushed frame lost, and raises what no call has raised yet."""
        keys = self.call(self.native.finish)
        if keys is None or self._is_concluded:
            return
        if self._conclude(keys).interrupted and not self.is_steered:
            warn(f"the run was stopped after {keys['frames']} frames, because nothing waited for it; call wait()")

    def abandon(self) -> None:
        """Ends the run so that no earlier file is replaced."""
        self.native.cancel()
        self.native.finish()
        self.native.issue_warnings()

    def end_unattended(self) -> None:
        """For a pipeline that is collected, or is still there at exit."""
        if not self.is_of_this_process():
            return
        if _native.is_component_thread():
            # The collector runs on any thread, and this one may be among those to wait for.
            return threading.Thread(target=self.end_unattended, daemon=False).start()
        if hasattr(sys, "last_value") and not hasattr(sys, "ps1") and not threading.main_thread().is_alive():
            # The script is ending with an exception.
            return self.abandon()
        try:
            self.finish()
        except Exception as error:
            warn("the run failed, and nothing waited for it: " + "".join(traceback.format_exception(error)).strip())
        finally:
            self.abandon()

    def _conclude(self, keys: dict[str, Any]) -> Summary:
        self._is_concluded = True
        self.native.issue_warnings()
        steps = {kind: [Step(**step) for step in keys[kind]] for kind in ("components", "adapters", "maps")}
        summary = Summary(**(keys | steps), shard=self._shard)
        if summary.failed_checks:
            failure = CheckFailure("\n".join(summary.failed_checks))
            failure.summary = summary
            raise failure
        return summary

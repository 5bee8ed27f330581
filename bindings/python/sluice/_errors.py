"""What Sluice raises, and how it warns."""

import inspect
import warnings

from ._records import Summary


class Error(Exception):
    """The run failed. The message is the command's."""

    __module__ = "sluice"


class InputError(Error):
    """A system, an argument or an input file was refused."""

    __module__ = "sluice"


class CheckFailure(Error):
    """The run was whole, its files are written, and a check found differences."""

    __module__ = "sluice"
    summary: Summary
    """A pipeline's has this; that of `sample` does not."""


class SluiceWarning(UserWarning):
    """What the command would print as a warning."""

    __module__ = "sluice"


def warn(message: str) -> None:
    """Warns at the line that called into this package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, SluiceWarning, stacklevel=level)

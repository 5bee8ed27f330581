"""The `sluice` command that pip installs. It stands beside the package so that it starts without loading NumPy."""

import os
import signal
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(os.path.dirname(__file__)), "sluice", "bin", "sluice")
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])

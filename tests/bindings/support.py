"""What the tests share."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import sluice

SOURCE = Path(__file__).parent.parent.parent
BUILD = Path(os.environ["SLUICE_TEST_BUILD"])
EXAMPLES = SOURCE / "examples"


def echo(format="gray8", **keys):
    """What is pushed to "in" comes out of "out" as "frame"."""
    return sluice.System().add("in", "app_source", format=format, **keys).add("out", "app_sink", inputs="in")


def brightener(**keys):
    """The same through the device, with `amount` added, as the port "out"."""
    system = sluice.System().add("in", "app_source", format="gray8", **keys)
    source = "gray8 brighten(gray8 pixel, int amount) { return convert_uchar_sat(pixel + amount); }"
    return system.add_function("brighten", source=source, inputs="in", amount=40).add(
        "out", "app_sink", inputs="brighten"
    )


def modes():
    name = sluice.plan(brightener()).device
    return next(device.modes for device in sluice.devices() if device.name == name)


def process(*words, **environment):
    return subprocess.run(
        list(map(str, words)), capture_output=True, text=True, timeout=300, env=os.environ | environment
    )


def succeed(*words, **environment):
    done = process(*words, **environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def command(*words):
    return succeed(BUILD / "bin/sluice", *words)


def script(text, **environment):
    """Runs Python in a process of its own, with this module's names."""
    start = f"import sys; sys.path.append({str(Path(__file__).parent)!r})\nfrom support import *\nimport numpy as np\n"
    return process(sys.executable, "-c", start + textwrap.dedent(text), **environment)

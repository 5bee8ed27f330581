"""Takes the arguments that tests/packaging/both_systems gives to `sluice`, and calls sluice.run."""

import argparse

import sluice

parser = argparse.ArgumentParser()
parser.add_argument("command", choices=["run"])
parser.add_argument("system")
parser.add_argument("--out")
parser.add_argument("--set", action="append", default=[])
flags = parser.parse_args()
values = dict(assignment.split("=", 1) for assignment in flags.set)
sluice.run(
    flags.system, out=flags.out, set={key: int(text) if text.isdigit() else text for key, text in values.items()}
)

"""Usage: make_pins.py SLUICE FOLDER

Writes the .pins files into FOLDER, with the digests of what SLUICE draws on its device. SLUICE has to be built from
release 1, commit 344b781: a later build would pin its own changes.
"""

import concurrent.futures
import os
import pathlib
import subprocess
import sys
import tempfile

from constant_files import constant_files
from random_files import random_file
from rule_files import rule_files

SAMPLES = 64
RANDOM_CANDIDATES = 300
# The tests draw these on the device too, and so pin the kernels.
ON_DEVICE = {
    "whole_type.bf16", "whole_type.bit630", "near_zero.f32", "near_zero.f128", "several_ranges.f64", "only_points.f32",
    "many_redraws.int", "many_attempts.f32", "dist_of_corners.f16", "dist_cut_and_emptied.int", "bisection.f32",
    "aligned.int", "mantissa.f32", "rising_array.int", "16_variables.bit60", "17_variables.bit60",
    "100_variables.bit60", "101_variables.bit60", "max_enumerated_keys.past", "max_splits.within",
} | {f"random.{number}" for number in range(0, RANDOM_CANDIDATES, 40)}


def fnv1a(data):
    digest = 0xCBF29CE484222325
    for byte in data:
        digest = (digest ^ byte) * 0x100000001B3 % 2**64
    return digest


def pin(sluice, name, text):
    """The pin's text, or None for a random file that has no samples."""
    seed = fnv1a(name.encode())
    first = seed >> (4 + seed % 60)
    with tempfile.TemporaryDirectory() as folder:
        file, output = pathlib.Path(folder, "pin.sv"), pathlib.Path(folder, "pin.hex")
        file.write_text(text + "\n")
        flags = ["-n", str(SAMPLES), "--seed", str(seed), "--first", str(first), "-o", output]
        run = subprocess.run([sluice, "sample", file, *flags], capture_output=True, text=True, check=False)
        if run.returncode == 0:
            digest = f"{fnv1a(output.read_bytes()):016x}"
        elif "the constraints are too large" in run.stderr:
            digest = "too-large"
        elif name.startswith("random.") and run.returncode in (1, 2):
            return None
        else:
            sys.exit(f"{name}: status {run.returncode}: {run.stderr}")
    return f"//// {name} {seed} {first} {SAMPLES} {digest} {'device' if name in ON_DEVICE else 'host'}\n{text}\n"


def main(sluice, folder):
    families = {
        "rules": rule_files(),
        "random": ((f"random.{number}", random_file(number)) for number in range(RANDOM_CANDIDATES)),
        "constants": constant_files(),
    }
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for family, files in families.items():
            pins = pool.map(lambda file: pin(sluice, *file), files)
            pathlib.Path(folder, f"{family}.pins").write_text("".join(text for text in pins if text))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])

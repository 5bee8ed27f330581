"""Polars, as the peer for CSV.

usage: polars_peer.py FOLDER ROUNDS

FOLDER holds the same rows of the f32 columns a, b and c twice, both from Sluice: drawn.npy and needle.csv. This prints
Polars' median rows a second for writing and for reading, and then the number of values that Polars reads from needle.csv
otherwise than they were drawn. The exit status is 127 if Polars is missing.
"""

import array
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path


def median_seconds(work: Callable[[], object], rounds: int) -> float:
    """Of `rounds` calls, after one that warms up."""
    seconds = []
    for _ in range(rounds + 1):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:])


def floats_of(npy: Path) -> "array.array[float]":
    """Without NumPy, since pip's would hide the one that the other peers were built for."""
    data = npy.read_bytes()
    return array.array("f", data[data.index(b"\n", 10) + 1 :])


def measure(folder: Path, rounds: int) -> list[float]:
    import polars as pl

    drawn = floats_of(folder / "drawn.npy")
    table = pl.DataFrame([pl.Series(name, drawn[i::3].tolist(), pl.Float32) for i, name in enumerate("abc")])
    own_file = folder / "polars.csv"
    writing = median_seconds(lambda: table.write_csv(own_file), rounds)
    reading = median_seconds(lambda: pl.read_csv(own_file, schema=table.schema), rounds)

    # Polars has no text for a NaN's payload, and takes Sluice's for a missing value. Reciprocals tell the zeros apart.
    parsed = pl.read_csv(folder / "needle.csv", schema=table.schema, ignore_errors=True).fill_null(float("nan"))
    differences = sum(((parsed[name] != table[name]) | (1 / parsed[name] != 1 / table[name])).sum() for name in "abc")
    return [len(table) / writing, len(table) / reading, differences]


if __name__ == "__main__":
    try:
        print(*measure(Path(sys.argv[1]), int(sys.argv[2])))
    except ImportError:
        sys.exit(127)

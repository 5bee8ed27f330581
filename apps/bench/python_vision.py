"""Usage: python_vision.py run|push SYSTEM DEVICE FOLDER FRAMES AHEAD

Python's side of python_rows.cpp. Prints frames a second, or exits with 3 if the mask is not the one in FOLDER.
"""

import sys
import time

import numpy as np
import sluice

job, system, device, folder = sys.argv[1:5]
frames, ahead = map(int, sys.argv[5:])


def run() -> float:
    summary = sluice.run(system, device=device)
    return summary.frames / summary.seconds


def push() -> float:
    images = {side: np.fromfile(f"{folder}/{side}", np.uint8).reshape(1080, 1920, 3) for side in ("left", "right")}
    with sluice.Pipeline(system, device=device) as pipeline:
        # The first pass is the warm-up.
        for count in (frames // 10, frames):
            start = time.perf_counter()
            for frame in range(count + ahead):
                if frame < count:
                    for side, image in images.items():
                        pipeline.push(side, image)
                if frame >= ahead:
                    last = pipeline.pull("out")
            seconds = time.perf_counter() - start
    if last is None or not np.array_equal(last["mask"].ravel(), np.fromfile(f"{folder}/mask", np.uint8)):
        sys.exit(3)
    return frames / seconds


print(run() if job == "run" else push())

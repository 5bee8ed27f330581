"""The peers that come as Python packages.

usage: peers.py JOB ARGUMENT... ROUNDS

Each job prints its median rate a second, and then any figures by which its results are compared with Sluice's.
The exit status is 127 if a package is missing.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any


def median_rate(work: Callable[[], object], rounds: str) -> float:
    """Calls of `work` a second: the median of rounds of half a second, after one that warms up."""
    rates = []
    for _ in range(int(rounds) + 1):
        start, calls = time.perf_counter(), 0
        while time.perf_counter() - start < 0.5:
            work()
            calls += 1
        rates.append(calls / (time.perf_counter() - start))
    return statistics.median(rates[1:])


def opencv(folder: str, width: str, height: str, device: str, rounds: str) -> list[float]:
    """Stands in for opencv.cpp, which describes the arguments, where OpenCV is only installed for Python."""
    import cv2
    import numpy as np

    size = (int(height), int(width))
    left, right = (np.fromfile(Path(folder, name), np.uint8).reshape(*size, 3) for name in ("left", "right"))
    on_host = device == "host"
    if not on_host and not (cv2.ocl.useOpenCL() and cv2.ocl.Device.getDefault().name() == device):
        sys.exit(f"OpenCV's UMat is not on {device}")

    def place(array: Any) -> Any:
        return array if on_host else cv2.UMat(array)

    mean, smooth, hsv = (place(np.zeros_like(left)) for _ in range(3))
    low, high, mask = (place(np.zeros(size, np.uint8)) for _ in range(3))

    def find_red() -> Any:
        cv2.addWeighted(place(left), 0.5, place(right), 0.5, 0, mean)
        cv2.GaussianBlur(mean, (3, 3), 0, smooth, borderType=cv2.BORDER_REPLICATE)
        cv2.cvtColor(smooth, cv2.COLOR_RGB2HSV, hsv)
        cv2.inRange(hsv, (0, 100, 70), (10, 255, 255), low)
        cv2.inRange(hsv, (170, 100, 70), (180, 255, 255), high)
        cv2.bitwise_or(low, high, mask)
        return mask if on_host else mask.get()

    find_red().tofile(Path(folder, "mask"))
    return [median_rate(find_red, rounds)]


def curand(number_format: str, rounds: str) -> list[float]:
    """cuRAND's Philox on (0, 1], into device memory. Also gives the samples' mean and variance."""
    import cupy
    from cupy_backends.cuda.libs import curand as library

    philox4_32_10 = 161
    generator = library.createGenerator(philox4_32_10)
    samples = cupy.empty(1 << 28, {"f32": cupy.float32, "f64": cupy.float64}[number_format])
    generate = library.generateUniform if number_format == "f32" else library.generateUniformDouble
    fills = 16

    def draw() -> None:
        for _ in range(fills):
            generate(generator, samples.data.ptr, samples.size)
        cupy.cuda.runtime.deviceSynchronize()

    rate = median_rate(draw, rounds) * fills * samples.size
    some = samples[: 1 << 20].get()
    return [rate, some.mean(), some.var()]


def pyvsc(rounds: str) -> list[float]:
    """screen.sv in pyvsc. Also gives the share of its samples that are 1920x1080, and the share that break a rule."""
    import vsc

    @vsc.randobj
    class Screen:
        def __init__(self) -> None:
            self.width, self.height = vsc.rand_bit_t(17), vsc.rand_bit_t(17)
            self.apart, self.sliver = vsc.rand_bit_t(1), vsc.rand_bit_t(1)
            self.fan_size, self.strip_size = vsc.rand_bit_t(4), vsc.rand_bit_t(4)

        @vsc.constraint  # type: ignore[misc]
        def rules(self) -> None:
            vsc.solve_order(self.width, self.height)
            widths = [(1, 1), (1920, 8), (3840, 4), (65536, 1), ((2, 1919), 6)]
            vsc.dist(self.width, [vsc.weight(*item) for item in widths])
            with vsc.if_then(self.width == 1920):
                self.height.inside(vsc.rangelist(1080))
            with vsc.else_if(self.width == 3840):
                self.height.inside(vsc.rangelist(2160))
            with vsc.else_if(self.width.inside(vsc.rangelist(1, 65536))):
                self.height.inside(vsc.rangelist(self.width))
            with vsc.else_then:
                self.height.inside(vsc.rangelist((1, self.width)))
            self.fan_size.inside(vsc.rangelist((3, 8)))
            self.strip_size.inside(vsc.rangelist((3, 8)))
            vsc.dist(self.sliver, [vsc.weight(0, 3), vsc.weight(1, 1)])

    screen: Any = Screen()
    sizes = []

    def draw() -> None:
        screen.randomize()
        sizes.append((int(screen.width), int(screen.height)))

    rate = median_rate(draw, rounds)
    while len(sizes) < 400:
        draw()
    return [rate, sizes.count((1920, 1080)) / len(sizes), sum(not 1 <= h <= w for w, h in sizes) / len(sizes)]


def pyvsc_bus_item(rounds: str) -> list[float]:
    """bus_item.sv in pyvsc. Also gives the share of reads, and the share whose waits break a rule."""
    import vsc

    read, write, fence = 0, 1, 2

    @vsc.randobj
    class BusItem:
        def __init__(self) -> None:
            self.address, self.size = vsc.rand_bit_t(32), vsc.rand_bit_t(3)
            self.kind, self.strobe = vsc.rand_bit_t(2), vsc.rand_bit_t(4)
            self.tags, self.waits = vsc.randsz_list_t(vsc.bit_t(8)), vsc.rand_list_t(vsc.bit_t(4), 4)

        @vsc.constraint  # type: ignore[misc]
        def rules(self) -> None:
            self.address.inside(vsc.rangelist((0x8000_0000, 0x8000_FFFF)))
            self.size.inside(vsc.rangelist((0, 2)))
            vsc.dist(self.kind, [vsc.weight(read, 6), vsc.weight(write, 3), vsc.weight(fence, 1)])
            # pyvsc has no `$countones`, so each size lists its strobes.
            for size in range(3):
                with vsc.if_then(self.size == size):
                    (self.address & ((1 << size) - 1)).inside(vsc.rangelist(0))
                    with vsc.if_then(self.kind == write):
                        self.strobe.inside(vsc.rangelist(*(s for s in range(16) if s.bit_count() == 1 << size)))
            with vsc.if_then(self.kind != write):
                self.strobe.inside(vsc.rangelist(0))
            self.tags.size.inside(vsc.rangelist((1, 8)))
            vsc.unique(self.tags)
            self.waits.sum.inside(vsc.rangelist(12))
            vsc.soft(self.waits[0] == 0)

    item: Any = BusItem()
    reads, broken = [], []

    def draw() -> None:
        item.randomize()
        reads.append(int(item.kind) == read)
        broken.append(item.waits[0] != 0 or sum(item.waits) != 12)

    rate = median_rate(draw, rounds)
    while len(reads) < 400:
        draw()
    return [rate, statistics.mean(reads), statistics.mean(broken)]


if __name__ == "__main__":
    jobs: dict[str, Callable[..., list[float]]] = {
        "opencv": opencv,
        "curand_f32": partial(curand, "f32"),
        "curand_f64": partial(curand, "f64"),
        "pyvsc": pyvsc,
        "pyvsc_bus_item": pyvsc_bus_item,
    }
    try:
        print(*jobs[sys.argv[1]](*sys.argv[2:]))
    except ModuleNotFoundError:
        sys.exit(127)

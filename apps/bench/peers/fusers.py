"""Peers that fuse: the grading chain and the vision job in Halide, and the grading chain in CUDA and torch.compile.

usage: fusers.py JOB FOLDER WIDTH HEIGHT ROUNDS

FOLDER holds the input frames as raw RGB, `left` and `right`, and gets the peer's `result`. Each job prints its median
frames a second. The exit status is 127 if a package is missing.
"""

import itertools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from peers import median_rate

GAINS = (1.5, 1.0, 0.75)


def grade(channels: list[Any], number: Callable[[float], Any], clamp: Callable[..., Any]) -> list[Any]:
    """examples/grade.toml, up to the conversion to bytes, in whichever library `channels` are from."""
    v = [p * number(2.0**-8) for p in channels]
    v = [p * p * number(gain) for p, gain in zip(v, GAINS)]
    v = [v[k] + number(0.125) * (v[k] + v[k] - v[(k + 1) % 3] - v[(k + 2) % 3]) for k in range(3)]
    luma = number(0.25) * v[0] + number(0.625) * v[1] + number(0.125) * v[2]
    v = [clamp(luma + number(1.25) * (p - luma), number(0), number(1)) for p in v]
    return [p * (number(2) - p) * number(255) + number(0.5) for p in v]


def interleave(image: Any) -> Any:
    image.dim(0).set_stride(3).dim(2).set_stride(1).dim(2).set_bounds(0, 3)
    return image


def race_halide(out: Any, inputs: list[Any], frames: list[Any], result: Any, rounds: str) -> tuple[float, Any]:
    import halide as hl

    def as_buffer(array: Any) -> Any:
        return hl.Buffer(array.transpose(2, 0, 1) if array.ndim == 3 else array)

    run = out.compile_to_callable(inputs, hl.get_host_target().with_feature(hl.TargetFeature.StrictFloat))
    # Four sets in turn, as a pipeline with four frames in flight has.
    sets = [[array.copy() for array in [*frames, result]] for _ in range(4)]
    turns = itertools.cycle([[as_buffer(array) for array in arrays] for arrays in sets])
    return median_rate(lambda: run(*next(turns)), rounds), sets[0][-1]


def halide_grade(frames: list[Any], rounds: str) -> tuple[float, Any]:
    import halide as hl

    x, y, c = hl.Var("x"), hl.Var("y"), hl.Var("c")
    frame, out = interleave(hl.ImageParam(hl.UInt(8), 3)), hl.Func("out")
    out[x, y, c] = hl.mux(c, [hl.u8(p) for p in grade([hl.f32(frame[x, y, k]) for k in range(3)], hl.f32, hl.clamp)])
    interleave(out.output_buffer())
    out.reorder(c, x, y).bound(c, 0, 3).unroll(c).vectorize(x, 32).parallel(y, 32)
    return race_halide(out, [frame], frames, frames[0], rounds)


def halide_vision(frames: list[Any], rounds: str) -> tuple[float, Any]:
    import halide as hl

    height, width, _ = frames[0].shape
    x, y, c, yi = hl.Var("x"), hl.Var("y"), hl.Var("c"), hl.Var("yi")
    a, b = (interleave(hl.ImageParam(hl.UInt(8), 3)) for _ in range(2))
    total, rows, mask = hl.Func("total"), hl.Func("rows"), hl.Func("mask")
    cx, cy = hl.clamp(hl.likely(x), 0, width - 1), hl.clamp(y, 0, height - 1)
    total[x, y, c] = hl.u16(a[cx, cy, c]) + hl.u16(b[cx, cy, c])
    rows[x, y, c] = total[x - 1, y, c] + total[x, y, c] * 2 + total[x + 1, y, c]
    r, g, bl = (hl.i16((rows[x, y - 1, k] + rows[x, y, k] * 2 + rows[x, y + 1, k] + 16) >> 5) for k in range(3))
    high = hl.max(r, g, bl)
    span = high - hl.min(r, g, bl)
    # Red within 20 degrees, saturation from 100 and value from 50: the system's ranges, without OpenCV's rounding.
    is_red = (high == r) & (hl.i16(hl.abs(g - bl)) * 3 <= span)
    mask[x, y] = hl.select(is_red & (hl.u16(span) * 255 >= hl.u16(high) * 100) & (high >= 50), hl.u8(255), hl.u8(0))
    mask.split(y, y, yi, 60).parallel(y).vectorize(x, 32)
    rows.store_at(mask, y).compute_at(mask, yi).reorder(c, x, y).bound(c, 0, 3).unroll(c).vectorize(x, 32)
    total.compute_at(rows, y).reorder(c, x, y).bound(c, 0, 3).unroll(c).vectorize(x, 32)
    return race_halide(mask, [a, b], frames, frames[0][:, :, 0], rounds)


def race_on_gpu(launch: Callable[[], object], wait: Callable[[], object], rounds: str) -> float:
    launches = 200

    def work() -> None:
        for _ in range(launches):
            launch()
        wait()

    return median_rate(work, rounds) * launches


def cuda_grade(frames: list[Any], rounds: str) -> tuple[float, Any]:
    import cupy

    kernel = cupy.RawKernel(Path(__file__).with_name("grade.cu").read_text(), "grade", options=("--fmad=false",))
    frame = cupy.asarray(frames[0])
    out, items, group = cupy.empty_like(frame), frame.size // 12, 256
    arguments = (frame, out, cupy.int32(items))
    rate = race_on_gpu(
        lambda: kernel((-(-items // group),), (group,), arguments), cupy.cuda.runtime.deviceSynchronize, rounds
    )
    return rate, out.get()


def torch_grade(frames: list[Any], rounds: str) -> tuple[float, Any]:
    import torch

    def whole(frame: Any) -> Any:
        return torch.stack(grade(list(frame.float().unbind(2)), float, torch.clamp), 2).to(torch.uint8)

    compiled, frame = torch.compile(whole), torch.from_numpy(frames[0]).cuda()
    return race_on_gpu(lambda: compiled(frame), torch.cuda.synchronize, rounds), compiled(frame).cpu().numpy()


def main(job: str, folder: str, width: str, height: str, rounds: str) -> None:
    import numpy

    names = ["left", "right"] if job == "halide_vision" else ["left"]
    frames = [numpy.fromfile(Path(folder, name), numpy.uint8).reshape(int(height), int(width), 3) for name in names]
    jobs = {peer.__name__: peer for peer in (halide_grade, halide_vision, cuda_grade, torch_grade)}
    rate, result = jobs[job](frames, rounds)
    result.tofile(Path(folder, "result"))
    print(rate)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except ModuleNotFoundError:
        sys.exit(127)

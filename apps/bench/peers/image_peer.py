"""The image operations in OpenCV, at 1080p.

usage: image_peer.py JOB FOLDER DEVICE ROUNDS

Reads the inputs that image_rows.cpp has saved in FOLDER, fails unless its own result is close to FOLDER/result, and
prints its median rate a second. DEVICE is "host", or the name of the OpenCL device that UMat has to be on.
The exit status is 127 if OpenCV is missing.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from peers import median_rate

try:
    import cv2
    import numpy as np
except ModuleNotFoundError:
    sys.exit(127)

WIDTH, HEIGHT = 1920, 1080
Job = Callable[[Any], Any]  # Takes its last result, to write into again


def edges(yuyv: Any, on_host: bool) -> Job:
    def matrix(kind: type) -> Any:
        array: Any = np.zeros((HEIGHT, WIDTH), kind)
        return array if on_host else cv2.UMat(array)

    grey, smooth, across, down, mask, wide = (matrix(np.uint8) for _ in range(6))
    dx, dy = matrix(np.int16), matrix(np.int16)
    square = np.ones((3, 3), np.uint8)

    def run(_: Any) -> Any:
        cv2.cvtColor(yuyv if on_host else cv2.UMat(yuyv), cv2.COLOR_YUV2GRAY_YUYV, grey)
        cv2.GaussianBlur(grey, (5, 5), 0, smooth)
        cv2.convertScaleAbs(cv2.Sobel(smooth, cv2.CV_16S, 1, 0, dx), across)
        cv2.convertScaleAbs(cv2.Sobel(smooth, cv2.CV_16S, 0, 1, dy), down)
        cv2.threshold(cv2.add(across, down, mask), 60, 255, cv2.THRESH_BINARY, mask)
        cv2.dilate(mask, square, wide)
        return wide if on_host else wide.get()

    return run


def centroid_x(grey: Any) -> Any:
    cv2.minMaxLoc(grey)
    moments = cv2.moments(grey)
    return np.array([moments["m10"] / moments["m00"]])


def cropped(rgb: Any, into: Any) -> Any:
    return cv2.copyTo(rgb[100:820, 100:1380], None, into)


def jobs_on(folder: Path, on_host: bool) -> dict[str, Job]:
    def load(name: str, *shape: int, kind: type = np.uint8) -> Any:
        return np.fromfile(folder / name, kind).reshape(-1, WIDTH, *shape)

    rgb, yuyv, grey, shifted, planar = load("rgb", 3), load("yuyv", 2), load("grey"), load("shifted"), load("planar")
    map_x, map_y = load("map_x", kind=np.float32), load("map_y", kind=np.float32)
    camera = np.array([[1500.0, 0, 960], [0, 1500, 540], [0, 0, 1]])
    places = cv2.initUndistortRectifyMap(camera, np.array([-0.2, 0.05, 0, 0]), None, camera, (WIDTH, HEIGHT), cv2.CV_16SC2)
    dy, square, small = np.zeros(grey.shape, np.int16), np.ones((5, 5), np.uint8), (1280, 720)
    matcher, fast = cv2.StereoBM_create(64, 21), cv2.FastFeatureDetector_create(12)
    return {
        "Edges": edges(yuyv, on_host),
        "RGB to grey": lambda out: cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY, out),
        "RGB to HSV": lambda out: cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV, out),
        "NV12 to RGB": lambda out: cv2.cvtColor(planar, cv2.COLOR_YUV2RGB_NV12, out),
        "I420 to RGB": lambda out: cv2.cvtColor(planar, cv2.COLOR_YUV2RGB_I420, out),
        "YUYV to RGB": lambda out: cv2.cvtColor(yuyv, cv2.COLOR_YUV2RGB_YUYV, out),
        "Bayer to RGB": lambda out: cv2.cvtColor(grey, cv2.COLOR_BayerBG2RGB, out),
        "Grey to f32": lambda out: np.multiply(grey, 1, out=out, dtype=np.float32),
        "Halve": lambda out: cv2.resize(grey, None, out, 0.5, 0.5, cv2.INTER_LINEAR_EXACT),
        "Linear to 720p": lambda out: cv2.resize(grey, small, out, interpolation=cv2.INTER_LINEAR_EXACT),
        "Linear to 720p, RGB": lambda out: cv2.resize(rgb, small, out, interpolation=cv2.INTER_LINEAR_EXACT),
        "Nearest to 720p": lambda out: cv2.resize(grey, small, out, interpolation=cv2.INTER_NEAREST_EXACT),
        "Area to 720p": lambda out: cv2.resize(grey, small, out, interpolation=cv2.INTER_AREA),
        "Crop, RGB": lambda out: cropped(rgb, out),
        "Flip": lambda out: cv2.flip(grey, 1, out),
        "Rotate": lambda out: cv2.rotate(grey, cv2.ROTATE_90_CLOCKWISE, out),
        "Remap": lambda out: cv2.remap(grey, map_x, map_y, cv2.INTER_LINEAR, out),
        "Undistort": lambda out: cv2.remap(grey, *places, cv2.INTER_LINEAR, out),
        "Gaussian 5": lambda out: cv2.GaussianBlur(grey, (5, 5), 0, out),
        "Gaussian 15, RGB": lambda out: cv2.GaussianBlur(rgb, (15, 15), 0, out),
        "Box 5": lambda out: cv2.blur(grey, (5, 5), out),
        "Median 3": lambda out: cv2.medianBlur(grey, 3, out),
        "Median 5": lambda out: cv2.medianBlur(grey, 5, out),
        "Median 9": lambda out: cv2.medianBlur(grey, 9, out),
        "Sobel": lambda out: cv2.spatialGradient(grey, out, dy)[0],
        "Threshold": lambda out: cv2.threshold(grey, 100, 255, cv2.THRESH_BINARY, out)[1],
        "Open 5": lambda out: cv2.morphologyEx(grey, cv2.MORPH_OPEN, square, out),
        "Histogram": lambda _: cv2.calcHist([grey], [0], None, [256], [0, 256]).astype(np.uint32),
        "Statistics": lambda _: centroid_x(grey),
        "Disparity": lambda out: matcher.compute(grey, shifted, out),
        "Corners": lambda _: cv2.KeyPoint_convert(fast.detect(grey)).astype(np.int32),
    }


def main(name: str, folder: str, device: str, rounds: str) -> None:
    if device != "host" and not (cv2.ocl.useOpenCL() and cv2.ocl.Device.getDefault().name() == device):
        sys.exit(f"OpenCV's UMat is not on {device}")
    job = jobs_on(Path(folder), device == "host")[name]
    result = job(None)
    ours = np.fromfile(Path(folder, "result"), result.dtype).astype(float)
    if ours.size != result.size or np.mean(np.abs(ours - result.ravel()) > 1) > 0.001:
        sys.exit(f"{name}: Sluice's result differs from OpenCV's")
    print(median_rate(lambda: job(result), rounds))


if __name__ == "__main__":
    main(*sys.argv[1:])

#!/usr/bin/env python3
"""Times cv::StereoBM, on the CPU and through OpenCL, beside `bifovea bench` in one run.

It needs NumPy and OpenCV (pip install opencv-python-headless).
"""

import sys
from pathlib import Path

import cv2
import numpy as np
from common import median_ms, opencl_gpu, show, time_bifovea

WORKLOADS = {
    "stereo-bm-aloe": ("stereo/aloe-full/{}.jpg", 256),
    "stereo-bm-cones": ("stereo/cones/{}.png", 64),
}
BLOCK = 11


def checksum(image: cv2.typing.MatLike) -> str:
    """64-bit FNV-1a, as in bifovea's results."""
    value = 0xCBF29CE484222325
    for byte in np.ascontiguousarray(image).tobytes():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"


def read_grey(path: Path) -> cv2.typing.MatLike:
    image = cv2.imread(str(path))
    if image is None:
        sys.exit(f"cannot read {path}")
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def time_opencv(workload: str, data: Path) -> None:
    pattern, disparities = WORKLOADS[workload]
    left, right = (read_grey(data / pattern.format(side)) for side in ("left", "right"))
    matcher = cv2.StereoBM.create(disparities, BLOCK)
    output = matcher.compute(left, right)
    milliseconds = median_ms(lambda: matcher.compute(left, right, output))
    show(workload, "OpenCV, CPU", milliseconds, checksum(output))

    if not (gpu := opencl_gpu()):
        return
    matcher.setTextureThreshold(0)  # With a texture test it would run on the CPU too.
    images = [cv2.UMat(image) for image in (left, right, output)]

    def on_device() -> None:
        matcher.compute(*images)
        cv2.ocl.finish()

    show(workload, "OpenCV, OpenCL", median_ms(on_device), f"no texture test, {gpu}")


def main() -> None:
    data = time_bifovea(__doc__, ["stereo"])
    for workload in WORKLOADS:
        time_opencv(workload, data)


if __name__ == "__main__":
    main()

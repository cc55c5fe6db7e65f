#!/usr/bin/env python3
"""Times cv::StereoBM, on the CPU and through OpenCL, beside `bifovea bench` in one run.

It needs NumPy and OpenCV (pip install opencv-python-headless).
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

ROOT = Path(__file__).resolve().parents[2]
WORKLOADS = {
    "stereo-bm-aloe": ("stereo/aloe-full/{}.jpg", 256),
    "stereo-bm-cones": ("stereo/cones/{}.png", 64),
}
BLOCK = 11
RUNS = 30


def median_ms(call: Callable[[], object]) -> float:
    for _ in range(5):
        call()
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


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


def show(workload: str, who: str, milliseconds: float, remark: str) -> None:
    print(f"{workload:18}{who:26}{milliseconds:10.4f} ms  {remark}", flush=True)


def time_opencv(workload: str, data: Path) -> None:
    pattern, disparities = WORKLOADS[workload]
    left, right = (read_grey(data / pattern.format(side)) for side in ("left", "right"))
    matcher = cv2.StereoBM.create(disparities, BLOCK)
    output = matcher.compute(left, right)
    milliseconds = median_ms(lambda: matcher.compute(left, right, output))
    show(workload, f"OpenCV, {cv2.getNumThreads()} threads", milliseconds, checksum(output))

    # Without an OpenCL GPU, OpenCV would run on the CPU and not say so.
    device = cv2.ocl.Device.getDefault()
    if not cv2.ocl.useOpenCL() or not device.type() & cv2.ocl.Device_TYPE_GPU:
        print(f"{workload:18}OpenCV finds no OpenCL GPU")
        return
    matcher.setTextureThreshold(0)  # With a texture test it would run on the CPU too.
    images = [cv2.UMat(image) for image in (left, right, output)]

    def on_device() -> None:
        matcher.compute(*images)
        cv2.ocl.finish()

    show(workload, "OpenCV, OpenCL", median_ms(on_device), f"no texture test, {device.name()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="as for bifovea bench")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/bifovea")
    arguments = parser.parse_args()

    command = [arguments.program, "bench", "--json", "--only", "stereo", "--data", arguments.data]
    results = json.loads(subprocess.check_output(command))["results"]
    print(f"OpenCV {cv2.__version__}")
    for result in results:
        who = f"bifovea, {result['device']}"
        show(result["workload"], who, result["median_ms"], result["checksum"])
    for workload in WORKLOADS:
        time_opencv(workload, arguments.data)


if __name__ == "__main__":
    main()

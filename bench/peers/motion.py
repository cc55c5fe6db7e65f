#!/usr/bin/env python3
"""Times OpenCV's MOG2 and classic pipeline, on the CPU and through OpenCL, beside `bifovea bench`.

It needs NumPy and OpenCV (pip install opencv-python-headless).
"""

import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cv2
from common import milliseconds_of, opencl_gpu, show, time_bifovea
from cv2.typing import MatLike

FRAMES = 200
SIZE = (1920, 1080)


def read_frames(path: Path) -> list[MatLike]:
    video = cv2.VideoCapture(str(path))
    frames = []
    for number in range(FRAMES):
        found, frame = video.read()
        if not found:
            sys.exit(f"cannot read frame {number} of {path}")
        frames.append(cv2.resize(frame, SIZE))
    return frames


def subtract(model: cv2.BackgroundSubtractorMOG2, frame: Any, raw: Any) -> None:
    model.apply(frame, raw)
    cv2.ocl.finish()


def find_objects(model: cv2.BackgroundSubtractorMOG2, frame: Any, raw: Any) -> None:
    square = cv2.getStructuringElement(cv2.MORPH_RECT, (3, 3))
    _, mask = cv2.threshold(model.apply(frame, raw), 254, 255, cv2.THRESH_BINARY)
    mask = cv2.dilate(cv2.medianBlur(cv2.erode(mask, square), 3), square, iterations=2)
    cv2.connectedComponentsWithStats(mask)


def median_over(
    frames: list[Any], step: Callable[[cv2.BackgroundSubtractorMOG2, Any, Any], None]
) -> float:
    model = cv2.createBackgroundSubtractorMOG2()
    raw = model.apply(frames[0])  # Written again by each call, so that none allocates.
    times = [milliseconds_of(partial(step, model, frame, raw)) for frame in frames[1:]]
    return statistics.median(times[-FRAMES // 2 :])


def main() -> None:
    data = time_bifovea(__doc__, ["mog2", "motion"])
    frames = read_frames(data / "motion/vtest.avi")
    inputs: dict[str, list[Any]] = {"OpenCV, CPU": frames}
    if opencl_gpu():
        inputs["OpenCV, OpenCL"] = [cv2.UMat(frame) for frame in frames]
    for who, held in inputs.items():
        show("mog2-1080p", who, median_over(held, subtract))
        show("motion-1080p", who, median_over(held, find_objects))


if __name__ == "__main__":
    main()

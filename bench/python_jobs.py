#!/usr/bin/env python3
"""Times whole jobs as a Python program does them, each until its result is ready."""

import argparse
import itertools
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import bifovea

Job = tuple[str, Callable[[], object]]
CAMERAS = 64


def median_ms(job: Callable[[], object], device: str) -> float:
    """After a warm-up, for at least 30 runs and a fifth of a second."""
    times: list[float] = []
    while len(times) < 40 or sum(times[10:]) < 0.2:
        start = time.perf_counter()
        job()
        bifovea.synchronize(device)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[10:])


def single_images(data: Path, device: str) -> Iterator[Job]:
    files = (data / "stereo/aloe-full" / name for name in ("left.jpg", "right.jpg"))
    pair = [bifovea.to_grey(bifovea.read_picture(file), device=device) for file in files]
    resident = [bifovea.to_device(image, device) for image in pair]
    matcher = bifovea.BlockMatcher(disparities=256, block=11, device=device)
    yield "Aloe from NumPy", lambda: matcher.run(pair[0], pair[1])
    yield "Aloe from DeviceArrays", lambda: matcher.run(resident[0], resident[1])

    noise = bifovea.to_device(np.random.default_rng(1).random((2048, 2048)) < 0.5, device)
    labeler = bifovea.Labeler()
    yield (
        f"label, with its {len(labeler.components(noise))} components",
        lambda: bifovea.label(noise),
    )
    yield "labels alone", lambda: labeler.labels(noise)


def expressions(device: str) -> Iterator[Job]:
    draw = np.random.default_rng(1).integers
    a, b = (
        bifovea.to_device(draw(0, 256, (CAMERAS, 1080, 1920, 1), np.uint8), device) for _ in "ab"
    )
    changed = bifovea.per_pixel("abs(a - b) > t ? 255 : 0")
    yield "a copy of 64 frames of 1080p", a.copy
    yield "an expression of two such", lambda: changed(a=a, b=b, t=20)
    yield "its count", lambda: changed.count(a=a, b=b, t=20)


def cameras(data: Path, device: str) -> Iterator[Job]:
    frames = itertools.islice(bifovea.read_frames(min(data.glob("motion/vtest*"))), 200)
    clip = bifovea.to_device(np.stack([bifovea.resize(one, (640, 360)) for one in frames]), device)
    starts = itertools.cycle(range(len(clip) - CAMERAS))
    detector = bifovea.MotionDetector("mog2")
    yield "64 cameras to objects", lambda: detector.run(clip[(at := next(starts)) : at + CAMERAS])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that `bifovea bench --data` takes")
    parser.add_argument("--device", default="auto")
    arguments = parser.parse_args()
    device = bifovea.find_device(arguments.device)
    print(device)
    for jobs in (
        single_images(arguments.data, device.id),
        expressions(device.id),
        cameras(arguments.data, device.id),
    ):
        for name, job in jobs:
            print(f"{median_ms(job, device.id):8.3f} ms  {name}")


if __name__ == "__main__":
    main()

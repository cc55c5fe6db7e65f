#!/usr/bin/env python3
"""Times Boykov and Kolmogorov's max-flow and cv::grabCut beside `bifovea bench`.

It needs NumPy, OpenCV, and the program boykov_kolmogorov: install libmaxflow-dev, configure, and
run `cmake --build build --target boykov_kolmogorov`.
"""

import gzip
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
from common import ROOT, milliseconds_of, show, time_bifovea

GRIDS = ("flower", "person", "sponge")
FLOWER_BOX = (137, 63, 331, 339)


def time_max_flow(program: str, data: Path, workload: str, suffix: str) -> None:
    times, remarks = [], []
    for name in GRIDS:
        text = gzip.decompress((data / f"grids/{name}{suffix}.txt.gz").read_bytes())
        milliseconds, flow = subprocess.check_output([program], input=text).split()
        times.append(float(milliseconds))
        remarks.append(f"{name} {times[-1]:.0f} ms, flow {int(flow)}")
    show(workload, "Boykov-Kolmogorov", statistics.geometric_mean(times), "; ".join(remarks))


def time_grabcut(path: Path) -> None:
    photo = cv2.imread(str(path))
    if photo is None:
        sys.exit(f"cannot read {path}")

    def cut() -> None:
        mask, models = np.zeros(photo.shape[:2], np.uint8), np.zeros((2, 1, 65))
        cv2.grabCut(photo, mask, FLOWER_BOX, models[0], models[1], 5, cv2.GC_INIT_WITH_RECT)

    show("cutout-flower", "OpenCV, CPU", statistics.median(milliseconds_of(cut) for _ in range(3)))


def main() -> None:
    data = time_bifovea(__doc__, ["maxflow", "cutout"])
    time_grabcut(data / "cutout/flower.jpg")
    name = "boykov_kolmogorov"
    program = shutil.which(ROOT / "build/bin" / name) or shutil.which(name)
    if program is None:
        sys.exit(f"{name} is neither in build/bin nor on the path; see --help")
    time_max_flow(program, data, "maxflow-colour", "")
    time_max_flow(program, data, "maxflow-seeds", "-seeds")


if __name__ == "__main__":
    main()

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
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from common import ROOT, milliseconds_of, show, time_bifovea

MAX_FLOW_PEER = "boykov_kolmogorov"
GRIDS = ("flower", "person", "sponge")
FLOWER_BOX = (137, 63, 331, 339)


def find_max_flow_peer() -> str | None:
    return shutil.which(ROOT / "build/bin" / MAX_FLOW_PEER) or shutil.which(MAX_FLOW_PEER)


def time_max_flow(program: str, data: Path, suffix: str) -> tuple[float, str]:
    """The geometric mean over the grids, and a remark on each."""
    times, remarks = [], []
    for name in GRIDS:
        text = gzip.decompress((data / f"grids/{name}{suffix}.txt.gz").read_bytes())
        milliseconds, flow = subprocess.check_output([program], input=text).split()
        times.append(float(milliseconds))
        remarks.append(f"{name} {times[-1]:.0f} ms, flow {int(flow)}")
    return statistics.geometric_mean(times), "; ".join(remarks)


def grabcut_of(path: Path) -> Callable[[], None]:
    photo = cv2.imread(str(path))
    if photo is None:
        sys.exit(f"cannot read {path}")

    def cut() -> None:
        mask, models = np.zeros(photo.shape[:2], np.uint8), np.zeros((2, 1, 65))
        cv2.grabCut(photo, mask, FLOWER_BOX, models[0], models[1], 5, cv2.GC_INIT_WITH_RECT)

    return cut


def main() -> None:
    data = time_bifovea(__doc__, ["maxflow", "cutout"])
    cut = grabcut_of(data / "cutout/flower.jpg")
    show("cutout-flower", "OpenCV, CPU", statistics.median(milliseconds_of(cut) for _ in range(3)))
    program = find_max_flow_peer()
    if program is None:
        sys.exit(f"{MAX_FLOW_PEER} is neither in build/bin nor on the path; see --help")
    for workload, suffix in (("maxflow-colour", ""), ("maxflow-seeds", "-seeds")):
        show(workload, "Boykov-Kolmogorov", *time_max_flow(program, data, suffix))


if __name__ == "__main__":
    main()

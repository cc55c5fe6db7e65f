#!/usr/bin/env python3
"""Scores `bifovea stereo`, and OpenCV's two matchers beside it, on Middlebury pairs.

The score is the percentage of pixels that are invalid or off by more than one. Pixels count if
their truth is known and, where the pair has a nonocc.png, both views see them. It needs NumPy and
OpenCV (pip install opencv-python-headless).

Confidence is scored in the same way, among the 70% of those pixels that have the most of it.
"""

import argparse
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
Disparities = NDArray[np.float32]

# What a pixel of disparity is worth in the truth's file, and how many disparities to search.
PAIRS = {
    "tsukuba": (16, 16),
    "venus": (8, 32),
    "cones": (4, 64),
    "books": (3, 80),
    "dolls": (3, 80),
    "aloe": (3, 80),
    "plastic": (3, 80),
    "motorcycle": (1, 80),
}
KEPT_SHARE = 0.7
SETTINGS = ["--method sgm --fill", "--method sgm", "--method bm --block 11 --fill"]


@dataclass
class Pair:
    folder: Path
    truth_scale: int
    disparities: int

    def grey(self, name: str) -> MatLike:
        image = cv2.imread(str(self.folder / name))
        if image is None:
            sys.exit(f"cannot read {self.folder / name}")
        return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)

    def truth(self) -> Disparities:
        """NaN where a pixel does not count."""
        if (self.folder / "gt.pfm").exists():
            truth = read_pfm(self.folder / "gt.pfm")
        else:
            truth = self.grey("gt.png").astype(np.float32) / np.float32(self.truth_scale)
        counts = np.isfinite(truth) & (truth > 0)
        if (self.folder / "nonocc.png").exists():
            counts &= self.grey("nonocc.png") == 255
        return np.where(counts, truth, np.float32("nan"))


def read_pfm(path: Path) -> Disparities:
    """OpenCV would apply the header's scale, of which only the sign has a meaning here."""
    _, size, scale, data = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    values = np.frombuffer(data, "<f4" if float(scale) < 0 else ">f4", width * height)
    return values.reshape(height, width)[::-1].astype(np.float32)


def ours(program: Path, options: str, pair: Pair, product: str = "-o") -> Disparities:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "result.pfm")
        views = [pair.folder / "left.png", pair.folder / "right.png"]
        search = ["--disparities", str(pair.disparities), *shlex.split(options)]
        subprocess.check_output([program, "stereo", *views, product, output, *search])
        return read_pfm(output)


def by_opencv(matcher: cv2.StereoMatcher, pair: Pair) -> Disparities:
    matcher.setNumDisparities(pair.disparities)
    sixteenths = np.asarray(matcher.compute(pair.grey("left.png"), pair.grey("right.png")))
    return np.where(sixteenths < 0, np.inf, sixteenths / 16).astype(np.float32)


def opencv_matchers() -> dict[str, cv2.StereoMatcher]:
    semi_global = cv2.StereoSGBM.create(
        blockSize=5,
        P1=200,
        P2=800,
        preFilterCap=63,
        uniquenessRatio=10,
        disp12MaxDiff=1,
        speckleWindowSize=100,
        speckleRange=2,
    )
    return {"cv::StereoSGBM": semi_global, "cv::StereoBM": cv2.StereoBM.create(blockSize=11)}


def print_row(name: str, match: Callable[[Pair], Disparities], pairs: list[Pair]) -> None:
    bad, wrong = [], []
    for pair in pairs:
        truth = pair.truth()
        errors = np.abs(match(pair) - truth)[np.isfinite(truth)]
        bad.append(100 * float(np.mean(errors > 1)))
        wrong.append(100 * float(np.mean(np.isfinite(errors) & (errors > 1))))
    figures = [*bad, statistics.mean(bad), statistics.mean(wrong)]
    print(f"{name:32}", *(f"{figure:10.1f}" for figure in figures), flush=True)


def print_confident_row(program: Path, options: str, pairs: list[Pair]) -> None:
    bad = []
    for pair in pairs:
        truth = pair.truth()
        counts = np.isfinite(truth)
        errors = np.abs(ours(program, options, pair) - truth)[counts]
        order = np.argsort(-ours(program, options, pair, "--confidence")[counts], kind="stable")
        bad.append(100 * float(np.mean(errors[order[: round(KEPT_SHARE * order.size)]] > 1)))
    figures = [*bad, statistics.mean(bad)]
    print(f"{'  the most confident':32}", *(f"{figure:10.1f}" for figure in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds the pairs in stereo/")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/bifovea")
    parser.add_argument(
        "--options", action="append", help="for a row of its own, as in --options='--method sgm'"
    )
    parser.add_argument("--no-opencv", action="store_true", help="leave out OpenCV's matchers")
    arguments = parser.parse_args()

    pairs = [Pair(arguments.data / "stereo" / name, *facts) for name, facts in PAIRS.items()]
    print(f"{'% bad':32}", *(f"{name:>10}" for name in [*PAIRS, "mean", "not holes"]))
    for options in arguments.options or SETTINGS:
        print_row(options, partial(ours, arguments.program, options), pairs)
        print_confident_row(arguments.program, options, pairs)
    if not arguments.no_opencv:
        for name, matcher in opencv_matchers().items():
            print_row(name, partial(by_opencv, matcher), pairs)


if __name__ == "__main__":
    main()

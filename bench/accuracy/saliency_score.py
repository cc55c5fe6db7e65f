#!/usr/bin/env python3
"""Scores `bifovea saliency` against people's fixations, by AUC-Judd and shuffled AUC.

The photos are in saliency/, with fixations.csv (image,x,y). A centre blob and Hou and Zhang's
spectral residual are scored beside it. It needs NumPy and OpenCV.
"""

import argparse
import csv
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
SETTINGS = (
    "--model tuned",
    "--centre-prior",
    "--faces",
    "--faces --centre-prior",
    "--model itti98",
    "--model itti98 --centre-prior",
    "--model itti98 --faces",
)

Fixations = dict[Path, NDArray[np.int64]]


def read_grey(path: Path) -> MatLike:
    image = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    if image is None:
        sys.exit(f"cannot read {path}")
    return image


def read_fixations(folder: Path) -> Fixations:
    """Each photo's fixated pixels, as rows of y and x."""
    places: dict[Path, set[tuple[int, int]]] = {}
    with (folder / "fixations.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            places.setdefault(folder / row["image"], set()).add((int(row["y"]), int(row["x"])))
    return {photo: np.array(sorted(pixels)) for photo, pixels in places.items()}


def roc_area(positives: MatLike, negatives: MatLike) -> float:
    """Ties count half."""
    ordered = np.sort(negatives)
    below = np.searchsorted(ordered, positives, "left")
    up_to = np.searchsorted(ordered, positives, "right")
    return float(np.mean(below + up_to) / 2 / len(ordered))


def show_scores(name: str, fixations: Fixations, map_of: Callable[[Path], MatLike]) -> None:
    scores = []
    for photo, own in fixations.items():
        saliency = map_of(photo)
        last = np.array(saliency.shape) - 1
        others = np.concatenate([places for other, places in fixations.items() if other != photo])
        fixated = np.zeros(saliency.shape, bool)
        fixated[tuple(own.clip(0, last).T)] = True
        elsewhere = saliency[tuple(others.clip(0, last).T)]
        hits = saliency[fixated]
        scores.append((roc_area(hits, saliency[~fixated]), roc_area(hits, elsewhere)))
    judd, shuffled = np.mean(scores, axis=0)
    print(f"{name:34}{judd:9.3f}{shuffled:9.3f}", flush=True)


def centre_blob(photo: Path) -> MatLike:
    height, width = read_grey(photo).shape
    return np.outer(
        cv2.getGaussianKernel(height, height / 4), cv2.getGaussianKernel(width, width / 4)
    )


def spectral_residual(photo: Path) -> MatLike:
    grey = read_grey(photo)
    spectrum = np.fft.fft2(cv2.resize(grey, (64, 64), interpolation=cv2.INTER_LINEAR))
    trend = cv2.blur(np.log(np.abs(spectrum) + 1), (3, 3))
    residual = cv2.GaussianBlur(np.abs(np.fft.ifft2(spectrum / np.exp(trend))), (5, 5), 8)
    return cv2.resize(residual**2, (grey.shape[1], grey.shape[0]))


def score_ours(program: str, setting: str, fixations: Fixations) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "saliency", *map(str, fixations), "-o", folder, *shlex.split(setting)]
        subprocess.check_output(command)
        show_scores(setting, fixations, lambda photo: read_grey(Path(folder, f"{photo.stem}.png")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds saliency/")
    parser.add_argument("--program", default=str(ROOT / "build/bin/bifovea"))
    parser.add_argument("--setting", action="append", help="as in --setting='--weights colour=2'")
    arguments = parser.parse_args()

    if not (arguments.data / "saliency/fixations.csv").is_file():
        sys.exit(f"there is no fixations.csv in {arguments.data / 'saliency'}")
    fixations = read_fixations(arguments.data / "saliency")
    print(f"{'':34}{'AUC-Judd':>9}{'shuffled':>9}")
    for setting in arguments.setting or SETTINGS:
        score_ours(arguments.program, setting, fixations)
    if not arguments.setting:
        show_scores("a centre blob", fixations, centre_blob)
        show_scores("spectral residual", fixations, spectral_residual)


if __name__ == "__main__":
    main()

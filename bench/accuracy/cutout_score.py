#!/usr/bin/env python3
"""Scores `bifovea cutout`, and cv::grabCut beside it, by intersection over union.

A photo NAME.jpg has NAME.gt.png (255 object, 128 not scored), NAME.box.txt (x0 y0 x1 y1) and
NAME.scribbles1.png and 2. It needs NumPy and OpenCV (pip install opencv-python-headless).
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

ROOT = Path(__file__).resolve().parents[2]
OBJECT, MIXED = 255, 128
HINTS = ("box", "scribbles1", "scribbles2", "box+scribbles1", "auto")


def load(path: Path, flags: int = cv2.IMREAD_GRAYSCALE) -> MatLike:
    image = cv2.imread(str(path), flags)
    if image is None:
        sys.exit(f"cannot read {path}")
    return image


def box_of(photo: Path) -> tuple[int, int, int, int]:
    left, top, right, bottom = map(int, photo.with_suffix(".box.txt").read_text().split())
    return left, top, right - left, bottom - top


def overlap(photo: Path, mask: MatLike) -> float:
    truth = load(photo.with_suffix(".gt.png"))
    found, real = (mask != 0) & (truth != MIXED), truth == OBJECT
    return int(np.count_nonzero(found & real)) / int(np.count_nonzero(found | real))


def opencv_mask(photo: Path) -> MatLike:
    image = load(photo, cv2.IMREAD_COLOR)
    mask, models = np.zeros(image.shape[:2], np.uint8), np.zeros((2, 1, 65))
    cv2.setRNGSeed(0)
    cv2.grabCut(image, mask, box_of(photo), models[0], models[1], 5, cv2.GC_INIT_WITH_RECT)
    return mask & cv2.GC_FGD


def our_mask(program: Path, photo: Path, hints: str) -> MatLike:
    command: list[str | Path] = [program, "cutout", photo]
    for hint in hints.split("+"):
        if hint == "box":
            command += ["--box", ",".join(map(str, box_of(photo)))]
        elif hint == "auto":
            command += ["--auto"]
        else:
            command += ["--scribbles", photo.with_suffix(f".{hint}.png")]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_output([*command, "-o", Path(folder, "mask.png")])
        return load(Path(folder, "mask.png"))


def print_row(name: str, scores: list[float]) -> None:
    row = (f"{score:8.3f}" for score in [*scores, statistics.mean(scores)])
    print(f"{name:16}", *row, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds the photos in cutout/")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/bifovea")
    parser.add_argument("--hints", nargs="+", choices=HINTS, default=HINTS)
    parser.add_argument("--no-opencv", action="store_true", help="leave out cv::grabCut")
    arguments = parser.parse_args()

    photos = sorted(arguments.data.glob("cutout/*.jpg"))
    if not photos:
        sys.exit(f"there is no photo in {arguments.data / 'cutout'}")
    print(f"{'IoU':16}", *(f"{name:>8}" for name in [*(photo.stem for photo in photos), "mean"]))
    for hints in arguments.hints:
        masks = {photo: our_mask(arguments.program, photo, hints) for photo in photos}
        print_row(hints, [overlap(photo, mask) for photo, mask in masks.items()])
    if not arguments.no_opencv:
        print_row("OpenCV, box", [overlap(photo, opencv_mask(photo)) for photo in photos])


if __name__ == "__main__":
    main()

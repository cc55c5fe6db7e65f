#!/usr/bin/env python3
"""Scores `bifovea motion`, and OpenCV's MOG2 beside it, on clips from changedetection.net.

A clip is a folder with input/, groundtruth/ and range.txt: its first frame, the first that is
scored, and its last. It needs NumPy and OpenCV (pip install opencv-python-headless).
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

ROOT = Path(__file__).resolve().parents[2]
MOVING = 255
STILL = (0, 50)  # 50 is shadow. Other values are not scored.


def read(path: Path, flags: int) -> MatLike:
    image = cv2.imread(str(path), flags)
    if image is None:
        sys.exit(f"cannot read {path}")
    return image


def numbered(folder: Path) -> dict[int, Path]:
    found = {int(re.sub(r"\D", "", path.stem) or -1): path for path in folder.iterdir()}
    return {number: found[number] for number in sorted(found) if number >= 0}


def f_score(clip: Path, masks: Iterable[MatLike]) -> float:
    """2TP / (2TP + FP + FN), pooled over the scored frames."""
    first, first_scored, last = map(int, (clip / "range.txt").read_text().split())
    truths = numbered(clip / "groundtruth")
    hits = errors = 0
    for number, mask in zip(range(first, last + 1), masks, strict=True):
        if number < first_scored or number not in truths:
            continue
        truth = read(truths[number], cv2.IMREAD_GRAYSCALE)
        found = mask == MOVING
        hits += int(np.count_nonzero(found & (truth == MOVING)))
        errors += int(np.count_nonzero(found & np.isin(truth, STILL)))
        errors += int(np.count_nonzero(~found & (truth == MOVING)))
    return 2 * hits / (2 * hits + errors)


def opencv_masks(clip: Path) -> Iterator[MatLike]:
    model = cv2.createBackgroundSubtractorMOG2()
    for path in numbered(clip / "input").values():
        yield model.apply(read(path, cv2.IMREAD_COLOR))


def our_scores(program: Path, clip: Path, model: str) -> tuple[float, float]:
    """Of the raw masks and of the clean."""
    with tempfile.TemporaryDirectory() as name:
        raw, clean = Path(name, "raw"), Path(name, "clean")
        command: list[str | Path] = [program, "motion", clip / "input", "--model", model]
        subprocess.check_output([*command, "--raw-masks", raw, "--masks", clean])
        raw_score, clean_score = (
            f_score(clip, (read(path, cv2.IMREAD_GRAYSCALE) for path in numbered(folder).values()))
            for folder in (raw, clean)
        )
    return raw_score, clean_score


def show(name: str, scores: list[float]) -> None:
    print(f"{name:18}", *(f"{score:9.3f}" for score in [*scores, statistics.mean(scores)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds the clips in motion/")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/bifovea")
    parser.add_argument("--models", nargs="+", default=["mog2", "gmm", "adaptive"])
    arguments = parser.parse_args()

    clips = sorted(path.parent for path in arguments.data.glob("motion/*/range.txt"))
    if not clips:
        sys.exit(f"there is no clip in {arguments.data / 'motion'}")
    print(f"{'F':18}", *(f"{name:>9}" for name in [*(clip.name for clip in clips), "mean"]))
    show("OpenCV MOG2, raw", [f_score(clip, opencv_masks(clip)) for clip in clips])
    for model in arguments.models:
        scores = [our_scores(arguments.program, clip, model) for clip in clips]
        show(f"{model}, raw", [raw for raw, _ in scores])
        show(f"{model}, clean", [clean for _, clean in scores])


if __name__ == "__main__":
    main()

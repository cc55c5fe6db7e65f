#!/usr/bin/env python3
"""Scores `bifovea track` and `bifovea motion --mot` against MOTChallenge's truth.

A sequence is a folder in tracking/ with gt.txt and detections in det*.txt. PETS09-S2L1 is also
tracked from its video, motion/vtest.avi. It needs motmetrics (pip install motmetrics).
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import motmetrics
import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
LEAST_OVERLAP = 0.5
LINES_AT = 192, 384, 576

Rows = NDArray[np.float64]


def read_rows(path: Path) -> Rows:
    """Frame, id, left, top, width and height. A row with a confidence of 0 is not scored."""
    if not path.read_text().strip():
        return np.empty((0, 6))
    rows = np.loadtxt(path, delimiter=",", ndmin=2)
    return np.asarray(rows[rows[:, 6] != 0, :6])


def distances(truth: Rows, found: Rows) -> Rows:
    """1 - IoU, or NaN for no match. motmetrics 1.4 has this too, but not for NumPy 2."""
    a, b = truth[:, None, 2:], found[None, :, 2:]
    ends = np.minimum(a[..., :2] + a[..., 2:], b[..., :2] + b[..., 2:])
    shared = np.maximum(ends - np.maximum(a[..., :2], b[..., :2]), 0).prod(-1)
    overlap = shared / (a[..., 2:].prod(-1) + b[..., 2:].prod(-1) - shared)
    return np.where(overlap >= LEAST_OVERLAP, 1 - overlap, np.nan)


def scores(truth: Rows, found: Rows) -> dict[str, float]:
    accumulator = motmetrics.MOTAccumulator()
    for frame in np.union1d(truth[:, 0], found[:, 0]):
        real, own = truth[truth[:, 0] == frame], found[found[:, 0] == frame]
        accumulator.update(real[:, 1], own[:, 1], distances(real, own), frameid=int(frame))
    names = ["mota", "idf1", "num_switches"]
    return dict(
        motmetrics.metrics.create().compute(accumulator, metrics=names, return_dataframe=False)
    )


def true_crossings(truth: Rows, x: float) -> int:
    """How often a box's centre changes sides."""
    by_track = truth[np.lexsort((truth[:, 0], truth[:, 1]))]
    is_right = by_track[:, 2] + by_track[:, 4] / 2 >= x
    return int((np.diff(is_right) & (np.diff(by_track[:, 1]) == 0)).sum())


def run(*words: str | Path) -> Any:
    return json.loads(subprocess.check_output([*words, "--json"]))


def show(name: str, truth: Rows, tracks: Path) -> None:
    found = read_rows(tracks)
    score = scores(truth, found)
    ids = f"{len(set(found[:, 1]))} of {len(set(truth[:, 1]))}"
    print(
        f"{name:28} {score['mota']:6.1%} {score['idf1']:6.1%}",
        f"{score['num_switches']:9.0f} {ids:>10}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds tracking/ and motion/")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/bifovea")
    parser.add_argument("options", nargs="*", help="for both commands, after --")
    arguments = parser.parse_args()
    program, data, options = arguments.program, arguments.data, arguments.options

    sequences = sorted(path.parent for path in data.glob("tracking/*/gt.txt"))
    if not sequences:
        sys.exit(f"there is no sequence in {data / 'tracking'}")
    print(f"{'':28} {'MOTA':>6} {'IDF1':>6} {'switches':>9} {'ids':>10}")
    with tempfile.TemporaryDirectory() as folder:
        tracks = Path(folder, "tracks.txt")
        for sequence in sequences:
            for detections in sorted(sequence.glob("det*.txt")):
                run(program, "track", detections, "-o", tracks, *options)
                show(f"{sequence.name}, {detections.stem}", read_rows(sequence / "gt.txt"), tracks)

        video, truth_file = data / "motion/vtest.avi", data / "tracking/PETS09-S2L1/gt.txt"
        if not (video.exists() and truth_file.exists()):
            return
        truth = read_rows(truth_file)
        lines = [f"--line={x},0,{x},576" for x in LINES_AT]
        result = run(program, "motion", video, "--mot", tracks, *lines, *options)
        show("PETS09-S2L1, from the video", truth, tracks)
        for x, line in zip(LINES_AT, result["lines"], strict=True):
            print(
                f"the line at x = {x}: {line['crossings']} crossings of {true_crossings(truth, x)}"
            )


if __name__ == "__main__":
    main()

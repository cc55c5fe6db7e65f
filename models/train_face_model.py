#!/usr/bin/env python3
"""Remakes faces.cascade from DATA/faces/positives and DATA/faces/negatives.

It lays them out as `bifovea train` wants them, adds drawn negatives, and trains. It needs NumPy and
OpenCV (pip install opencv-python-headless). Words after -- go to `bifovea train`.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

import cv2
import numpy as np
from clutter_scenes import SHAPE_SIDE, clutter_scene, to_bytes
from face_crops import write_crops

HERE = Path(__file__).resolve().parent
CLUTTER_SCENES = 500
OPTIONS = ["--margin", "25", "--mirror", "--max-roll", "45", "--false-rate", "1.5"]


def lay_out(faces: Path, folder: Path) -> None:
    paths = sorted((faces / "negatives").glob("*.jpg"))
    pictures = (
        np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), np.float64) for path in paths
    )
    scenes = [picture for picture in pictures if min(picture.shape) >= SHAPE_SIDE]
    write_crops(faces / "positives", scenes, folder)
    negatives = folder / "negatives"
    negatives.mkdir()
    for path in paths:
        shutil.copyfile(path, negatives / path.name)
    for number in range(CLUTTER_SCENES):
        cv2.imwrite(
            str(negatives / f"zz-clutter-{number}.pgm"), to_bytes(clutter_scene(number, scenes))
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds faces/")
    parser.add_argument("--program", type=Path, default=HERE.parent / "build/bin/bifovea")
    parser.add_argument("-o", "--output", type=Path, default=HERE / "faces.cascade")
    parser.add_argument("words", nargs="*", help="for bifovea train")
    arguments = parser.parse_args()
    faces = arguments.data / "faces"
    if not (faces / "positives/index.csv").is_file() or not any(faces.glob("negatives/*.jpg")):
        parser.error(f"{faces} must hold positives/index.csv and negatives/*.jpg")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lay_out(faces, folder)
        command = [arguments.program, "train", "--positives", folder / "train"]
        command += ["--validation", folder / "val", "--negatives", folder / "negatives"]
        return subprocess.call([*command, "-o", arguments.output, *OPTIONS, *arguments.words])


if __name__ == "__main__":
    raise SystemExit(main())

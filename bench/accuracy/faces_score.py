#!/usr/bin/env python3
"""Scores `bifovea faces` on photos with known faces: the shares found, missed and false.

The photos are in faces/eval/, with boxes.csv and ignore.csv (image,x,y,w,h). They are scored in
three sets: cmu_*, wider_*, and wider_* turned by +30 and -30 degrees in turn. It needs NumPy and
OpenCV (pip install opencv-python-headless). Words after -- go to `bifovea faces`.
"""

import argparse
import csv
import math
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2

ROOT = Path(__file__).resolve().parents[2]
TURN = 30


@dataclass(frozen=True)
class Box:
    x: float  # Of the centre.
    y: float
    size: float

    def distance(self, other: "Box") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


@dataclass(frozen=True)
class Photo:
    path: Path
    faces: list[Box]
    ignored: list[Box]


def read_boxes(path: Path) -> defaultdict[str, list[Box]]:
    boxes = defaultdict(list)
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            x, y, w, h = (float(row[key]) for key in "xywh")
            boxes[row["image"]].append(Box(x + w / 2, y + h / 2, math.sqrt(w * h)))
    return boxes


def read_photos(folder: Path, prefix: str) -> list[Photo]:
    faces, ignored = read_boxes(folder / "boxes.csv"), read_boxes(folder / "ignore.csv")
    paths = sorted(folder.glob(prefix + "*"))
    return [Photo(path, faces[path.name], ignored[path.name]) for path in paths]


def turned(photo: Photo, degrees: float, folder: Path) -> Photo:
    """Turned anticlockwise about its centre, on a black canvas that holds all of it."""
    pixels = cv2.imread(str(photo.path), cv2.IMREAD_GRAYSCALE)
    if pixels is None:
        sys.exit(f"cannot read {photo.path}")
    height, width = pixels.shape
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    cosine, sine = abs(matrix[0, 0]), abs(matrix[0, 1])
    canvas = int(width * cosine + height * sine), int(width * sine + height * cosine)
    matrix[:, 2] += (canvas[0] - width) / 2, (canvas[1] - height) / 2
    path = folder / f"{photo.path.stem}.png"
    cv2.imwrite(str(path), cv2.warpAffine(pixels, matrix, canvas))

    def moved(box: Box) -> Box:
        x, y = matrix @ (box.x, box.y, 1)
        return Box(x, y, box.size)

    return Photo(path, list(map(moved, photo.faces)), list(map(moved, photo.ignored)))


def matches(found: Box, face: Box) -> bool:
    return found.distance(face) <= 0.3 * face.size and 1 / 1.6 <= found.size / face.size <= 1.6


def lies_on(found: Box, ignored: Box) -> bool:
    near = found.distance(ignored) <= max(found.size, ignored.size) / 2
    return near and 0.5 <= found.size / ignored.size <= 3


def judge(photo: Photo, detections: list[Box]) -> tuple[list[Box], list[Box]]:
    """The faces that were missed, and the false detections. Pairs are made nearest first."""
    missed, spare = dict(enumerate(photo.faces)), dict(enumerate(detections))
    pairs = sorted(
        (found.distance(face), i, j)
        for i, face in missed.items()
        for j, found in spare.items()
        if matches(found, face)
    )
    for _, i, j in pairs:
        if i in missed and j in spare:
            del missed[i], spare[j]
    false = [box for box in spare.values() if not any(lies_on(box, on) for on in photo.ignored)]
    return list(missed.values()), false


def show_score(name: str, photos: list[Photo], command: list[str], scratch: Path) -> None:
    listed = scratch / "found.csv"
    subprocess.check_output([*command, "--boxes", listed, "--", *(photo.path for photo in photos)])
    detections = read_boxes(listed)
    verdicts = [judge(photo, detections[photo.path.name]) for photo in photos]
    faces = sum(len(photo.faces) for photo in photos)
    missed, false = (sum(map(len, boxes)) for boxes in zip(*verdicts, strict=True))
    rates = (100 * count / faces for count in (faces - missed, missed, false))
    print(f"{name:14}{len(photos):7}{faces:7}", *(f"{rate:9.1f}" for rate in rates), flush=True)


def main() -> None:
    sets = ["cmu", "wider", "wider-turned"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds faces/eval/")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/bifovea")
    parser.add_argument("--cascade", help="by default the built-in model")
    parser.add_argument("--sets", nargs="+", choices=sets, default=sets)
    parser.add_argument("words", nargs="*", help="for bifovea faces")
    arguments = parser.parse_args()
    command = [str(arguments.program), "faces", *arguments.words]
    if arguments.cascade:
        command += ["--cascade", arguments.cascade]

    print(f"{'':14} photos  faces   found %  missed % false/100")
    for name in arguments.sets:
        photos = read_photos(arguments.data / "faces/eval", name.removesuffix("-turned") + "_")
        if not any(photo.faces for photo in photos):
            sys.exit(f"{arguments.data / 'faces/eval'} has no faces of the set {name}")
        with tempfile.TemporaryDirectory() as scratch:
            if name.endswith("-turned"):
                photos = [
                    turned(photo, TURN * (-1) ** i, Path(scratch)) for i, photo in enumerate(photos)
                ]
            show_score(name, photos, command, Path(scratch))


if __name__ == "__main__":
    main()

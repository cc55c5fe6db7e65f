"""Cuts the sheets of faces into a folder of crops for each pose, all looking right."""

import csv
from pathlib import Path

import cv2
import numpy as np
from clutter_scenes import Pixels, scene_piece, to_bytes

TILE = 48
# How far the nose points to the right. Neighbouring poses share the faces between them.
POSES = {"frontal": (-0.08, 0.2), "half-profile": (0.12, 0.5), "profile": (0.36, 2.0)}
DRAWN_SHARE = 0.05
DOWN, ACROSS = np.mgrid[:TILE, :TILE] - (TILE - 1) / 2


def padding(tile: Pixels, roll: float) -> Pixels:
    """1 where the photo's edge was repeated: beyond a line, nothing changes on the way out."""
    least_depth, calm_step, least_evidence = 10, 2.0, 30
    inner = (np.abs(ACROSS) < 23) & (np.abs(DOWN) < 23)
    mask = np.zeros_like(tile)
    for side in range(4):
        angle = np.radians(90 * side - roll)
        depth = ACROSS * np.cos(angle) + DOWN * np.sin(angle)
        shift = np.array([[1, 0, -np.cos(angle)], [0, 1, -np.sin(angle)]])
        step = np.abs(
            tile - cv2.warpAffine(tile, shift, tile.shape, borderMode=cv2.BORDER_REPLICATE)
        )
        rings = np.round(depth[inner]).astype(int).clip(0)
        evidence = np.cumsum(np.bincount(rings, calm_step - step[inner])[::-1])[::-1]
        edge = least_depth + np.argmax(evidence[least_depth:])
        if evidence[edge] > least_evidence:
            mask = np.maximum(mask, ((depth - edge) / 3).clip(0, 1))
    return mask


def without_streaks(tile: Pixels, roll: float, piece: Pixels) -> Pixels:
    """A cascade would learn the streaks of the padding, so a piece of a scene replaces them."""
    filling = 0.6 * cv2.GaussianBlur(tile, (0, 0), 3) + 0.8 * piece - 0.4 * piece.mean()
    return np.asarray(tile + (filling - tile) * padding(tile, roll))


def as_drawing(tile: Pixels, random: np.random.Generator) -> Pixels:
    """Thin lines along the darkest valleys of the face, on blank paper."""
    large = cv2.resize(tile, None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
    around = cv2.GaussianBlur(large, (0, 0), random.uniform(2.5, 4))
    valleys = (around - cv2.GaussianBlur(large, (0, 0), 1.2)) / (around + 40)
    inner = valleys[40:-28, 40:-40]
    lines = valleys > np.percentile(inner, random.uniform(82, 93))
    ink = cv2.resize(lines.astype(np.float64), tile.shape, interpolation=cv2.INTER_AREA)
    ink *= np.hypot(ACROSS, 0.85 * (DOWN - 2)) < random.uniform(12, 20)
    return np.asarray(random.uniform(170, 240) - random.uniform(50, 160) * ink)


def write_crops(positives: Path, scenes: list[Pixels], folder: Path) -> None:
    """Fills FOLDER/train/POSE and FOLDER/val/POSE."""
    random = np.random.default_rng(1)
    sheets = [
        np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE))
        for path in sorted(positives.glob("faces_*.jpg"))
    ]
    for row in csv.DictReader((positives / "index.csv").read_text().splitlines()):
        number = int(row["id"])
        top, left = TILE * (number % 1024 // 32), TILE * (number % 32)
        tile = sheets[number // 1024][top : top + TILE, left : left + TILE].astype(np.float64)
        if int(row["pad48"]) > 10:
            tile = without_streaks(
                tile, float(row["roll_removed"]), scene_piece(scenes, TILE, random)
            )
        versions = {"": tile}
        if row["split"] == "train" and row["pose"] == "frontal" and random.random() < DRAWN_SHARE:
            versions["-drawn"] = as_drawing(tile, random)
        for pose, (least, most) in POSES.items():
            target = folder / row["split"] / pose
            target.mkdir(parents=True, exist_ok=True)
            for way, ending in ((1, ""), (-1, "-mirrored")):
                if least <= way * float(row["nose"]) <= most:
                    for name, version in versions.items():
                        cv2.imwrite(
                            str(target / f"{number}{name}{ending}.pgm"), to_bytes(version[:, ::way])
                        )

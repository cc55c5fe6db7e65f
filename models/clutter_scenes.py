"""Draws negatives of kinds that landscapes and rooms lack: lettering, badges, limbs and cloth."""

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.float64]

SIDE = 384
SHRUNK = 256
SHAPE_SIDE = 128


def to_bytes(pixels: Pixels) -> NDArray[np.uint8]:
    return np.asarray(np.round(pixels).clip(0, 255), np.uint8)


def scene_piece(scenes: list[Pixels], side: int, random: np.random.Generator) -> Pixels:
    scene = scenes[random.integers(len(scenes))]
    top, left = (random.integers(length - side + 1) for length in scene.shape)
    return scene[top : top + side, left : left + side]


def waves(side: int, length: float, random: np.random.Generator) -> Pixels:
    """Smooth noise, with a deviation near 1."""
    knots = random.normal(size=(int(side / length) + 2,) * 2)
    return np.asarray(cv2.resize(knots, (side, side), interpolation=cv2.INTER_CUBIC), np.float64)


def lettering(ground: Pixels, random: np.random.Generator) -> Pixels:
    canvas = to_bytes(ground)
    for _ in range(80):
        word = "".join(map(chr, random.integers(48, 123, random.integers(1, 7))))
        ink = int(random.integers(70) if random.random() < 0.5 else random.integers(170, 256))
        place = random.integers(0, SIDE, 2).tolist()
        font, size, stroke = (
            int(random.integers(8)),
            random.uniform(0.4, 2),
            int(random.integers(1, 6)),
        )
        cv2.putText(canvas, word, place, font, size, (ink,), stroke, cv2.LINE_AA)
    return canvas.astype(np.float64)


def badges(ground: Pixels, random: np.random.Generator) -> Pixels:
    canvas = to_bytes(ground)
    for _ in range(90):
        centre, radius = random.uniform(0, SIDE, 2), random.uniform(6, 34)
        for _ in range(3):
            axes = [int(radius), int(radius * random.uniform(0.5, 1.2))]
            ink, stroke = int(random.integers(256)), int(random.choice([-1, -1, 2, 4]))
            angle = random.uniform(0, 360)
            cv2.ellipse(
                canvas,
                centre.astype(int).tolist(),
                axes,
                angle,
                0,
                360,
                (ink,),
                stroke,
                cv2.LINE_AA,
            )
            radius *= random.uniform(0.3, 0.9)
            centre += random.normal(0, radius / 2, 2)
    return canvas.astype(np.float64)


def rounded_shape(random: np.random.Generator) -> Pixels:
    """The distance from its edge, inside an oval or a bundle of rods like fingers."""
    middle = np.full(2, SHAPE_SIDE / 2)
    angle = random.uniform(0, 2 * np.pi)
    mask = np.zeros((SHAPE_SIDE, SHAPE_SIDE), np.uint8)
    radius = random.uniform(10, 30)
    axes = [int(radius), int(radius * random.uniform(0.6, 1))]
    cv2.ellipse(mask, middle.astype(int).tolist(), axes, np.degrees(angle), 0, 360, (255,), -1)
    rods = int(random.choice([0, 0, 1, 2, 4]))
    for rod in range(rods):
        heading = angle + random.normal(0, 0.25)
        along = np.array([np.cos(heading), np.sin(heading)])
        width = 1.4 * radius / rods
        start = middle + (rod - (rods - 1) / 2) * width * np.array([-along[1], along[0]])
        ends = [
            point.astype(int).tolist()
            for point in (start, start + along * random.uniform(1, 1.4) * radius)
        ]
        cv2.line(mask, ends[0], ends[1], (0,), int(width) + 3)
        cv2.line(mask, ends[0], ends[1], (255,), int(width))
    return np.asarray(cv2.distanceTransform(mask, cv2.DIST_L2, 3), np.float64)


def limbs(ground: Pixels, scenes: list[Pixels], random: np.random.Generator) -> Pixels:
    """Shaded shapes with pieces of scenes on them: a head's outline, with no face inside."""
    canvas = np.pad(ground, SHAPE_SIDE // 2)
    for _ in range(70):
        depth = rounded_shape(random)
        piece = scene_piece(scenes, SHAPE_SIDE, random)
        skin = random.uniform(60, 220) + random.uniform(0.1, 1) * (piece - piece.mean())
        skin *= 1 + random.uniform(0, 0.2) * waves(SHAPE_SIDE, random.uniform(6, 30), random)
        skin *= 1 - random.uniform(0, 0.7) * np.exp(-depth / random.uniform(2, 8))
        top, left = random.integers(0, SIDE, 2)
        under = canvas[top : top + SHAPE_SIDE, left : left + SHAPE_SIDE]
        under += (skin - under) * (depth / 2).clip(0, 1)
    return canvas[SHAPE_SIDE // 2 : -SHAPE_SIDE // 2, SHAPE_SIDE // 2 : -SHAPE_SIDE // 2]


def crumpled(pixels: Pixels, random: np.random.Generator) -> Pixels:
    """Bent and shaded like cloth, so that straight edges become curves."""
    length = random.uniform(24, 64)
    down, across = (
        (places + random.uniform(0.05, 0.2) * length * waves(SIDE, length, random)).astype(
            np.float32
        )
        for places in np.mgrid[:SIDE, :SIDE]
    )
    bent = cv2.remap(pixels, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    folds = np.abs(waves(SIDE, length, random)).clip(0, 1) ** 0.6
    return np.asarray(bent * (1 - random.uniform(0, 0.6) * (1 - folds)))


def clutter_scene(number: int, scenes: list[Pixels]) -> Pixels:
    random = np.random.default_rng(number)
    scene = np.asarray(cv2.resize(scenes[random.integers(len(scenes))], (SIDE, SIDE)), np.float64)
    ground = random.uniform(0, 0.8) * scene + random.uniform(0, 90)
    kind = random.integers(4)
    if kind == 0:
        canvas = lettering(ground, random)
    elif kind == 1:
        canvas = badges(ground, random)
    else:
        canvas = limbs(ground, scenes, random)
    if random.random() < 0.5:
        canvas = crumpled(canvas, random)
    return np.asarray(
        cv2.resize(canvas, (SHRUNK, SHRUNK), interpolation=cv2.INTER_AREA), np.float64
    )

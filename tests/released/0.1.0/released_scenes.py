"""Inputs made with integers alone, and the settings that the tests share.

scenes.hpp makes the same pixels. Settings are few, since each costs a compilation.
"""

import os
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest

STORED = Path(__file__).with_name("stored")
INPUTS = STORED / "inputs"

SIZE = 96, 64
BOX = 40, 10, 40, 40
CLIP_SIZE = 48, 20
CLIP_FRAMES = 48
STORED_FRAMES = 42
MATRIX = (100, 0, 48), (0, 100, 32), (0, 0, 1)

BRIEF_BLOCKS = {"disparities": 16, "block": 9}
EVERY_BLOCK = {
    "disparities": 16,
    "min_disparity": -2,
    "block": 9,
    "prefilter": "normalized",
    "prefilter_size": 7,
    "prefilter_cap": 20,
    "texture": 600,
    "uniqueness": 5,
    "left_right_check": 1,
    "speckle_size": 12,
    "speckle_range": 8,
    "left_region": (2, 3, 90, 60),
    "right_region": (1, 0, 94, 62),
}
EVERY_PATH = {
    "disparities": 16,
    "min_disparity": -2,
    "paths": 4,
    "p1": 5,
    "p2": 40,
    "uniqueness": 3,
    "sub_pixel": False,
    "median": False,
    "left_right_check": 2,
    "speckle_size": 12,
    "speckle_range": 32,
}
EVERY_TILE = {"tile": (8, 6), "disparities": 12}
EVERY_ADAPTIVE = {"threshold": 12, "absorb_frames": 300, "shadows": False}
EVERY_MOG2 = {
    "history": 20,
    "gaussians": 3,
    "background_threshold": 6,
    "ownership_threshold": 5,
    "background_share": 0.75,
    "new_variance": 20,
    "least_variance": 18,
    "most_variance": 30,
    "complexity_prior": 0.125,
    "shadows": True,
    "shadow_value": 99,
    "shadow_ratio": 0.71875,
    "learning_rate": None,
}
EVERY_GMM = {
    "gaussians": 4,
    "learning_rate": 0.0625,
    "background_weight": 0.125,
    "new_deviation": 3,
    "least_deviation": 1,
}
EVERY_LABEL = {"connectivity": 4, "min_area": 20}
EVERY_CUTOUT = {"iterations": 2, "smoothness": 30, "working_pixels": 1 << 16}
EVERY_FACE = {"scale": 1.05, "neighbors": 2, "min_size": (28, 28), "max_size": (31, 31)}
EVERY_TRAINING = {
    "stages": 3,
    "samples": 256,
    "margin": 25,
    "max_roll": 5,
    "mirror": True,
    "false_rate": 2,
    "seed": 7,
}
EVERY_WEIGHT = {
    "intensity": 1,
    "colour": 2,
    "orientation": 0,
    "corners": 0,
    "flicker": 0,
    "faces": 4,
}
EVERY_GEOMETRY = {
    "focal_x": 100,
    "focal_y": 50,
    "centre_x": 1,
    "centre_y": 2,
    "baseline": 0.5,
    "offset": 1,
    "side": "right",
}

needs_ffmpeg = pytest.mark.skipif(
    not shutil.which("ffmpeg") and not os.getenv("BIFOVEA_TEST_ALL"), reason="there is no ffmpeg"
)


def digest(array):
    """The CRC-32 of its values, as in expect.hpp."""
    return f"{zlib.crc32(np.ascontiguousarray(array).tobytes()):x}"


def same(found, wanted):
    return found.dtype == wanted.dtype and np.array_equal(found, wanted)


def fields(value, names):
    return {name: getattr(value, name) for name in names}


def grid(size=SIZE):
    y, x = np.mgrid[: size[1], : size[0]]
    return x, y


def within(box, x, y):
    return (x >= box[0]) & (x < box[0] + box[2]) & (y >= box[1]) & (y < box[1] + box[3])


def noise(x, y, seed):
    """From 0 to 255."""
    x, y = x.astype(np.int64), y.astype(np.int64)
    mixed = (x * 374761393 + y * 668265263 + seed * 2246822519) % 2**32
    return (mixed ^ (mixed >> 13)) * 1274126177 % 2**32 >> 24


def colour_noise():
    return np.dstack([noise(*grid(), c) for c in range(3)]).astype(np.uint8)


def grey_noise():
    return noise(*grid(), 0).astype(np.uint8)


def in_colour(grey):
    return np.dstack([grey] * 3)


def blobs():
    """Squares of 4 pixels that touch at sides and at corners, with specks among them."""
    x, y = grid()
    is_set = (noise(x // 4, y // 4, 1) > 150) != (noise(x, y, 2) > 250)
    return np.where(is_set, 255, 0).astype(np.uint8)


def stereo_view(view):
    """A wall at a disparity of 4 whose bottom is nearly blank, and a board at 9."""
    x, y = grid()
    wall = noise(x + 4 * view, y, 3)
    seen = np.where(y < 46, wall // 2, 60 + wall // 64)
    seen = np.where(within((45, 14, 35, 26), x + 9 * view, y), noise(x + 9 * view, y, 4) // 2, seen)
    return (seen + noise(x, y, 5 + view) // np.where(x < 48, 64, 16)).astype(np.uint8)


def pair():
    return stereo_view(0), stereo_view(1)


def in_12_bits(image):
    """Its top 8 bits are the image."""
    return image.astype(np.uint16) * 16


def warp():
    x, y = grid((60, 50))
    return (np.dstack([217 * x + 13 * y - 384, 191 * y - 9 * x]) / 128).astype(np.float32)


def square_in(frame):
    """From frame 30 on."""
    return 2 * (frame - 29), 9, 8, 8


def clip_frame(frame):
    """A still scene, then a yellow square that moves right with a shadow above it."""
    x, y = grid(CLIP_SIZE)
    square = square_in(frame)
    tenths = np.where((frame >= 30) & within((square[0], 0, 8, 4), x, y), 7, 10)
    jitter = np.where(y < 18, 64, 8)
    channels = [
        (80 + noise(x, y, c) // 4) * tenths // 10 + noise(x, y, 10 + 3 * frame + c) // jitter
        for c in range(3)
    ]
    pixels = np.dstack(channels).astype(np.uint8)
    pixels[(frame >= 30) & within(square, x, y)] = 250, 240, 30
    return pixels


def clip(first=0, end=CLIP_FRAMES):
    return [clip_frame(frame) for frame in range(first, end)]


def shows_the_square(mask, frame):
    x = square_in(frame)[0]
    return mask[13, x + 4] == 255 and mask[13, (x + 24) % 48] == 0


def is_the_still_scene(background):
    return np.abs(background[6].astype(int) - clip_frame(0)[6]).max() <= 8


def walkers(frame):
    """One goes right and one goes down, too fast to be found again after a gap by position."""
    return [(4 * frame, 0, 10, 10), (200, 4 * frame, 10, 10)]


def planes():
    """Two of terminals, and then six of edges."""
    return [(noise(*grid(), 20 + i) // (1 if i < 2 else 8)).astype(np.int32) for i in range(8)]


def disc_distance_squared(x, y):
    return (x - 60) ** 2 + (y - 30) ** 2


def disc_photo():
    """A red disc of radius 12 on green."""
    inside = disc_distance_squared(*grid())[..., None] < 144
    return (np.where(inside, (220, 40, 30), (40, 90, 50)) + colour_noise() // 32).astype(np.uint8)


def is_the_disc(mask):
    """Its outline may be anywhere within two pixels."""
    distance = disc_distance_squared(*grid())
    return (mask[distance < 100] == 255).all() and not mask[distance > 196].any()


def is_at_the_disc(point):
    return disc_distance_squared(*point) < 18**2


def strokes(on_object, on_background):
    """Marks, or colours on black, for the disc."""
    painted = np.zeros((64, 96, *np.shape(on_object)), np.uint8)
    painted[28:32, 56:64], painted[5:55, 5:25] = on_object, on_background
    return painted


def clutter(size, seed):
    x, y = grid(size)
    shades = noise(x // 11, y // 7, seed) // 2 + noise(x // 3, y // 5, seed + 100) // 4 + 30
    return shades.astype(np.uint8)


def badge_scene(size=SIZE, seed=50, left=40, top=20):
    """Clutter with a badge of 24 pixels: a dark frame round a light field with a bar."""
    x, y = grid(size)
    light = within((left + 4, top + 4, 16, 16), x, y) & ~within((left + 4, top + 12, 16, 4), x, y)
    badge = np.where(light, 220, 20) + noise(x, y, seed) // 16
    return np.where(within((left, top, 24, 24), x, y), badge, clutter(size, seed)).astype(np.uint8)


def badge_examples():
    """Positives, negatives and validation, from which the stored cascade was trained."""
    crops = [badge_scene((36, 36), seed, 6, 6) for seed in range(16)]
    return crops[:12], [clutter(SIZE, 30 + i) for i in range(10)], crops[12:]


def is_the_badge(face):
    return abs(face["x"] + face["w"] // 2 - 52) <= 4 and abs(face["y"] + face["h"] // 2 - 32) <= 4


def edge_photo():
    """What stored/inputs/haar.xml finds: dark above light."""
    x, y = grid()
    base = np.where(within((30, 16, 32, 32), x, y), np.where(y < 32, 20, 220), 120)
    return (base + noise(x, y, 7) // 16).astype(np.uint8)


def some_floats():
    return np.float32([[np.inf, 1, 2], [10.5, 11.5, 12.5]])

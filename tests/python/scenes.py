"""Synthetic inputs. The tests share few sizes and settings, since each costs a compilation."""

import subprocess
import sys
import textwrap

import cv2
import numpy as np

import bifovea as bf

HEIGHT, WIDTH = 72, 101
SIZE = WIDTH, HEIGHT
BM = {"disparities": 16, "block": 9}
SGM = {"disparities": 16}
BOX = 20, 10, 60, 52
GEOMETRY = bf.DepthGeometry(focal_x=200, focal_y=200, centre_x=50, centre_y=36, baseline=0.1)


def same(found, expected):
    """Equal in shape, dtype and every value."""
    assert found.shape == expected.shape
    assert found.dtype == expected.dtype
    np.testing.assert_array_equal(found, expected)


def noise(*channels, seed=0, dtype=np.uint8, shape=(HEIGHT, WIDTH)):
    top = 256 if dtype != np.uint16 else 65536
    return np.random.default_rng(seed).integers(0, top, (*shape, *channels)).astype(dtype)


def blobs(seed=0):
    return cv2.blur(noise(seed=seed), (5, 5)) > 130


def pair(*channels, seed=0, shape=(HEIGHT, WIDTH)):
    """A wall at a disparity of 4, and before its middle a board at 9."""
    height, width = shape
    wall, board = (noise(*channels, seed=seed + i, shape=(height, width + 9)) for i in (0, 1))
    left, right = wall[:, :width].copy(), wall[:, 4 : width + 4].copy()
    left[20:50, 45:80] = right[20:50, 36:71] = board[20:50, :35]
    return left, right


def clip(count=12, *channels):
    """A square of 14 that comes in at frame 6, and moves 5 pixels a frame over a still scene."""
    still = noise(*channels) // 4 + 40
    frames = [still + noise(*channels, seed=i + 1) // 64 for i in range(count)]
    for i, frame in enumerate(frames[6:]):
        frame[30:44, 10 + 5 * i : 24 + 5 * i] = 250
    return frames


def disc():
    """A red disc on green, and its mask."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    inside = np.hypot(x - 50, y - 36) < 18
    photo = np.where(inside[..., None], (210, 40, 30), (60, 120, 70)) + noise(3) // 16
    return photo.astype(np.uint8), inside


def warp():
    y, x = np.mgrid[:50, :60]
    return np.dstack([1.7 * x + 0.11 * y - 3, 1.5 * y - 0.07 * x]).astype(np.float32)


def planes(count):
    return [noise(seed=i, dtype=np.int32) // (1 if i < 2 else 8) for i in range(count)]


def edge_cascade(folder):
    """A Haar cascade that passes any window whose top half is much darker than its bottom half."""
    path = folder / "edge.xml"
    path.write_text("""<?xml version="1.0"?><opencv_storage><cascade>
      <stageType>BOOST</stageType><featureType>HAAR</featureType>
      <height>24</height><width>24</width>
      <stages><_><stageThreshold>0.5</stageThreshold><weakClassifiers><_>
        <internalNodes>0 -1 0 1.0</internalNodes><leafValues>0 1</leafValues>
      </_></weakClassifiers></_></stages>
      <features><_><rects><_>0 0 24 24 -1.</_><_>0 12 24 12 2.</_></rects></_></features>
    </cascade></opencv_storage>""")
    return path


def disparity():
    return bf.block_match(*pair(), **BM)


# A function, and what makes its arrays: one call for each way in which images go in and come out.
CALLS = {
    "block_match": (lambda *a, **k: bf.block_match(*a, **BM, **k), pair),
    "bgr": (lambda *a, **k: bf.block_match(*a, bgr=True, **BM, **k), lambda: pair(3)),
    "semi_global_match": (lambda *a, **k: bf.semi_global_match(*a, **SGM, **k), pair),
    "tile_match": (bf.tile_match, pair),
    "fill_disparity": (bf.fill_disparity, lambda: [disparity()]),
    "to_pixels": (bf.to_pixels, lambda: [disparity()]),
    "to_depth": (lambda a, **k: bf.to_depth(a, GEOMETRY, **k), lambda: [disparity()]),
    "to_grey": (bf.to_grey, lambda: [noise(3)]),
    "resize": (lambda a, **k: bf.resize(a, (40, 33), **k), lambda: [noise()]),
    "integral": (lambda a, **k: bf.integral(a, "squares", **k), lambda: [noise()]),
    "remap": (bf.remap, lambda: [noise(3), warp()]),
    "blur": (lambda a, **k: bf.gaussian_blur(a, 2, **k), lambda: [noise(dtype=np.float32)]),
    "erode": (bf.erode, lambda: [blobs()]),
    "fill_holes": (bf.fill_holes, lambda: [blobs()]),
    "label": (lambda a, **k: bf.label(a, **k).labels, lambda: [blobs()]),
    "quantise": (lambda a, **k: bf.quantise(a, 2.5, **k), lambda: [noise(dtype=np.float32)]),
    "max_flow": (lambda *a, **k: bf.max_flow(*a, **k).labels, lambda: planes(4)),
    "cut_out": (lambda a, **k: bf.cut_out(a, box=BOX, **k), lambda: [disc()[0]]),
    "saliency": (bf.saliency, lambda: [disc()[0]]),
    "background": (lambda a, **k: bf.BackgroundModel("mog2").run(a, **k), lambda: [noise(3)]),
}


def start_python(code):
    """Runs the code in a new interpreter that can import this module."""
    program = f"import sys; sys.path[:0] = {sys.path!r}\n{textwrap.dedent(code)}"
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-uc", program], stdout=pipe, stderr=pipe, text=True)


def run_python(code):
    """What it printed. It must end well, and say nothing on standard error."""
    child = start_python(code)
    output, errors = child.communicate(timeout=300)
    assert (child.returncode, errors) == (0, "")
    return output

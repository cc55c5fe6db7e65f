#!/usr/bin/env python3
"""Times CV-CUDA and NPP beside the op-* workloads of `bifovea bench`, in one table.

It needs NumPy, Pillow and CuPy, and OpenCV unless the data folder has vtest's frames as pictures.
CV-CUDA and NPP are timed where they are installed. Every peer writes into arrays that exist.

NPP has no batches, so it gets the frames stacked as one tall image where the work is the same. Its
borders repeat, and its bilateral filter takes a square and not a disc.
"""

import ctypes
import importlib
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from common import bench_results, median_ms, milliseconds_of, parse_arguments
from npp import Npp, Pair, Rect
from numpy.typing import NDArray
from PIL import Image

FRAMES, WIDTH, HEIGHT = 16, 1920, 1080
SMALL_WIDTH, SMALL_HEIGHT = 640, 360
FRAME_PIXELS = WIDTH * HEIGHT

# What each row must read and write, in bytes for each pixel of one frame.
BYTES = {
    "op-grey": 4 * FRAMES,
    "op-nv12": 4.5 * FRAMES,
    "op-lab": 6 * FRAMES,
    "op-area": (3 + 3 / 9) * FRAMES,
    "op-antialias": (3 + 3 / 9) * FRAMES,
    "op-tensor": (3 / 3 + 12 / 9) * FRAMES,  # Only every third row is read.
    "op-warp": 6 * FRAMES,
    "op-gaussian-7": 6 * FRAMES,
    "op-gaussian-31": 2 * FRAMES,
    "op-box-31": 2 * FRAMES,
    "op-median-5": 2 * FRAMES,
    "op-median-15": 2 * FRAMES,
    "op-erode-15": 2 * FRAMES,
    "op-bilateral-9": 6 * FRAMES,
    "op-clahe": 2 * FRAMES,
    "op-integral": 5 * FRAMES,
    "op-canny": 2,
    "op-distance": 5,
}

# That of op-warp: turned by 17 degrees about the frame's centre, and tilted a little.
PERSPECTIVE = np.array(
    [[1.0043, 0.311572, -172.381], [-0.265372, 0.967105, 272.52], [5e-05, 2e-05, 0.9412]]
)

Call = Callable[[], object]


@dataclass
class Arrays:
    """The inputs on the card, and a place for each kind of result."""

    rgb: Any
    grey: Any
    nv12: Any
    mask: Any
    rgb_out: Any
    grey_out: Any
    small: Any
    tensor: Any


def read_frames(data: Path) -> NDArray[np.uint8]:
    folder = data / "motion/vtest"
    if folder.is_dir():
        frames = [Image.open(path).convert("RGB") for path in sorted(folder.iterdir())[:FRAMES]]
    else:
        video = importlib.import_module("cv2").VideoCapture(str(folder.with_suffix(".avi")))
        frames = [Image.fromarray(video.read()[1][..., ::-1]) for _ in range(FRAMES)]
    return np.stack(
        [np.asarray(frame.resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)) for frame in frames]
    )


def arrays_of(cupy: Any, frames: NDArray[np.uint8]) -> Arrays:
    grey = frames[..., 1:2].copy()
    # A conversion takes the same time for any levels, so these stand for luma and chroma.
    nv12 = np.concatenate([grey, grey[:, ::2]], 1)
    mask = np.where(grey[0] > 100, 255, 0).astype("u1")
    small = np.empty((FRAMES, SMALL_HEIGHT, SMALL_WIDTH, 3), "u1")
    tensor = np.empty((FRAMES, 3, SMALL_HEIGHT, SMALL_WIDTH), "f4")
    return Arrays(*map(cupy.asarray, (frames, grey, nv12, mask, frames, grey, small, tensor)))


def cvcuda_calls(on: Arrays) -> dict[str, Call]:
    cv = importlib.import_module("cvcuda")
    rgb, grey, nv12, rgb_out, grey_out, small = (
        cv.as_tensor(array, "NHWC")
        for array in (on.rgb, on.grey, on.nv12, on.rgb_out, on.grey_out, on.small)
    )
    code, mirror, linear = cv.ColorConversion, cv.Border.REFLECT101, cv.Interp.LINEAR
    return {
        "op-grey": partial(cv.cvtcolor_into, grey_out, rgb, code.RGB2GRAY),
        "op-nv12": partial(cv.cvtcolor_into, rgb_out, nv12, code.YUV2RGB_NV12),
        "op-lab": partial(cv.cvtcolor_into, rgb_out, rgb, code.RGB2Lab),
        "op-area": partial(cv.resize_into, small, rgb, cv.Interp.AREA),
        "op-antialias": partial(
            cv.hq_resize_into, small, rgb, antialias=True, interpolation=cv.Interp.CUBIC
        ),
        "op-tensor": partial(
            cv.resize_crop_convert_reformat_into,
            *(cv.as_tensor(on.tensor, "NCHW"), rgb, (SMALL_WIDTH, SMALL_HEIGHT), linear, (0, 0)),
            scale=1 / 255,
        ),
        "op-warp": partial(
            cv.warp_perspective_into,
            *(rgb_out, rgb, PERSPECTIVE.astype("f4"), linear),
            border_mode=cv.Border.CONSTANT,
            border_value=np.zeros(3, "f4"),
        ),
        "op-gaussian-7": partial(cv.gaussian_into, rgb_out, rgb, (7, 7), (1, 1), mirror),
        "op-gaussian-31": partial(cv.gaussian_into, grey_out, grey, (31, 31), (5, 5), mirror),
        "op-box-31": partial(cv.averageblur_into, grey_out, grey, (31, 31), border=mirror),
        "op-median-5": partial(cv.median_blur_into, grey_out, grey, (5, 5)),
        "op-median-15": partial(cv.median_blur_into, grey_out, grey, (15, 15)),
        "op-erode-15": partial(
            cv.morphology_into, grey_out, grey, cv.MorphologyType.ERODE, (15, 15), (-1, -1)
        ),
        "op-bilateral-9": partial(cv.bilateral_filter_into, rgb_out, rgb, 9, 25, 3, mirror),
        "op-clahe": partial(cv.clahe_into, grey_out, grey, 2, (8, 8)),
    }


def in_turn(*calls: Call) -> Call:
    return lambda: [call() for call in calls]


def npp_calls(cupy: Any, on: Arrays) -> dict[str, Call]:
    npp = Npp(cupy)
    linear, area, repeat, sobel, three_by_three, sum_norm = 2, 8, 2, 0, 200, 1
    origin, frame, tall = Pair(0, 0), Pair(WIDTH, HEIGHT), Pair(WIDTH, FRAMES * HEIGHT)
    small, whole = Pair(SMALL_WIDTH, FRAMES * SMALL_HEIGHT), Rect(origin, frame)
    rgb, rgb_out, grey_out = (on.rgb, 3 * WIDTH), (on.rgb_out, 3 * WIDTH), (on.grey_out, WIDTH)
    colour_filter = *rgb, tall, origin, *rgb_out, tall
    grey_filter = on.grey, WIDTH, tall, origin, *grey_out, tall
    planes = cupy.empty((3, small.y, small.x), "u1")
    words = cupy.empty((FRAMES, HEIGHT + 1, WIDTH + 1), "i4")
    matrix = (ctypes.c_double * 9)(*PERSPECTIVE.ravel())

    def resize(interpolation: int) -> Call:
        result = on.small, 3 * SMALL_WIDTH, small, Rect(origin, small)
        return npp.call("Resize_8u_C3R_Ctx", *rgb, tall, Rect(origin, tall), *result, interpolation)

    def gaussian(layout: str, images: tuple[Any, ...], sigma: int) -> Call:
        taps = np.exp(-(np.arange(-3 * sigma, 3 * sigma + 1) ** 2) / (2 * sigma**2))
        table = cupy.asarray(taps / taps.sum(), "f4")
        name = f"FilterGaussAdvancedBorder_8u_{layout}_Ctx"
        return npp.call(name, *images, len(taps), table, repeat)

    def window(name: str, side: int, *last: Any) -> Call:
        square = Pair(side, side), Pair(side // 2, side // 2)
        return npp.call(f"Filter{name}_8u_C1R_Ctx", *grey_filter, *square, *last)

    def median(side: int) -> Call:
        """Frame by frame. With a side of 15 it reads out of bounds, and spoils the context."""
        square, anchor = Pair(side, side), Pair(side // 2, side // 2)
        name = "FilterMedianBorderGetBufferSize_8u_C1R_Ctx"
        rest = WIDTH, frame, square, anchor, npp.scratch(name, (frame, square), (repeat,)), repeat
        one = partial(npp.call, "FilterMedianBorder_8u_C1R_Ctx")
        return in_turn(
            *(one(on.grey[z], WIDTH, frame, origin, on.grey_out[z], *rest) for z in range(FRAMES))
        )

    def warp(z: int) -> Call:
        images = on.rgb[z], frame, 3 * WIDTH, whole, on.rgb_out[z], 3 * WIDTH, whole
        return npp.call("WarpPerspective_8u_C3R_Ctx", *images, matrix, linear)

    def integral(z: int) -> Call:
        return npp.call(
            "Integral_8u32s_C1R_Ctx", on.grey[z], WIDTH, words[z], 4 * (WIDTH + 1), frame, 0
        )

    return {
        "op-grey": npp.call("RGBToGray_8u_C3C1R_Ctx", *rgb, *grey_out, tall),
        "op-nv12": npp.call("NV12ToRGB_8u_P2C3R_Ctx", [on.grey, on.nv12], WIDTH, *rgb_out, tall),
        "op-lab": npp.call("BGRToLab_8u_C3R_Ctx", *rgb, *rgb_out, tall),
        "op-area": resize(area),
        "op-tensor": in_turn(
            resize(linear),
            npp.call("Copy_8u_C3P3R_Ctx", on.small, 3 * small.x, list(planes), small.x, small),
            npp.call(
                "Scale_8u32f_C1R_Ctx",
                *(planes, small.x, on.tensor, 4 * small.x, Pair(small.x, 3 * small.y), 0.0, 1.0),
            ),
        ),
        "op-warp": in_turn(*map(warp, range(FRAMES))),
        "op-gaussian-7": gaussian("C3R", colour_filter, 1),
        "op-gaussian-31": gaussian("C1R", grey_filter, 5),
        "op-box-31": window(
            "BoxBorderAdvanced",
            *(31, repeat, npp.scratch("FilterBoxBorderAdvancedGetDeviceBufferSize", (tall, 1))),
        ),
        "op-median-5": median(5),
        "op-erode-15": window("MinBorder", 15, repeat),
        "op-bilateral-9": npp.call(
            "FilterBilateralGaussBorder_8u_C3R_Ctx", *colour_filter, 4, 1, 25.0**2, 3.0**2, repeat
        ),
        "op-integral": in_turn(*map(integral, range(FRAMES))),
        "op-canny": npp.call(
            "FilterCannyBorder_8u_C1R_Ctx",
            *(on.grey, WIDTH, frame, origin, *grey_out, frame, sobel, three_by_three, 50, 150),
            *(sum_norm, repeat, npp.scratch("FilterCannyBorderGetBufferSize", (frame,))),
        ),
        "op-distance": npp.call(
            "DistanceTransformPBA_8u32f_C1R_Ctx",
            *(on.mask, WIDTH, 0, 0, *(None, 0) * 3, words, 4 * WIDTH, frame),
            npp.scratch("DistanceTransformPBAGetBufferSize", (frame,)),
        ),
    }


def time_on_card(cupy: Any, call: Call) -> float:
    whole = in_turn(call, cupy.cuda.runtime.deviceSynchronize)
    whole()
    if milliseconds_of(whole) < 20:
        return median_ms(whole)
    return statistics.median(milliseconds_of(whole) for _ in range(3))


def time_peer(cupy: Any, who: str, make_calls: Callable[[], dict[str, Call]]) -> dict[str, float]:
    try:
        calls = make_calls()
    except (ImportError, OSError) as error:
        print(f"{who} is missing: {error}")
        return {}
    times = {}
    for row, call in calls.items():
        try:
            times[row] = time_on_card(cupy, call)
        except (OSError, RuntimeError) as error:
            print(f"{who} failed on {row}: {error}")
    return times


def copy_rate(cupy: Any) -> float:
    """Bytes read and written in a millisecond."""
    source, target = (cupy.arange(1 << 27, dtype="i4") for _ in range(2))
    return float(2 * source.nbytes / time_on_card(cupy, partial(cupy.copyto, target, source)))


def print_table(
    ours: dict[str, dict[str, float]], peers: dict[str, dict[str, float]], rate: float
) -> None:
    print(f"Times in ms, and ours as a share of a copy's {rate / 1e9:.2f} TB/s")
    print(" " * 16 + "".join(f"{who:>16}" for who in ours) + "".join(f"{who:>10}" for who in peers))
    for row, pixel_bytes in BYTES.items():
        floor = pixel_bytes * FRAME_PIXELS / rate
        own = [
            f"{ms[row]:.4f} {floor / ms[row]:4.0%}" if row in ms else "-" for ms in ours.values()
        ]
        others = [f"{ms[row]:.4f}" if row in ms else "-" for ms in peers.values()]
        cells = [f"{cell:>16}" for cell in own] + [f"{cell:>10}" for cell in others]
        print(f"{row:16}{''.join(cells)}")
    for device, own_ms in ours.items():
        for who, their_ms in peers.items():
            gains = {row: ms / own_ms[row] for row, ms in their_ms.items() if row in own_ms}
            if gains:
                print(
                    f"{device} is {statistics.geometric_mean(gains.values()):.2f} times as fast as "
                    f"{who} in the geometric mean of {len(gains)} rows, and slower on "
                    f"{', '.join(row for row, gain in gains.items() if gain < 1) or 'none'}"
                )


def main() -> None:
    arguments = parse_arguments(__doc__)
    ours: dict[str, dict[str, float]] = {}
    for result in bench_results(arguments, ["op-"]):
        ours.setdefault(result["device"], {})[result["workload"]] = result["median_ms"]
    cupy = importlib.import_module("cupy")
    print(cupy.cuda.runtime.getDeviceProperties(0)["name"].decode())
    arrays = arrays_of(cupy, read_frames(arguments.data))
    rate = copy_rate(cupy)  # Before any peer can spoil the context.
    peers = {
        "CV-CUDA": time_peer(cupy, "CV-CUDA", partial(cvcuda_calls, arrays)),
        "NPP": time_peer(cupy, "NPP", partial(npp_calls, cupy, arrays)),
    }
    print_table(ours, peers, rate)


if __name__ == "__main__":
    main()

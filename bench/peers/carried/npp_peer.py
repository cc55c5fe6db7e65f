"""NVIDIA's NPP. Most of its calls take no batch, so they get the frames as one tall image.

Its borders repeat. Its median of 15x15 is left out: it reads out of bounds, and spoils the context.
"""

from functools import cache, partial
from typing import Any

import numpy as np
from cases import (
    CORE_BLUR,
    CORE_HEIGHT,
    CORE_RESIZE,
    CORE_SIGMA,
    CORE_TAPS,
    CORE_WIDTH,
    PERSPECTIVE,
    SMALL_HEIGHT,
    SMALL_WIDTH,
    Call,
    Peer,
    in_turn,
)
from cuda_peers import card_name, cupy, on_card
from npp_calls import Npp, Pair, Rect

LINEAR, AREA, REPEAT, SOBEL, THREE_BY_THREE, SUM_NORM, EIGHT_CONNECTED = 2, 8, 2, 0, 200, 1, 0
ORIGIN = Pair(0, 0)
# An NppiWarpPerspectiveBatchCXR: the source and the result with their pitches, and two matrices.
WARP_ENTRY = np.dtype("u8,i4,u8,i4,u8,(9,)f8", align=True)
EACH_FRAME = "a call for each frame"

library = cache(partial(Npp, cupy))


def call(name: str, *arguments: Any) -> Call:
    return library().call(f"{name}_Ctx", *arguments)


def rows(array: Any) -> tuple[Any, int]:
    """With its pitch."""
    return array, array.strides[-3]


def size_of(array: Any) -> Pair:
    """Of one image, or of a batch as one tall image."""
    width, channels = array.shape[-2:]
    return Pair(width, array.size // (width * channels))


def placed(array: Any) -> tuple[Any, ...]:
    return *rows(array), size_of(array), Rect(ORIGIN, size_of(array))


def per_pixel(name: str, channels: int, frames: Any) -> Call:
    result = cupy.empty((*frames.shape[:3], channels), "u1")
    return call(name, *rows(frames), *rows(result), size_of(frames))


def from_nv12(frames: Any) -> Call:
    height = frames.shape[1] * 2 // 3
    planes = [cupy.ascontiguousarray(part) for part in (frames[:, :height], frames[:, height:])]
    rgb = cupy.empty((*planes[0].shape[:3], 3), "u1")
    return call("NV12ToRGB_8u_P2C3R", planes, frames.shape[2], *rows(rgb), size_of(rgb))


def shrink(
    frames: Any, interpolation: int, width: int = SMALL_WIDTH, height: int = SMALL_HEIGHT
) -> tuple[Call, Any]:
    channels = frames.shape[3]
    small = cupy.empty((len(frames), height, width, channels), "u1")
    return call(f"Resize_8u_C{channels}R", *placed(frames), *placed(small), interpolation), small


def to_tensor(frames: Any) -> Call:
    resize, small = shrink(frames, LINEAR)
    planes = cupy.empty((3, size_of(small).y, SMALL_WIDTH, 1), "u1")
    tensor = cupy.empty(planes.shape, "f4")
    return in_turn(
        resize,
        call("Copy_8u_C3P3R", *rows(small), list(planes), SMALL_WIDTH, size_of(small)),
        call("Scale_8u32f_C1R", *rows(planes), *rows(tensor), size_of(planes), 0.0, 1.0),
    )


def filtered(name: str, images: Any, *settings: Any) -> Call:
    size = size_of(images)
    return call(name, *rows(images), size, ORIGIN, *rows(cupy.empty_like(images)), size, *settings)


def square(side: int) -> tuple[Pair, Pair]:
    return Pair(side, side), Pair(side // 2, side // 2)


def gaussian(side: int, sigma: float, frames: Any) -> Call:
    taps = np.exp(-((np.arange(side) - side // 2) ** 2) / (2 * sigma**2))
    name = f"FilterGaussAdvancedBorder_8u_C{frames.shape[3]}R"
    return filtered(name, frames, side, cupy.asarray(taps / taps.sum(), "f4"), REPEAT)


def box(frames: Any) -> Call:
    scratch = library().scratch("FilterBoxBorderAdvancedGetDeviceBufferSize", (size_of(frames), 1))
    return filtered("FilterBoxBorderAdvanced_8u_C1R", frames, *square(31), REPEAT, scratch)


def median(frame: Any) -> Call:
    asking = "FilterMedianBorderGetBufferSize_8u_C1R_Ctx"
    scratch = library().scratch(asking, (size_of(frame), Pair(5, 5)), (REPEAT,))
    return filtered("FilterMedianBorder_8u_C1R", frame, *square(5), scratch, REPEAT)


def bilateral(frames: Any) -> Call:
    return filtered("FilterBilateralGaussBorder_8u_C3R", frames, 4, 1, 25.0**2, 3.0**2, REPEAT)


def warp(frames: Any) -> Call:
    warped, matrix = cupy.empty_like(frames), cupy.asarray(PERSPECTIVE, "f8")
    pitch, size = rows(frames)[1], size_of(frames[0])
    entries = [
        (frame.data.ptr, pitch, result.data.ptr, pitch, matrix.data.ptr, 0)
        for frame, result in zip(frames, warped, strict=True)
    ]
    table = cupy.asarray(np.array(entries, WARP_ENTRY).view("u1"))
    call("WarpPerspectiveBatchInit", table, len(frames))()
    whole = Rect(ORIGIN, size)
    run = call("WarpPerspectiveBatch_8u_C3R", size, whole, whole, LINEAR, table, len(frames))

    def run_on_held(_held: object = (frames, warped, matrix)) -> None:
        run()

    return run_on_held


def integral(frame: Any) -> Call:
    sums = cupy.empty((frame.shape[0] + 1, frame.shape[1] + 1, 1), "i4")
    return call("Integral_8u32s_C1R", *rows(frame), *rows(sums), size_of(frame), 0)


def canny(frame: Any) -> Call:
    scratch = library().scratch("FilterCannyBorderGetBufferSize", (size_of(frame),))
    settings = SOBEL, THREE_BY_THREE, 50, 150, SUM_NORM, REPEAT, scratch
    return filtered("FilterCannyBorder_8u_C1R", frame, *settings)


def distance(mask: Any) -> Call:
    scratch = library().scratch("DistanceTransformPBAGetBufferSize", (size_of(mask),))
    results = *(None, 0) * 3, *rows(cupy.empty(mask.shape, "f4"))
    return call(
        "DistanceTransformPBA_8u32f_C1R", *rows(mask), 0, 0, *results, size_of(mask), scratch
    )


def label(mask: Any) -> Call:
    scratch = library().scratch("LabelMarkersUFGetBufferSize_32u_C1R", (size_of(mask),))
    images = *rows(mask), *rows(cupy.empty(mask.shape, "u4"))
    return call("LabelMarkersUF_8u32u_C1R", *images, size_of(mask), EIGHT_CONNECTED, scratch)


def npp() -> Peer:
    cases = {
        "op-grey": on_card(partial(per_pixel, "RGBToGray_8u_C3C1R", 1)),
        "op-nv12": on_card(from_nv12),
        "op-lab": on_card(partial(per_pixel, "BGRToLab_8u_C3R", 3)),
        "op-area": on_card(lambda frames: shrink(frames, AREA)[0]),
        "op-tensor": on_card(to_tensor),
        "op-warp": on_card(warp),
        "op-gaussian-7": on_card(partial(gaussian, 7, 1)),
        "op-gaussian-31": on_card(partial(gaussian, 31, 5)),
        "op-box-31": on_card(box),
        "op-median-5": on_card(lambda frames: in_turn(*map(median, frames)), EACH_FRAME),
        "op-erode-15": on_card(
            lambda frames: filtered("FilterMinBorder_8u_C1R", frames, *square(15), REPEAT)
        ),
        "op-bilateral-9": on_card(bilateral, "a square, where we take a disc"),
        "op-integral": on_card(lambda frames: in_turn(*map(integral, frames)), EACH_FRAME),
        "op-canny": on_card(
            canny, "it judges a weak edge by its neighbours, and does not trace it"
        ),
        "op-distance": on_card(distance),
        CORE_BLUR: on_card(partial(gaussian, CORE_TAPS, CORE_SIGMA)),
        CORE_RESIZE: on_card(lambda frames: shrink(frames, LINEAR, CORE_WIDTH, CORE_HEIGHT)[0]),
        "label": on_card(label, "the background too; gaps in the labels, and no statistics"),
    }
    return Peer(library().version(), cases, card_name())

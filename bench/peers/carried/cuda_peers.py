"""CV-CUDA, CuPy and NVDEC, on the first NVIDIA card. CuPy holds the arrays."""

import importlib
import importlib.metadata
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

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
    Case,
    Inputs,
    Peer,
    Timed,
    in_turn,
    repeat,
)

cupy = importlib.import_module("cupy")


def card_name() -> str:
    return str(cupy.cuda.runtime.getDeviceProperties(0)["name"].decode())


def on_card(prepare: Callable[[Any], Call], note: str | None = None) -> Case:
    """`prepare` takes the first input, and returns the call that is timed."""

    def case(inputs: Inputs) -> Timed:
        call = prepare(cupy.asarray(inputs.arrays[0]))
        return repeat(in_turn(call, cupy.cuda.runtime.deviceSynchronize), note)

    return case


def cv_cuda() -> Peer:
    cv, numpy = map(importlib.import_module, ("cvcuda", "numpy"))
    code, mirror, linear = cv.ColorConversion, cv.Border.REFLECT101, cv.Interp.LINEAR

    def case(write: Any, *arguments: Any, shape: tuple[int, ...] = (), **keywords: Any) -> Case:
        """`shape` is that of one image of the result, if it is not the input's."""

        def prepare(frames: Any) -> Call:
            result = cupy.empty((len(frames), *(shape or frames.shape[1:])), "u1")
            tensors = (cv.as_tensor(array, "NHWC") for array in (result, frames))
            return partial(write, *tensors, *arguments, **keywords)

        return on_card(prepare)

    def to_tensor(frames: Any) -> Call:
        planes = cv.as_tensor(cupy.empty((len(frames), 3, SMALL_HEIGHT, SMALL_WIDTH), "f4"), "NCHW")
        images = planes, cv.as_tensor(frames, "NHWC"), (SMALL_WIDTH, SMALL_HEIGHT)
        return partial(cv.resize_crop_convert_reformat_into, *images, linear, (0, 0), scale=1 / 255)

    small = SMALL_HEIGHT, SMALL_WIDTH, 3
    cases = {
        "op-grey": case(cv.cvtcolor_into, code.RGB2GRAY, shape=(1080, 1920, 1)),
        "op-nv12": case(cv.cvtcolor_into, code.YUV2RGB_NV12, shape=(1080, 1920, 3)),
        "op-lab": case(cv.cvtcolor_into, code.RGB2Lab),
        "op-area": case(cv.resize_into, cv.Interp.AREA, shape=small),
        "op-antialias": case(
            cv.hq_resize_into, antialias=True, interpolation=cv.Interp.CUBIC, shape=small
        ),
        "op-tensor": on_card(to_tensor),
        "op-warp": case(
            cv.warp_perspective_into,
            numpy.array(PERSPECTIVE, "f4"),
            linear,
            border_mode=cv.Border.CONSTANT,
            border_value=numpy.zeros(3, "f4"),
        ),
        "op-gaussian-7": case(cv.gaussian_into, (7, 7), (1, 1), mirror),
        "op-gaussian-31": case(cv.gaussian_into, (31, 31), (5, 5), mirror),
        "op-box-31": case(cv.averageblur_into, (31, 31), border=mirror),
        "op-median-5": case(cv.median_blur_into, (5, 5)),
        "op-median-15": case(cv.median_blur_into, (15, 15)),
        "op-erode-15": case(cv.morphology_into, cv.MorphologyType.ERODE, (15, 15), (-1, -1)),
        "op-bilateral-9": case(cv.bilateral_filter_into, 9, 25, 3, mirror),
        "op-clahe": case(cv.clahe_into, 2, (8, 8)),
        CORE_BLUR: case(cv.gaussian_into, (CORE_TAPS,) * 2, (CORE_SIGMA,) * 2, mirror),
        CORE_RESIZE: case(cv.resize_into, linear, shape=(CORE_HEIGHT, CORE_WIDTH, 1)),
    }
    return Peer(cv.__version__, cases, card_name())


def cupy_ndimage() -> Peer:
    ndimage = importlib.import_module("cupyx.scipy.ndimage")
    eight_neighbours = importlib.import_module("numpy").ones((3, 3))
    distances = partial(ndimage.distance_transform_edt, float64_distances=False)
    bare = "no statistics"
    cases = {
        "label": on_card(lambda a: partial(ndimage.label, a.squeeze(), eight_neighbours), bare),
        "volume-label": on_card(lambda a: partial(ndimage.label, a.squeeze()), bare),
        "op-distance": on_card(lambda a: partial(distances, a.squeeze())),
    }
    return Peer(cupy.__version__, cases, card_name())


def decode_alone(codec: Any, inputs: Inputs) -> Timed:
    """Into device memory. The clock starts once every decoder has given its first frames."""
    copies = int(inputs.name.removeprefix("video-"))
    started: list[float] = []
    all_are_ready = threading.Barrier(copies, lambda: started.append(time.perf_counter()), 60)

    def decode(_: int) -> tuple[int, float]:
        demuxer = codec.CreateDemuxer(filename=inputs.video)
        decoder = codec.CreateDecoder(gpuid=0, codec=demuxer.GetNvCodecId(), usedevicememory=True)
        frames, is_timed = 0, False
        for packet in demuxer:
            count = len(decoder.Decode(packet))
            frames += count * is_timed
            if count and not is_timed:
                all_are_ready.wait()
                is_timed = True
        return frames, time.perf_counter()

    with ThreadPoolExecutor(copies) as threads:
        counts, ends = zip(*threads.map(decode, range(copies)), strict=True)
    frame_ms = 1000 * (max(ends) - started[0]) / sum(counts)
    return Timed([frame_ms], "only decoding, with no start-up: the most that the card can give")


def nvdec() -> Peer:
    codec = importlib.import_module("PyNvVideoCodec")
    version = f"PyNvVideoCodec {importlib.metadata.version('PyNvVideoCodec')}"
    return Peer(version, {"video": partial(decode_alone, codec)}, card_name())

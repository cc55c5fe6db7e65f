"""OpenCV, on the CPU and through its own OpenCL kernels."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import cv2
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
    Case,
    Inputs,
    Peer,
    Timed,
    UnavailableError,
    in_turn,
    milliseconds_of,
    repeat,
)

SMALL = (SMALL_WIDTH, SMALL_HEIGHT)
VIDEO_FRAMES = 50
CLAHE = cv2.createCLAHE(2, (8, 8))
CASCADES = {"faces-haar": "frontalface_default", "faces-haar-trees": "frontalface_alt2"}
# Unless the border is isolated, GaussianBlur maps a UMat to the host to see if it is a part of one.
MIRROR = cv2.BORDER_REFLECT_101 | cv2.BORDER_ISOLATED


def gaussian(side: int, sigma: float, image: Any, out: Any) -> Any:
    return cv2.GaussianBlur(image, (side, side), sigma, out, borderType=MIRROR)


# Each takes an image, and its earlier result or None.
FILTERS: dict[str, Callable[[Any, Any], Any]] = {
    "op-grey": lambda image, out: cv2.cvtColor(image, cv2.COLOR_RGB2GRAY, out),
    "op-nv12": lambda image, out: cv2.cvtColor(image, cv2.COLOR_YUV2RGB_NV12, out),
    "op-lab": lambda image, out: cv2.cvtColor(image, cv2.COLOR_RGB2Lab, out),
    "op-area": lambda image, out: cv2.resize(image, SMALL, out, interpolation=cv2.INTER_AREA),
    "op-warp": lambda image, out: cv2.warpPerspective(image, np.array(PERSPECTIVE), (0, 0), out),
    "op-gaussian-7": partial(gaussian, 7, 1),
    "op-gaussian-31": partial(gaussian, 31, 5),
    "op-box-31": lambda image, out: cv2.blur(image, (31, 31), out),
    "op-median-5": lambda image, out: cv2.medianBlur(image, 5, out),
    "op-bilateral-9": lambda image, out: cv2.bilateralFilter(image, 9, 25, 3, out),
    "op-clahe": lambda image, out: CLAHE.apply(image, out),
    "op-integral": lambda image, out: cv2.integral(image, out),
    "op-canny": lambda image, out: cv2.Canny(image, 50, 150, out),
    CORE_BLUR: partial(gaussian, CORE_TAPS, CORE_SIGMA),
    CORE_RESIZE: lambda image, out: cv2.resize(image, (CORE_WIDTH, CORE_HEIGHT), out),
}
# Given a UMat, these run on the CPU and do not say so.
CPU_FILTERS: dict[str, Callable[[Any, Any], Any]] = {
    "op-median-15": lambda image, out: cv2.medianBlur(image, 15, out),
    "op-erode-15": lambda image, out: cv2.erode(image, np.ones((15, 15), "u1"), out),
    "op-distance": lambda image, out: cv2.distanceTransform(
        image, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, out
    ),
}


def held(image: Any) -> Any:
    """On the device that is being timed."""
    return cv2.UMat(image) if cv2.ocl.useOpenCL() else image


def checksum(image: Any) -> str:
    """64-bit FNV-1a, as in our results."""
    value = 0xCBF29CE484222325
    for byte in image.tobytes():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"


def filter_each(apply: Callable[[Any, Any], Any], inputs: Inputs) -> Timed:
    images = [held(image.squeeze().copy()) for image in inputs.arrays[0]]
    calls = [partial(apply, image, apply(image, None)) for image in images]
    return repeat(in_turn(*calls, cv2.ocl.finish))


def erode_in_two_steps(inputs: Inputs) -> Timed:
    """Each step is small enough for its OpenCL kernel."""
    row, column = np.ones((1, 15), "u1"), np.ones((15, 1), "u1")
    narrowed = held(inputs.arrays[0][0].squeeze().copy())

    def erode(image: Any, out: Any) -> Any:
        return cv2.erode(cv2.erode(image, row, narrowed), column, out)

    return Timed(filter_each(erode, inputs).milliseconds, "by a row and then by a column")


def label(inputs: Inputs) -> Timed:
    (mask,) = inputs.planes()
    return repeat(partial(cv2.connectedComponentsWithStats, mask, np.empty(mask.shape, "i4")))


def block_match(inputs: Inputs) -> Timed:
    matcher = cv2.StereoBM.create(inputs.numbers["disparities"], inputs.numbers["block"])
    if cv2.ocl.useOpenCL():
        matcher.setTextureThreshold(0)  # With a texture test it would run on the CPU.
    left, right = map(held, inputs.planes())
    disparity = matcher.compute(left, right)
    timed = repeat(in_turn(partial(matcher.compute, left, right, disparity), cv2.ocl.finish))
    if cv2.ocl.useOpenCL():
        return Timed(timed.milliseconds, "no texture test")
    return Timed(timed.milliseconds, checksum=checksum(disparity))


def semi_global_match(inputs: Inputs) -> Timed:
    """Its mode with our eight paths uses one core, and is slower."""
    matcher = cv2.StereoSGBM.create(0, inputs.numbers["disparities"], 5, 200, 800, 1, 0, 10)
    matcher.setMode(cv2.STEREO_SGBM_MODE_SGBM_3WAY)
    left, right = inputs.planes()
    call = partial(matcher.compute, left, right, matcher.compute(left, right))
    return repeat(call, "3 paths, where we take 8")


def subtract(model: Any, frame: Any, mask: Any) -> None:
    model.apply(frame, mask)
    cv2.ocl.finish()


def find_objects(model: Any, frame: Any, raw: Any) -> None:
    square = np.ones((3, 3), "u1")
    _, mask = cv2.threshold(model.apply(frame, raw), 254, 255, cv2.THRESH_BINARY)
    mask = cv2.dilate(cv2.medianBlur(cv2.erode(mask, square), 3), square, iterations=2)
    # Given a UMat, it would label on the host and then send its results back to the device.
    cv2.connectedComponentsWithStats(mask.get() if isinstance(mask, cv2.UMat) else mask)


def through_clip(step: Callable[[Any, Any, Any], None], inputs: Inputs) -> Timed:
    clip = inputs.arrays[0]
    model = cv2.createBackgroundSubtractorMOG2()
    mask = model.apply(held(clip[0].copy()))
    times = []
    for pixels in clip[1:]:
        frame = held(pixels.copy())
        cv2.ocl.finish()
        times.append(milliseconds_of(partial(step, model, frame, mask)))
    labels_on_host = step is find_objects and cv2.ocl.useOpenCL()
    return Timed(times[-len(clip) // 2 :], "it labels on the CPU" if labels_on_host else None)


def from_files(inputs: Inputs) -> Timed:
    def follow(_: int) -> int:
        video, model = cv2.VideoCapture(inputs.video), cv2.createBackgroundSubtractorMOG2()
        frames = 0
        while frames < VIDEO_FRAMES and (frame := video.read()[1]) is not None:
            find_objects(model, frame, None)
            frames += 1
        return frames

    copies = int(inputs.name.removeprefix("video-"))
    counts: list[int] = []
    with ThreadPoolExecutor(copies) as threads:
        total = milliseconds_of(lambda: counts.extend(threads.map(follow, range(copies))))
    if not sum(counts):
        raise UnavailableError("it cannot read the video")
    return Timed([total / sum(counts)], f"the first {counts[0]} frames of each file")


def cut_out(inputs: Inputs) -> Timed:
    (photo,) = inputs.planes()
    box = [inputs.numbers[key] for key in ("x", "y", "width", "height")]

    def cut() -> None:
        mask, models = np.zeros(photo.shape[:2], "u1"), np.zeros((2, 1, 65))
        cv2.grabCut(photo, mask, box, models[0], models[1], 5, cv2.GC_INIT_WITH_RECT)

    return repeat(cut)


def find_faces(inputs: Inputs) -> Timed | None:
    if inputs.data is None:  # Rendered faces go with a generated cascade, which has no file.
        return None
    load = getattr(cv2, "CascadeClassifier", None)
    if load is None:
        raise UnavailableError("only OpenCV 4 has cascades")
    classifier = load(str(inputs.data / f"faces/cascades/haarcascade_{CASCADES[inputs.name]}.xml"))
    return repeat(partial(classifier.detectMultiScale, held(*inputs.planes()), 1.1, 3))


def common_cases() -> dict[str, Case]:
    return {
        "stereo-bm": block_match,
        "mog2": partial(through_clip, subtract),
        "motion": partial(through_clip, find_objects),
        **dict.fromkeys(CASCADES, find_faces),
        **{name: partial(filter_each, apply) for name, apply in FILTERS.items()},
    }


def on_cpu() -> Peer:
    cv2.ocl.setUseOpenCL(False)
    cases: dict[str, Case] = {
        "stereo-sgm": semi_global_match,
        "label": label,
        "cutout": cut_out,
        "video": from_files,
        **{name: partial(filter_each, apply) for name, apply in CPU_FILTERS.items()},
    }
    return Peer(cv2.__version__, common_cases() | cases, threads=cv2.getNumThreads())


def on_gpu() -> Peer:
    os.environ.setdefault("OPENCV_OPENCL_DEVICE", ":GPU:")  # Or it looks at one platform only.
    # Or, except on Intel's GPUs, each call allocates its scratch memory anew.
    os.environ.setdefault("OPENCV_OPENCL_BUFFERPOOL_LIMIT", "1024MB")
    device = cv2.ocl.Device.getDefault()
    if not (cv2.ocl.useOpenCL() and device.type() & cv2.ocl.Device_TYPE_GPU):
        raise UnavailableError("it finds no OpenCL GPU")
    cases = common_cases() | {"op-erode-15": erode_in_two_steps}
    return Peer(cv2.__version__, cases, str(device.name()))

#!/usr/bin/env python3
"""Times the labelling of OpenCV, CuPy and NPP beside `bifovea bench`, on masks of the same kind.

It needs NumPy and OpenCV; CuPy and NPP are timed where they are installed.
"""

import ctypes
import importlib
import os
from functools import partial
from typing import Any

import cv2
import numpy as np
from common import median_ms, show, time_bifovea

WORKLOADS = {"label-2048": (2048, 1), "label-8192": (8192, 4)}
NPP_EIGHT_CONNECTED = 0


class NppSize(ctypes.Structure):
    _fields_ = (("width", ctypes.c_int), ("height", ctypes.c_int))


class NppContext(ctypes.Structure):
    _fields_ = (
        ("stream", ctypes.c_void_p),
        ("device", ctypes.c_int),
        ("multiprocessors", ctypes.c_int),
        ("threads_per_multiprocessor", ctypes.c_int),
        ("threads_per_block", ctypes.c_int),
        ("shared_bytes_per_block", ctypes.c_size_t),
        ("major", ctypes.c_int),
        ("minor", ctypes.c_int),
        ("stream_flags", ctypes.c_uint),
        ("reserved", ctypes.c_int),
    )


def npp_ms(cupy: Any, mask: Any) -> float:
    toolkit = os.environ.get("CUDA_HOME", "/usr/local/cuda")
    ctypes.CDLL(f"{toolkit}/lib64/libnppc.so", ctypes.RTLD_GLOBAL)
    npp = ctypes.CDLL(f"{toolkit}/lib64/libnppif.so")
    card = cupy.cuda.runtime.getDeviceProperties(0)
    limits = ("multiProcessorCount", "maxThreadsPerMultiProcessor", "maxThreadsPerBlock")
    names = (*limits, "sharedMemPerBlock", "major", "minor")
    context = NppContext(None, 0, *(card[name] for name in names))
    side = mask.shape[0]
    size, scratch_bytes = NppSize(side, side), ctypes.c_int()
    npp.nppiLabelMarkersUFGetBufferSize_32u_C1R(size, ctypes.byref(scratch_bytes))
    arrays = mask, cupy.empty(mask.shape, "u4"), cupy.empty(scratch_bytes.value, "u1")
    source, labels, scratch = (ctypes.c_void_p(array.data.ptr) for array in arrays)

    def label() -> None:
        status = npp.nppiLabelMarkersUF_8u32u_C1R_Ctx(
            source, side, labels, 4 * side, size, NPP_EIGHT_CONNECTED, scratch, context
        )
        if status != 0:
            raise OSError(f"NPP returned {status}")
        cupy.cuda.runtime.deviceSynchronize()

    return median_ms(label)


def time_on_cuda(workload: str, host_mask: cv2.typing.MatLike) -> None:
    cupy = importlib.import_module("cupy")
    ndimage = importlib.import_module("cupyx.scipy.ndimage")
    mask = cupy.asarray(host_mask)

    def label() -> None:
        ndimage.label(mask, np.ones((3, 3)))
        cupy.cuda.runtime.deviceSynchronize()

    show(workload, "CuPy", median_ms(label), "no statistics")
    show(workload, "NPP", npp_ms(cupy, mask), "gaps in the labels, no statistics")


def random_mask(workload: str) -> cv2.typing.MatLike:
    side, cell = WORKLOADS[workload]
    cells = np.random.default_rng(0).integers(0, 2, (side // cell, side // cell), np.uint8)
    return np.asarray(255 * cells.repeat(cell, 0).repeat(cell, 1), np.uint8)


def main() -> None:
    time_bifovea(__doc__, ["label"])
    for workload in WORKLOADS:
        mask = random_mask(workload)
        show(workload, "OpenCV, CPU", median_ms(partial(cv2.connectedComponentsWithStats, mask)))
        try:
            time_on_cuda(workload, mask)
        except (ImportError, OSError) as error:
            print(f"{workload}: a CUDA peer is missing: {error}")


if __name__ == "__main__":
    main()

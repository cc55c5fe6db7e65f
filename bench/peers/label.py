#!/usr/bin/env python3
"""Times the labelling of OpenCV, CuPy and NPP beside `bifovea bench`, on masks of the same kind.

It needs NumPy and OpenCV; CuPy and NPP are timed where they are installed.
"""

import importlib
from functools import partial
from typing import Any

import cv2
import numpy as np
from common import median_ms, show, time_bifovea
from npp import Npp, Pair

WORKLOADS = {"label-2048": (2048, 1), "label-8192": (8192, 4)}
NPP_EIGHT_CONNECTED = 0


def npp_ms(cupy: Any, mask: Any) -> float:
    npp, side = Npp(cupy), mask.shape[0]
    size, labels = Pair(side, side), cupy.empty(mask.shape, "u4")
    scratch = npp.scratch("LabelMarkersUFGetBufferSize_32u_C1R", (size,))
    arguments = mask, side, labels, 4 * side, size, NPP_EIGHT_CONNECTED, scratch
    enqueue = npp.call("LabelMarkersUF_8u32u_C1R_Ctx", *arguments)

    def label() -> None:
        enqueue()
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

#!/usr/bin/env python3
"""Measures what the Python binding adds to a call, against the same call from C++.

    cmake --build build --target bifovea_python bifovea_time_calls
    PYTHONPATH=build/python bench/python_overhead.py build/bin/bifovea_time_calls

Images are 64x48. A call on NumPy arrays is timed to its result. A call on CUDA arrays is timed to
its return, on an idle device, and so is the C++ call on device images.
"""

import argparse
import importlib
import importlib.util
import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

import bifovea

ROUNDS = 3000
PASSES = 3


class Library(NamedTuple):
    name: str
    place: str
    convert: Callable[[Any], Any]
    wait: Callable[[], object]


def libraries() -> Iterator[Library]:
    yield Library("NumPy", "host", np.array, lambda: None)
    if bifovea.find_device().id != "cuda:0":
        return
    if importlib.util.find_spec("torch"):
        torch = importlib.import_module("torch")
        yield Library("PyTorch", "device", lambda a: torch.tensor(a).cuda(), torch.cuda.synchronize)
    if importlib.util.find_spec("cupy"):
        cupy = importlib.import_module("cupy")
        yield Library("CuPy", "device", cupy.array, cupy.cuda.runtime.deviceSynchronize)


def calls(library: Library) -> Iterator[tuple[str, str, Callable[[], object]]]:
    """The algorithm, the way in which it is called, and the call."""
    pixels = np.random.default_rng(1).integers(0, 256, (48, 64, 3), np.uint8)
    colour, left, right = (library.convert(a.copy()) for a in (pixels, *[pixels[..., 0]] * 2))
    matcher, converter = bifovea.BlockMatcher(disparities=16, block=9), bifovea.GreyConverter()
    out = matcher.run(left, right)
    yield "block_match", "object, out=", lambda: matcher.run(left, right, out=out)
    yield "block_match", "object", lambda: matcher.run(left, right)
    yield (
        "block_match",
        "function",
        lambda: bifovea.block_match(left, right, disparities=16, block=9),
    )
    if library.place == "device":
        yield "to_grey", "object", lambda: converter.run(colour)
        yield "to_grey", "function", lambda: bifovea.to_grey(colour)


def median_microseconds(call: Callable[[], object], wait: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter_ns()
        call()
        times.append(time.perf_counter_ns() - start)
        wait()
    return statistics.median(times) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of bifovea_time_calls")
    program = parser.parse_args().program
    passes = [json.loads(subprocess.check_output([program])) for _ in range(PASSES)]
    print(f"{bifovea.find_device()}: microseconds, the median of {PASSES} medians of {ROUNDS}")
    print(f"{'':36}{'C++':>8}{'Python':>8}{'added':>8}")
    for library in libraries():
        for algorithm, way, call in calls(library):
            native = statistics.median(one[f"{algorithm} {library.place}"] for one in passes)
            bound = statistics.median(median_microseconds(call, library.wait) for _ in passes)
            row = f"{library.name:9}{algorithm:13}{way:14}"
            print(f"{row}{native:8.1f}{bound:8.1f}{bound - native:8.1f}")


if __name__ == "__main__":
    main()

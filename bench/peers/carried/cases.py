"""What every peer is given, and what it gives back."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

RUNS = 30
FEWEST_RUNS = 3
PATIENCE_MS = 1000
WARM_UP_MS = 50
LEAST_TIMED_MS = 100

SMALL_WIDTH, SMALL_HEIGHT = 640, 360
# The core set's two operations, with the settings of their samples.
CORE_BLUR, CORE_SIGMA, CORE_TAPS = "gaussian-blur@1920x1080", 1.5, 11
CORE_RESIZE, CORE_WIDTH, CORE_HEIGHT = "resize@1920x1080", 1280, 720
# That of op-warp: turned by 17 degrees about the frame's centre, and tilted a little.
PERSPECTIVE = ((1.0043, 0.311572, -172.381), (-0.265372, 0.967105, 272.52), (5e-05, 2e-05, 0.9412))

Call = Callable[[], object]


class UnavailableError(Exception):
    """A peer, or one of its cases, cannot run here."""


@dataclass
class Inputs:
    name: str
    arrays: list[Any]  # Of NumPy, each of shape (images, height, width, channels).
    numbers: dict[str, int]
    data: Path | None  # The folder that the inputs came from, unless they are rendered.
    video: str = ""

    def planes(self) -> list[Any]:
        """The arrays with no axes of length 1, in ordinary memory."""
        return [array.squeeze().copy() for array in self.arrays]


@dataclass
class Timed:
    milliseconds: list[float]
    note: str | None = None
    checksum: str | None = None


Case = Callable[[Inputs], Timed | None]  # None if the peer has no such job on these inputs.


@dataclass
class Peer:
    version: str
    cases: dict[str, Case] = field(default_factory=dict)  # By a workload's name or algorithm.
    gpu: str | None = None
    threads: int = 1


def milliseconds_of(call: Call) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def repeat(call: Call, note: str | None = None) -> Timed:
    """One call at a time after a warm-up, as ours are timed. A slow one stops early."""
    call()  # It may compile, or load a module.
    warmed = total = 0.0
    while warmed < WARM_UP_MS:
        warmed += milliseconds_of(call)
    times: list[float] = []
    while len(times) < FEWEST_RUNS or total < (
        PATIENCE_MS if len(times) < RUNS else LEAST_TIMED_MS
    ):
        times.append(milliseconds_of(call))
        total += times[-1]
    return Timed(times, note)


def in_turn(*calls: Call) -> Call:
    return lambda: [call() for call in calls]

"""Checks the model where it can be checked: on an NVIDIA card, against its measured times.

Nsight Compute counts what each kernel's assembly executes, and times it.
"""

import csv
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .model import Counts, Gpu

METRICS = [
    "gpu__time_duration.sum",
    "smsp__inst_executed.sum",
    "sm__inst_executed_pipe_alu.sum",
    "l1tex__data_pipe_lsu_wavefronts.sum",
    "dram__bytes.sum",
    "smsp__warps_launched.sum",
    "sm__cycles_elapsed.avg.per_second",
    "device__attribute_multiprocessor_count",
]
SHORTEST_MILLISECONDS = 0.02  # Below this, starting a kernel is much of its time.


@dataclass(frozen=True)
class Prediction:
    kernel: str
    measured: float
    estimated: float
    bound: str


def profile(build: Path, workloads: list[str], file: Path) -> None:
    command = ["ncu", "--csv", "--page", "raw", "--print-units", "base", "--log-file", str(file)]
    command += ["--clock-control", "none", "--metrics", ",".join(METRICS)]
    command += ["--filter-mode", "per-launch-config", "--launch-skip", "4", "--launch-count", "1"]
    command += [str(build / "bin/bifovea"), "bench", "--device", "cuda", "--times-only"]
    subprocess.run([*command, "--only", *workloads], check=True, stdout=subprocess.DEVNULL)


def predictions(file: Path, gigabytes_a_second: float) -> list[Prediction]:
    lines = [line for line in file.read_text().splitlines() if line.startswith('"')]
    made = []
    for row in list(csv.DictReader(lines))[1:]:  # The first has the units.
        time, issued, integer, wavefronts, moved, warps, hertz, units = (
            float(row[name].replace(",", "")) for name in METRICS
        )
        # Each of a multiprocessor's four ALUs takes two cycles for an integer instruction.
        counts = Counts(max(issued, 2 * integer), wavefronts, 0, moved, issued / warps)
        limits = Gpu(4 * int(units), int(units), hertz * 1e-9, gigabytes_a_second).limits(counts)
        bound = max(limits, key=limits.__getitem__)
        if time * 1e-6 >= SHORTEST_MILLISECONDS:
            made.append(Prediction(row["Kernel Name"], time * 1e-6, limits[bound], bound))
    return made


def report(made: list[Prediction]) -> None:
    print("| kernel | measured, ms | estimated | ratio | bound by |\n|---|---|---|---|---|")
    for one in made:
        print(
            f"| {one.kernel} | {one.measured:.3f} | {one.estimated:.3f} "
            f"| {one.measured / one.estimated:.2f} | {one.bound} |"
        )
    ratios = sorted(one.measured / one.estimated for one in made)
    error = statistics.median(abs(1 / ratio - 1) for ratio in ratios)
    print(
        f"\n{len(ratios)} launches take {ratios[0]:.2f} to {ratios[-1]:.2f} times their estimates, "
        f"with a median of {statistics.median(ratios):.2f}. The median error is {error:.0%}."
    )

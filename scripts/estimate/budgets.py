"""What CI holds the counts to: no kernel grows, and no launch is long enough for a reset."""

import csv
from collections.abc import Iterator

from .counting import ROOT, UHD_620, Counted

FILE = ROOT / "tests/igpu/budgets.csv"
# Races in labelling and graph cuts move their counts a little.
TOLERANCE = 1.03
MOST_PIXELS = 2**28
LONGEST_LAUNCH_MILLISECONDS = 500

WORKLOADS = [
    "stereo-bm-aloe",
    "stereo-bm-cones",
    "stereo-tile-aloe",
    "stereo-sgm-cones",
    "motion@320x240",
    "motion-adaptive@320x240",
    "motion-gmm@320x240",
    "label@640x480",
    "maxflow-colour@160x120",
    "faces-haar@320x240",
    "faces-sparse@320x240",
    "saliency@640x480",
]

Key = tuple[str, str, str]


def counts_of(runs: list[Counted]) -> dict[Key, int]:
    return {
        (run.igpu.target, run.name, kernel): round(instructions)
        for run in runs
        for kernel, instructions in run.instructions_by_kernel().items()
    }


def write(runs: list[Counted]) -> None:
    with FILE.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["target", "workload", "kernel", "instructions"])
        writer.writerows([*key, count] for key, count in counts_of(runs).items())


def overruns(runs: list[Counted]) -> Iterator[str]:
    with FILE.open(newline="") as file:
        budgets = {(a, b, c): int(count) for a, b, c, count in list(csv.reader(file))[1:]}
    counts = counts_of(runs)
    for key in sorted(budgets.keys() | counts.keys()):
        if key not in counts or counts[key] > TOLERANCE * budgets.get(key, 0):
            yield f"{' '.join(key)}: {counts.get(key)} instructions, not {budgets.get(key)}"


def longest_launches(run: Counted) -> dict[str, float]:
    """For each kernel, the milliseconds of its longest part, were the image as large as may be."""
    longest: dict[str, float] = {}
    for one in run.launches:
        limits = run.igpu.gpu.limits(one.counts)
        latency = limits.pop("latency")
        growth = min(MOST_PIXELS / run.pixels, one.most_groups / one.groups)
        time = max(latency, growth * max(limits.values()))
        longest[one.kernel] = max(longest.get(one.kernel, 0), time)
    return longest


def long_launches(runs: list[Counted]) -> Iterator[str]:
    for run in runs:
        for kernel, time in longest_launches(run).items():
            if run.igpu == UHD_620 and time > LONGEST_LAUNCH_MILLISECONDS:
                yield f"{run.name} {kernel}: a launch may take {time:.0f} ms; state its cost"

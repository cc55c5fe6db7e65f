"""Estimates how long workloads would take on Intel's integrated GPUs, from their machine code.

Run it from the root as `python3 -m scripts.estimate`, after scripts/test.
docs/internals/intel-counts.md explains the method.
"""

import argparse
import csv
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import budgets, nvidia
from .counting import IRIS_XE, LUNAR_LAKE, ROOT, UHD_620, Counted, Igpu, command_for, count

IGPUS = [UHD_620, IRIS_XE, LUNAR_LAKE]
ESTIMATES = ROOT / "bench/igpu_estimates.csv"


def count_on(igpus: list[Igpu], names: list[str], given: argparse.Namespace) -> list[list[Counted]]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda igpu: count(igpu, names, given.build, given.data), igpus))


def estimate(given: argparse.Namespace) -> int:
    with ESTIMATES.open(newline="") as file:
        names = given.workloads or [row["workload"] for row in csv.DictReader(file)]
    table = list(zip(*count_on(IGPUS, names, given), strict=True))
    print("| workload | " + " | ".join(igpu.name for igpu in IGPUS), end="")
    print(" | instructions for each pixel or cost | messages | launches | the first is bound by |")
    print("|---" * (len(IGPUS) + 5) + "|")
    for runs in table:
        times = " | ".join(f"{run.milliseconds():.3g}" for run in runs)
        each = " / ".join(
            f"{16 * sum(one.instructions for one in run.launches) / run.work:.4g}" for run in runs
        )
        first = runs[0]
        messages = 16 * sum(one.messages for one in first.launches) / first.work
        print(f"| {first.name} | {times} | {each} | {messages:.3g} ", end="")
        print(f"| {len(first.launches)} | {first.bound()} |")
    if given.write:
        rows = [["workload", *(igpu.name for igpu in IGPUS)]]
        rows += [[runs[0].name, *(f"{run.milliseconds():.3g}" for run in runs)] for runs in table]
        ESTIMATES.write_text("".join(",".join(row) + "\n" for row in rows))
    problems = list(budgets.long_launches([runs[0] for runs in table]))
    print("\n".join(problems))
    return 1 if problems else 0


def check_budgets(given: argparse.Namespace) -> int:
    runs = [run for of in count_on([UHD_620, IRIS_XE], budgets.WORKLOADS, given) for run in of]
    if given.write:
        budgets.write(runs)
    problems = [*budgets.overruns(runs), *budgets.long_launches(runs)]
    print("\n".join([*problems, f"{len(runs)} runs counted, {len(problems)} problems"]))
    return 1 if problems else 0


def run_selftest(given: argparse.Namespace) -> int:
    def status_on(igpu: Igpu) -> int:
        return subprocess.call([*command_for(igpu, given.build), "--selftest", *given.workloads])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 1 if any(list(pool.map(status_on, IGPUS[: 2 if given.quick else 3]))) else 0


def check_on_nvidia(given: argparse.Namespace) -> int:
    if given.workloads:
        nvidia.profile(given.build, given.workloads, given.profile)
    nvidia.report(nvidia.predictions(given.profile, given.bandwidth))
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m scripts.estimate", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--data", type=Path, help="real inputs, as for bifovea bench")
    jobs = parser.add_subparsers(required=True)
    times = jobs.add_parser("times", help="estimate workloads; by default those of bifovea checkup")
    times.add_argument("--write", action="store_true", help=f"replace {ESTIMATES.name}")
    limits = jobs.add_parser("budgets", help="fail if a kernel's count has grown, as CI does")
    limits.add_argument("--write", action="store_true", help="accept the present counts")
    proof = jobs.add_parser("selftest", help="interpret the self-test, and check its results")
    proof.add_argument("--quick", action="store_true", help="without Lunar Lake")
    card = jobs.add_parser("nvidia", help="check the model on the NVIDIA card of this machine")
    card.add_argument("--bandwidth", type=float, required=True, help="of a copy there, in GB/s")
    card.add_argument("--profile", type=Path, required=True, help="a CSV file to write or read")
    for job in (times, proof, card):
        job.add_argument("workloads", nargs="*")
    times.set_defaults(run=estimate)
    limits.set_defaults(run=check_budgets)
    proof.set_defaults(run=run_selftest)
    card.set_defaults(run=check_on_nvidia)
    given = parser.parse_args()
    return int(given.run(given))


if __name__ == "__main__":
    sys.exit(main())

"""Runs bifovea_count_igpu for each of the Intel GPUs that we estimate for."""

import json
import subprocess
from dataclasses import dataclass, fields
from pathlib import Path

from .model import Counts, Gpu

ROOT = Path(__file__).resolve().parents[2]
LAUNCH_MILLISECONDS = 0.035


@dataclass(frozen=True)
class Igpu:
    name: str
    target: str  # As ocloc knows it.
    gpu: Gpu
    needs_current_ocloc: bool = False


UHD_620 = Igpu("uhd-620", "skl", Gpu(24, 3, 1.1, 28))
IRIS_XE = Igpu("iris-xe", "tgllp", Gpu(96, 6, 1.3, 45))
LUNAR_LAKE = Igpu("lunar-lake", "lnl", Gpu(64, 8, 1.95, 90), needs_current_ocloc=True)


@dataclass(frozen=True)
class Launch:
    kernel: str
    instructions: float  # As if each were for 16 items.
    messages: float
    counts: Counts
    parts: int
    groups: float
    most_groups: float  # In a part.


@dataclass(frozen=True)
class Counted:
    """One run of a workload."""

    igpu: Igpu
    name: str
    pixels: int
    work: float  # Matching costs, or else pixels.
    frames: int
    launches: list[Launch]

    def milliseconds(self) -> float:
        return (
            sum(
                one.parts * LAUNCH_MILLISECONDS + self.igpu.gpu.milliseconds(one.counts)
                for one in self.launches
            )
            / self.frames
        )

    def instructions_by_kernel(self) -> dict[str, float]:
        totals: dict[str, float] = {}
        for one in self.launches:
            totals[one.kernel] = totals.get(one.kernel, 0) + one.instructions
        return totals

    def bound(self) -> str:
        """The resource that limits most of the time."""
        times = {"launches": LAUNCH_MILLISECONDS * len(self.launches)}
        for one in self.launches:
            limits = self.igpu.gpu.limits(one.counts)
            limit = max(limits, key=limits.__getitem__)
            times[limit] = times.get(limit, 0) + limits[limit]
        return max(times, key=times.__getitem__)


def command_for(igpu: Igpu, build: Path) -> list[str]:
    command = [str(build / "bin/bifovea_count_igpu"), "--folder", str(build / "igpu")]
    command += ["--target", igpu.target, "--units", str(igpu.gpu.alus)]
    if igpu.needs_current_ocloc:
        subprocess.run([ROOT / "scripts/install_current_ocloc"], check=True)
        command += ["--ocloc", str(ROOT / "build/current-ocloc/ocloc")]
    return command


def count(igpu: Igpu, workloads: list[str], build: Path, data: Path | None) -> list[Counted]:
    command = command_for(igpu, build) + (["--data", str(data)] if data else [])
    runs = []
    for line in subprocess.check_output([*command, *workloads], text=True).splitlines():
        run = json.loads(line)
        launches = [
            Launch(
                one["kernel"],
                one["instructions"] * min(one["simd_width"], 16) / 16,
                one["messages"],
                Counts(**{field.name: one[field.name] for field in fields(Counts)}),
                one["parts"],
                one["groups"],
                one["most_groups"],
            )
            for one in run["launches"]
        ]
        runs.append(
            Counted(igpu, run["workload"], run["pixels"], run["work"], run["frames"], launches)
        )
    return runs

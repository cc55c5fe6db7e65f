#!/usr/bin/env python3
"""Compiles every kernel for GPUs that are not here, and fails on a warning, a spill or a limit.

NVRTC compiles for sm_75 and sm_90, and Intel's ocloc for integrated GPUs. The kernels are found
by listing their folders, so one that no algorithm builds is a failure too.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_LOCAL_BYTES = 32 * 1024
MOST_GROUP_ITEMS = 256
# NVIDIA's compiler spills a few words by choice; more means that an array has left the registers.
MOST_NVIDIA_STACK_BYTES = 256
# Apollo Lake has no 64-bit atomics, and Tiger Lake no double.
INTEL_TARGETS = {"intel-plain": ["apl"], "intel-sub-groups": ["skl", "tgllp"]}
NVIDIA_TARGETS = ["sm_75", "sm_90"]


@dataclass
class Compiled:
    """One variant of a program on one target."""

    label: str
    files: set[str]
    kernels: set[str]
    problems: list[str]


def listed_files(*folders: str) -> dict[str, str]:
    """The text of each kernel file, by the name that includes it."""
    return {
        str(path.relative_to(ROOT / folder)): path.read_text()
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.is_file()
    }


def listed_kernels(*folders: str) -> set[str]:
    text = "\n".join(listed_files(*folders).values())
    return set(re.findall(r"^(?:LANE_)?KERNEL\(.*?\)\s+(\w+)\(", text, re.MULTILINE))


def numbers(pattern: str, text: str) -> list[int]:
    return [int(number) for number in re.findall(pattern, text)]


def compiled(source: Path, target: str, kernels: set[str], problems: list[str]) -> Compiled:
    markers = re.findall(r'^#line \d+ "(.*)"$', source.read_text(), re.MULTILINE)
    defines = " ".join(re.findall(r"-D(\S+)", source.with_suffix(".options").read_text()))
    if not kernels and not problems:
        problems = ["the compiler reported no kernel"]
    return Compiled(f"{target} {markers[-1]} {defines}", set(markers), kernels, problems)


def read_nvrtc_log(source: Path) -> Compiled:
    log = source.with_suffix(".log").read_text()
    problems = [line for line in log.splitlines() if "warning" in line]
    if max(numbers(r"(\d+) bytes stack frame", log), default=0) > MOST_NVIDIA_STACK_BYTES:
        problems.append(f"more than {MOST_NVIDIA_STACK_BYTES} bytes of stack")
    kernels = set(re.findall(r"entry function '(\w+)'", log))
    return compiled(source, source.parent.name, kernels, problems)


def run_ocloc(source: Path, target: str) -> Compiled:
    options = source.with_suffix(".options").read_text() + " -Werror"
    with tempfile.TemporaryDirectory() as folder:
        command = ["ocloc", "compile", "-file", str(source), "-device", target, "--format", "zebin"]
        command += ["-options", options, "-out_dir", folder, "-output", "k", "-output_no_suffix"]
        built = subprocess.run(command, capture_output=True, text=True, cwd=folder, check=False)
        if built.returncode != 0:
            return compiled(source, target, set(), [built.stdout + built.stderr])
        binary = next(path for path in Path(folder).iterdir() if path.name in ("k", "k.bin"))
        # ocloc succeeds on spills and on broken limits; only the metadata tells.
        info = subprocess.check_output(["readelf", "-p", ".ze_info", binary], text=True)

    problems = []
    if re.search(r"type:\s+scratch|private_memory|addrspace:\s+private", info):
        problems.append("registers spill")
    if max(numbers(r"slm_size:\s+(\d+)", info), default=0) > MOST_LOCAL_BYTES:
        problems.append(f"more than {MOST_LOCAL_BYTES} bytes of local memory")
    if max(numbers(r"required_work_group_size:\s+\[\s*(\d+)", info)) > MOST_GROUP_ITEMS:
        problems.append(f"more than {MOST_GROUP_ITEMS} items in a group")
    result = compiled(source, target, set(re.findall(r"- name:\s+(\w+)", info)), problems)
    result.label += " SIMD" + "/".join(map(str, numbers(r"simd_size:\s+(\d+)", info)))
    return result


def report(target: str, results: list[Compiled], folders: list[str], verbose: bool) -> int:
    """Prints what is wrong on one target, and returns how many things are."""
    problems = [f"{result.label}: {text}" for result in results for text in result.problems]
    kernels = set().union(*(result.kernels for result in results))
    files = set().union(*(result.files for result in results))
    needed_files = set(listed_files(*folders))
    if "kernels_cu" in folders:
        needed_files.remove("prelude/opencl.h")
    left_out = sorted(listed_kernels(*folders) - kernels) + sorted(needed_files - files)
    problems += [f"{target}: no variant covers {name}" for name in left_out]
    for line in [result.label for result in results if verbose] + problems:
        print(line)
    print(f"{target}: {len(results)} programs, {len(kernels)} kernels, {len(problems)} problems")
    return len(problems)


def audit(build: Path, verbose: bool) -> int:
    problems = 0
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        folder = Path(name)
        subprocess.run([build / "bin/bifovea_kernel_variants", folder], check=True)
        for target in NVIDIA_TARGETS:
            results = [read_nvrtc_log(path) for path in sorted(folder.glob(f"{target}/*.source"))]
            problems += report(target, results, ["kernels_cl", "kernels_cu"], verbose)
        for dialect, targets in INTEL_TARGETS.items():
            sources = sorted(folder.glob(f"{dialect}/*.source"))
            for target in targets:
                results = list(pool.map(run_ocloc, sources, [target] * len(sources)))
                problems += report(target, results, ["kernels_cl"], verbose)
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--verbose", action="store_true", help="name every variant")
    parser.add_argument("--list", action="store_true", help="only print the portable kernels")
    arguments = parser.parse_args()
    if arguments.list:
        print("\n".join(sorted(listed_kernels("kernels_cl"))))
        return 0
    return 1 if audit(arguments.build, arguments.verbose) else 0


if __name__ == "__main__":
    sys.exit(main())

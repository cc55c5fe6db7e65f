#!/usr/bin/env python3
"""Compiles every kernel for GPUs that are not here, and fails on a warning, a spill or a limit.

NVRTC compiles for sm_75 and sm_90, Intel's ocloc for ten of its GPUs, and clang for two of AMD's.
clang also checks that the baseline is OpenCL C 1.2 with no extension. The kernels are found by
listing their folders, so one that no algorithm builds is a failure too.
docs/internals/intel-kernels.md has the rules.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_LOCAL_BYTES = 32 * 1024
MOST_GROUP_ITEMS = 256
# NVIDIA's compiler spills a few words by choice; more means that an array has left the registers.
MOST_NVIDIA_STACK_BYTES = 256
NVIDIA_TARGETS = ["sm_75", "sm_90"]
# Skylake, Apollo Lake, Ice Lake, Tiger Lake and Alder Lake.
OLDER_INTEL_TARGETS = ["skl", "apl", "icllp", "tgllp", "adlp"]
# Arc, Meteor Lake, Lunar Lake, Battlemage and Panther Lake, which Debian 12's ocloc does not know.
CURRENT_INTEL_TARGETS = ["dg2-g10", "mtl-h", "lnl", "bmg-g21", "ptl-h"]
INTEL_TARGETS = OLDER_INTEL_TARGETS + CURRENT_INTEL_TARGETS
# The Vega of a Ryzen, and RDNA 2.
AMD_TARGETS = ["gfx90c", "gfx1030"]
AMD_LIBRARIES = "/usr/lib/x86_64-linux-gnu/amdgcn/bitcode"
TARGETS = NVIDIA_TARGETS + INTEL_TARGETS + AMD_TARGETS
QUICK_TARGETS = [*NVIDIA_TARGETS, "skl", "tgllp"]

NOT_FOR_NVIDIA = r"prelude/(opencl|part_warps)"
ONLY_FOR_NVIDIA = r"nvidia/"

# The hot kernels are all those of these folders. The rest, of cutout/ and training/, are outweighed
# by the graph cut or never run on a frame.
HOT_FOLDERS = {
    "colour",
    "depth",
    "faces",
    "filters",
    "geometry",
    "graphcut",
    "imaging",
    "labeling",
    "labels",
    "matting",
    "measuring",
    "motion",
    "saliency",
    "segmenting",
    "stereo",
    "volumes",
}
LEAST_HOT_WIDTH = 16

EXACT_DIVISION = "-cl-fp32-correctly-rounded-divide-sqrt -DEXACT_DIVISION"


@dataclass
class IntelPass:
    """One dialect, named as in BIFOVEA_AS_IGPU, on some targets."""

    dialect: str
    targets: list[str]
    only_using: str = ""  # A pattern; programs whose own text lacks it are the same as elsewhere.
    software_division: bool = False
    given_to_devices: bool = True  # If not, it may spill and be narrow.

    def name(self, target: str) -> str:
        return f"{target}/{self.dialect}" + ("/software division" if self.software_division else "")


LANE_USE = r"LANE_KERNEL|SUB_GROUP_TEAMS"
INTEL_PASSES = [
    IntelPass("16", INTEL_TARGETS),
    IntelPass("16", OLDER_INTEL_TARGETS, only_using="divide_exactly", software_division=True),
    IntelPass("plain", ["skl"]),
    IntelPass("8", ["skl"], only_using=LANE_USE, given_to_devices=False),
    IntelPass("32", ["tgllp"], only_using=LANE_USE, given_to_devices=False),
]


@dataclass
class Compiled:
    """One variant of a program on one target."""

    label: str
    files: set[str]
    kernels: set[str]
    problems: list[str]


def listed_files(*folders: str) -> dict[str, str]:
    """The text of each kernel file that a GPU may get, by the name that includes it."""
    return {
        str(path.relative_to(ROOT / folder)): path.read_text()
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and path.relative_to(ROOT / folder).parts[0] not in ("cpu", "released")
    }


def kernels_in(text: str) -> set[str]:
    return set(
        re.findall(r"^(?:LANE_)?KERNEL\(.*?\)\s+(?:#.*\s+)*(?!KERNEL)(\w+)\(", text, re.MULTILINE)
    )


def listed_kernels(*folders: str) -> set[str]:
    return kernels_in("\n".join(listed_files(*folders).values()))


def cpu_kernels() -> set[str]:
    """No GPU gets these, so only scripts/check_races has to cover them."""
    return kernels_in("\n".join(path.read_text() for path in (ROOT / "kernels_cl/cpu").iterdir()))


def numbers(pattern: str, text: str) -> list[int]:
    return [int(number) for number in re.findall(pattern, text)]


def files_in(source: Path) -> list[str]:
    """The last is the program's own."""
    return re.findall(r'^#line \d+ "(.*)"$', source.read_text(), re.MULTILINE)


def uses(source: Path, pattern: str) -> bool:
    own_files = {name for name in files_in(source) if not name.startswith("prelude/")}
    return any(re.search(pattern, (ROOT / "kernels_cl" / name).read_text()) for name in own_files)


def compiled(source: Path, target: str, kernels: set[str], problems: list[str]) -> Compiled:
    markers = files_in(source)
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


def run_clang(source: Path) -> Compiled:
    """Stands in for Haswell, for which there is no offline compiler."""
    command = ["clang", "-x", "cl", "-target", "spir", "-Xclang", "-cl-ext=-all", "-fsyntax-only"]
    command += ["-pedantic", "-Werror", *source.with_suffix(".options").read_text().split()]
    checked = subprocess.run([*command, source], capture_output=True, text=True, check=False)
    problems = [checked.stderr] if checked.returncode != 0 else []
    return compiled(source, "OpenCL C 1.2", kernels_in(source.read_text()), problems)


def run_amd_clang(source: Path, target: str) -> Compiled:
    command = ["clang-15", "-x", "cl", "-target", "amdgcn-amd-amdhsa", f"-mcpu={target}", "-O3"]
    command += [f"--rocm-device-lib-path={AMD_LIBRARIES}", "-Werror", "-S", "-o", "-", str(source)]
    options = source.with_suffix(".options").read_text().split()
    built = subprocess.run([*command, *options], capture_output=True, text=True, check=False)
    problems = [built.stderr] if built.returncode != 0 else []
    if any(numbers(r"\.(?:vgpr_spill_count|private_segment_fixed_size): +(\d+)", built.stdout)):
        problems.append("spills registers")
    kernels = set(re.findall(r"\.amdhsa_kernel (\w+)", built.stdout))
    return compiled(source, target, kernels, problems)


def run_ocloc(source: Path, target: str, rules: IntelPass) -> Compiled:
    options = source.with_suffix(".options").read_text() + " -Werror"
    if rules.software_division:
        if EXACT_DIVISION not in options:
            raise ValueError(f"the options of {source} do not ask for exact division")
        options = options.replace(EXACT_DIVISION, "")
    with tempfile.TemporaryDirectory() as folder:
        ocloc = ROOT / "build/current-ocloc/ocloc" if target in CURRENT_INTEL_TARGETS else "ocloc"
        command = [str(ocloc), "compile", "-file", str(source), "-device", target]
        command += ["--format", "zebin"]
        command += ["-options", options, "-out_dir", folder, "-output", "k", "-output_no_suffix"]
        built = subprocess.run(command, capture_output=True, text=True, cwd=folder, check=False)
        if built.returncode != 0:
            return compiled(source, rules.name(target), set(), [built.stdout + built.stderr])
        binary = next(path for path in Path(folder).iterdir() if path.name in ("k", "k.bin"))
        # ocloc succeeds on spills and on broken limits; only the metadata tells.
        info = subprocess.check_output(["readelf", "-p", ".ze_info", binary], text=True)

    hot = rules.given_to_devices and files_in(source)[-1].split("/")[0] in HOT_FOLDERS
    widths = {}
    problems = []
    for name, text in re.findall(r"- name:\s+(\w+)(.*?)(?=- name:|\Z)", info, re.DOTALL):
        if "required_work_group_size" not in text:
            continue  # The compiler's own table of symbols.
        widths[name] = numbers(r"simd_size:\s+(\d+)", text)[0]
        problems += [f"{name} {fault}" for fault in broken_limits(text, rules)]
        if hot and widths[name] < LEAST_HOT_WIDTH:
            problems.append(f"{name} is hot, but only SIMD{widths[name]}")
    result = compiled(source, rules.name(target), set(widths), problems)
    result.label += " SIMD" + "/".join(map(str, widths.values()))
    return result


def broken_limits(metadata: str, rules: IntelPass) -> Iterator[str]:
    spills = re.search(r"type:\s+scratch|private_memory|addrspace:\s+private", metadata)
    if spills and rules.given_to_devices:
        yield "spills registers"
    if max(numbers(r"slm_size:\s+(\d+)", metadata), default=0) > MOST_LOCAL_BYTES:
        yield f"has more than {MOST_LOCAL_BYTES} bytes of local memory"
    if max(numbers(r"required_work_group_size:\s+\[\s*(\d+)", metadata)) > MOST_GROUP_ITEMS:
        yield f"has more than {MOST_GROUP_ITEMS} items in a group"


def report(target: str, results: list[Compiled], folders: list[str], verbose: bool) -> int:
    """Prints what is wrong on one target, and returns how many. `folders` must be covered."""
    problems = [f"{result.label}: {text}" for result in results for text in result.problems]
    kernels = set().union(*(result.kernels for result in results))
    files = set().union(*(result.files for result in results))
    others = NOT_FOR_NVIDIA if "kernels_cu" in folders else ONLY_FOR_NVIDIA
    needed = {
        name: text for name, text in listed_files(*folders).items() if not re.match(others, name)
    }
    left_out = sorted(kernels_in("\n".join(needed.values())) - kernels) + sorted(
        set(needed) - files
    )
    problems += [f"{target}: no variant covers {name}" for name in left_out]
    if not results:
        problems.append(f"{target}: nothing was compiled")
    for line in [result.label for result in results if verbose] + problems:
        print(line)
    print(f"{target}: {len(results)} programs, {len(kernels)} kernels, {len(problems)} problems")
    return len(problems)


def audit(arguments: argparse.Namespace, folder: Path, pool: Executor) -> int:
    def write_sources(dialect: str) -> list[Path]:
        command = [arguments.build / "bin/bifovea_kernel_variants", folder / dialect, dialect]
        subprocess.run(command + ["thorough"] * arguments.thorough, check=True)
        sources = sorted(folder.glob(f"{dialect}/*.source"))
        return [path for path in sources if re.search(arguments.only, files_in(path)[-1])]

    targets = arguments.targets or (QUICK_TARGETS if arguments.quick else TARGETS)
    if arguments.intel is not None:
        targets = arguments.intel or INTEL_TARGETS
    if set(targets) & set(CURRENT_INTEL_TARGETS):
        subprocess.run([ROOT / "scripts/install_current_ocloc"], check=True)
    nvidia = [target for target in NVIDIA_TARGETS if target in targets]
    dialects = nvidia + sorted({rules.dialect for rules in INTEL_PASSES})
    sources = dict(zip(dialects, pool.map(write_sources, dialects), strict=True))
    portable = [] if arguments.only else ["kernels_cl"]

    problems = 0
    for target in nvidia:
        results = [read_nvrtc_log(path) for path in sources[target]]
        problems += report(
            target, results, portable and [*portable, "kernels_cu"], arguments.verbose
        )
    results = list(pool.map(run_clang, sources["plain"]))
    problems += report("OpenCL C 1.2", results, portable, arguments.verbose)
    for target in (target for target in AMD_TARGETS if target in targets):
        results = list(pool.map(partial(run_amd_clang, target=target), sources["plain"]))
        problems += report(target, results, portable, arguments.verbose)
    for rules in INTEL_PASSES:
        chosen = [path for path in sources[rules.dialect] if uses(path, rules.only_using)]
        for target in rules.targets:
            if target not in targets or (arguments.only and not chosen):
                continue
            results = list(pool.map(partial(run_ocloc, target=target, rules=rules), chosen))
            covered = [] if rules.only_using else portable
            problems += report(rules.name(target), results, covered, arguments.verbose)
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--verbose", action="store_true", help="name every variant")
    parser.add_argument("--intel", nargs="*", choices=INTEL_TARGETS, help="only these, or all")
    parser.add_argument("--targets", nargs="+", choices=TARGETS, help="only these, of any vendor")
    parser.add_argument(
        "--quick", action="store_true", help="NVIDIA's and two of Intel's, as in CI"
    )
    parser.add_argument("--only", default="", help="a pattern for the programs, such as stereo/")
    parser.add_argument("--thorough", action="store_true", help="many more settings than in CI")
    parser.add_argument("--list", action="store_true", help="only print the portable kernels")
    arguments = parser.parse_args()
    if arguments.list:
        print("\n".join(sorted(listed_kernels("kernels_cl") | cpu_kernels())))
        return 0
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        return 1 if audit(arguments, Path(folder), pool) else 0


if __name__ == "__main__":
    sys.exit(main())

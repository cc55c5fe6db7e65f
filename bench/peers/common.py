"""What the scripts that time our peers share."""

import argparse
import importlib
import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RUNS = 30


def milliseconds_of(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def median_ms(call: Callable[[], object]) -> float:
    for _ in range(5):
        call()
    return statistics.median(milliseconds_of(call) for _ in range(RUNS))


def show(workload: str, who: str, milliseconds: float, remark: str = "") -> None:
    print(f"{workload:23}{who:22}{milliseconds:10.4f} ms  {remark}", flush=True)


def opencl_gpu() -> str | None:
    """The name of OpenCV's OpenCL GPU. Without one it would run on the CPU and not say so."""
    cv2 = importlib.import_module("cv2")
    device = cv2.ocl.Device.getDefault()
    if cv2.ocl.useOpenCL() and device.type() & cv2.ocl.Device_TYPE_GPU:
        return str(device.name())
    print("OpenCV finds no OpenCL GPU; set OCL_ICD_VENDORS to a folder with only its .icd file")
    return None


def parse_arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="as for bifovea bench")
    parser.add_argument("--program", default=ROOT / "build/bin/bifovea")
    parser.add_argument("--devices", nargs="+", default=["auto"], help="ours to time")
    return parser.parse_args()


def bench_results(arguments: argparse.Namespace, workloads: list[str]) -> Iterator[dict[str, Any]]:
    for device in arguments.devices:
        command = [arguments.program, "bench", "--json", "--times-only", "--data", arguments.data]
        output = subprocess.check_output([*command, "--device", device, "--only", *workloads])
        yield from json.loads(output)["results"]


def time_bifovea(description: str | None, workloads: list[str]) -> Path:
    """Reads the command line, shows our own times, and returns the data folder."""
    arguments = parse_arguments(description)
    for result in bench_results(arguments, workloads):
        who = f"bifovea, {result['device']}"
        show(result["workload"], who, result["median_ms"], result["checksum"])
    cv2 = importlib.import_module("cv2")  # Not every script needs it.
    print(f"OpenCV {cv2.__version__}, {cv2.getNumThreads()} threads")
    return Path(arguments.data)

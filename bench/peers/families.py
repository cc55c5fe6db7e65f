"""What the scripts here share. Each runs `bifovea bench --peers` on a few workloads."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/bifovea"
SHORT_NAMES = {"opencv-cpu": "OpenCV, CPU", "opencv-opencl": "OpenCV, OpenCL"}

Record = dict[str, Any]


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="as for bifovea bench")
    parser.add_argument("--program", default=PROGRAM)
    return parser


def ask(program: Path, *words: object) -> Record:
    done = subprocess.run([program, *map(str, words), "--json"], stdout=subprocess.PIPE)
    if done.returncode != 0:
        sys.exit(done.returncode)
    return dict(json.loads(done.stdout))


def bench(arguments: argparse.Namespace, device: str, workloads: Iterable[str]) -> Record:
    words = "--times-only", "--peers", "--python", sys.executable, "--data", arguments.data
    run = ask(arguments.program, "bench", *words, "--device", device, "--only", *workloads)
    for skipped in run["skipped"]:
        print(f"{skipped['workload']} was skipped: {skipped['reason']}")
    for peer in run["peers"]:
        if "missing" in peer:
            print(f"{peer['name']} is missing: {peer['missing']}", file=sys.stderr)
        for failure in peer.get("failures", []):
            print(f"{peer['name']}, {failure['workload']}: {failure['reason']}", file=sys.stderr)
    return run


def peer_results(run: Record, workload: str) -> Iterator[tuple[str, Record]]:
    for peer in run["peers"]:
        for result in peer.get("results", []):
            if result["workload"] == workload:
                yield SHORT_NAMES.get(peer["id"], peer["name"]), result


def time_family(description: str | None, *workloads: str) -> None:
    parser = parser_for(description)
    parser.add_argument("--devices", nargs="+", default=["auto"], help="ours to time")
    arguments = parser.parse_args()
    for device in arguments.devices:
        run = bench(arguments, device, workloads)
        for ours in run["results"]:
            name = ours["workload"]
            for who, result in [(f"bifovea, {ours['device']}", ours), *peer_results(run, name)]:
                remark = result.get("checksum") or result.get("note") or ""
                print(f"{name:23}{who:22}{result['median_ms']:10.4f} ms  {remark}", flush=True)

#!/usr/bin/env python3
"""Times bifovea on the CPU and each peer on the same cores, one after the other, and gives ratios.

It needs NumPy and OpenCV; version 4 for the cascades. For the grids, see graphcut.py --help.
The exit status is 1 if block matching or MOG2 takes more than 3 times OpenCV's time.
"""

import argparse
import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import cv2
import faces
import graphcut
import label
import motion
import stereo
from common import ROOT, RUNS, milliseconds_of
from cv2.typing import MatLike

MOST_RATIO = 3
HELD_TO_IT = ("stereo-bm-aloe", "stereo-bm-cones", "mog2-1080p")
FEWEST_RUNS = 3
PATIENCE_MS = 2000
ALOE, CONES = "stereo/aloe-full/{}.jpg", "stereo/cones/{}.png"


class MissingPeerError(Exception):
    pass


@dataclass
class Peer:
    name: str
    time: Callable[[Path], float]


def median_ms(call: Callable[[], object]) -> float:
    """After a warm-up. A slow peer stops short of the usual number of runs."""
    call()
    times: list[float] = []
    while len(times) < FEWEST_RUNS or (len(times) < RUNS and sum(times) < PATIENCE_MS):
        times.append(milliseconds_of(call))
    return statistics.median(times)


def time_matcher(pattern: str, matcher: cv2.StereoMatcher, data: Path) -> float:
    left, right = (stereo.read_grey(data / pattern.format(side)) for side in ("left", "right"))
    output = matcher.compute(left, right)
    return median_ms(lambda: matcher.compute(left, right, output))


def block_matcher(pattern: str, disparities: int, name: str = "StereoBM") -> list[Peer]:
    matcher = cv2.StereoBM.create(disparities, stereo.BLOCK)
    return [Peer(name, partial(time_matcher, pattern, matcher))]


def semi_global_matchers(pattern: str, disparities: int) -> list[Peer]:
    """The mode with our eight paths runs on one core, so its parallel one is timed too."""
    modes = {"8 paths": cv2.STEREO_SGBM_MODE_HH, "3 paths": cv2.STEREO_SGBM_MODE_SGBM_3WAY}
    create = partial(cv2.StereoSGBM.create, 0, disparities, 5, 200, 800, 1, uniquenessRatio=10)
    return [
        Peer(f"StereoSGBM, {name}", partial(time_matcher, pattern, create(mode=mode)))
        for name, mode in modes.items()
    ]


@cache
def clip(data: Path) -> list[MatLike]:
    return motion.read_frames(data / "motion/vtest.avi")


def time_labels(workload: str, _data: Path) -> float:
    return median_ms(partial(cv2.connectedComponentsWithStats, label.random_mask(workload)))


def time_max_flow(suffix: str, data: Path) -> float:
    program = graphcut.find_max_flow_peer()
    if program is None:
        raise MissingPeerError(f"{graphcut.MAX_FLOW_PEER} is neither in build/bin nor on the path")
    return graphcut.time_max_flow(program, data, suffix)[0]


def time_grabcut(data: Path) -> float:
    return median_ms(graphcut.grabcut_of(data / "cutout/flower.jpg"))


def time_cascade(workload: str, data: Path) -> float:
    load = getattr(cv2, "CascadeClassifier", None)
    if load is None:
        raise MissingPeerError(f"OpenCV {cv2.__version__} has no cascades")
    classifier = load(str(data / f"faces/cascades/haarcascade_{faces.WORKLOADS[workload]}.xml"))
    photo = stereo.read_grey(data / faces.PHOTO)
    return median_ms(lambda: classifier.detectMultiScale(photo, faces.SCALE, faces.NEIGHBORS))


def all_peers() -> dict[str, list[Peer]]:
    peers = {
        "stereo-bm-aloe": block_matcher(ALOE, 256),
        "stereo-bm-cones": block_matcher(CONES, 64),
        "stereo-tile-aloe": block_matcher(ALOE, 320, "StereoBM, every pixel"),
        "stereo-sgm-aloe": semi_global_matchers(ALOE, 256),
        "stereo-sgm-cones": semi_global_matchers(CONES, 64),
        "mog2-1080p": [Peer("MOG2", lambda data: motion.median_over(clip(data), motion.subtract))],
        "motion-1080p": [
            Peer("the same steps", lambda data: motion.median_over(clip(data), motion.find_objects))
        ],
        "maxflow-colour": [Peer("Boykov-Kolmogorov", partial(time_max_flow, ""))],
        "maxflow-seeds": [Peer("Boykov-Kolmogorov", partial(time_max_flow, "-seeds"))],
        "cutout-flower": [Peer("grabCut", time_grabcut)],
        "faces-sparse": [],
        "saliency-1024": [],
    }
    for name in label.WORKLOADS:
        peers[name] = [Peer("connectedComponents", partial(time_labels, name))]
    for name in faces.WORKLOADS:
        peers[name] = [Peer("CascadeClassifier", partial(time_cascade, name))]
    return peers


def find_cpu(program: str) -> str:
    devices = json.loads(subprocess.check_output([program, "devices", "--json"]))["devices"]
    for device in devices:
        if device["kind"] == "cpu":
            print(f"{device['name']}, {device['driver']}, {device['compute_units']} threads")
            return str(device["id"])
    sys.exit("bifovea finds no CPU device; install pocl-opencl-icd")


def time_bifovea(program: str, device: str, data: Path, workloads: list[str]) -> dict[str, float]:
    command = [program, "bench", "--json", "--times-only", "--device", device, "--data", str(data)]
    report = json.loads(subprocess.check_output([*command, "--only", *workloads]))
    return {result["workload"]: result["median_ms"] for result in report["results"]}


def compare(workload: str, ours: float, peers: list[Peer], data: Path) -> bool:
    """Prints a line for each peer. False if the workload is slower than it is allowed to be."""
    start = f"{workload:18}{ours:9.2f}"
    if not peers:
        print(f"{start}  no peer")
    slow = False
    for peer in peers:
        try:
            theirs = peer.time(data)
        except MissingPeerError as error:
            print(f"{start}  {error}")
            continue
        print(f"{start}{theirs:9.2f}{ours / theirs:7.2f}  {peer.name}")
        slow |= workload in HELD_TO_IT and ours > MOST_RATIO * theirs
    return not slow


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="as for bifovea bench")
    parser.add_argument("--program", default=str(ROOT / "build/bin/bifovea"))
    parser.add_argument("--only", nargs="+", default=[""], help="parts of the workloads' names")
    arguments = parser.parse_args()
    peers = all_peers()
    for part in arguments.only:
        if not any(part in name for name in peers):
            parser.error(f"no workload is named {part}; there are: {' '.join(peers)}")

    cv2.ocl.setUseOpenCL(False)
    device = find_cpu(arguments.program)
    print(f"OpenCV {cv2.__version__}, {cv2.getNumThreads()} threads")
    print(f"{'workload':18}{'our ms':>9}{'peer ms':>9}{'ratio':>7}  peer")
    ours: dict[str, float] = {}
    fast_enough = True
    for name in [name for name in peers if any(part in name for part in arguments.only)]:
        if name not in ours:  # One name may be part of another.
            ours |= time_bifovea(arguments.program, device, arguments.data, [name])
        if name in ours:
            fast_enough &= compare(name, ours[name], peers[name], arguments.data)
        else:
            print(f"{name:18}skipped: its files are not in {arguments.data}")
        sys.stdout.flush()
    return 0 if fast_enough else 1


if __name__ == "__main__":
    sys.exit(main())

"""Finds the moving objects in a folder of videos, on Dask workers that have one device each.

    python dask_videos.py videos/ objects/

Each video gives a CSV of frame,id,x,y,w,h,area. This starts a worker for each GPU of this machine.
For several machines, give --scheduler, let them all see the videos at one path, and start each
worker as:  BIFOVEA_DEVICE=cuda:0 dask worker ADDRESS --nthreads 1
"""

import argparse
import csv
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from distributed import Client, LocalCluster, as_completed

import bifovea

VIDEO_ENDINGS = {".avi", ".mkv", ".mov", ".mp4", ".webm", ".y4m"}
FIELDS = ["x", "y", "w", "h", "area"]


def find_objects(video: Path, min_area: int) -> tuple[str, list[tuple[int, ...]]]:
    """Runs on a worker, on the device that its BIFOVEA_DEVICE names."""
    detector = bifovea.MotionDetector(min_area=min_area)
    tracker = bifovea.Tracker()
    rows = []
    for number, frame in enumerate(bifovea.read_frames(video)):
        objects = detector.run(frame)
        for track, found in zip(tracker.follow(objects), objects[FIELDS].tolist(), strict=True):
            rows.append((number, int(track), *found))
    return bifovea.find_device().id, rows


def best_devices() -> list[str]:
    """The best device and its like. An NVIDIA card is listed under both back ends: take one."""
    best = bifovea.find_device()
    return [d.id for d in bifovea.devices() if (d.backend, d.kind) == (best.backend, best.kind)]


def use_device(device: str) -> None:
    os.environ["BIFOVEA_DEVICE"] = device


@contextmanager
def local_client(devices: list[str]) -> Iterator[Client]:
    cluster = LocalCluster(
        n_workers=len(devices), threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        for worker, device in zip(client.nthreads(), devices, strict=True):
            client.run(use_device, device, workers=[worker])
        yield client


def process(client: Client, videos: list[Path], output: Path, min_area: int) -> int:
    """Returns how many videos failed. One that fails does not stop the others."""
    jobs = {client.submit(find_objects, video.resolve(), min_area): video for video in videos}
    failures = 0
    for job in as_completed(jobs):
        video = jobs.pop(job)
        try:
            device, rows = job.result()
        except bifovea.Error as error:
            print(f"{video.name}: {error}", file=sys.stderr)
            failures += 1
            continue
        with (output / f"{video.name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([["frame", "id", *FIELDS], *rows])
        print(f"{video.name}: {len(rows)} rows, on {device}")
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("videos", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--min-area", type=int, default=50)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--devices", nargs="+", help="one local worker for each")
    where.add_argument("--scheduler", help="the address of a running cluster")
    options = parser.parse_args()

    videos = sorted(p for p in options.videos.glob("*") if p.suffix.lower() in VIDEO_ENDINGS)
    if not videos:
        parser.error(f"there are no videos in {options.videos}")
    options.output.mkdir(parents=True, exist_ok=True)
    with (
        Client(options.scheduler)
        if options.scheduler
        else local_client(options.devices or best_devices())
    ) as client:
        return 1 if process(client, videos, options.output, options.min_area) else 0


if __name__ == "__main__":
    sys.exit(main())

"""examples/dask_videos.py, on a cluster that listens on the loopback address alone."""

import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from distributed import LocalCluster

import bifovea

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/dask_videos.py"
FRAMES, SIDE = 24, 16
ROWS = {"a.y4m": 8, "b.y4m": 24, "c.y4m": 40}


@pytest.fixture
def videos(tmp_path):
    """In each, a bright square crosses a still scene at a height of its own."""
    folder = tmp_path / "videos"
    folder.mkdir()
    scene = np.random.default_rng(1).integers(40, 80, (64, 160), np.uint8)
    for name, row in ROWS.items():
        frames = np.stack([scene] * FRAMES)
        for number in range(8, FRAMES):
            frames[number, row : row + SIDE, 4 * number : 4 * number + SIDE] = 230
        body = b"".join(b"FRAME\n" + frame.tobytes() for frame in frames)
        (folder / name).write_bytes(b"YUV4MPEG2 W160 H64 F25:1 Cmono\n" + body)
    return folder


def spread(videos, *options):
    output = videos.parent / "objects"
    command = [sys.executable, EXAMPLE, videos, output, *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=600), output


def check_tracks(output):
    assert sorted(file.stem for file in output.iterdir()) == list(ROWS)
    for name, row in ROWS.items():
        found = list(csv.DictReader((output / f"{name}.csv").read_text().splitlines()))
        assert [(int(f["frame"]), int(f["x"]), int(f["y"])) for f in found] == [
            (number, 4 * number, row) for number in range(8, FRAMES)
        ]
        assert len({f["id"] for f in found}) == 1


def test_two_workers_go_on_past_a_damaged_video(videos):
    (videos / "broken.y4m").write_bytes(b"YUV4MPEG2 W160 H64 F25:1 Cmono\nFRAME\nshort")
    device = bifovea.find_device().id
    done, output = spread(videos, "--devices", device, device)
    assert done.returncode == 1, done.stderr
    assert "broken.y4m: " in done.stderr
    assert done.stdout.count(f"on {device}") == len(ROWS)
    check_tracks(output)


def test_a_worker_uses_the_device_that_it_was_given(videos):
    done, output = spread(videos, "--devices", "opencl:99")
    assert done.returncode == 1
    assert "opencl:99" in done.stderr
    assert not list(output.iterdir())


def test_a_running_cluster(videos):
    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        done, output = spread(videos, "--scheduler", cluster.scheduler_address)
    assert done.returncode == 0, done.stderr
    check_tracks(output)

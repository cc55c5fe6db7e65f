import json
import subprocess
import sys
from pathlib import Path

import numpy as np

import bifovea

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/counting_service.py"


def film(path, top, speed):
    """Something crosses the picture at this height, after a second of nothing."""
    scene = np.random.default_rng(top).integers(60, 100, (96, 160, 3), np.uint8)
    with bifovea.VideoWriter(path, 20) as video:
        for step in range(-20, 36):
            frame, left = scene.copy(), 72 + speed * (step - 18)
            if step >= 0 and speed:
                frame[top : top + 24, left : left + 12] = 250, 40, 40
            video.write(frame)


def test_four_cameras_give_their_events_and_clips(tmp_path):
    cameras = {"right.y4m": (50, 3), "left.y4m": (60, -3), "tree.y4m": (4, 3), "still.y4m": (9, 0)}
    for name, motion in cameras.items():
        film(tmp_path / name, *motion)
    ignore = np.zeros((96, 160), np.uint8)
    ignore[:40] = 255
    bifovea.write_png(tmp_path / "trees.png", ignore)

    options = ["--line", "80,0,80,96", "--ignore", "trees.png", "--clips", "clips"]
    command = [sys.executable, EXAMPLE, *cameras, "missing.mp4", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("camera 4: ")
    events = sorted(map(json.loads, done.stdout.splitlines()), key=lambda event: event["camera"])
    crossings = [event for event in events if event["event"] == "cross"]
    assert [(one["camera"], one["direction"]) for one in crossings] == [(0, "right"), (1, "left")]
    assert [one["time"] for one in crossings] == [1.95, 1.9]
    assert [one["crossings"] for one in events if one["event"] == "totals"] == [1, 1, 0, 0]
    clips = sorted(str(path.relative_to(tmp_path)) for path in tmp_path.glob("clips/*/*"))
    assert clips == [f"clips/camera-{camera}/00-00-01.000.mp4" for camera in (0, 1)]
    assert clips == [one["file"] for one in events if one["event"] == "clip"]
    assert len(list(bifovea.read_frames(tmp_path / clips[0]))) == 56

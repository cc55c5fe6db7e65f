import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np

import bifovea

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/video_to_tensor.py"
MEAN, STD = np.float32([0.485, 0.456, 0.406]), np.float32([0.229, 0.224, 0.225])


def test_the_crops_are_those_of_opencv(tmp_path):
    video, boxes, saved = (tmp_path / name for name in ("in.y4m", "boxes.csv", "crops.npy"))
    random = np.random.default_rng(0)
    with bifovea.VideoWriter(video, 25) as writer:
        for _ in range(12):
            writer.write(random.integers(0, 256, (60, 80, 3), np.uint8))
    rows = [(frame, 3 * frame, 5, 20, 40) for frame in range(12) if frame != 4]
    rows.append((11, 70, 30, 20, 40))
    np.savetxt(boxes, rows, "%d", ",")

    command = [sys.executable, EXAMPLE, video, boxes, "--save", saved]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "<DeviceTensor: (8, 3, 224, 224), float32" in printed and "(4, 3, 224, 224)" in printed

    frames = list(bifovea.read_frames(video))
    for crop, (frame, x, y, width, height) in zip(np.load(saved), rows, strict=True):
        padded = np.pad(frames[frame], ((0, 20), (0, 20), (0, 0)), constant_values=114)
        inner = cv2.resize(padded[y : y + height, x : x + width].astype(np.float32), (112, 224))
        levels = np.pad(inner, ((0, 0), (56, 56), (0, 0)), constant_values=114)
        np.testing.assert_allclose(crop.transpose(1, 2, 0), (levels / 255 - MEAN) / STD, atol=1e-3)

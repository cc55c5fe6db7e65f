import re
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

import bifovea

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/obstacles.py"
WIDTH, HEIGHT, FOCAL, BASELINE = 320, 240, 300, 0.15
CAMERA_HEIGHT, PITCH, BOARD_AHEAD = 0.8, np.radians(15), 2.52


def photograph(camera_x):
    """A textured floor, on which a board stands from 0.3 to 0.8 m to the right."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    across, lower = (x - WIDTH / 2) / FOCAL, (y - HEIGHT / 2) / FOCAL
    down, ahead = lower * np.cos(PITCH) + np.sin(PITCH), np.cos(PITCH) - lower * np.sin(PITCH)
    to_floor, to_board = CAMERA_HEIGHT / np.maximum(down, 0.02), BOARD_AHEAD / ahead
    is_board = (abs(camera_x + across * to_board - 0.55) < 0.25) & (to_board < to_floor)
    u = camera_x + across * np.where(is_board, to_board, to_floor)
    v = np.where(is_board, down * to_board, ahead * to_floor / 3)
    texture = np.random.default_rng(0).integers(0, 256, (256, 256), np.uint8)
    places = np.float32(50 * u), np.float32(50 * v)
    return cv2.remap(texture, *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)


def test_it_finds_the_floor_and_the_board(tmp_path):
    bifovea.write_picture(tmp_path / "left.png", photograph(0))
    bifovea.write_picture(tmp_path / "right.png", photograph(BASELINE))
    camera = f"[{FOCAL} 0 {WIDTH / 2}; 0 {FOCAL} {HEIGHT / 2}; 0 0 1]"
    calibration = f"cam0={camera}\ncam1={camera}\nbaseline={1000 * BASELINE}\nndisp=48\n"
    (tmp_path / "calib.txt").write_text(calibration)

    words = ["left.png", "right.png", "--calib", "calib.txt", "-o", "map.png"]
    said = subprocess.check_output([sys.executable, EXAMPLE, *words], cwd=tmp_path, text=True)
    height, pitch = map(float, re.findall(r"\d+\.\d+", said))
    assert height == pytest.approx(CAMERA_HEIGHT, abs=0.02)
    assert pitch == pytest.approx(np.degrees(PITCH), abs=0.5)

    picture = bifovea.read_picture(tmp_path / "map.png")
    rows, columns = np.nonzero(picture == 0)
    assert 6 - (rows + 0.5) * 0.05 == pytest.approx(BOARD_AHEAD, abs=0.15)
    assert np.array([columns.min(), columns.max() + 1]) * 0.05 - 3 == pytest.approx(
        [0.3, 0.8], abs=0.06
    )
    assert (picture[75:90, 55:65] == 255).all()
    assert (picture[45:55, 73:77] == 128).all()

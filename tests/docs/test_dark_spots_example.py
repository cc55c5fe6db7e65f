import subprocess
import sys
from pathlib import Path

import numpy as np

import bifovea

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/dark_spots.py"


def test_it_finds_spots_on_an_uneven_ground(tmp_path):
    photo = np.tile(np.linspace(60, 250, 301), (90, 1))
    for left in (20, 140, 270):
        photo[40:48, left : left + 8] *= 0.3
    bifovea.write_png(tmp_path / "photo.png", photo.astype(np.uint8))
    command = [sys.executable, EXAMPLE, tmp_path / "photo.png", tmp_path / "marked.png"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.startswith("3 spots\n")
    assert "DIFFER" not in printed
    assert bifovea.read_picture(tmp_path / "marked.png").shape == (90, 301, 3)

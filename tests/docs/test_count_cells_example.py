import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tifffile

import bifovea

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/count_cells.py"

# x, y, radius and brightness: two alone, a pair, a clump of three, a chain, and one at the edge.
CELLS = [
    (40, 35, 12, 9000),
    (250, 160, 20, 12000),
    (110, 40, 15, 10000),
    (136, 46, 14, 11000),
    (60, 120, 16, 9500),
    (88, 124, 15, 12500),
    (71, 147, 15, 10500),
    (190, 90, 13, 9000),
    (212, 80, 13, 13000),
    (235, 72, 14, 10000),
    (150, 193, 14, 11500),
]


def test_it_splits_and_measures_touching_cells(tmp_path):
    y, x = np.mgrid[:200, :300]
    depths = np.stack([radius - np.hypot(x - cx, y - cy) for cx, cy, radius, _ in CELLS])
    truth = np.where(depths.max(0) > 0, depths.argmax(0) + 1, 0)
    photo = np.array([1500, *(cell[3] for cell in CELLS)])[truth]
    photo = np.random.default_rng(0).normal(photo, 300).astype(np.uint16)
    tifffile.imwrite(tmp_path / "cells.tif", photo)
    assert len(bifovea.label(bifovea.threshold(photo, "otsu")).components) == 6

    command = [sys.executable, EXAMPLE, "cells.tif", "cells.csv", "--picture", "cells.png"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout == f"{len(CELLS)} cells\n"
    found = np.genfromtxt(tmp_path / "cells.csv", delimiter=",", names=True)
    labels = [truth[round(row["cy"]), round(row["cx"])] for row in found]
    assert sorted(labels) == list(range(1, len(CELLS) + 1))
    for label, row in zip(labels, found, strict=True):
        assert row["area"] == pytest.approx((truth == label).sum(), rel=0.08)
        assert row["mean"] == pytest.approx(CELLS[label - 1][3], rel=0.05)
    assert bifovea.read_picture(tmp_path / "cells.png").shape == (200, 300, 3)

"""The public test data, and the sample files that the docs and the examples name."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

SAMPLES = {
    "left.png": "stereo/cones/left.png",
    "right.png": "stereo/cones/right.png",
    "mask.png": "stereo/cones/nonocc.png",
    "photo.jpg": "faces/eval/cmu_trekcolr.jpg",
    "flower.jpg": "cutout/flower.jpg",
    "strokes.png": "cutout/flower.scribbles1.png",
}


@pytest.fixture(scope="session")
def public_data():
    folder = Path(os.getenv("BIFOVEA_TEST_DATA") or ROOT / "../shared/data").resolve()
    if not folder.is_dir() and not os.getenv("BIFOVEA_TEST_ALL"):
        pytest.skip(f"there is no test data at {folder}")
    return folder


@pytest.fixture
def samples(public_data, tmp_path, monkeypatch):
    """A fresh folder of them, which is also the current folder."""
    folder = tmp_path / "samples"
    folder.mkdir()
    for name, source in SAMPLES.items():
        shutil.copyfile(public_data / source, folder / name)
    monkeypatch.chdir(folder)
    return folder

"""`bifovea label` on a picture that is not yet a mask."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import bifovea as bf

PROGRAM = os.getenv("BIFOVEA_PROGRAM") or Path(bf.__file__).parents[2] / "bin" / "bifovea"


@pytest.fixture
def label(tmp_path):
    photo = np.array([[300, 301, 9000, 300], [9001, 300, 300, 302]], "uint16")
    bf.write_picture(tmp_path / "in.tif", photo)

    def run(words, status=0):
        command = [PROGRAM, "label", "in.tif", *words.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr if status else (tmp_path / "s.csv").read_text().splitlines()[1:]

    return run


def test_statistics_need_no_labels_and_take_a_threshold(label, tmp_path):
    assert label("--stats s.csv") == ["1,0,0,4,2,8,1.5,0.5"]
    assert label("--stats s.csv --threshold 9000") == ["1,0,1,1,1,1,0,1"]
    assert label("--stats s.csv --threshold otsu") == ["1,2,0,1,1,1,2,0", "2,0,1,1,1,1,0,1"]
    assert {file.name for file in tmp_path.iterdir()} == {"in.tif", "s.csv"}


def test_mistakes_are_named(label):
    assert "give -o for the labels, --stats" in label("", 2)
    assert "--threshold must be a number, or otsu" in label("--stats s.csv --threshold high", 2)
    assert "--threshold must be a number" in label("--stats s.csv --threshold nan", 2)

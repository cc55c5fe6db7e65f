"""Calls the package and the command in the ways that several test files need."""

import csv
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from released_scenes import EVERY_TRAINING, badge_examples, same

import bifovea as bf

PROGRAM = Path(os.environ["BIFOVEA_PROGRAM"]).resolve()


def device():
    return bf.find_device().id


def gives(wanted, call, /, **arguments):
    """Whether the call puts `wanted` into its `out`, and returns that too."""
    out = np.full(wanted.shape, 77, wanted.dtype)
    return same(call(**arguments, out=out), wanted) and same(out, wanted)


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, *more, status=0, stdin=b"", **environment):
    """What the command printed. Paths that may hold spaces go in `more`."""
    words = [PROGRAM, *line.split(), *map(str, more)]
    variables = {**os.environ, **{name: str(value) for name, value in environment.items()}}
    done = subprocess.run(words, input=stdin, capture_output=True, env=variables, check=False)
    assert done.returncode == status, done.stderr.decode()
    assert status == 0 or done.stderr
    return done.stdout.decode()


def run_json(line, *more, **options):
    """The object from --json, with --device too, since every command takes both."""
    printed = json.loads(run(line, *more, "--json", "--device", device(), **options))
    assert printed["device"] == device()
    return printed


def has(record, keys="", **values):
    """Whether it has these keys, and these values. It may have more."""
    assert set(keys.split()) <= record.keys(), record
    assert {key: record[key] for key in values} == values, record
    return True


def rows_of(path, columns):
    """The rows of a CSV file that starts with these columns."""
    with Path(path).open(newline="") as file:
        reader = csv.DictReader(file)
        assert reader.fieldnames[: columns.count(",") + 1] == columns.split(",")
        return list(reader)


def write_folder(folder, images):
    Path(folder).mkdir(parents=True)
    for number, image in enumerate(images):
        bf.write_png(f"{folder}/{number}.png", image)


def read_folder(folder):
    return [bf.read_picture(path) for path in sorted(Path(folder).iterdir())]


def y4m(frames):
    """Of grey frames."""
    height, width = frames[0].shape
    header = f"YUV4MPEG2 W{width} H{height} F25:1 Ip A1:1 Cmono XCOLORRANGE=FULL\n".encode()
    return header + b"".join(b"FRAME\n" + frame.tobytes() for frame in frames)


def training_words():
    """Writes the examples of the stored cascade, and gives `train` their folders and options."""
    positives, negatives, validation = badge_examples()
    write_folder("positives", positives)
    write_folder("negatives", negatives)
    write_folder("validation", validation)
    options = "--samples {samples} --margin {margin} --max-roll {max_roll} --mirror"
    options += " --false-rate {false_rate} --seed {seed}"
    folders = "--positives positives --negatives negatives --validation validation"
    return f"train {folders} {options.format(**EVERY_TRAINING)}"

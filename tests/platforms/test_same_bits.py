"""Another platform's program, started by BIFOVEA_OTHER_PROGRAM, beside that of build/."""

import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import tifffile

OURS = [Path(__file__).resolve().parents[2] / "build/bin/bifovea"]
THEIRS = os.environ["BIFOVEA_OTHER_PROGRAM"].split()


def run(program, *words, given=b""):
    done = subprocess.run([*program, *words], input=given, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def clip(first, end):
    """A square that moves over noise, as Y4M. Every byte occurs, line ends and Ctrl-Z too."""
    frames = np.tile(np.random.default_rng(0).integers(0, 256, (48, 64), np.uint8), (end, 1, 1))
    for number, frame in enumerate(frames[10:]):
        frame[10:26, 2 * number : 2 * number + 16] = 255
    header = b"YUV4MPEG2 W64 H48 F10:1 Cmono\n"
    return header + b"".join(b"FRAME\n" + frame.tobytes() for frame in frames[first:])


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_state_saved_on_either_goes_on_on_the_other():
    for program, state in ((OURS, "ours"), (THEIRS, "theirs")):
        run(program, "motion", "-", "--save-state", state, given=clip(0, 16))
    assert Path("ours").read_bytes() == Path("theirs").read_bytes()
    rest = "motion", "-", "--min-area", "20", "--objects", "-", "--load-state"
    objects = run(OURS, *rest, "theirs", given=clip(16, 24))
    assert objects.count(b"\n") > 4
    assert run(THEIRS, *rest, "ours", given=clip(16, 24)) == objects


def test_a_path_may_start_with_a_slash(tmp_path):
    tifffile.imwrite("in.tif", np.eye(9, dtype=np.uint8))
    run(THEIRS, "label", tmp_path / "in.tif", "--stats", tmp_path / "parts.csv")
    assert len(Path("parts.csv").read_text().splitlines()) == 2


def test_an_interrupt_ends_a_run_and_keeps_the_outputs():
    """Wine turns the signal into a Ctrl-C, which no Windows program can send under it."""
    words = "motion", "-", "--min-area", "20", "--objects", "-", "--save-state", "state"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*THEIRS, *words], **pipes) as child:
        child.stdin.write(clip(0, 16))
        child.stdin.flush()
        assert child.stdout.readline().startswith(b'{"frame"')
        child.send_signal(signal.SIGINT)
        time.sleep(1)
        child.stdin.close()  # Wine cannot cancel a read of a Linux pipe.
        assert child.wait(30) == 130
    assert Path("state").stat().st_size > 64 * 48


@pytest.mark.parametrize(
    "step",
    [
        "gaussian_blur:sigma=2.3",
        "resize:size=41x29,interpolation=lanczos",
        "bilateral:diameter=5,sigma_colour=0.3,sigma_space=2",
    ],
)
def test_tables_made_on_the_host_give_the_same_floats(step):
    tifffile.imwrite("фото 写真.tif", np.random.default_rng(0).random((48, 64), np.float32))
    for program, name in ((OURS, "é ours.npy"), (THEIRS, "é 写 theirs.npy")):
        run(program, "apply", "фото 写真.tif", "-o", name, step)
    assert Path("é ours.npy").read_bytes() == Path("é 写 theirs.npy").read_bytes()

"""Videos for the tests, made by the ffmpeg program, which also says what they should show."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import bifovea as bf

PROGRAM = os.getenv("BIFOVEA_PROGRAM") or Path(bf.__file__).parents[2] / "bin" / "bifovea"
H264 = "-c:v libx264 -pix_fmt yuv420p"

needs_ffmpeg = pytest.mark.skipif(
    not shutil.which("ffmpeg") and not os.getenv("BIFOVEA_TEST_ALL"), reason="there is no ffmpeg"
)


def ffmpeg(words, **options):
    command = ["ffmpeg", "-v", "error", "-nostdin", "-y", *words.split()]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def make(name, encoding=H264, frames=20, size="96x64", rate=25, filters="null"):
    """A colourful scene in which things move."""
    ffmpeg(
        f"-f lavfi -i testsrc2=s={size}:r={rate} -frames:v {frames} -vf {filters} {encoding} {name}"
    )
    return Path(name)


def as_ffmpeg_shows(name, size, layout="rgb24"):
    pixels = ffmpeg(f"-i {name} -fps_mode passthrough -pix_fmt {layout} -f rawvideo -")
    return np.frombuffer(pixels, "<u2" if "48" in layout else "u1").reshape(-1, size[1], size[0], 3)


def probe(name, entries):
    words = f"-v error -count_frames -show_entries stream={entries} -of json {name}"
    return json.loads(subprocess.check_output(["ffprobe", *words.split()]))["streams"][0]


def all_of(source, **options):
    with bf.open_video(source, **options) as video:
        return np.array([np.asarray(frame.image) for frame in video])


def until_it_fails(source, cause, **options):
    """The frames that came before the error."""
    frames = []
    with pytest.raises(bf.FileError, match=cause):
        frames.extend(frame.image for frame in bf.open_video(source, **options))
    return frames


def run(*words, status=0, **options):
    command = [PROGRAM, *(part for word in words for part in str(word).split())]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == status, done.stderr
    return done


def report_of(*words, **options):
    return json.loads(run(*words, "--json", **options).stdout)


def write_walk(name, frames=24, size=(96, 48), speed=3):
    """Y4M of a still texture. After a while a square crosses it."""
    width, height = size
    texture = np.random.default_rng(width).integers(60, 120, (height, width), "u1")
    with Path(name).open("wb") as file:
        file.write(b"YUV4MPEG2 W%d H%d F10:1 Cmono\n" % size)
        for number in range(frames):
            frame = texture.copy()
            if number >= 8:
                left = speed * number % (width - 16)
                frame[16:32, left : left + 16] = 250
            file.write(b"FRAME\n" + frame.tobytes())
    return Path(name)


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

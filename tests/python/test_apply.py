"""`bifovea apply`, against the same operations in Python."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scenes import noise

import bifovea as bf

PROGRAM = os.getenv("BIFOVEA_PROGRAM") or Path(bf.__file__).parents[2] / "bin" / "bifovea"


def apply(words, status=0):
    done = subprocess.run([PROGRAM, "apply", *words.split()], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


@pytest.fixture
def photo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pixels = bf.gaussian_blur(noise(3), 2)
    bf.write_png("in.png", pixels)
    return pixels


def test_a_chain_equals_the_functions(photo):
    apply("in.png -o out.png resize:size=40x30 median:5 opening:element=ellipse-5x3")
    element = bf.structuring_element("ellipse", (5, 3))
    expected = bf.opening(bf.median(bf.resize(photo, (40, 30)), 5), element)
    assert np.array_equal(bf.read_picture("out.png"), expected)


def test_a_matrix_and_steps_that_change_the_channels(photo):
    apply(
        "in.png -o out.npy convert_colour:rgb,grey "
        "convert-colour:grey,bgra warp:1,0,5/0,1,3,size=40"
    )
    grey = np.dstack([bf.to_grey(photo)] * 3 + [np.full(photo.shape[:2], 255, np.uint8)])
    assert np.array_equal(np.load("out.npy"), np.pad(grey[:37, :35], ((3, 0), (5, 0), (0, 0))))
    apply("in.png -o out.npy to_tensor:size=20x10,mean=0.4,0.5,0.6,std=0.25")
    tensor = bf.to_tensor(photo, (20, 10), mean=(0.4, 0.5, 0.6), std=0.25)
    assert np.array_equal(np.load("out.npy"), tensor.reshape(30, 20))


def test_lists_and_dashes(photo):
    apply("in.png -o out.npy to-grey separable_filter:row-taps=0.5,0,0.5,column_taps=1 integral")
    grey = bf.separable_filter(bf.to_grey(photo), [0.5, 0, 0.5], [1])
    assert np.array_equal(np.load("out.npy"), bf.integral(grey))


def test_a_jpeg_is_close(photo):
    apply("in.png -o out.JPG median")
    assert Path("out.JPG").read_bytes().startswith(b"\xff\xd8")
    assert np.abs(bf.read_picture("out.JPG").astype(int) - bf.median(photo)).mean() < 4


def test_a_picture_of_wide_numbers_gets_a_note(photo):
    assert ".npy holds it exactly" in apply("in.png -o out.png to_grey integral").stderr
    assert np.array_equal(bf.read_picture("out.png"), bf.integral(bf.to_grey(photo)).clip(0, 255))


def test_a_folder_goes_on_past_a_picture_that_does_not_suit(photo):
    Path("photos").mkdir()
    for name, pixels in {"a": photo, "b": photo.astype("uint16"), "c": photo[:9, :, 0]}.items():
        bf.write_png(f"photos/{name}.png", pixels)
    report = json.loads(apply("photos -o grey --format npy to_grey --json", status=1).stdout)
    assert (report["images"], report["complete"]) == (2, False)
    assert "must be uint8, not uint16" in report["failures"][0]["reason"]
    assert np.array_equal(np.load("grey/c.npy"), photo[:9, :, 0])


def test_a_video_becomes_a_video_or_frames(photo):
    frames = [photo[:16, :24, channel] for channel in range(3)]
    body = b"".join(b"FRAME\n" + frame.tobytes() for frame in frames)
    Path("in.y4m").write_bytes(b"YUV4MPEG2 W24 H16 F5:1 Cmono XCOLORRANGE=FULL\n" + body)
    apply("in.y4m -o frames dilate")
    written = [bf.read_picture(path) for path in sorted(Path("frames").iterdir())]
    assert np.array_equal(written, [bf.dilate(frame) for frame in frames])
    apply("in.y4m -o out.y4m resize:8")
    assert [frame.shape[:2] for frame in bf.read_frames("out.y4m")] == [(8, 8)] * 3


def test_a_mask_that_was_saved_in_colour_is_a_mask(photo):
    mask = np.where(photo[..., 0] > 128, 255, 0).astype("uint8")
    bf.write_png("mask.png", np.dstack([mask] * 3))
    apply("mask.png -o out.png dilate fill_holes")
    assert np.array_equal(bf.read_picture("out.png"), bf.fill_holes(bf.dilate(mask)))


def test_losing_alpha_gets_a_note(photo):
    bf.write_png("clear.png", np.dstack([photo, photo[..., 0]]))
    assert "loses its alpha" in apply("clear.png -o out.png erode").stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-o out.png", "at least one step"),
        ("-o out.png blurr", 'no step "blurr"; it must be .*median'),
        ("-o out.png remap", 'no step "remap"'),
        ("-o out.png median:size=3", 'no parameter "size"; it takes side'),
        ("-o out.png median:side=4", "must be odd"),
        ("-o out.png median:side=x", "median's side must be a whole number"),
        ("-o out.png median:side=3,side=5", "side twice"),
        ("-o out.png resize", "needs a value for size"),
        ("-o out.png erode:element=99999", "from 1 to 255"),
        ("-o out.png fill_holes:3", "no parameter left"),
        ("-o out.png sobel:0,0", "dx or dy"),
        ("-o out.avif median", r"\.png.*\.jpg.*\.npy"),
        ("-o out.png --format npy median", "--format is for a folder"),
        ("-o in.png median", "in.png"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(photo, words, message):
    assert re.search(message, apply(f"in.png {words}", status=2).stderr)
    assert [path.name for path in Path().iterdir()] == ["in.png"]
    assert np.array_equal(bf.read_picture("in.png"), photo)


def test_the_list_has_each_step_with_its_parameters():
    assert "side=INT" in apply("--list").stdout
    steps = {step["name"]: step for step in json.loads(apply("--list --json").stdout)["steps"]}
    assert steps["resize"]["parameters"][0]["required"] and "to_depth" not in steps

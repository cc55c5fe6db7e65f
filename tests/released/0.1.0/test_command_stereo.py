"""The command stereo."""

from pathlib import Path

import numpy as np
import pytest
import released_scenes as scenes
from released_calls import (
    has,
    in_a_fresh_folder,  # noqa: F401
    read_folder,
    run,
    run_json,
    write_folder,
    y4m,
)
from released_scenes import INPUTS, SIZE, digest, same

import bifovea as bf

BRIEF = "--disparities 16 --block 9"


def stereo(options, *more, runner=run_json, views=None):
    for name, view in zip(("left.png", "right.png"), views or scenes.pair(), strict=True):
        bf.write_png(name, view)
    return runner(f"stereo left.png right.png {options}", *more)


def test_blocks():
    assert stereo("-o usual.pfm", runner=run)
    assert digest(bf.read_floats("usual.pfm")) == "f574c76a"
    printed = stereo(
        f"--output a.npy --preview a.png --method bm {BRIEF} --min-disparity -2"
        " --prefilter normalized --prefilter-size 7 --prefilter-cap 20 --texture 600"
        " --uniqueness 5 --lr-check 1 --speckle-size 12 --speckle-range 0.5"
    )
    found = np.load("a.npy")
    assert digest(found) == "5f286d46"
    assert same(bf.read_picture("a.png"), bf.disparity_preview(found, 16, min_disparity=-2))
    valid = np.isfinite(found)
    assert has(printed, method="bm", output="a.npy", preview="a.png", width=96, height=64)
    assert has(printed, min_disparity=-2, disparities=16, valid_pixels=valid.sum())
    assert printed["valid_share"] == pytest.approx(valid.mean())
    assert has(printed["timings_ms"], "read device_start build match write total")


def test_deep_images_and_filling():
    stereo(f"-o plain.png {BRIEF} --prefilter x-sobel")
    plain = bf.read_picture("plain.png")
    assert plain.dtype == np.uint16 and digest(plain) == "13adae6a"
    deep = [scenes.in_12_bits(view) for view in scenes.pair()]
    assert has(stereo(f"-o filled.pfm {BRIEF} --bits 12 --fill", views=deep), valid_share=1)
    assert (bf.read_floats("filled.pfm") * 256 == plain)[plain > 0].all()


def test_paths():
    printed = stereo(
        "-o a.pfm --method sgm --disparities 16 --min-disparity=-2 --paths 4 --p1 5 --p2 40"
        " --uniqueness 3 --no-sub-pixel --no-median --lr-check 2 --speckle-size 12"
        " --speckle-range 2"
    )
    assert has(printed, method="sgm") and digest(bf.read_floats("a.pfm")) == "634ede19"


def test_tiles():
    printed = stereo("-o a.pfm --method tile --block 8x6 --disparities 12")
    assert has(printed, method="tile") and digest(bf.read_floats("a.pfm")) == "c71d5201"


def test_depths_and_points():
    options = "--block 9 --depth depth.png --cloud cloud.ply --max-depth 1.25 --calib"
    printed = stereo(options, INPUTS / "calib.txt")
    depth = bf.read_picture("depth.png")
    assert depth[20, 30] == 0 and depth[27, 62] == pytest.approx(909, abs=15)
    assert has(printed, depth="depth.png", cloud="cloud.ply", depth_pixels=np.count_nonzero(depth))
    assert printed["nearest_m"] < printed["farthest_m"] <= 1.25
    assert f"element vertex {printed['depth_pixels']}\n".encode() in Path("cloud.ply").read_bytes()
    assert has(printed["rig"], focal_x=100, focal_y=100, centre_x=48, centre_y=32)
    assert has(printed["rig"], disparity_offset=2, second_camera="right", metres_per_unit=0.001)
    assert printed["rig"]["baseline_m"] == pytest.approx(0.1)


def test_rectification():
    files = INPUTS / "left.yaml", INPUTS / "right.yaml"
    options = f"{BRIEF} --rectified-left l.png --rectified-right r.png --depth a.npy"
    printed = stereo(options, "--calib", files[0], "--calib", files[1])
    assert has(printed, rectified_left="l.png", rectified_right="r.png")
    rig = bf.read_calibration(*files).rig()
    for name, view, camera in zip("lr", scenes.pair(), (rig.left, rig.right), strict=True):
        wanted = bf.remap(view, bf.rectification_map(camera, SIZE))
        assert same(bf.read_picture(f"{name}.png"), wanted)
    assert np.load("a.npy")[20, 30] == pytest.approx(2.5, abs=0.2)


@pytest.mark.parametrize(
    ("unit", "metres"), [("m", 1), ("cm", 0.01), ("mm", 0.001), ("in", 0.0254), ("0.002", 0.002)]
)
def test_units_and_lenses(unit, metres):
    file = INPUTS / "opencv.yml"
    printed = stereo(f"{BRIEF} -o a.pfm --fisheye --alpha 0 --calib-unit {unit} --calib", file)
    rig = bf.read_calibration(file, metres_per_unit=metres, fisheye=True).rig(SIZE, alpha=0)
    assert printed["rig"]["baseline_m"] == pytest.approx(100 * metres)
    assert printed["rig"]["focal_x"] == pytest.approx(rig.geometry.focal_x)


def test_folders_and_videos():
    left, right = scenes.pair()
    write_folder("left", [left] * 2)
    Path("right.y4m").write_bytes(y4m([right] * 2))
    wanted = bf.to_pixels(bf.block_match(left, right, **scenes.BRIEF_BLOCKS))
    words, calibration = f"stereo left right.y4m {BRIEF}", ("--calib", INPUTS / "calib.txt")
    printed = run_json(f"{words} -o usual --preview preview.y4m")
    assert has(printed, "frames_per_second", frames=2, complete=True)
    assert same(bf.read_floats("usual/1.pfm"), wanted)
    assert len(list(bf.read_frames("preview.y4m"))) == 2
    run(f"{words} -o a --format npy --depth b --depth-format png", *calibration)
    assert same(np.load("a/0.npy"), wanted) and read_folder("b")[1].dtype == np.uint16
    run(f"{words} -o c --format png --depth d --depth-format pfm", *calibration)
    assert len(read_folder("c")) == 2
    assert bf.read_floats("d/0.pfm")[20, 30] == pytest.approx(10 / 6, abs=0.1)

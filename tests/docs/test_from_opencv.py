"""The names and differences of the page from-opencv.md. Other tests hold what it calls equal."""

import dataclasses
import re
from pathlib import Path

import cv2
import numpy as np
import pytest

import bifovea

ROOT = Path(__file__).resolve().parents[2]
NOISE = np.random.default_rng(1).integers(0, 256, (90, 120), np.uint8)


def columns_headed(heading):
    """The names in code within every such column of the page's tables."""
    names = set()
    for table in re.findall(
        r"(?:^\|.*\n)+", (ROOT / "docs/guide/from-opencv.md").read_text(), re.M
    ):
        head, _, *rows = ([cell.strip() for cell in row.split("|")] for row in table.splitlines())
        cells = [
            cell for row in rows for top, cell in zip(head, row, strict=True) if top == heading
        ]
        names |= set(re.findall(r"`(\w+)[`(]", " ".join(cells)))
    assert len(names) > 20
    return names


def most_difference(ours, theirs):
    return np.abs(ours.astype(float) - theirs).max()


def test_every_name_exists():
    headers = " ".join(file.read_text() for file in ROOT.glob("*/include/bifovea/*.hpp"))
    assert columns_headed("C++") <= set(re.findall(r"\w+", headers))
    assert columns_headed("Python") <= set(dir(bifovea))
    kinds = bifovea.BlockMatchParameters, bifovea.Mog2Parameters
    assert columns_headed("ours") == {f.name for kind in kinds for f in dataclasses.fields(kind)}


def test_filters_on_bytes_differ_by_the_levels_stated():
    taps = np.array([0.1, 0.3, 0.25, 0.2, 0.15], np.float32)
    theirs = cv2.sepFilter2D(NOISE, -1, taps, taps)
    assert most_difference(bifovea.separable_filter(NOISE, taps), theirs) <= 1
    for sigma in (0.5, 0.8, 1.5, 4):
        theirs = cv2.GaussianBlur(NOISE, (0, 0), sigma)
        assert most_difference(bifovea.gaussian_blur(NOISE, sigma), theirs) <= 2


def test_a_blur_of_floats_reaches_less_far():
    dot = np.zeros((41, 41), np.float32)
    dot[20, 20] = 1
    assert np.count_nonzero(bifovea.gaussian_blur(dot, 2)[20]) == 2 * 6 + 1
    assert np.count_nonzero(cv2.GaussianBlur(dot, (0, 0), 2)[20]) == 2 * 8 + 1


def test_opencvs_default_labels_are_the_same_parts_in_another_order():
    mask = (NOISE > 180).astype(np.uint8)
    ours = bifovea.label(mask).labels
    count, theirs = cv2.connectedComponents(mask)
    assert not np.array_equal(ours, theirs)
    assert len(set(zip(ours.flat, theirs.flat, strict=True))) == count == ours.max() + 1


def test_mog2_refuses_a_change_of_size():
    ours, theirs = bifovea.BackgroundModel("mog2"), cv2.createBackgroundSubtractorMOG2()
    assert np.array_equal(ours.run(NOISE), theirs.apply(NOISE))
    assert theirs.apply(NOISE[:50]).shape == NOISE[:50].shape
    with pytest.raises(bifovea.ParameterError):
        ours.run(NOISE[:50])


def test_semi_global_matching_has_no_left_margin():
    right = np.roll(NOISE, -5, axis=1)
    margin = np.s_[10:-10, 12:60]
    assert (cv2.StereoSGBM.create(0, 64).compute(NOISE, right)[margin] == -16).all()
    assert abs(np.median(bifovea.semi_global_match(NOISE, right)[margin]) - 5 * 16) <= 2


def test_grey_is_that_of_cvt_color_and_not_of_the_decoder(samples):
    ours = bifovea.read_picture("left.png", "grey")
    assert np.array_equal(ours, cv2.cvtColor(cv2.imread("left.png"), cv2.COLOR_BGR2GRAY))
    assert not np.array_equal(ours, cv2.imread("left.png", cv2.IMREAD_GRAYSCALE))

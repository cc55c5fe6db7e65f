"""Resizing, warps, flips and padding, against OpenCV and Pillow."""

import cv2
import numpy as np
import pytest
from PIL import Image
from scenes import SIZE, noise, same, warp

import bifovea as bf

SIZES = [(1, 1), (5, 3), (40, 33), (101, 24), (37, 200), (150, 91), SIZE]
BORDERS = {
    "constant": cv2.BORDER_CONSTANT,
    "mirror": cv2.BORDER_REFLECT_101,
    "reflect": cv2.BORDER_REFLECT,
    "repeat": cv2.BORDER_REPLICATE,
    "wrap": cv2.BORDER_WRAP,
}
TURNED = cv2.getRotationMatrix2D((50, 36), 17, 0.9)
TILTED = np.vstack([TURNED, (1e-3, -5e-4, 1)])


def apart(found, expected):
    assert (found.shape, found.dtype) == (expected.shape, expected.dtype)
    return np.abs(found.astype(float) - expected).max()


def signed_noise():
    return noise(2, dtype=np.uint16).view(np.int16)


@pytest.mark.parametrize("size", SIZES)
def test_exact_resizing_equals_opencv(size):
    for image in noise(3), noise(dtype=np.uint16), signed_noise():
        same(bf.resize(image, size), cv2.resize(image, size, None, 0, 0, cv2.INTER_LINEAR_EXACT))
        nearest = cv2.resize(image, size, None, 0, 0, cv2.INTER_NEAREST_EXACT)
        same(bf.resize(image, size, "nearest"), nearest)


@pytest.mark.parametrize("block", [(2, 2), (3, 3), (4, 2), (1, 6), (32, 12), (1, 1)])
def test_the_means_of_whole_blocks_equal_opencv(block):
    size = 1152 // block[0], 24 // block[1]
    for channels, dtype in (
        (1, np.uint8),
        (2, np.uint8),
        (3, np.uint8),
        (4, np.uint8),
        (3, np.uint16),
    ):
        image = noise(channels, dtype=dtype, shape=(24, 1152)).squeeze()
        if dtype == np.uint8 or block != (32, 12):
            same(
                bf.resize(image, size, "area"), cv2.resize(image, size, None, 0, 0, cv2.INTER_AREA)
            )


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("interpolation", "code"),
    [("area", cv2.INTER_AREA), ("cubic", cv2.INTER_CUBIC), ("lanczos", cv2.INTER_LANCZOS4)],
)
def test_other_resizing_is_near_opencv(size, interpolation, code):
    def error(image):
        return apart(
            bf.resize(image, size, interpolation), cv2.resize(image, size, None, 0, 0, code)
        )

    assert error(noise(3)) <= 1
    assert error(noise(dtype=np.uint16)) <= 1
    assert error(noise(3, dtype=np.float32)) < 0.01


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("interpolation", "filter"),
    [("linear", "BILINEAR"), ("area", "BOX"), ("cubic", "BICUBIC"), ("lanczos", "LANCZOS")],
)
def test_antialiasing_equals_pillow(size, interpolation, filter):
    def error(image):
        theirs = Image.fromarray(image).resize(size, Image.Resampling[filter])
        return apart(bf.resize(image, size, interpolation, antialias=True), np.array(theirs))

    assert error(noise(3)) == 0
    assert error(noise() // 128 * 255) == 0
    assert error(noise(dtype=np.uint16)) <= 1
    assert error(noise(dtype=np.float32)) < 1e-3


def test_wide_images_of_16_bits_differ_by_the_levels_stated():
    image, size = noise(dtype=np.uint16, shape=(40, 1100)), (1057, 33)
    for name, code, levels in ("lanczos", cv2.INTER_LANCZOS4, 1), ("area", cv2.INTER_AREA, 66):
        assert (
            apart(bf.resize(image, size, name), cv2.resize(image, size, None, 0, 0, code)) <= levels
        )
    assert apart(bf.warp(image, TILTED), cv2.warpPerspective(image, TILTED, (1100, 40))) <= 15


def test_floats_are_resized_linearly():
    image = noise(4, dtype=np.float32)
    assert apart(bf.resize(image, (150, 33)), cv2.resize(image, (150, 33))) < 0.01
    halves = bf.resize(image.astype(np.float16), (150, 33))
    same(halves, bf.resize(image, (150, 33)).astype(np.float16))


def test_what_is_not_finite_reaches_only_what_gives_it_weight():
    depth = noise(4, dtype=np.float32)
    depth[5, 7], depth[40, 50] = np.inf, np.nan
    for interpolation in "nearest", "linear", "area", "cubic", "lanczos":
        same(bf.resize(depth, SIZE, interpolation), depth)
    same(bf.warp(depth, [[1, 0, 2], [0, 1, 0]])[:, 2:], depth[:, :-2])


@pytest.mark.parametrize(("direction", "code"), [("horizontal", 1), ("vertical", 0), ("both", -1)])
def test_flips_equal_opencv(direction, code):
    for image in noise(3), signed_noise(), noise(dtype=np.float32):
        same(bf.flip(image, direction), cv2.flip(image, code))


@pytest.mark.parametrize("border", BORDERS)
def test_padding_equals_opencv(border):
    value = 77 if border == "constant" else 0
    for image in noise(3, shape=(4, 5)), noise(dtype=np.float32, shape=(1, 2)):
        expected = cv2.copyMakeBorder(image, 2, 13, 11, 0, BORDERS[border], value=[value] * 4)
        same(bf.pad(image, 2, 13, 11, 0, border=border, border_value=value), expected)


@pytest.mark.parametrize("border", BORDERS)
@pytest.mark.parametrize(
    ("matrix", "theirs"), [(TURNED, cv2.warpAffine), (TILTED, cv2.warpPerspective)]
)
def test_warps_are_near_opencv(border, matrix, theirs):
    value = 77 if border == "constant" else 0

    def error(image):
        found = bf.warp(image, matrix, (140, 90), border=border, border_value=value)
        edge = {"borderMode": BORDERS[border], "borderValue": [value] * 4}
        return apart(found, theirs(image, matrix, (140, 90), **edge))

    assert error(noise(3)) <= 1
    assert error(noise()) <= 1
    assert error(noise(4, dtype=np.float32)) < 0.02


def test_the_other_interpolations_of_a_warp():
    cubic = bf.warp(noise(3), TURNED, SIZE, "cubic", inverse=True)
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    assert apart(cubic, cv2.warpAffine(noise(3), TURNED, SIZE, flags=flags)) <= 1
    labels = noise(dtype=np.uint16)
    theirs = cv2.warpAffine(labels, TURNED, SIZE, flags=cv2.INTER_NEAREST)
    assert np.mean(bf.warp(labels, TURNED, SIZE, "nearest") != theirs) < 1e-3


def test_a_quarter_turn_is_exact():
    height, width = noise().shape
    same(
        bf.warp(noise(3), [[0, -1, height - 1], [1, 0, 0]], (height, width)), np.rot90(noise(3), -1)
    )


def test_the_horizon_of_a_warp_is_outside():
    found = bf.warp(noise() | 1, [[1, 0, 1], [0, 1, 0], [0, -0.125, 1]], inverse=True)
    assert found[0, :-2].all() and not found[8].any()


@pytest.mark.parametrize("border", BORDERS)
def test_maps_take_every_border(border):
    fixed = cv2.convertMaps(warp(), None, cv2.CV_16SC2)
    expected = cv2.remap(noise(3), *fixed, cv2.INTER_LINEAR, borderMode=BORDERS[border])
    same(bf.remap(noise(3), warp(), border=border), expected)


def test_a_map_of_floats_and_of_points_that_are_not_finite():
    image, points = noise(dtype=np.float32), warp()
    expected = cv2.remap(image, points, None, cv2.INTER_LINEAR, borderValue=-5)
    points[3, :3, 0], expected[3, :3] = (np.nan, np.inf, -np.inf), -5
    assert apart(bf.remap(image, points, precision="fine", border_value=-5), expected) < 0.01


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: bf.resize(x, 9, "nearest", antialias=True), "antialias needs"),
        (lambda x: bf.warp(x, np.eye(2)), "2x3 or 3x3, not 2x2"),
        (lambda x: bf.warp(x, [[1, 2, 0], [2, 4, 0]]), "no inverse"),
        (lambda x: bf.warp(x, [[1, 0, np.nan], [0, 1, 0]]), "finite numbers"),
        (lambda x: bf.warp(x, [[1, 0, 0], [0, 1]]), "of one length"),
        (lambda x: bf.pad(x, -1), "top must be from 0"),
        (lambda x: bf.pad(x, left=32760), "at most 32768"),
    ],
)
def test_a_bad_setting_is_named(call, message):
    with pytest.raises(bf.ParameterError, match=message):
        call(noise())

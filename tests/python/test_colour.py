"""convert and convert_colour, against OpenCV, scikit-image and the standards' formulas."""

import cv2
import numpy as np
import pytest
from scenes import noise, same
from skimage import color

import bifovea as bf

VIDEO_SHAPE = 69, 102  # 46 rows of luma, so that i420's planes meet in the middle of a row.


def apart(found, expected):
    assert found.shape == expected.shape
    return np.abs(found.astype(float) - expected).max()


def many_colours():
    """Every fifth level of each channel, which takes in the greys and the ends, and some noise."""
    levels = np.arange(0, 256, 5, dtype=np.uint8)
    lattice = np.stack(np.meshgrid(levels, levels, levels), -1).reshape(-1, 208, 3)
    return np.vstack([lattice, noise(3, shape=(300, 208))])


def unit_colours():
    return many_colours()[::3] / np.float32(255)


def test_convert_rounds_to_even_and_saturates():
    values = np.float32([[-np.inf, -3, 0.5, 1.5, 2.5, 254.5, 255.5, 1e9, np.inf, np.nan]])
    same(bf.convert(values, np.uint8), np.uint8([[0, 0, 0, 2, 2, 254, 255, 255, 255, 0]]))


def test_convert_equals_opencv():
    deep = noise(3, dtype=np.uint16)
    assert (
        apart(bf.convert(deep, "uint8", 1 / 257, 3), cv2.convertScaleAbs(deep, None, 1 / 257, 3))
        <= 1
    )
    same(bf.convert(noise(), "float32", 0.25, -1), noise() / np.float32(4) - 1)


def test_an_int32_keeps_its_bits_unless_it_is_scaled():
    wide = np.int32([[2**31 - 1, -(2**31), 2**24 + 1]])
    same(bf.convert(wide, "int32"), wide)


def test_a_pipeline_joins_conversions():
    there_and_back = bf.pipeline(lambda x: bf.convert(bf.convert(x, "float32", 0.5), "uint8", 2))
    same(there_and_back(noise(3)), noise(3))
    assert there_and_back.launches == 1


@pytest.mark.parametrize(
    ("source", "target", "code"),
    [
        ("rgb", "grey", cv2.COLOR_RGB2GRAY),
        ("rgb", "bgra", cv2.COLOR_RGB2BGRA),
        ("bgr", "hsv", cv2.COLOR_BGR2HSV),
        ("rgb", "ycrcb", cv2.COLOR_RGB2YCrCb),
        ("ycrcb", "rgb", cv2.COLOR_YCrCb2RGB),
    ],
)
def test_bytes_equal_opencv(source, target, code):
    same(bf.convert_colour(many_colours(), source, target), cv2.cvtColor(many_colours(), code))


def test_alpha_and_grey():
    same(bf.convert_colour(noise(4), "bgra", "rgba"), noise(4)[..., [2, 1, 0, 3]])
    same(bf.convert_colour(noise(), "grey", "rgb"), np.dstack([noise()] * 3))
    same(bf.convert_colour(noise(3), "hsv", "hsv"), noise(3))


def test_16_bits_equal_opencv():
    deep = noise(3, dtype=np.uint16)
    same(bf.convert_colour(deep, "bgr", "grey"), cv2.cvtColor(deep, cv2.COLOR_BGR2GRAY))
    in_opencvs_order = bf.convert_colour(deep, "rgb", "ycbcr")[..., [0, 2, 1]]
    same(in_opencvs_order, cv2.cvtColor(deep, cv2.COLOR_RGB2YCrCb))


def test_bytes_are_near_opencv_where_it_uses_floats():
    colours = many_colours()
    lab = cv2.cvtColor(colours, cv2.COLOR_RGB2Lab)
    assert apart(bf.convert_colour(colours, "rgb", "lab"), lab) <= 1
    assert apart(bf.convert_colour(lab, "lab", "bgr"), cv2.cvtColor(lab, cv2.COLOR_Lab2BGR)) <= 2
    hsv = cv2.cvtColor(colours, cv2.COLOR_RGB2HSV)
    assert apart(bf.convert_colour(hsv, "hsv", "rgb"), cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB)) <= 1


@pytest.mark.parametrize(
    ("space", "there", "back"),
    [
        ("hsv", cv2.COLOR_RGB2HSV, cv2.COLOR_HSV2RGB),
        ("ycrcb", cv2.COLOR_RGB2YCrCb, cv2.COLOR_YCrCb2RGB),
    ],
)
def test_floats_are_near_opencv(space, there, back):
    theirs = cv2.cvtColor(unit_colours(), there)
    assert apart(bf.convert_colour(unit_colours(), "rgb", space), theirs) < 1e-3
    assert apart(bf.convert_colour(theirs, space, "rgb"), cv2.cvtColor(theirs, back)) < 1e-5


def test_lab_in_floats_is_that_of_the_formulas():
    lab = bf.convert_colour(unit_colours(), "rgb", "lab")
    assert apart(lab, color.rgb2lab(unit_colours())) < 0.01
    assert apart(lab, cv2.cvtColor(unit_colours(), cv2.COLOR_RGB2Lab)) < 0.6
    assert apart(bf.convert_colour(lab, "lab", "rgb"), unit_colours()) < 1e-4


def test_what_nan_becomes():
    odd = np.float32([[[np.nan, 0.5, 0.25], [np.inf, -1, 0.25]]])
    held = np.float32([[[0, 0.5, 0.25], [1, 0, 0.25]]])
    same(bf.convert_colour(odd, "rgb", "lab"), bf.convert_colour(held, "rgb", "lab"))
    assert np.isnan(bf.convert_colour(odd, "rgb", "hsv")[0, 0]).all()


@pytest.mark.parametrize("layout", ["nv12", "nv21", "i420", "yuyv", "uyvy"])
def test_video_layouts_equal_opencv(layout):
    stored = noise(*([2] if "uy" in layout else []), shape=VIDEO_SHAPE)
    code = getattr(cv2, f"COLOR_YUV2RGB_{layout.upper()}")
    same(bf.convert_colour(stored, layout, "rgb"), cv2.cvtColor(stored, code))


def test_the_grey_of_video_is_its_luma():
    stored = noise(shape=VIDEO_SHAPE)
    same(bf.convert_colour(stored, "nv12", "grey"), cv2.cvtColor(stored, cv2.COLOR_YUV2GRAY_NV12))


@pytest.mark.parametrize("layout", ["nv12", "p010"])
@pytest.mark.parametrize("full_range", [False, True])
@pytest.mark.parametrize(
    ("standard", "red", "blue"),
    [("bt601", 0.299, 0.114), ("bt709", 0.2126, 0.0722), ("bt2020", 0.2627, 0.0593)],
)
def test_each_standard_follows_its_formula(layout, full_range, standard, red, blue):
    stored = noise(shape=VIDEO_SHAPE, dtype=np.uint16 if layout == "p010" else np.uint8)
    samples, level = (stored >> 6, 4) if layout == "p010" else (stored, 1)
    luma = samples[:46].astype(float)
    chroma = samples[46:].reshape(23, -1, 2).repeat(2, 0).repeat(2, 1) - 128.0 * level
    if full_range:
        y, chroma = luma / (256 * level - 1), chroma / (256 * level - 1)
    else:
        y, chroma = np.maximum(luma / level - 16, 0) / 219, chroma / level / 224
    r, b = y + 2 * (1 - red) * chroma[..., 1], y + 2 * (1 - blue) * chroma[..., 0]
    unit = np.dstack([r, (y - red * r - blue * b) / (1 - red - blue), b]).clip(0, 1)
    found = bf.convert_colour(stored, layout, "rgb", standard, full_range)
    assert apart(found, unit * np.iinfo(stored.dtype).max) < 0.8


@pytest.mark.parametrize("pattern", ["rggb", "grbg", "gbrg", "bggr"])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_bayer_equals_opencv(pattern, dtype):
    code = getattr(cv2, f"COLOR_Bayer{pattern.upper()}2RGB")
    for shape in (3, 3), (20, 32), (21, 33), (8, 101):
        mosaic = noise(shape=shape, dtype=dtype)
        same(bf.convert_colour(mosaic, f"bayer_{pattern}", "rgb"), cv2.cvtColor(mosaic, code))


@pytest.mark.parametrize(
    ("image", "arguments", "message"),
    [
        (noise(), ("rgb", "lab"), "in rgb must have 3 channels, not 1"),
        (noise(), ("nv12", "rgb"), "even width, not 101"),
        (noise(shape=(8, 8)), ("i420", "rgb"), "multiple of 3, not 8"),
        (noise(shape=(6, 8)), ("p010", "rgb"), "must be uint16, not uint8"),
        (noise(3, dtype=np.uint16), ("rgb", "lab"), "convert changes the type"),
        (noise(shape=(2, 8)), ("bayer_rggb", "rgb"), "at least 3x3"),
        (noise(3), ("rgb", "nv12"), "target must be"),
        (noise(3), ("rgb", "ycbcr", "bt709"), "describe video's layouts"),
    ],
)
def test_a_wrong_format_is_named(image, arguments, message):
    with pytest.raises(bf.ParameterError, match=message):
        bf.convert_colour(image, *arguments)

import cv2
import numpy as np
import pytest
from scenes import blobs, noise, same, warp

import bifovea as bf


def test_grey_equals_opencv():
    same(bf.to_grey(noise(3)), cv2.cvtColor(noise(3), cv2.COLOR_RGB2GRAY))
    same(bf.to_grey(noise(3), bgr=True), cv2.cvtColor(noise(3), cv2.COLOR_BGR2GRAY))


@pytest.mark.parametrize("size", [(40, 33), (150, 91)])
def test_resizing_equals_opencv(size):
    same(bf.resize(noise(), size), cv2.resize(noise(), size, interpolation=cv2.INTER_LINEAR_EXACT))


def test_integrals_equal_opencv():
    sums, squares, tilted = cv2.integral3(noise())
    same(bf.integral(noise()), sums.astype(np.uint32))
    same(bf.integral(noise(), "squares"), squares.astype(np.uint64))
    same(bf.integral(noise(), "tilted"), tilted.astype(np.uint32))


def test_remapping_equals_opencv():
    fixed = cv2.convertMaps(warp(), None, cv2.CV_16SC2)
    same(bf.remap(noise(3), warp()), cv2.remap(noise(3), *fixed, cv2.INTER_LINEAR))
    fine = bf.remap(noise(3), warp(), precision="fine")
    assert cv2.absdiff(fine, cv2.remap(noise(3), warp(), None, cv2.INTER_LINEAR)).max() <= 1


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_a_pyramid_equals_opencv(dtype):
    expected = noise(dtype=np.float32)
    levels = bf.gaussian_pyramid(noise(dtype=dtype), 4)
    assert len(levels) == 4
    for level in levels:
        np.testing.assert_allclose(level, expected, atol=1e-3)
        expected = cv2.pyrDown(expected)


def test_filters_equal_opencv():
    image = noise(dtype=np.float32)
    bell = cv2.getGaussianKernel(13, 2, cv2.CV_32F)
    np.testing.assert_allclose(bf.gaussian_taps(2), bell.ravel(), atol=1e-7)
    expected = cv2.sepFilter2D(image, -1, np.float32([-2, 1, 3]), bell)
    np.testing.assert_allclose(bf.separable_filter(image, [-2, 1, 3], bell), expected, atol=1e-3)
    blurred = cv2.GaussianBlur(image, (13, 13), 2)
    np.testing.assert_allclose(bf.gaussian_blur(image, 2), blurred, atol=1e-3)
    assert abs(bf.gaussian_blur(noise(), 2) - blurred).max() < 0.501


@pytest.mark.parametrize(
    ("function", "operation"),
    [
        (bf.erode, cv2.MORPH_ERODE),
        (bf.dilate, cv2.MORPH_DILATE),
        (bf.opening, cv2.MORPH_OPEN),
        (bf.closing, cv2.MORPH_CLOSE),
    ],
)
def test_morphology_equals_opencv(function, operation):
    element = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 4))
    same(bf.structuring_element("ellipse", (7, 4)), element)
    same(function(noise(), element), cv2.morphologyEx(noise(), operation, element))
    same(function(blobs()), cv2.morphologyEx(blobs().view(np.uint8), operation, None) > 0)


def test_the_median_equals_opencv():
    same(bf.median(noise(), 5), cv2.medianBlur(noise(), 5))


def test_a_clean_up_equals_opencvs_steps():
    eroded = cv2.erode(blobs() * np.uint8(255), None)
    same(bf.clean_mask(blobs()), cv2.dilate(cv2.medianBlur(eroded, 3), None, iterations=2))


def test_filled_holes_are_what_a_flood_from_outside_misses():
    mask = ~blobs()
    flooded = cv2.floodFill(np.pad(mask.view(np.uint8), 1), None, (0, 0), 2)[1][1:-1, 1:-1]
    assert (flooded == 0).any()
    same(bf.fill_holes(mask), (flooded != 2) * np.uint8(255))


@pytest.mark.parametrize("connectivity", [4, 8])
def test_labels_equal_opencv(connectivity):
    count, expected, boxes, centres = cv2.connectedComponentsWithStatsWithAlgorithm(
        blobs().view(np.uint8), connectivity, cv2.CV_32S, cv2.CCL_SAUF
    )
    labels, found = bf.label(blobs(), connectivity=connectivity)
    same(labels, expected)
    assert len(found) == count - 1 > 10
    assert found[["x", "y", "w", "h", "area"]].tolist() == list(map(tuple, boxes[1:]))
    np.testing.assert_allclose(np.c_[found["cx"], found["cy"]], centres[1:])


def test_a_labeler_gives_either_half_alone():
    labeler = bf.Labeler(min_area=10)
    labels, found = labeler.run(blobs())
    everything = bf.label(blobs()).components
    same(found, everything[everything["area"] >= 10])
    same(labeler.labels(blobs()), labels)
    same(labeler.components(blobs()), found)
    assert found[0].area == (labels == 1).sum()
    assert len(labeler.components(np.zeros_like(blobs()))) == 0


@pytest.mark.parametrize("orders", [(1, 0), (0, 1), (1, 1), (2, 0), (1, 2)])
def test_sobel_equals_opencv(orders):
    for image in (noise(), noise(3)):
        same(bf.sobel(image, *orders), cv2.Sobel(image, cv2.CV_16S, *orders))
    for dtype in ("float16", "float32"):
        floats = noise().astype(dtype)
        same(bf.sobel(floats, *orders), cv2.Sobel(floats.astype("float32"), -1, *orders))


@pytest.mark.parametrize("level", [-1, 0, 127, 127.5, 255, 300])
def test_threshold_equals_opencv(level):
    for image in (noise(), noise(3)):
        same(bf.threshold(image, level), cv2.threshold(image, level, 255, cv2.THRESH_BINARY)[1])


@pytest.mark.parametrize("dtype", ["uint8", "uint16", "int16", "int32", "float16", "float32"])
def test_threshold_compares_exactly(dtype):
    if np.issubdtype(dtype, np.integer):
        least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
        values = [least, least + 1, 0, 1, 127, 128, most - 1, most]
    else:
        tiny, most = np.finfo(dtype).smallest_subnormal, np.finfo(dtype).max
        values = [sign * size for size in (0.0, tiny, 0.1, most, np.inf) for sign in (1, -1)]
        values += [np.nan, -np.nan]
    image = np.array([values], dtype)
    exact = image.astype("float64")
    levels = np.append(exact[~np.isnan(exact)], [0.1, 127.5, 1e300, -1e300, np.inf, -np.inf])
    for level in (*levels, *np.nextafter(levels, np.inf), *np.nextafter(levels, -np.inf)):
        same(bf.threshold(image, float(level)), np.where(exact > level, 255, 0).astype("uint8"))


@pytest.mark.parametrize("channels", [2, 3, 4])
def test_threshold_takes_any_channels(channels):
    image = np.random.default_rng(0).integers(-9, 9, (5, 7, channels), "int16")
    same(bf.threshold(image, -2.5), np.where(image > -2.5, 255, 0).astype("uint8"))


def test_threshold_needs_a_level():
    with pytest.raises(TypeError, match="level"):
        bf.threshold(noise())
    with pytest.raises(ValueError, match="level must be a number"):
        bf.threshold(noise(), np.nan)


def test_filters_take_colour():
    image = noise(3)
    same(bf.median(image, 5), cv2.medianBlur(image, 5))
    same(bf.erode(image), cv2.erode(image, None))
    exact = cv2.resize(image, (31, 17), interpolation=cv2.INTER_LINEAR_EXACT)
    same(bf.resize(image, (31, 17)), exact)

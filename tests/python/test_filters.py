"""The neighbourhood filters against OpenCV and SciPy, on images that span several tiles."""

import cv2
import numpy as np
import pytest
from scenes import same
from scipy import ndimage

import bifovea as bf

# Ours, OpenCV's and NumPy's.
BORDERS = {
    "mirror": (cv2.BORDER_REFLECT_101, "reflect"),
    "reflect": (cv2.BORDER_REFLECT, "symmetric"),
    "repeat": (cv2.BORDER_REPLICATE, "edge"),
    "wrap": (None, "wrap"),
    "constant": (cv2.BORDER_CONSTANT, "constant"),
}
TYPES = ["uint8", "uint16", "int16", "float32"]


def picture(dtype="uint8", *channels, shape=(75, 301), seed=0):
    """Noise over the whole range of an integer type."""
    random = np.random.default_rng(seed)
    if np.dtype(dtype).kind == "f":
        return random.normal(0, 50, (*shape, *channels)).astype(dtype)
    return random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max + 1, (*shape, *channels), dtype)


def assert_within(found, expected, most):
    assert (found.shape, found.dtype) == (expected.shape, expected.dtype)
    np.testing.assert_allclose(found.astype(float), expected.astype(float), rtol=0, atol=most)


def last_digits(dtype):
    return 1e-3 if dtype == "float32" else 1


def windows(image, height, width, border, value=0):
    """The window round each pixel, along two more axes."""
    margins = [(side // 2, (side - 1) // 2) for side in (height, width)]
    margins += [(0, 0)] * (image.ndim - 2)
    constant = {"constant_values": value} if border == "constant" else {}
    padded = np.pad(image, margins, BORDERS[border][1], **constant)
    return np.lib.stride_tricks.sliding_window_view(padded, (height, width), (0, 1))


def with_border(border):
    return {"border": border, "border_value": 200 * (border == "constant")}


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(("channels", "sigma", "side"), [((3,), 1, 7), ((), 5, 31), ((2,), 9, 55)])
def test_a_gaussian_is_within_a_level_of_opencvs_floats(dtype, channels, sigma, side):
    image = picture(dtype, *channels, shape=(75, 601))
    exact = cv2.GaussianBlur(image.astype("float64"), (side, side), sigma)
    found = bf.gaussian_blur(image, sigma)
    assert found.dtype == image.dtype
    assert abs(found - exact).max() < {"uint8": 0.501, "float32": 1e-4}.get(dtype, 0.53)
    same(bf.gaussian_blur(image, sigma, side), found)


def test_a_side_alone_gives_opencvs_taps():
    dot = np.zeros((1, 41), "float32")
    dot[0, 20] = 1
    for side in (7, 11, 33):
        taps = np.pad(cv2.getGaussianKernel(side, 0).ravel(), 20 - side // 2)
        np.testing.assert_allclose(bf.gaussian_blur(dot, side=side)[0], taps, atol=1e-6)
    image = picture("uint8", 3)
    assert_within(bf.gaussian_blur(image, side=7), cv2.GaussianBlur(image, (7, 7), 0), 1)


@pytest.mark.parametrize("border", BORDERS)
@pytest.mark.parametrize("dtype", [*TYPES, "float16"])
def test_short_and_long_filters_give_the_same_bits(dtype, border):
    image, taps = picture(dtype, 3), bf.gaussian_taps(1)
    short = bf.separable_filter(image, taps, **with_border(border))
    same(bf.separable_filter(image, np.pad(taps, 14), **with_border(border)), short)
    exact = np.einsum("...yx,y,x", windows(image.astype(float), 7, 7, border, 200), taps, taps)
    assert abs(short - exact).max() < {"float16": 0.07, "float32": 1e-4}.get(dtype, 0.52)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("side", [1, 3, 9, (10, 2), 31, (18, 40), 255])
def test_a_box_equals_opencv(dtype, side):
    size = (side, side) if isinstance(side, int) else side
    for image in (picture(dtype, shape=(70, 2400)), picture(dtype, 3, shape=(9, 801))):
        exact = cv2.blur(image.astype("float64"), size)
        rounded = exact if dtype == "float32" else np.floor(exact + 0.5 + 1e-7)
        found = bf.box_blur(image, side)
        assert_within(found, rounded.astype(dtype), 1e-4)
        if side != 255 or dtype == "uint8":  # OpenCV's sums overflow.
            assert_within(found, cv2.blur(image, size), last_digits(dtype))


@pytest.mark.parametrize("dtype", ["uint8", "uint16", "int16"])
def test_the_widest_box_does_not_overflow(dtype):
    for level in (np.iinfo(dtype).min, np.iinfo(dtype).max):
        flat = np.full((3, 700, 4), level, dtype)
        same(bf.box_blur(flat, 255), flat)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("shape", [(1, 1), (3, 3), (4, 6), (21, 5), (3, 70)])
def test_a_convolution_equals_opencv(dtype, shape):
    kernel = np.random.default_rng(1).normal(0, 1, shape).astype("float32")
    kernel /= abs(kernel).sum()
    for image in (picture(dtype), picture(dtype, 3)):
        found = bf.convolve(image, kernel, offset=20)
        assert_within(found, cv2.filter2D(image, -1, kernel, delta=20), last_digits(dtype))


def test_a_convolution_saturates_and_skips_zeros():
    sharpen = np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0]])
    same(bf.convolve(picture(), sharpen), cv2.filter2D(picture(), -1, sharpen))
    spot = np.zeros((5, 5), "float32")
    spot[2, 2] = np.nan
    same(np.isnan(bf.convolve(spot, sharpen)), np.pad(sharpen != 0, 1))
    same(bf.convolve(spot, [[0]], offset=3), np.full((5, 5), 3, "float32"))


@pytest.mark.parametrize("side", [3, 5, 15])
def test_the_median_of_bytes_equals_opencv(side):
    for image in (picture(), picture("uint8", 3), picture("uint8", 4) // 100):
        same(bf.median(image, side), cv2.medianBlur(image, side))


@pytest.mark.parametrize(
    ("dtype", "side"), [("int16", 5), ("uint16", 5), ("int16", 7), ("float32", 3), ("float32", 31)]
)
def test_the_median_of_wider_types_equals_scipy(dtype, side):
    image = picture(dtype, 2, shape=(47, 140))
    same(bf.median(image, side), ndimage.median_filter(image, (side, side, 1), mode="nearest"))


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(
    ("shape", "size"),
    [
        ("rectangle", (3, 3)),
        ("rectangle", (15, 15)),
        ("rectangle", (1, 40)),
        ("rectangle", (254, 9)),
        ("ellipse", (25, 20)),
        ("cross", (71, 3)),
    ],
)
def test_morphology_equals_opencv(dtype, shape, size):
    element = bf.structuring_element(shape, size)
    for image in (picture(dtype), picture(dtype, 4, shape=(41, 350))):
        same(bf.erode(image, element), cv2.erode(image, element))
        same(bf.dilate(image, element), cv2.dilate(image, element))
    same(bf.closing(image, element), cv2.morphologyEx(image, cv2.MORPH_CLOSE, element))


@pytest.mark.parametrize("border", BORDERS)
@pytest.mark.parametrize("shape", [(1, 1), (2, 3), (40, 133)])
def test_every_border_at_any_distance(border, shape):
    image, given = picture("uint8", 3, shape=shape), with_border(border)
    for side in (3, 5, 15):
        around = windows(image, side, side, border, 200)
        same(bf.median(image, side, **given), np.median(around, (3, 4)).astype("uint8"))
        same(bf.erode(image, side, **given), around.min((3, 4)))
        same(bf.dilate(image, side, **given), around.max((3, 4)))
        same(bf.box_blur(image, side, **given), np.rint(around.mean((3, 4))).astype("uint8"))
    around = windows(image.astype("int16"), 3, 3, border, 200)
    same(bf.sobel(image, 1, 0, **given), (around[..., 2] - around[..., 0]) @ np.int16([1, 2, 1]))


@pytest.mark.parametrize(
    ("dtype", "channels", "diameter", "border"),
    [
        ("uint8", (3,), 9, "mirror"),
        ("uint8", (3,), 17, "constant"),
        ("uint8", (), 4, "repeat"),
        ("uint8", (), 0, "reflect"),
        ("float32", (), 7, "mirror"),
    ],
)
def test_bilateral_equals_opencv(dtype, channels, diameter, border):
    image = cv2.blur(picture(dtype, *channels), (3, 3))
    theirs = cv2.bilateralFilter(image, diameter, 25, 7, borderType=BORDERS[border][0])
    found = bf.bilateral(image, diameter, 25, 7, border=border)
    assert_within(found, theirs, 0.01 if dtype == "float32" else 1)
    assert abs(found - image.astype(float)).mean() > 2


def guided_by_the_paper(image, guide, radius, epsilon):
    def mean(planes):
        return ndimage.uniform_filter(planes, 2 * radius + 1, mode="reflect", axes=(0, 1))

    def covariance(a, b):
        return mean(a[..., None] * b[..., None, :]) - mean(a)[..., None] * mean(b)[..., None, :]

    spread = covariance(guide, guide) + epsilon * np.eye(guide.shape[2])
    slopes = np.linalg.solve(spread, covariance(guide, image))
    intercepts = mean(image) - np.einsum("yxg,yxgc->yxc", mean(guide), slopes)
    return np.einsum("yxg,yxgc->yxc", guide, mean(slopes)) + mean(intercepts)


@pytest.mark.parametrize(("dtype", "unit"), [("uint8", 1), ("uint16", 257), ("float32", 1 / 255)])
@pytest.mark.parametrize("guides", [1, 3])
def test_the_guided_filter_follows_its_paper(dtype, unit, guides):
    guide = (cv2.blur(picture("uint8", 3), (4, 4))[..., :guides] * float(unit)).astype(dtype)
    image = np.dstack([guide[..., 0], guide[::-1, :, -1]])
    exact = guided_by_the_paper(image.astype(float), guide.astype(float), 6, 50 * unit**2)
    found = bf.guided_filter(image, guide, 6, 50 * unit**2)
    assert found.dtype == image.dtype
    assert abs(found - exact).max() < 0.005 * unit + 0.5 * (dtype != "float32")


def test_views_at_any_alignment_and_batches():
    stack = picture("uint8", 150, 1, shape=(2, 40))
    there, results = bf.to_device(stack), bf.to_device(np.zeros_like(stack))
    for filtered in (
        lambda image, **out: bf.gaussian_blur(image, 1, **out),
        lambda image, **out: bf.box_blur(image, 11, **out),
        lambda image, **out: bf.erode(image, 11, **out),
    ):
        for start, target in ((0, 4), (1, 0), (4, 3)):
            out = results[:, :, target : target + 141]
            filtered(there[:, :, start : start + 141], out=out)
            alone = [filtered(image[:, start : start + 141, 0].copy()) for image in stack]
            same(out.numpy()[..., 0], np.stack(alone))


def test_nan_and_infinity_have_their_stated_outcomes():
    image = picture("float32", shape=(40, 60))
    image[10, 10], image[30, 20], image[20, 50] = -np.nan, np.inf, -np.inf
    for side in (3, 31):
        ranked = np.sort(windows(image, side, side, "repeat").reshape(40, 60, -1))
        same(bf.erode(image, side), ranked[..., 0])
        same(bf.median(image, side), ranked[..., side * side // 2])
        same(bf.dilate(image, side), ranked[..., -1])
    means = windows(image, 11, 11, "mirror").mean((2, 3))
    assert_within(bf.box_blur(image, 11), means, 1e-4)
    same(np.isfinite(bf.gaussian_blur(image, side=11)), np.isfinite(means))
    smooth = bf.bilateral(image, 5, 30, 2)
    same(np.isfinite(smooth), np.isfinite(image))
    same(smooth[~np.isfinite(image)], image[~np.isfinite(image)])
    spoiled = windows(~np.isfinite(image), 9, 9, "reflect").any((2, 3))
    same(~np.isfinite(bf.guided_filter(image, image, 2, 10)), spoiled)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (bf.gaussian_blur, "a value for sigma or for side"),
        (lambda a: bf.gaussian_blur(a, side=4), "must be odd"),
        (lambda a: bf.box_blur(a, (3, 256)), "box height must be from 1 to 255, not 256"),
        (lambda a: bf.box_blur(a, 3, border_value=9), 'needs the border "constant"'),
        (lambda a: bf.erode(a, 3, border_value=9), 'needs the border "constant"'),
        (lambda a: bf.convolve(a, np.ones((256, 1))), "longer side must be from 1 to 255"),
        (lambda a: bf.convolve(a, [[1e39]]), "does not fit float32"),
        (lambda a: bf.median(a, 33), "from 3 to 31, not 33"),
        (lambda a: bf.bilateral(a, 0, 10, 75), "needs a diameter of 225"),
        (lambda a: bf.guided_filter(a, a[1:], 2, 10), "the guide is 301x74"),
        (lambda a: bf.guided_filter(a, a, 2, 0), "epsilon must be from"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(bf.ParameterError, match=message):
        call(picture())

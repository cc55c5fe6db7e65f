"""Thresholds, histograms, statistics and equalisation, against OpenCV, scikit-image and NumPy."""

from fractions import Fraction

import cv2
import numpy as np
import pytest
from scenes import same

import bifovea as bf

TYPES = ["uint8", "uint16", "int16", "int32", "float16", "float32"]
SIZES = [(1, 1), (1, 70), (67, 1), (16, 64), (135, 517)]


def scene(shape=(135, 517), dtype="uint8", seed=0):
    """Smooth shapes under some noise, over most of the type's range."""
    random = np.random.default_rng(seed)
    smooth = cv2.GaussianBlur(random.normal(size=shape), (0, 0), 4).reshape(shape)
    unit = np.clip(0.4 + 2.5 * smooth + random.normal(0, 0.02, shape), 0, 1)
    if np.issubdtype(dtype, np.floating):
        return (unit * 300 - 100).astype(dtype)
    least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
    return (least + unit * (most - least)).astype(dtype)


def each_channel(function, image):
    return np.dstack([function(np.ascontiguousarray(plane)) for plane in np.moveaxis(image, 2, 0)])


def opencv_otsu(image):
    return cv2.threshold(image, 0, 255, cv2.THRESH_OTSU)[1].astype(np.uint8)


@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
def test_otsu_equals_opencv(dtype):
    for shape in SIZES:
        same(bf.threshold(scene(shape, dtype), "otsu"), opencv_otsu(scene(shape, dtype)))
    colour = scene((60, 90, 3), dtype) // np.array([1, 2, 5], dtype)
    same(bf.threshold(colour, "otsu"), each_channel(opencv_otsu, colour))
    for level in (0, 9):
        flat = np.full((5, 6), level, dtype)
        same(bf.threshold(flat, "otsu"), opencv_otsu(flat))


def test_otsu_finds_the_exact_peak_and_the_lower_of_a_tie():
    image = scene((300, 400), "uint16")
    values, counts = (part.astype(object) for part in np.unique(image, return_counts=True))
    below, moments = np.cumsum(counts), np.cumsum(counts * values)
    variances = [
        Fraction((moments[-1] * count - moment * image.size) ** 2, count * (image.size - count))
        for count, moment in zip(below[:-1], moments[:-1], strict=True)
    ]
    level = values[variances.index(max(variances))]
    same(bf.threshold(image, "otsu"), bf.threshold(image, level))
    assert bf.threshold(np.array([[10, 20, 30]], "uint8"), "otsu").tolist() == [[0, 255, 255]]


@pytest.mark.parametrize("dtype", ["int16", "int32", "float16", "float32"])
def test_otsu_splits_other_types_as_it_does_bytes(dtype):
    image = scene()
    same(bf.threshold(image.astype(dtype) - 100, "otsu"), opencv_otsu(image))


def test_otsu_is_not_swayed_by_what_is_not_finite():
    image = np.array([[1e-42, 2e-42, 8e-42, 9e-42, np.inf, -np.inf, np.nan]], "float32")
    assert bf.threshold(image, "otsu").tolist() == [[0, 0, 255, 255, 255, 0, 0]]
    assert bf.threshold(image[:, 4:], "otsu").tolist() == [[255, 0, 0]]
    with pytest.raises(ValueError, match='a number, or otsu, not "yen"'):
        bf.threshold(image, "yen")


@pytest.mark.parametrize(("side", "offset"), [(3, 0), (11, 2.5), (51, -3.5)])
def test_adaptive_thresholds_equal_opencv(side, offset):
    for image in map(scene, SIZES):
        for method, theirs, most_share in (
            ("mean", cv2.ADAPTIVE_THRESH_MEAN_C, 0),
            ("gaussian", cv2.ADAPTIVE_THRESH_GAUSSIAN_C, 1e-4),
        ):
            expected = cv2.adaptiveThreshold(image, 255, theirs, cv2.THRESH_BINARY, side, offset)
            ours = bf.adaptive_threshold(image, side, offset, method)
            assert (ours != expected).mean() <= most_share


def test_an_adaptive_threshold_clears_the_window_round_nan():
    image = np.ones((9, 9), "float32")
    image[4, 4] = np.nan
    expected = np.full((9, 9), 255, "uint8")
    expected[3:6, 3:6] = 0
    same(bf.adaptive_threshold(image, 3, 0.5), expected)


def test_histograms_equal_opencv():
    for shape in SIZES:
        expected = cv2.calcHist([scene(shape)], [0], None, [256], [0, 256])
        same(bf.histogram(scene(shape)), expected.reshape(256, 1).astype(np.uint32))
    for dtype, bins, low, high in [
        ("uint8", 10, 20, 180),
        ("uint16", 5000, 0, 40000),
        ("float32", 64, -50, 150),
    ]:
        image = scene((60, 90, 3), dtype)
        counts = [cv2.calcHist([image], [c], None, [bins], [low, high]).ravel() for c in range(3)]
        same(bf.histogram(image, bins, low, high), np.column_stack(counts).astype(np.uint32))


@pytest.mark.parametrize("dtype", ["uint16", "int16"])
def test_sixteen_bits_have_a_bin_for_each_value(dtype):
    image = scene((60, 90, 2), dtype)
    counts = bf.histogram(image).reshape(65536, 2)
    for channel in range(2):
        values = image[..., channel].ravel().astype(int) - np.iinfo(dtype).min
        assert np.array_equal(counts[:, channel], np.bincount(values, minlength=65536))
    assert bf.histogram(image, low=0, high=4096).shape == (4096, 2)


def test_the_edges_of_bins_are_exact():
    below_half = np.nextafter(np.float32(0.5), np.float32(0))
    image = np.array([[-0.0, below_half, 0.5, 1, -1e-45, np.nan, np.inf, -np.inf]], "float32")
    assert bf.histogram(image, 2).ravel().tolist() == [2, 2]
    assert bf.histogram(image, 2, 0, 1).ravel().tolist() == [2, 1]
    assert bf.histogram(image, 2, -1e300, 1e300).ravel().tolist() == [1, 4]
    large = (2**31 - 1 - np.arange(12)).astype("int32")[None]
    assert bf.histogram(large, 4, 2**31 - 10, 2**31 + 10).ravel().tolist() == [5, 5, 0, 0]
    assert bf.histogram(large, 2).ravel().tolist() == [0, 12]
    assert not bf.histogram(large, 3, 1e10, 1e11).any()
    assert not bf.histogram(-large - 1, 3, -1e11, -1e10).any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bf.histogram(scene(), low=5, high=5), "low the lesser, not 5 and 5"),
        (lambda: bf.histogram(scene(), high=np.inf), "must be finite"),
        (lambda: bf.histogram(scene(), 40001), "even number"),
        (lambda: bf.clahe(scene(), -1), "clip must be from 0"),
        (lambda: bf.clahe(scene(), 2, (8, 0)), "tiles height must be from 1"),
        (lambda: bf.clahe(scene(dtype="uint16"), 2, 256), "use fewer tiles"),
    ],
)
def test_bad_settings_are_named(call, message):
    with pytest.raises(bf.ParameterError, match=message):
        call()


def test_statistics_equal_opencv():
    for shape in SIZES:
        image = scene(shape)
        found = bf.statistics(image)
        assert (found.min, found.max, found.min_at, found.max_at) == cv2.minMaxLoc(image)
        assert np.allclose((found.mean, found.std), np.ravel(cv2.meanStdDev(image)), 1e-12)
        assert (found.sum, found.pixels) == (image.sum(), image.size)


@pytest.mark.parametrize("dtype", TYPES)
def test_statistics_of_each_channel_equal_numpy(dtype):
    image = scene((70, 300, 3), dtype)
    found, exact = bf.statistics(image), image.astype("float64")
    assert (found.min, found.max) == (tuple(exact.min((0, 1))), tuple(exact.max((0, 1))))
    assert np.allclose(found.mean, exact.mean((0, 1)), 1e-9)
    assert np.allclose(found.std, exact.std((0, 1)), 1e-9)
    assert found.max_at[2] == np.unravel_index(exact[..., 2].argmax(), (70, 300))[::-1]


def test_statistics_keep_their_digits_and_skip_what_is_not_finite():
    assert bf.statistics(np.array([[2**31 - 1, 2**31 - 3]], "int32")).std == 1
    assert bf.statistics(np.array([[2**31 - 1, -(2**31)]], "int32")).std == 2**31 - 0.5
    assert bf.statistics(np.full((90, 300), 0.1, "float32")).std == 0
    assert bf.statistics(np.array([[1e-45, 3e-45]], "float32")).mean == 1.5 * 2.0**-149
    image = np.array([[np.nan, -3, np.inf, 5, -np.inf]], "float32")
    assert bf.statistics(image) == (-3, 5, 1, 4, 2, (1, 0), (3, 0), 2)
    nothing = bf.statistics(image[:, ::2])
    assert np.isnan(nothing[:4]).all()
    assert nothing[4:] == (0, (-1, -1), (-1, -1), 0)


def test_equalising_equals_opencv():
    for image in (*map(scene, SIZES), scene() // 9 + 40, np.full((7, 9), 33, "uint8")):
        same(bf.equalise(image), cv2.equalizeHist(image))
    same(bf.equalise(scene((60, 90, 3))), each_channel(cv2.equalizeHist, scene((60, 90, 3))))


def test_equalising_sixteen_bits_follows_the_same_rule():
    image = scene(dtype="uint16") // 16
    below = np.cumsum(np.bincount(image.ravel())) - (image == image.min()).sum()
    assert np.abs(bf.equalise(image) - (below * 65535 / below[-1])[image]).max() < 0.51


@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
@pytest.mark.parametrize(
    ("clip", "tiles"), [(2, (8, 8)), (40, (3, 5)), (0, (1, 2)), (0.01, (16, 1))]
)
def test_clahe_equals_opencv(dtype, clip, tiles):
    theirs = cv2.createCLAHE(clip, tiles).apply
    for shape in (*SIZES, (120, 656), (410, 984)):
        same(bf.clahe(scene(shape, dtype), clip, tiles), theirs(scene(shape, dtype)))
    colour = scene((60, 90, 3), dtype)
    same(bf.clahe(colour, clip, tiles), each_channel(theirs, colour))


def test_integrals_of_a_batch_of_wide_images_equal_opencv():
    batch = np.random.default_rng(0).integers(200, 256, (2, 391, 1100, 1), "uint8")
    for kind, place in (("sums", 0), ("squares", 1), ("tilted", 2)):
        expected = [cv2.integral3(image)[place] for image in batch]
        assert np.array_equal(bf.integral(bf.to_device(batch), kind).numpy()[..., 0], expected)


def test_batches_and_pipelines_give_what_single_images_do():
    images = [scene((40, 50 + seed), seed=seed) for seed in range(3)]
    assert bf.statistics(images) == [bf.statistics(image) for image in images]
    assert bf.statistics([]) == []
    stack = np.stack([image[:, :50, None] for image in images])
    assert bf.statistics(bf.to_device(stack)) == [bf.statistics(image) for image in stack]
    same(bf.histogram(stack)[..., 0], np.stack([bf.histogram(image) for image in stack]))

    def steps(image):
        return bf.histogram(bf.threshold(bf.clahe(bf.equalise(image), 2), "otsu"))

    traced = bf.pipeline(steps)
    for image in stack:
        same(traced(bf.to_device(image)).numpy(), steps(image))
    with pytest.raises(bf.ParameterError, match="statistics to the host in a pipeline"):
        bf.pipeline(lambda image: bf.statistics(image))(bf.to_device(images[0]))

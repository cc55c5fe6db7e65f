"""Edges, distances, watersheds, regions and contours, against OpenCV, SciPy and scikit-image."""

import cv2
import numpy as np
import pytest
from scenes import same
from scipy import ndimage
from skimage.measure import regionprops
from skimage.segmentation import watershed

import bifovea as bf

SIZES = [(1, 1), (1, 70), (67, 1), (32, 128), (135, 517)]


def field(shape=(135, 517), sigma=3, seed=0):
    """Smooth, from 0 to 1."""
    smooth = ndimage.gaussian_filter(np.random.default_rng(seed).random(shape), sigma)
    return ((smooth - smooth.min()) / (np.ptp(smooth) or 1)).astype(np.float32)


def photo(shape=(135, 517), sigma=1.5):
    return (field(shape, sigma) * 255).astype(np.uint8)


def serpentine(height, width):
    """One path, a pixel wide, from the top left corner through every second row."""
    path = np.zeros((height, width), bool)
    path[::2] = path[1::4, -1] = path[3::4, 0] = True
    return path


@pytest.mark.parametrize("norm", ["l1", "l2"])
@pytest.mark.parametrize(("low", "high"), [(50, 150), (0, 0), (120.7, 60.2)])
def test_canny_equals_opencv(norm, low, high):
    harsh = np.random.default_rng(0).integers(0, 2, (50, 300), "uint8") * 255
    for image in (*map(photo, SIZES), photo((60, 150, 3), (1, 1, 0)), photo() // 32 * 32, harsh):
        expected = cv2.Canny(image, low, high, L2gradient=norm == "l2")
        same(bf.canny(image, low, high, norm), expected)


def test_canny_on_wider_types_equals_that_on_bytes():
    expected = cv2.Canny(photo(), 50, 150)
    same(bf.canny(photo().astype("uint16") * 256, 50 * 256, 150 * 256), expected)
    floats = photo().astype("float32") / 256
    same(bf.canny(floats, 50 / 256, 150 / 256), expected)
    floats[60, 200] = np.nan
    edges = bf.canny(floats, 50 / 256, 150 / 256)
    assert not edges[59:62, 199:202].any()
    same(edges[:, :100], expected[:, :100])


def test_one_strong_spot_lights_a_long_winding_edge():
    y, x = np.mgrid[:200, :600]
    step = np.clip(y - 100 - 80 * np.sin(x / 25), -1, 1) + 1
    assert not bf.canny((step * 12).astype("uint8"), 30, 200).any()
    image = (step * np.clip(60 - 2 * x, 12, None)).astype("uint8")
    edges = bf.canny(image, 30, 200)
    same(edges, cv2.Canny(image, 30, 200))
    assert edges[:, -1].any()


def test_distances_equal_scipy():
    masks = [field(shape) > share for shape in SIZES for share in (0.1, 0.5)]
    y, x = np.mgrid[:150, :2300]
    masks += [x != 14 * y, np.hypot(x - 2050, y - 75) < 70, x + y > 0, (x + y) % 2 == 0]
    for mask in masks:
        same(bf.distance_transform(mask), ndimage.distance_transform_edt(mask).astype(np.float32))


@pytest.mark.parametrize("shape", [(9, 32768), (32768, 9)])
def test_the_longest_distances_are_rounded_rightly(shape):
    mask = np.ones(shape, "uint8")
    assert np.isposinf(bf.distance_transform(mask)).all()
    mask[-1, -1] = 0
    same(bf.distance_transform(mask), ndimage.distance_transform_edt(mask).astype(np.float32))


def scattered_markers(shape, count=40):
    markers = np.zeros(shape, np.int32)
    markers.flat[np.random.default_rng(1).integers(0, markers.size, count)] = np.arange(count) + 1
    return markers


@pytest.mark.parametrize("connectivity", [4, 8])
def test_a_watershed_with_no_ties_equals_scikit_image(connectivity):
    for shape in SIZES:
        image = field(shape).argsort(None).argsort().reshape(shape).astype(np.float32)
        markers = scattered_markers(shape)
        for mask in (None, field(shape, seed=2) > 0.4):
            expected = watershed(image, markers, connectivity // 4, mask=mask)
            same(bf.watershed(image, markers, mask, connectivity=connectivity), expected)


def test_a_watershed_with_ties_nearly_equals_scikit_image():
    markers = scattered_markers((135, 517))
    cells = field(sigma=8) > 0.45
    depths = -bf.distance_transform(cells)
    peaks = ndimage.label((depths == ndimage.minimum_filter(depths, 9)) & cells)[0]
    for image, seeds, mask in [(photo(sigma=3), markers, None), (depths, peaks, cells)]:
        ours = bf.watershed(image, seeds, mask)
        assert (ours == watershed(image, seeds, mask=mask)).mean() > 0.98


def test_a_plateau_goes_to_the_nearest_marker_and_ties_go_up_and_left():
    markers = np.array([[7, 0, 0, 0, 0, 0, -2]], "int32")
    flat = np.zeros_like(markers, "uint8")
    assert bf.watershed(flat, markers).tolist() == [[7, 7, 7, 7, -2, -2, -2]]
    assert bf.watershed(flat.T, markers.T).T.tolist() == [[7, 7, 7, 7, -2, -2, -2]]
    ridges = np.array([[0, -np.nan, 0, 0, 0, np.inf, 0]], "float32")
    assert bf.watershed(ridges, markers).tolist() == [[7, 7, -2, -2, -2, -2, -2]]
    assert not bf.watershed(flat, flat).any()


def test_water_finds_the_end_of_a_maze():
    path = serpentine(97, 100)
    markers = np.zeros(path.shape, "uint8")
    markers[0, 0] = 3
    same(bf.watershed(field(path.shape), markers, path), path.astype(np.int32) * 3)


def test_regions_equal_scikit_image():
    image = (field((135, 517, 3), (2, 2, 0)) * 60000).astype(np.uint16)
    parts = ndimage.label(field(sigma=1.2) > 0.55)[0]
    for labels in (parts * 3, bf.watershed(field(), scattered_markers(parts.shape)), parts % 4):
        ours, theirs = bf.measure(labels, image), regionprops(labels, image)
        assert ours["label"].tolist() == [region.label for region in theirs]
        for row, region in zip(ours, theirs, strict=True):
            assert (row.y, row.x, row.y + row.h, row.x + row.w) == region.bbox
            assert np.allclose(
                [row.area, row.cy, row.cx, row.perimeter, row.major_axis, row.minor_axis],
                [
                    region.area,
                    *region.centroid,
                    region.perimeter,
                    region.axis_major_length,
                    region.axis_minor_length,
                ],
                atol=1e-6,
            )
            assert np.isclose(row.eccentricity, region.eccentricity, atol=1e-6)
            if row.eccentricity > 1e-3:
                assert abs(np.sin(row.orientation - region.orientation)) < 1e-6
            for name in ("min", "max", "mean", "std"):
                assert np.allclose(row[name], getattr(region, f"intensity_{name}"))


def test_each_region_of_floats_keeps_its_own_digits():
    labels = np.array([[1, 1, 1, 2, 2, 3, -1]], "int32")
    image = np.array([[1e-20, 3e-20, np.inf, 1e20, 3e20, np.nan, 5]], "float32")
    regions = bf.measure(labels, image)
    assert regions["area"].tolist() == [3, 2, 1]
    assert np.allclose(regions["mean"], [2e-20, 2e20, np.nan], 1e-6, 0, equal_nan=True)
    assert np.allclose(regions["std"], [1e-20, 1e20, np.nan], 1e-6, 0, equal_nan=True)


def test_regions_need_no_image_and_may_be_none():
    labels, parts = bf.label(field() > 0.6)
    regions = bf.measure(labels)
    assert "mean" not in regions.dtype.names
    for name in bf.COMPONENT.names:
        assert np.array_equal(regions[name], parts[name])
    assert bf.measure(labels * 0, photo((135, 517, 3)))["mean"].shape == (0, 3)


@pytest.mark.parametrize("corners_only", [False, True])
def test_contours_equal_opencv(corners_only):
    method = cv2.CHAIN_APPROX_SIMPLE if corners_only else cv2.CHAIN_APPROX_NONE
    rings = np.hypot(*np.mgrid[-30:30, -40:40]) % 8 < 3
    masks = [field(shape, sigma) > 0.5 for shape in SIZES for sigma in (0, 0.7, 4)]
    for mask in (*masks, rings, serpentine(9, 40), np.ones((3, 64), bool)):
        theirs = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, method)[0]
        ours = bf.contours(mask, corners_only=corners_only)
        assert [one.tolist() for one in ours] == [one[:, 0].tolist() for one in theirs[::-1]]
        assert all(one.dtype == np.int32 for one in ours)


def test_those_that_wait_take_batches():
    images = [field((40, 50 + seed), seed=seed) for seed in range(3)]
    markers = [scattered_markers(image.shape, 5) for image in images]
    masks = [image < 0.7 for image in images]
    labels = bf.watershed(images, markers, masks)
    regions, outlines = bf.measure(labels, images), bf.contours(masks)
    for at, image in enumerate(images):
        same(labels[at], bf.watershed(image, markers[at], masks[at]))
        assert np.array_equal(regions[at], bf.measure(labels[at], image))
        same(np.vstack(outlines[at]), np.vstack(bf.contours(masks[at])))
    stack = bf.to_device(np.stack([images[0], -images[0]])[..., None])
    both = bf.watershed(stack, bf.to_device(markers[0]))
    same(both.numpy()[1, ..., 0], bf.watershed(-images[0], markers[0]))
    assert [len(found) for found in bf.measure(both)] == [5, 5]


def test_mistakes_are_named():
    markers = scattered_markers((135, 517))
    with pytest.raises(bf.ParameterError, match=r"markers is 500x135 but must be 517x135"):
        bf.watershed(field(), markers[:, :500])
    with pytest.raises(bf.ParameterError, match=r"image is 517x100 but must be 517x135"):
        bf.measure(markers, field()[:100])
    with pytest.raises(bf.ParameterError, match="labels up to 16777216"):
        bf.measure(markers << 24)
    with pytest.raises(bf.ParameterError, match="cannot wait for watershed in a pipeline"):
        bf.pipeline(lambda a, b: bf.watershed(a, b))(*bf.to_device([field(), markers]))

"""A pixel with no match stays one, whatever the search started at."""

import copy
import gc
import pickle
import warnings

import numpy as np
import pytest
from scenes import pair, same

import bifovea as bf

GEOMETRY = bf.DepthGeometry(
    focal_x=90, focal_y=90, centre_x=50, centre_y=36, baseline=0.1, offset=20
)


@pytest.fixture(autouse=True)
def no_warnings():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        yield


def matched(least, **keywords):
    return bf.semi_global_match(*pair(), disparities=16, min_disparity=least, **keywords)


@pytest.mark.parametrize("least", [8, -8])
def test_every_reader_knows_the_search(least):
    disparity = matched(least)
    invalid = np.asarray(disparity) == (least - 1) * 16
    assert 0 < invalid.sum() < invalid.size
    same(np.isinf(bf.to_pixels(disparity)), invalid)
    same(np.isinf(bf.to_depth(disparity, GEOMETRY)), invalid)
    same(bf.to_depth(disparity, GEOMETRY, unit="mm") == 0, invalid)
    assert (bf.to_pixels(bf.fill_disparity(disparity)) > least - 1).all()


def test_one_object_reads_maps_of_different_searches():
    converter = bf.DepthConverter(GEOMETRY)
    for least in (8, 0, -8):
        disparity = matched(least)
        same(converter.run(disparity), bf.to_depth(disparity, GEOMETRY, min_disparity=least))


@pytest.mark.parametrize(
    "derive",
    [
        np.asarray,
        copy.deepcopy,
        lambda d: d.copy(),
        lambda d: d[5:, :40],
        lambda d: pickle.loads(pickle.dumps(d)),
    ],
)
def test_views_and_copies_know_it_too(derive):
    derived = derive(matched(8))
    gc.collect()
    assert np.isinf(bf.to_pixels(derived)[:, :8]).all()


def test_an_array_given_as_out_knows_its_latest_search():
    batch = np.empty((2, *pair()[0].shape), np.int16)
    for searches in ((8, -8), (0, 8)):
        for out, least in zip(batch, searches, strict=True):
            assert matched(least, out=out) is out
        for out, least in zip(batch, searches, strict=True):
            same(np.isinf(bf.to_pixels(out)), out == (least - 1) * 16)


def test_arithmetic_gives_a_plain_array():
    disparity = matched(8)
    assert (type(disparity / 16), type(disparity.max())) == (np.ndarray, np.int16)
    invalid = disparity == 112
    disparity -= 128
    same(np.isinf(bf.to_pixels(disparity)), invalid)


@pytest.mark.parametrize("least", [8, -8])
def test_a_map_that_has_lost_its_search_gets_a_warning(least):
    loaded = np.array(bf.block_match(*pair(), disparities=16, block=9, min_disparity=least))
    with pytest.warns(UserWarning, match=f"looks like that of min_disparity={least}"):
        bf.to_pixels(loaded)
    with pytest.warns(UserWarning, match=f"made with min_disparity={least}"):
        bf.to_pixels(matched(least), min_disparity=0)

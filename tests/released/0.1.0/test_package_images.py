"""Grey conversion, resizing, integrals, warping, smoothing, morphology and labelling."""

import numpy as np
import pytest
import released_scenes as scenes
from released_calls import device, gives
from released_scenes import EVERY_LABEL, digest, same

import bifovea as bf

GREY, COLOUR, MASK = scenes.grey_noise(), scenes.colour_noise(), scenes.blobs()


def test_grey():
    grey, swapped = bf.to_grey(COLOUR), bf.to_grey(COLOUR[..., ::-1])
    assert grey.shape == (64, 96) and digest(grey) == "dc9cbec7"
    assert gives(swapped, bf.to_grey, image=COLOUR, bgr=True, device=device())
    assert same(bf.GreyConverter().run(COLOUR), grey)
    assert gives(swapped, bf.GreyConverter(bgr=True, device=device()).run, image=COLOUR)


def test_resizing():
    small = bf.resize(GREY, (40, 33))
    assert small.shape == (33, 40) and digest(small) == "7768fc0d"
    assert gives(small, bf.resize, image=GREY, size=(40, 33), device=device())
    assert same(bf.Resizer((40, 33)).run(GREY), small)
    assert gives(small, bf.Resizer(size=(40, 33), device=device()).run, image=GREY)


def test_integrals():
    tables = {kind: bf.integral(GREY, kind) for kind in ("sums", "squares", "tilted")}
    assert tables["sums"].dtype == np.uint32 and tables["sums"][64, 96] == GREY.sum()
    assert digest(tables["squares"]) == "5a40031e"
    assert digest(tables["tilted"]) == "8223f5e7"
    assert same(bf.integral(GREY), tables["sums"])
    assert same(bf.Integrator().run(GREY), tables["sums"])
    for kind, table in tables.items():
        assert gives(table, bf.integral, image=GREY, kind=kind, device=device())
        assert same(bf.Integrator(kind).run(GREY), table)
        assert gives(table, bf.Integrator(kind=kind, device=device()).run, image=GREY)


def test_warping():
    points = scenes.warp()
    warped, fine = bf.remap(COLOUR, points), bf.remap(COLOUR, points, precision="fine")
    assert warped.shape == (50, 60, 3) and digest(warped) == "a8746f97"
    assert digest(fine) == "cb7727f8"
    inputs = {"image": COLOUR, "map": points}
    assert gives(warped, bf.remap, **inputs, precision="thirty_seconds", device=device())
    assert same(bf.Remapper().run(COLOUR, points), warped)
    assert gives(fine, bf.Remapper(precision="fine", device=device()).run, **inputs)


def test_separable_filters():
    # These taps leave nothing to round in floats, so the order of the sums does not matter.
    rows, columns = [0.25, 0.5, 0.25], [0.125, 0, 0.875]
    found = bf.separable_filter(GREY, rows, columns)
    assert digest(found) == "981fee93"
    assert digest(bf.SeparableFilter(rows, columns).run(GREY.astype(np.float32))) == "a6624d6d"
    taps = {"row_taps": rows, "column_taps": columns, "device": device()}
    assert gives(found, bf.separable_filter, image=GREY, **taps)
    assert gives(found, bf.SeparableFilter(**taps).run, image=GREY)
    both_ways = bf.separable_filter(GREY, rows, rows)
    assert same(bf.separable_filter(GREY, rows), both_ways)
    assert same(bf.SeparableFilter(rows).run(GREY), both_ways)


def test_blurs():
    taps = bf.gaussian_taps(1)
    assert taps.dtype == np.float32 and same(bf.gaussian_taps(sigma=1.0), taps)
    assert taps[:4] == pytest.approx([0.004433, 0.054006, 0.242036, 0.39905], abs=1e-5)
    blurred = bf.gaussian_blur(GREY, 1)
    assert same(blurred, bf.separable_filter(GREY, taps))
    assert gives(blurred, bf.gaussian_blur, image=GREY, sigma=1, device=device())


def test_pyramids():
    whole, half, quarter = bf.gaussian_pyramid(GREY, 3)
    assert same(whole, GREY.astype(np.float32)) and quarter.shape == (16, 24)
    assert digest(half) == "4ddb4f91"
    assert same(bf.GaussianPyramid(3).run(GREY)[1], half)
    ramp = scenes.grid()[0].astype(np.float32)
    for sampling, value in ("even", 20), ("centred", 20.5):
        settings = {"levels": 3, "sampling": sampling, "device": device()}
        assert bf.gaussian_pyramid(image=ramp, **settings)[1][10, 10] == pytest.approx(value)
        assert bf.GaussianPyramid(**settings).run(image=ramp)[1][10, 10] == pytest.approx(value)


def test_elements():
    assert digest(bf.structuring_element("ellipse", (7, 5))) == "1cd6d5ea"
    assert bf.structuring_element(shape="cross", size=3).tolist()[:2] == [[0, 1, 0], [1, 1, 1]]
    assert same(bf.structuring_element("rectangle", (2, 3)), np.ones((3, 2), np.uint8))


def morphed(function, operation):
    """With an ellipse, once every way of asking has given the same."""
    element = bf.structuring_element("ellipse", (7, 5))
    found = function(GREY, element)
    assert gives(found, function, image=GREY, element=element, device=device())
    assert same(bf.Morphology(operation, element).run(GREY), found)
    named = bf.Morphology(operation=operation, element=element, device=device())
    assert gives(found, named.run, image=GREY)
    square = function(GREY, np.ones((3, 3), bool))
    assert same(function(GREY), square) and same(function(GREY, 3), square)
    assert same(bf.Morphology(operation).run(GREY), square)
    assert same(function(MASK > 0), function(MASK) > 0)
    return found


def test_morphology():
    assert digest(morphed(bf.erode, "erode")) == "ea8f39cc"
    assert digest(morphed(bf.dilate, "dilate")) == "2c90d5ca"
    assert digest(morphed(bf.opening, "open")) == "3964e10d"
    assert digest(morphed(bf.closing, "close")) == "a3738d8"


def test_medians():
    found = bf.median(GREY, 5)
    assert digest(found) == "d04b409"
    assert digest(bf.median(GREY)) == "88d0ec8"
    assert gives(found, bf.median, image=GREY, side=5, device=device())
    assert same(bf.MedianFilter().run(GREY), bf.median(GREY))
    assert same(bf.MedianFilter(5).run(GREY), found)
    assert gives(found, bf.MedianFilter(side=5, device=device()).run, image=GREY)


def test_cleaning():
    classic = bf.CleanUp.classic()
    assert list(classic.steps[:2]) == [("erode", 3), ("median", 3)]
    assert not classic.fill_holes and not bf.CleanUp().steps
    assert digest(bf.clean_mask(MASK)) == "54df48a5"
    assert same(bf.MaskCleaner().run(MASK > 0), bf.clean_mask(MASK, classic))

    own = bf.CleanUp([("median", 5), ("dilate", 3)], True)
    assert own == bf.CleanUp(steps=own.steps, fill_holes=True)
    found = bf.MaskCleaner(own).run(MASK)
    assert digest(found) == "1699cf88"
    assert gives(found, bf.clean_mask, mask=MASK, clean_up=own, device=device())
    assert gives(found, bf.MaskCleaner(clean_up=own, device=device()).run, mask=MASK)


def test_holes():
    filled = bf.fill_holes(MASK)
    assert digest(filled) == "5ae3c27c"
    assert gives(filled, bf.fill_holes, mask=MASK, device=device())
    assert same(bf.HoleFiller().run(MASK), filled)
    assert gives(filled, bf.HoleFiller(device=device()).run, mask=MASK)


def test_labelling():
    assert digest(bf.label(MASK > 0).labels) == "be0b7ddf"
    parameters = bf.LabelParameters(**EVERY_LABEL)
    assert scenes.fields(parameters, EVERY_LABEL) == EVERY_LABEL
    labels, components = bf.label(MASK, parameters)
    assert labels.dtype == np.int32 and digest(labels) == "ce5afb39"
    assert components.dtype == bf.COMPONENT and len(components) == labels.max()
    y, x = np.nonzero(labels == 1)
    box = x.min(), y.min(), x.max() - x.min() + 1, y.max() - y.min() + 1
    assert components[0].tolist() == pytest.approx((*box, len(x), x.mean(), y.mean()))
    assert components[0].area == components["area"][0]

    named = {"parameters": None, "device": device(), **EVERY_LABEL}
    labeler = bf.Labeler(**named)
    assert gives(labels, lambda out: bf.label(mask=MASK, out=out, **named).labels)
    assert gives(labels, lambda out: labeler.run(mask=MASK, out=out).labels)
    assert gives(labels, labeler.labels, mask=MASK) and same(labeler.labels(MASK), labels)
    assert same(bf.Labeler(parameters).run(MASK).components, components)
    assert same(labeler.components(MASK), components)
    assert same(labeler.components(mask=MASK), components)
    assert bf.Labeling(labels, components).labels is labels
    assert bf.Labeling(labels=labels, components=components)[1] is components

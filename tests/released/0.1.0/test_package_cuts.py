"""Maximum flows, and cut-outs."""

import numpy as np
import pytest
import released_scenes as scenes
from released_calls import device, gives
from released_scenes import BOX, EVERY_CUTOUT, digest, is_the_disc, same

import bifovea as bf

PLANES = scenes.planes()
EDGES = ["right", "down", "down_right", "down_left"]
PHOTO = scenes.disc_photo()
MARKS = scenes.strokes(bf.Mark.OBJECT, bf.Mark.BACKGROUND)


def cut_by(function, method, terminals, planes):
    """Once every way of asking has given the same."""
    cut = function(*planes)
    named = dict(zip(terminals + EDGES, planes, strict=False))
    connectivity = 4 if len(planes) == 4 else 8
    assert gives(cut.labels, lambda out: function(**named, out=out, device=device()).labels)
    assert getattr(bf.GraphCut(connectivity), method)(*planes)[1:] == cut[1:]
    solve = getattr(bf.GraphCut(connectivity=connectivity, device=device()), method)
    for _ in range(2):
        assert gives(cut.labels, lambda out: solve(**named, resume=True, out=out).labels)
    return cut


def test_flows():
    labels, flow, energy = cut_by(bf.max_flow, "solve", ["source", "sink"], PLANES[:4])
    assert flow == energy == 596098 and digest(labels) == "496d9856"
    assert bf.GraphCut().solve(*PLANES[:4]).flow == flow
    directed = [*PLANES[:5], (PLANES[5], PLANES[6])]
    cut = cut_by(bf.max_flow, "solve", ["source", "sink"], directed)
    assert cut.flow == 670667 and digest(cut.labels) == "407ed3cd"
    assert bf.Cut(labels, 1, 2).energy == bf.Cut(labels=labels, flow=1, energy=2)[2] == 2


def test_energies():
    cut = cut_by(bf.minimise_mrf, "minimise", ["cost0", "cost1"], PLANES[:4])
    assert (cut.energy, cut.flow) == (596098, 80864) and digest(cut.labels) == "496d9856"
    assert cut_by(bf.minimise_mrf, "minimise", ["cost0", "cost1"], PLANES[:6]).energy == 670215


def test_quantising():
    values, wanted = np.float32([[0.25, 0.75, -3, np.inf]]), np.int32([[0, 2, -6, 2**31 - 1]])
    assert same(bf.quantise(values, 2), wanted) and same(bf.Quantiser(2).run(values), wanted)
    assert gives(wanted, bf.quantise, values=values, scale=2.0, device=device())
    assert gives(wanted, bf.Quantiser(scale=2.0, device=device()).run, values=values)


def test_cutouts():
    assert (bf.Mark.NONE, bf.Mark.BACKGROUND, bf.Mark.OBJECT) == (0, 1, 2)
    assert is_the_disc(bf.cut_out(PHOTO, box=BOX))
    assert is_the_disc(bf.cut_out(PHOTO, scribbles=MARKS))
    assert is_the_disc(bf.Cutout().run(PHOTO, scribbles=MARKS))
    parameters = bf.CutoutParameters(**EVERY_CUTOUT)
    assert scenes.fields(parameters, EVERY_CUTOUT) == EVERY_CUTOUT
    mask = bf.cut_out(PHOTO, parameters, box=BOX, scribbles=MARKS)
    assert mask.dtype == np.uint8 and is_the_disc(mask)
    named = {"parameters": None, "bgr": True, "device": device(), **EVERY_CUTOUT}
    inputs = {"photo": PHOTO[..., ::-1], "box": BOX, "scribbles": MARKS}
    assert gives(mask, bf.cut_out, **inputs, **named)
    assert gives(mask, bf.Cutout(**named).run, **inputs)


def test_corrections():
    first, second = bf.Cutout(bf.CutoutParameters()), bf.Cutout()
    assert same(first.run(PHOTO, box=BOX), second.run(PHOTO, box=BOX))
    stroke = [(58, 30), (62, 30)]
    mask = first.add_stroke(stroke, "background")
    assert mask[30, 60] == 0
    assert gives(mask, second.add_stroke, points=stroke, mark=bf.Mark.BACKGROUND, radius=3)
    mask = first.refine(MARKS)
    assert is_the_disc(mask) and gives(mask, second.refine, scribbles=MARKS)
    assert first.add_stroke([(44, 14)])[14, 44] == 255
    assert first.add_stroke([(44, 44)], "object", radius=1)[44, 44] == 255
    assert first.add_stroke([(44, 14)], "none")[30, 60] == 255


def test_scribbles():
    assert same(bf.find_scribbles(scenes.strokes((255, 255, 207), (219, 0, 0)), PHOTO), MARKS)
    painted = scenes.strokes((0, 255, 0), (0, 0, 255))
    found = bf.find_scribbles(
        painted=painted[..., ::-1],
        photo=PHOTO[..., ::-1],
        object_colour=(0, 255, 0),
        background_colour=(0, 0, 255),
        bgr=True,
    )
    assert same(found, MARKS)
    with pytest.warns(UserWarning):
        bf.find_scribbles(painted, PHOTO, object_colour=(0, 255, 0))

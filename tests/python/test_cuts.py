import gc
import itertools

import numpy as np
import pytest
from scenes import BOX, disc, noise, planes, same

import bifovea as bf

STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def cost_of(labels, source, sink, edges):
    """What a labelling of a small grid cuts. `edges` are pairs of planes."""
    total = sink[labels].sum() + source[~labels].sum()
    for (dy, dx), (forward, backward) in zip(STEPS, edges, strict=False):
        for y, x in np.ndindex(labels.shape):
            if y + dy < labels.shape[0] and 0 <= x + dx < labels.shape[1]:
                here, there = labels[y, x], labels[y + dy, x + dx]
                total += forward[y, x] * (here > there) + backward[y, x] * (there > here)
    return total


@pytest.mark.parametrize("axes", [2, 4])
def test_a_cut_is_the_cheapest_of_all_labellings(axes):
    source, sink, *others = (plane[:3, :3] for plane in planes(2 + 2 * axes))
    labellings = [np.reshape(bits, (3, 3)) for bits in itertools.product([False, True], repeat=9)]
    edges = list(zip(others[::2], others[1::2], strict=True))
    cut = bf.max_flow(source, sink, *edges)
    least = min(cost_of(labels, source, sink, edges) for labels in labellings)
    assert cut.flow == cut.energy == least == cost_of(cut.labels > 0, source, sink, edges)

    both_ways = [(weights, weights) for weights in others[:axes]]
    least = min(cost_of(labels, source, sink, both_ways) for labels in labellings)
    assert bf.minimise_mrf(source - 500, sink - 500, *others[:axes]).energy == least - 9 * 500


def test_resuming_gives_the_same_cut():
    solver = bf.GraphCut()
    source, *others = planes(4)
    solver.solve(source, *others)
    resumed, fresh = (
        solver.solve(source // 2, *others, resume=True),
        bf.max_flow(source // 2, *others),
    )
    same(resumed.labels, fresh.labels)
    assert resumed.flow == fresh.flow


@pytest.mark.skipif(not bf.find_device().unified_memory, reason="the device has its own memory")
def test_unified_memory_reads_the_planes_in_place_and_keeps_none():
    # Rows to spare, so that no two planes share a page.
    source, sink, right, down = np.zeros((4, 210, 300), np.int32)[:, :200]
    source[:], sink[:] = 3, 2
    solver = bf.GraphCut()
    solver.solve(*map(bf.to_device, (source, sink, right, down)))
    gc.collect()
    with_device_planes = bf.allocated_bytes()
    assert solver.solve(source, sink, right, down).flow == 2 * source.size
    held = bf.allocated_bytes()
    assert held < with_device_planes - 3 * source.nbytes

    # It would be copied if the solver still had its pages.
    lent = bf.to_device(source, copy=False)
    assert bf.allocated_bytes() == held
    assert solver.solve(lent, sink, right, down).flow == 2 * source.size
    del lent
    sink[:] = 1
    assert solver.solve(source, sink, right, down, resume=True).flow == source.size


def test_a_real_grid_has_its_known_energy(public_data):
    energy = bf.read_grid_energy(public_data / "grids/sponge.txt.gz")
    assert bf.minimise_mrf(*energy).energy == 98663


def test_bad_planes_are_named():
    source, sink, right, down = planes(4)
    with pytest.raises(TypeError, match="down must have dtype int32, not int64"):
        bf.max_flow(source, sink, right, down.astype(np.int64))
    with pytest.raises(bf.ParameterError, match="both down_right and down_left"):
        bf.max_flow(source, sink, right, down, down_left=down)
    sink[5, 7] = -1
    with pytest.raises(bf.ParameterError, match=r"sink holds -1 at pixel \(7, 5\)"):
        bf.max_flow(source, sink, right, down)


def test_quantising_rounds_to_even():
    same(bf.quantise(np.float32([[0.2, 0.6, 1, np.inf]]), 2.5), np.int32([[0, 2, 2, 2**31 - 1]]))


def test_a_box_or_scribbles_cut_out_the_disc():
    photo, inside = disc()
    same(bf.cut_out(photo, box=BOX) > 0, inside)
    same(bf.cut_out(photo[..., ::-1], box=np.array(BOX), bgr=True) > 0, inside)
    painted = np.zeros_like(photo)
    painted[34:38, 42:58], painted[2:6, 5:95] = (255, 255, 207), (219, 0, 0)
    marks = bf.find_scribbles(painted, photo)
    assert (marks[35, 50], marks[3, 50], marks[20, 50]) == (bf.Mark.OBJECT, bf.Mark.BACKGROUND, 0)
    same(bf.find_scribbles(painted[..., ::-1], photo[..., ::-1], bgr=True), marks)
    same(bf.cut_out(photo, scribbles=marks) > 0, inside)


def test_strokes_correct_a_cut_out():
    photo, inside = disc()
    cutout = bf.Cutout()
    with pytest.raises(bf.ParameterError, match="has not been run yet"):
        cutout.add_stroke([(1, 1)])
    cutout.run(photo, box=BOX)
    assert not cutout.add_stroke([(45, 36), (55, 36)], bf.Mark.BACKGROUND)[36, 45:56].any()
    same(cutout.refine(noise() * 0) > 0, inside)

"""Many labels, seams, volumes and mattes, from Python and as commands."""

import json
import os
import subprocess
from pathlib import Path

import maxflow
import numpy as np
import pytest
import tifffile
from scipy import ndimage

import bifovea as bf

PROGRAM = os.getenv("BIFOVEA_PROGRAM") or Path(bf.__file__).parents[2] / "bin" / "bifovea"
RANDOM = np.random.default_rng(1)


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        given = [part for word in words for part in (word.split() if type(word) is str else [word])]
        done = subprocess.run([PROGRAM, *given, "--json"], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr if status else json.loads(done.stdout)

    return run


def integers(most, *shape):
    return RANDOM.integers(0, most, shape, "int32")


def test_the_energy_is_that_of_the_labels_and_progress_can_end_a_solve():
    costs, table, right = integers(50, 5, 9, 11), integers(20, 5, 5), integers(3, 9, 11)
    labels, energy = bf.minimise_labels(costs, table, right)
    across = table[labels[:, :-1], labels[:, 1:]] * right[:, :-1]
    own = np.take_along_axis(costs, labels[None], 0)
    assert energy == own.sum() + across.sum() + table[labels[:-1], labels[1:]].sum()
    again = bf.minimise_labels(bf.to_device(costs[..., None]), table, right, start=labels)
    assert np.array_equal(again.labels.numpy(), labels)
    with pytest.raises(ZeroDivisionError):
        bf.minimise_labels(costs, table, progress=lambda cycle, _: 1 / cycle)
    with pytest.raises(bf.ParameterError, match="its number of labels must be 5"):
        bf.minimise_labels(costs, table[:4, :4])
    with pytest.raises(TypeError, match="costs must have dtype int32, not int64"):
        bf.minimise_labels(costs.astype("int64"), table)


def test_seams_are_the_same_from_black_alpha_and_masks(command):
    images = list(integers(255, 3, 20, 40, 3).astype("uint8") + 1)
    masks = [np.tile(abs(np.arange(40) - middle) < 10, (20, 1)) for middle in (5, 17, 28)]
    labels, energy = bf.find_seams(images, masks)
    for i, (image, mask) in enumerate(zip(images, masks, strict=True)):
        bf.write_picture(f"black{i}.png", image * mask[..., None])
        bf.write_picture(f"clear{i}.png", np.dstack([image, np.uint8(255) * mask]))
        bf.write_picture(f"whole{i}.png", image)
    for words in ("black# ", "clear# ", "whole# --masks black#"):
        files = [
            word.replace("#", f"{i}.png")
            for word in words.split()
            for i in range(3 if "#" in word else 1)
        ]
        assert command("seams", *files, "-o out.png --labels map.png")["energy"] == energy
        assert np.array_equal(bf.read_picture("map.png"), labels)
    joined = bf.stitch(images, masks)
    assert np.array_equal(joined[:, :38, :3], np.choose(labels[..., None], images)[:, :38])
    assert joined[:, :38, 3].all() and not joined[:, 38:].any()
    bf.write_picture("small.png", images[0][1:])
    assert "one canvas" in command("seams black0.png small.png -o out.png", status=1)


def test_a_volumes_flow_is_boykov_and_kolmogorovs(command):
    source, sink, *edges = integers(30, 5, 12, 17, 21)
    graph = maxflow.Graph[int]()
    nodes = graph.add_grid_nodes(source.shape)
    for weights, step in zip(edges, [(1, 1, 2), (1, 2, 1), (2, 1, 1)], strict=True):
        structure = np.zeros((3, 3, 3))
        structure[step] = 1
        graph.add_grid_edges(nodes, weights, structure, symmetric=True)
    graph.add_grid_tedges(nodes, source, sink)
    cut = bf.max_flow(source, sink, *edges[:2], behind=edges[2])
    assert cut.flow == graph.maxflow()
    assert np.array_equal(cut.labels == 0, graph.get_grid_segments(nodes))

    np.save("source.npy", source.astype("int64"))
    np.save("sink.npy", np.asfortranarray(sink.astype(">u2")))
    np.save("right.npy", edges[0].astype(float))
    tifffile.imwrite("down.tif", edges[1])
    tifffile.imwrite("behind.tif", edges[2].astype("uint8"))
    words = "maxflow --source source.npy --sink sink.npy --right right.npy --down down.tif -o o.tif"
    assert command(words, "--behind behind.tif")["flow"] == cut.flow
    assert np.array_equal(tifffile.imread("o.tif"), cut.labels)
    assert "needs --behind" in command(words, status=2)
    for bad, cause in (
        (edges[2] + 0.5, "round it"),
        (edges[2] + np.int64(2**40), "not fit"),
        (edges[2][1:], "--source is"),
    ):
        np.save("bad.npy", bad)
        assert cause in command(words, "--behind bad.npy", status=1)


@pytest.mark.parametrize(("connectivity", "rank"), [(6, 1), (18, 2), (26, 3)])
def test_a_volumes_labels_are_scipys(connectivity, rank, command):
    scan = integers(1000, 9, 14, 40).astype("uint16")
    expected, count = ndimage.label(scan > 880, ndimage.generate_binary_structure(3, rank))
    labels, parts = bf.label(scan > 880, connectivity=connectivity)
    assert np.array_equal(labels, expected)
    assert np.array_equal(parts["area"], np.bincount(expected.ravel())[1:])
    centres = ndimage.center_of_mass(expected > 0, expected, range(1, count + 1))
    assert np.allclose(np.c_[parts["cz"], parts["cy"], parts["cx"]], centres)

    tifffile.imwrite("scan.tif", scan)
    np.save("mask.npy", expected)
    option = "" if connectivity == 26 else f"--connectivity {connectivity}"
    for words in ("scan.tif --threshold 880", "mask.npy"):
        assert command("label", words, option, "-o out.npy --stats s.csv")["components"] == count
        assert np.array_equal(np.load("out.npy"), expected)
        assert np.array_equal(np.loadtxt("s.csv", delimiter=",", skiprows=1)[:, 1:], parts.tolist())


def test_a_real_matte_beats_the_closed_form(public_data, command):
    folder = public_data / "matting/GT02"
    image, trimap, truth = (
        bf.read_picture(folder / f"{name}.png") for name in ("image", "trimap1", "alpha")
    )
    alpha = bf.matte(image, trimap)
    assert abs(alpha - np.atleast_3d(truth)[..., 0] / 255)[trimap[..., 0] == 128].sum() < 2500
    command("matte", folder / "image.png", folder / "trimap1.png", "-o a.tif --rgba cut.png")
    assert np.array_equal(tifffile.imread("a.tif"), alpha)
    assert np.array_equal(bf.read_picture("cut.png"), bf.matte_foreground(image, trimap))


def test_a_folder_is_cut_out_unattended_and_softly(command):
    y, x = np.mgrid[:90, :120]
    cover = np.clip((28 - np.hypot(x - 65, y - 42)) / 4 + 0.5, 0, 1)[..., None]
    photo = (cover * (210, 40, 30) + (1 - cover) * (40, 130, 60) + integers(9, 90, 120, 3)).astype(
        "uint8"
    )
    Path("in").mkdir()
    bf.write_picture("in/ball.png", photo)
    bf.write_picture("in/wall.png", np.full_like(photo, 99))
    Path("in/broken.png").write_bytes(Path("in/ball.png").read_bytes()[:99])
    said = command("cutout in --auto --soft -o masks --rgba cut", status=1)
    assert "broken.png" in said and "wall.png: the mask is empty" in said
    cut = bf.read_picture("cut/ball.png")
    assert abs(cut[..., 3:] / 255 - cover).max() < 0.25
    assert cut[cut[..., 3] > 30, 1].max() < 70, "green fringes it"
    mask = bf.cut_out(photo, scribbles=bf.guess_marks(photo, bf.saliency(photo)))
    assert np.array_equal(bf.read_picture("masks/ball.png"), mask)
    assert np.array_equal(bf.matte_foreground(photo, bf.make_trimap(mask)), cut)

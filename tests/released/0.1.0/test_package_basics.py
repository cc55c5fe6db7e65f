"""Devices, errors, what all algorithm objects share, files and drawing."""

import copy
import dataclasses
import gzip
import subprocess
from pathlib import Path

import numpy as np
import pytest
import released_scenes as scenes
from released_calls import device, in_a_fresh_folder, run, write_folder, y4m  # noqa: F401
from released_scenes import INPUTS, STORED, digest, needs_ffmpeg, same

import bifovea as bf


def test_the_version():
    assert tuple(map(int, bf.__version__.split(".")[:2])) >= (0, 1)
    assert run("--version").startswith(f"bifovea {bf.__version__}")


def test_devices():
    found = bf.find_device()
    assert found in bf.devices()
    assert found == bf.find_device(found) == bf.find_device(device=found.id)
    assert bf.find_device(found.name).name == found.name
    assert bf.find_device(found.backend).backend == found.backend
    assert bf.find_device("auto") in bf.devices()
    assert found.id.startswith(found.backend) and found.id in str(found)
    assert found.kind in ("gpu", "cpu", "other") and found.vendor and found.driver
    assert found.compute_units > 0 and found.memory_bytes > 0
    assert isinstance(found.unified_memory, bool)
    names = "id backend name vendor driver kind compute_units memory_bytes unified_memory"
    assert bf.Device(**scenes.fields(found, names.split())).id == found.id
    missing = bf.missing_backends()
    assert found.backend not in missing and all(missing.values())


def test_memory_is_counted_and_freed():
    bf.to_grey(scenes.colour_noise())
    before = bf.allocated_bytes(device())
    bf.clear_cache()
    assert 0 <= bf.allocated_bytes() == bf.allocated_bytes(device=bf.find_device()) <= before


def test_errors():
    for kind, base in [
        (bf.ParameterError, ValueError),
        (bf.FileError, OSError),
        (bf.DeviceError, RuntimeError),
    ]:
        assert issubclass(kind, bf.Error) and issubclass(kind, base)
    with pytest.raises(bf.ParameterError):
        bf.LabelParameters(connectivity=5)
    with pytest.raises(bf.FileError):
        bf.read_picture("missing.png")
    with pytest.raises(bf.DeviceError):
        bf.find_device("no such device")
    with pytest.raises(TypeError):
        bf.Labeler(no_such_keyword=1)


def test_parameters_are_values():
    first = bf.LabelParameters(min_area=20)
    second = dataclasses.replace(first, connectivity=4)
    assert len({first, second, bf.LabelParameters(min_area=20)}) == 2
    assert dataclasses.asdict(second).items() >= scenes.EVERY_LABEL.items()
    assert bf.Labeler(first, connectivity=4).parameters == second


def test_objects_are_copied_and_moved():
    converter, photo = bf.GreyConverter(bgr=True), scenes.colour_noise()
    grey = converter.run(photo)
    converter.synchronize()
    copies = copy.copy(converter), copy.deepcopy(converter)
    for other in (*copies, converter.to(device()), converter.to(device=bf.find_device())):
        assert same(other.run(photo), grey) and other.device == converter.device
    assert "GreyConverter" in repr(converter)


def test_arrays_may_have_any_layout():
    photo = scenes.colour_noise()
    grey = bf.to_grey(photo)
    photo.flags.writeable = False
    assert isinstance(grey, np.ndarray) and same(bf.to_grey(np.asfortranarray(photo)), grey)
    assert same(bf.to_grey(photo[3:40:2, ::-1]), grey[3:40:2, ::-1])


@pytest.mark.parametrize("library", ["torch", "cupy"])
def test_cuda_arrays_come_back_as_their_own_kind(library):
    if "cuda" in bf.missing_backends():
        pytest.skip("there is no CUDA device")
    module, photo = pytest.importorskip(library), scenes.colour_noise()
    if library == "torch" and not module.cuda.is_available():
        pytest.skip("this PyTorch has no CUDA")
    on_card = module.from_numpy(photo).cuda() if library == "torch" else module.asarray(photo)
    grey = bf.to_grey(on_card, device="cuda")
    assert type(grey) is type(on_card) and grey.tolist() == bf.to_grey(photo).tolist()


def test_records():
    assert bf.COMPONENT.names == ("x", "y", "w", "h", "area", "cx", "cy")
    assert bf.FACE.names == ("x", "y", "w", "h", "score", "roll")
    assert bf.POINT.names == ("x", "y", "z", "red", "green", "blue")
    assert np.array([(1, 2, 3, 4, 12, 2.0, 3.5)], bf.COMPONENT)[0].cy == 3.5


def test_pictures():
    photo = scenes.colour_noise()
    with_alpha, deep = np.dstack([photo, scenes.blobs()]), scenes.in_12_bits(photo)
    for image in (scenes.grey_noise(), photo, with_alpha, deep[..., 0], deep):
        bf.write_png("a.png", image)
        assert same(bf.read_picture("a.png"), image)
    assert same(bf.read_picture(path=Path("a.png"), mode="colour", bgr=False, bits=12), photo)
    bf.write_png(path=Path("a.png"), image=photo, bgr=True)
    assert same(bf.read_picture("a.png", "stored", bgr=True), photo)
    assert digest(bf.read_picture("a.png", "grey")) == "1b3845cd"

    np.save("a.npy", deep)
    Path("a.ppm").write_bytes(b"P6\n96 64\n255\n" + photo.tobytes())
    Path("a.pgm").write_text("P2\n# A comment.\n2 1\n255\n7 9\n")
    assert same(bf.read_picture("a.npy"), deep) and same(bf.read_picture("a.ppm"), photo)
    assert bf.read_picture("a.pgm").tolist() == [[7, 9]]
    ramp = bf.read_picture(INPUTS / "ramp.jpg")
    assert ramp.shape == (8, 16, 3) and np.abs(ramp[4, :, 1] - np.arange(16) * 10).max() <= 3


def test_frames():
    frames = scenes.clip(0, 11)
    write_folder("frames", frames)
    assert same(np.array(list(bf.read_frames("frames"))), np.array(frames))
    assert same(next(bf.read_frames(path=Path("frames"), bgr=True)), frames[0][..., ::-1])
    Path("pair.y4m").write_bytes(y4m(scenes.pair()))
    assert same(np.array(list(bf.read_frames("pair.y4m"))), np.array(scenes.pair()))


@needs_ffmpeg
def test_frames_through_ffmpeg():
    frames = scenes.clip(0, 3)
    write_folder("frames", frames)
    subprocess.check_call(
        ["ffmpeg", "-v", "error", "-i", "frames/%d.png", "-c:v", "png", "clip.mkv"]
    )
    found = np.array(list(bf.read_frames("clip.mkv")), int)
    assert found.shape == (3, 20, 48, 3) and np.abs(found - frames).max() <= 3


def test_disparities_and_depths():
    floats = scenes.some_floats()
    for name in ("disparity.pfm", "disparity.npy"):
        bf.write_disparity(name, floats)
        assert same(bf.read_floats(name), floats)
        assert same(bf.read_floats(path=STORED / name), floats)
        bf.write_depth(name, floats * 2)
        assert same(bf.read_floats(name), floats * 2)
    assert same(np.load("disparity.npy"), floats * 2)
    bf.write_disparity(path="disparity.png", disparity=floats)
    assert bf.read_picture("disparity.png").tolist() == [[0, 256, 512], [2688, 2944, 3200]]
    bf.write_depth(path="depth.png", depth=np.uint16([[0, 1500]]))
    assert bf.read_picture("depth.png").tolist() == [[0, 1500]]


def test_clouds():
    points = np.array([(1, 2, 3, 4, 5, 6)], bf.POINT)
    bf.write_cloud("a.ply", points)
    bf.write_cloud(path="b.ply", points=points)
    header, body = Path("a.ply").read_bytes().split(b"end_header\n")
    assert b"element vertex 1\n" in header and Path("b.ply").read_bytes().endswith(body)
    assert body == np.float32([1, 2, 3]).tobytes() + bytes([4, 5, 6])


def test_grids():
    energy = bf.read_grid_energy(INPUTS / "grid.txt")
    cost0, cost1, right, down = energy
    assert same(energy.cost0, np.int32([[9, 1, 0], [8, 3, -1]]))
    assert energy.cost1.tolist() == [[0, 2, 7], [1, 2, 6]]
    assert energy.right[:, :2].tolist() == [[2, 1], [3, 4]] and energy.down[0].tolist() == [1, 2, 5]
    Path("grid.gz").write_bytes(gzip.compress((INPUTS / "grid.txt").read_bytes()))
    assert same(bf.read_grid_energy(path="grid.gz").cost1, cost1)
    assert bf.GridEnergy(cost0, cost1, right, down).right is right
    assert bf.GridEnergy(cost0=cost0, cost1=cost1, right=right, down=down)[3] is down


def test_previews():
    floats, labels = scenes.some_floats(), np.int32([[0, 1, 2]])
    preview = bf.disparity_preview(floats, 13)
    assert not preview[0, 0].any() and preview[0, 1].argmax() == 2 and preview[1, 2].argmax() == 0
    shifted = bf.disparity_preview(disparity=floats + 5, disparities=13, min_disparity=5, bgr=True)
    assert same(shifted, preview[..., ::-1])
    colours = [(0, 0, 0), bf.colour_for(1), bf.colour_for(number=2)]
    assert len(set(colours)) == 3 and same(bf.label_preview(labels), np.uint8([colours]))
    assert same(bf.label_preview(labels=labels, bgr=True), np.uint8([colours])[..., ::-1])


def test_drawing():
    image, boxes = np.full((64, 96, 3), 100, np.uint8), [(20, 20, 30, 30)]
    mask = np.zeros((64, 96), np.uint8)
    mask[20:50, 20:50] = 255

    objects = bf.draw_objects(image, mask, boxes, [3])
    assert (objects == bf.colour_for(3)).all(axis=2).any() and (objects[60, 90] == 100).all()
    records = np.array([(*boxes[0], 900, 34.5, 34.5)], bf.COMPONENT)
    swapped = bf.draw_objects(image=image, mask=mask, objects=records, ids=[3], bgr=True)
    assert same(swapped, objects[..., ::-1])

    faces = bf.draw_faces(image, boxes)
    assert (faces != 100).any() and (faces[35, 35] == 100).all()
    assert same(bf.draw_faces(image=image, faces=boxes, bgr=True), faces[..., ::-1])

    heat = bf.draw_saliency(image, mask, [(70, 10)])
    assert heat[35, 35].argmax() == 0 and not same(bf.draw_saliency(image, mask), heat)
    swapped = bf.draw_saliency(image=image, map=mask, fixations=[(70, 10)], bgr=True)
    assert same(swapped, heat[..., ::-1]) and (image == 100).all()

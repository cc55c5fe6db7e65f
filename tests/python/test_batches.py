"""Batches come back in the form that they came in. tests/framework holds their kernels."""

import pickle

import numpy as np
import pytest
from scenes import BM, CALLS, blobs, clip, edge_cascade, noise, pair, same, warp

import bifovea as bf
from bifovea import _batches

BATCHED = sorted(CALLS.keys() - {"tile_match", "max_flow", "cut_out"})


def with_axis(image):
    return image if image.ndim == 3 else image[..., None]


@pytest.mark.parametrize("name", BATCHED)
def test_each_result_is_that_of_the_image_alone(name):
    function, make = CALLS[name]
    cases = [make(), [array[::-1] for array in make()], [array[:50, 9:] for array in make()]]
    expected = [function(*case) for case in cases]
    found = function(*map(list, zip(*cases, strict=True)))
    assert type(found) is list
    for one, alone in zip(found, expected, strict=True):
        same(one, alone)

    stacks = [np.stack([with_axis(one) for one in both]) for both in zip(*cases[:2], strict=True)]
    stacked = np.stack([with_axis(one) for one in expected[:2]])
    same(function(*stacks), stacked)
    same(function(*map(bf.to_device, stacks)).numpy(), stacked)
    same(function(*(stack[:0] for stack in stacks)), stacked[:0])
    assert function(*([] for _ in stacks)) == []
    out = np.zeros_like(stacked)
    assert function(*stacks, out=out) is out
    same(out, stacked)


def test_one_map_serves_a_batch_and_a_pyramid_has_a_batch_for_each_level():
    batch = noise(3, shape=(2, 72, 101))
    same(bf.remap(batch, warp())[1], bf.remap(batch[1], warp()))
    for level, alone in zip(
        bf.gaussian_pyramid(batch, 3), bf.gaussian_pyramid(batch[1], 3), strict=True
    ):
        same(level[1], alone)
    assert bf.gaussian_pyramid([], 3) == [[], [], []]


def test_lists_come_as_a_list_for_each_image(tmp_path):
    masks = [blobs(), blobs(1)[:40], np.zeros((3, 3), bool)]
    for found, mask in zip(bf.label(bf.to_device(masks)).components, masks, strict=True):
        same(found, bf.label(mask).components)
    cascade = bf.read_cascade(edge_cascade(tmp_path))
    photos = [noise(3) // 8, noise(3)[:60] // 8]
    photos[0][30:, :, 0] = photos[1][40:] = 250
    found = bf.detect_faces(photos, cascade, bgr=True)
    assert len(found[1])
    for faces, photo in zip(found, photos, strict=True):
        same(faces, bf.detect_faces(photo, cascade, bgr=True))


def test_maps_of_a_batch_keep_their_search():
    left, right = (np.stack([image] * 2)[..., None] for image in pair())
    expected = bf.to_pixels(bf.block_match(*pair(), min_disparity=3, **BM))
    for form in (np.asarray, list, bf.to_device):
        pixels = bf.to_pixels(bf.block_match(form(left), form(right), min_disparity=3, **BM))
        same(np.asarray(pixels[1]).squeeze(), expected)


def test_a_host_batch_that_would_crowd_the_device_goes_in_parts(monkeypatch):
    batch = noise(1, shape=(7, 72, 101))
    expected = bf.label(batch > 128)
    monkeypatch.setattr(
        _batches, "_SHARE_FOR_INPUTS", 3.5 * 72 * 101 / bf.find_device().memory_bytes
    )
    found = bf.label(batch > 128)
    same(found.labels, expected.labels)
    assert [one.tolist() for one in found.components] == [o.tolist() for o in expected.components]


def test_cameras_keep_a_state_each_through_a_pickle():
    frames = clip(12, 3)
    detector, alone = bf.MotionDetector("mog2"), [bf.MotionDetector("mog2") for _ in range(2)]
    for number, frame in enumerate(frames):
        batch = [frame, frame[::-1, :80]]
        if number == 8:
            detector = pickle.loads(pickle.dumps(detector))
            for each in (detector, *alone):
                each.set_parameters(history=50)
        found = detector.run(batch)
        assert [one.tolist() for one in found] == [
            one.run(image).tolist() for one, image in zip(alone, batch, strict=True)
        ]
    assert len(found[1]) == 1
    assert (detector.frames_seen, detector.run([])) == (12, [])
    assert detector.save() == [one.save() for one in alone]
    for method in ("mask", "raw_mask", "background"):
        same(getattr(detector, method)()[1], getattr(alone[1], method)())

    with pytest.raises(bf.ParameterError, match="no single frame until reset"):
        detector.run(frames[0])
    with pytest.raises(bf.ParameterError, match="3 frames, but there are models for 2"):
        detector.run(frames[:3])
    with pytest.raises(bf.ParameterError, match="no batch until reset"):
        alone[0].run(frames[:2])
    alone[0].run(frames[0])
    with pytest.raises(bf.FileError, match="move in step"):
        detector.load([one.save() for one in alone])
    assert detector.frames_seen == 12
    detector.reset()
    assert len(detector.run(np.stack(frames[:3]))) == 3
    assert detector.mask().shape == (3, 72, 101, 1)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: bf.median([noise(), None]), TypeError, "image 1 of image must be a NumPy"),
        (
            lambda: bf.median([noise(), noise()[0]]),
            ValueError,
            "image 1 of image must be one image",
        ),
        (lambda: bf.median(noise(shape=(5, 72, 101))), ValueError, r"a batch has the shape"),
        (
            lambda: bf.block_match([noise()] * 2, [noise()]),
            ValueError,
            "right has 1 images, but left has 2",
        ),
        (lambda: bf.median([noise(), noise(dtype=np.int32)]), ValueError, "int32 .image 1 of the"),
        (lambda: bf.block_match(noise(), [noise()]), ValueError, "left must be one too"),
        (lambda: bf.BackgroundModel().run([noise()], out=[]), ValueError, "a uint8 mask for each"),
        (lambda: bf.per_pixel("a + b")(a=noise(3), b=(1, 2, 3)), TypeError, "in each channel"),
        (lambda: bf.tile_match(*[noise(1)[None]] * 2), ValueError, "takes no batch"),
        (
            lambda: bf.Saliency(weights=bf.ChannelWeights(flicker=1)).run([noise()]),
            ValueError,
            "flicker",
        ),
    ],
)
def test_a_mistake_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()

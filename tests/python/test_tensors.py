"""to_tensor, against crops that OpenCV resizes."""

import cv2
import numpy as np
import pytest
from scenes import noise, same

import bifovea as bf

SIZE = 30, 20
FRAMES = np.stack([noise(3, seed=seed) for seed in range(3)])
A, B, C = (10, 5, 40, 50), (0, 0, 101, 72), (90, 60, 7, 3)


def planes(image, box=None, size=SIZE):
    x, y, width, height = box or (0, 0, *image.shape[1::-1])
    crop = image[y : y + height, x : x + width].astype(np.float32)
    return np.atleast_3d(cv2.resize(crop, size)).transpose(2, 0, 1) / 255


def check(tensor, expected):
    assert (tensor.shape, tensor.dtype) == (np.shape(expected), np.float32)
    np.testing.assert_allclose(tensor, expected, atol=1e-4)


def test_whole_images_are_normalised():
    mean, std = np.float32([0.4, 0.5, 0.6]), np.float32([0.2, 0.25, 0.3])
    expected = [(planes(one) - mean[:, None, None]) / std[:, None, None] for one in FRAMES]
    check(bf.to_tensor(FRAMES, SIZE, mean=mean, std=std), expected)
    check(bf.to_tensor(FRAMES[0], SIZE, mean=mean, std=std), expected[:1])


def test_it_is_within_a_level_of_opencvs_blob():
    blob = cv2.dnn.blobFromImages(list(FRAMES), 1 / 255, SIZE)
    np.testing.assert_allclose(bf.to_tensor(FRAMES, SIZE), blob, atol=1 / 255)


def test_other_types():
    deep = noise(dtype=np.uint16)
    halves = bf.to_tensor(deep, SIZE, dtype=np.float16)
    assert halves.dtype == np.float16
    np.testing.assert_allclose(halves, [planes(deep) / 257], atol=1e-3)


@pytest.mark.parametrize(
    ("boxes", "crops"),
    [
        (A, [(0, A), (1, A), (2, A)]),
        ([A, B, C], [(0, A), (1, B), (2, C)]),
        (np.array([A, B, C]) + 0.3, [(0, A), (1, B), (2, C)]),
        ([[A, C], [], np.array([B])], [(0, A), (0, C), (2, B)]),
        ([(2, *A), (0, *C), (2, *B)], [(2, A), (0, C), (2, B)]),
    ],
)
def test_each_way_to_give_boxes(boxes, crops):
    expected = [planes(FRAMES[number], box) for number, box in crops]
    check(bf.to_tensor(FRAMES, SIZE, boxes), expected)
    apart = [bf.to_device(frame) for frame in FRAMES]
    check(bf.to_tensor(apart, SIZE, boxes).numpy(), expected)


def test_records_are_boxes():
    faces = np.array([(*A, 1, 0), (*C, 1, 0)], bf.FACE)
    expected = [planes(FRAMES[0], A), planes(FRAMES[0], C)]
    check(bf.to_tensor(FRAMES[0], SIZE, faces), expected)
    check(bf.to_tensor(FRAMES[0], SIZE, list(faces)), expected)
    check(bf.to_tensor(FRAMES[:2], SIZE, [faces, faces[:0]]), expected)


def test_images_may_differ_in_size():
    images = [FRAMES[0], FRAMES[1, :1, :1], FRAMES[2, :33]]
    check(bf.to_tensor(images, SIZE), [planes(image) for image in images])


def test_bars_and_what_is_outside_are_filled():
    expected = np.full((2, 3, 20, 30), 114 / 255, np.float32)
    expected[0, :, :, 7:23] = planes(FRAMES[0], A, (16, 20))
    padded = np.pad(FRAMES[0], ((4, 0), (9, 0), (0, 0)), constant_values=114)
    expected[1, :, 5:15] = planes(padded, (0, 0, 33, 11), (30, 10))
    check(bf.to_tensor(FRAMES[0], SIZE, [A, (-9, -4, 33, 11)], True, border_value=114), expected)


def test_no_boxes_give_an_empty_tensor():
    assert bf.to_tensor(FRAMES[0], SIZE, []).shape == (0, 3, 20, 30)
    assert bf.to_tensor(FRAMES[:0], SIZE).shape == (0, 3, 20, 30)
    assert bf.to_tensor(bf.to_device(FRAMES), SIZE, [[], [], []]).numpy().shape == (0, 3, 20, 30)


def test_a_pipeline_takes_boxes_on_the_device_in_one_launch():
    crop = bf.pipeline(lambda frames, boxes: bf.to_tensor(frames, SIZE, boxes))
    frames = bf.to_device(FRAMES)
    for number in 0, 2:
        rows = np.int32([(number, *A), (3, *A), (1, 5, 5, 0, 5), (1, 2**31 - 1, 0, 9, 9)])
        tensor = crop(frames, bf.to_device(rows))
        assert isinstance(tensor, bf.DeviceTensor) and crop.launches == 1
        check(tensor.numpy(), [planes(FRAMES[number], A), *np.zeros((3, 3, 20, 30))])


def test_a_tensor_on_the_device():
    expected = bf.to_tensor(FRAMES, SIZE)
    tensor = bf.to_tensor(bf.to_device(FRAMES), SIZE)
    assert tensor.shape == expected.shape and "DeviceTensor" in repr(tensor)
    same(np.asarray(tensor), expected)
    same(tensor[1:].copy().numpy(), expected[1:])
    out = np.empty_like(expected)
    assert bf.to_tensor(FRAMES, SIZE, out=out) is out
    same(out, expected)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"boxes": [A, B]}, "3 images need one box"),
        ({"boxes": [[A], [B]]}, "2 lists of boxes, but 3 images"),
        ({"boxes": [(3, *A)]}, "the image of box 0 must be from 0 to 2"),
        ({"boxes": [A, (1, 1, 0, 5), C]}, "the width of box 1"),
        ({"boxes": (np.nan, 1, 5, 5)}, "the x of box 0"),
        ({"boxes": (1, 2, 3)}, "boxes must be records"),
        ({"mean": (0.5, 0.5)}, "one for each of the image's 3 channels"),
        ({"std": 0}, "std must be above 0"),
        ({"dtype": "uint8"}, "dtype must be"),
    ],
)
def test_a_bad_setting_is_named(keywords, message):
    with pytest.raises(bf.ParameterError, match=message):
        bf.to_tensor(FRAMES, SIZE, **keywords)

"""Host arrays as they really come."""

import gc

import cv2
import numpy as np
import pytest
from scenes import BM, CALLS, disparity, noise, pair, same

import bifovea as bf


def inside_a_larger(array):
    return np.pad(array, [(2, 1), (3, 4), (0, 0)][: array.ndim])[2:-1, 3:-4]


def read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


def unaligned(array):
    return np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


WRITABLE_LAYOUTS = {
    "sliced": inside_a_larger,
    "every other column": lambda array: np.repeat(array, 2, axis=1)[:, ::2],
    "upside down": lambda array: array[::-1].copy()[::-1],
    "reversed": lambda array: np.flip(np.flip(array).copy()),
    "transposed": lambda array: array.swapaxes(0, 1).copy().swapaxes(0, 1),
    "fortran": np.asfortranarray,
    "big-endian": lambda array: array.astype(array.dtype.newbyteorder(">")),
    "one channel": np.atleast_3d,
}


class Exporter:
    """An array of a library that has nothing but DLPack."""

    def __init__(self, array):
        self._array = array

    def __dlpack__(self, **arguments):
        return self._array.__dlpack__(**arguments)

    def __dlpack_device__(self):
        return self._array.__dlpack_device__()


class OldExporter(Exporter):
    def __dlpack__(self, stream=None):
        return self._array.__dlpack__(stream=stream)


class Convertible:
    def __init__(self, array):
        self._array = array

    def __array__(self, dtype=None, copy=None):
        return self._array


OTHER_LAYOUTS = {
    "read-only": read_only,
    "unaligned": unaligned,
    "DLPack": lambda array: Exporter(inside_a_larger(array)),
    "old DLPack": lambda array: OldExporter(np.asfortranarray(array)),
    "convertible": Convertible,
    "memoryview": memoryview,
}


@pytest.mark.parametrize("name", CALLS)
def test_every_layout_gives_the_same_result(name):
    function, make = CALLS[name]
    arrays = make()
    expected = function(*arrays)
    for layout, lay_out in {**WRITABLE_LAYOUTS, **OTHER_LAYOUTS}.items():
        print(layout)
        same(function(*map(lay_out, arrays)), expected)
    for array, untouched in zip(arrays, make(), strict=True):
        same(array, untouched)


@pytest.mark.parametrize("name", CALLS)
def test_out_may_have_any_layout(name):
    function, make = CALLS[name]
    arrays = make()
    expected = function(*arrays)
    for layout, lay_out in WRITABLE_LAYOUTS.items():
        out = lay_out(np.ones_like(expected))
        assert function(*arrays, out=out) is out
        np.testing.assert_array_equal(out.reshape(expected.shape), expected, layout)


@pytest.mark.parametrize("name", ["block_match", "remap", "label", "to_pixels"])
def test_tensors_on_the_host_give_tensors(name):
    torch = pytest.importorskip("torch")
    function, make = CALLS[name]
    expected = function(*make())
    for layout in ("sliced", "fortran"):
        lay_out = WRITABLE_LAYOUTS[layout]
        tensors = [torch.from_numpy(lay_out(array)) for array in make()]
        same(function(*tensors).numpy(), expected)
        out = torch.from_numpy(lay_out(np.ones_like(expected)))
        assert function(*tensors, out=out) is out
        same(out.numpy(), expected)


def test_nothing_around_a_slice_is_written():
    canvas = np.full((80, 110), 77, np.int16)
    bf.block_match(*pair(), out=canvas[3:75, 5:106], **BM)
    same(canvas, np.pad(disparity(), [(3, 5), (5, 4)], constant_values=77))


def test_out_may_be_the_input():
    image = noise()
    same(bf.erode(image, out=image), cv2.erode(noise(), None))


@pytest.mark.parametrize("part", [np.s_[:1], np.s_[:, :1], np.s_[:1, :1]])
def test_broadcast_and_thin_arrays(part):
    thin = noise(3)[part]
    for image in (thin, np.broadcast_to(thin, (72, 101, 3))):
        same(bf.to_grey(image), cv2.cvtColor(image.copy(), cv2.COLOR_RGB2GRAY))


def test_a_result_is_the_callers_own():
    converter = bf.GreyConverter()
    first = converter.run(noise(3))
    converter.run(noise(3, seed=1))
    del converter
    gc.collect()
    assert first.flags.owndata
    same(first, bf.to_grey(noise(3)))


@pytest.mark.parametrize(
    ("image", "error", "message"),
    [
        (None, TypeError, "image must be a NumPy, PyTorch, CuPy or DLPack array, not None"),
        ("photo.png", TypeError, "not str; read_picture"),
        ([[1]], TypeError, "not list"),
        (noise(3) / 255, TypeError, "image must have dtype uint8, not float64"),
        (np.zeros((2, 2, 3), "M8[s]"), TypeError, "dtype uint8, not datetime64"),
        (np.zeros((2, 2, 3), object), TypeError, "dtype uint8, not object"),
        (
            noise(2),
            ValueError,
            r"shape \(height, width, 3\) or \(height, width\), not \(72, 101, 2",
        ),
        (noise(4), ValueError, "drop the alpha channel"),
        (noise(3).transpose(2, 0, 1), ValueError, "the channels must come last"),
        (noise(3)[None, None], ValueError, r"not \(1, 1, 72, 101, 3\)"),
        (np.zeros((), np.uint8), ValueError, r"not \(\)"),
        (noise(3)[:0], ValueError, r"1 to 32768 rows and columns.*not shape \(0, 101, 3\)"),
        (np.broadcast_to(np.uint8(0), (2**32 + 1, 2, 3)), ValueError, "1 to 32768 rows"),
    ],
)
def test_a_wrong_image_is_told_what_was_expected(image, error, message):
    with pytest.raises(error, match=message):
        bf.to_grey(image)


def test_a_wrong_second_array_is_named():
    left, right = pair()
    with pytest.raises(ValueError, match=r"right must have shape \(72, 101\), not \(72, 100\)"):
        bf.block_match(left, right[:, 1:], **BM)
    with pytest.raises(TypeError, match="out must have dtype int16, not uint8"):
        bf.block_match(left, right, out=noise(), **BM)
    with pytest.raises(ValueError, match=r"out must have shape \(72, 101\), not \(101, 72\)"):
        bf.block_match(left, right, out=disparity().T, **BM)
    with pytest.raises(ValueError, match="out is read-only"):
        bf.block_match(left, right, out=read_only(disparity()), **BM)


GREY_PHOTO = np.zeros((24, 32), np.uint8)
PAINTED = np.zeros((24, 32, 3), np.uint8)


@pytest.mark.parametrize(
    ("call", "cure"),
    [
        (lambda: bf.cut_out(GREY_PHOTO, box=(4, 4, 16, 16)), "dstack"),
        (lambda: bf.matte(GREY_PHOTO, GREY_PHOTO), "dstack"),
        (lambda: bf.cut_out(PAINTED, scribbles=PAINTED), "find_scribbles"),
        (lambda: bf.saliency(PAINTED, faces=[(4, 4, 9, 9)]), "ChannelWeights"),
        (lambda: bf.saliency(PAINTED, weights={"colour": 2}), "weights must be a ChannelWeights"),
        (lambda: bf.block_match(PAINTED, PAINTED, block={9}), "block must be"),
        (lambda: bf.MotionDetector(min_aera=9), "also takes .*min_area"),
        (lambda: bf.median(PAINTED, {}), "must be"),
    ],
)
def test_a_newcomers_mistake_is_told_its_cure(call, cure):
    bf.to_grey(PAINTED)  # An empty cache of objects hashes no key.
    with pytest.raises((TypeError, bf.ParameterError), match=cure):
        call()

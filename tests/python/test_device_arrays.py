"""DeviceArray, on whatever device is the default."""

import gc
import pickle
import threading

import numpy as np
import pytest
from scenes import BM, CALLS, clip, noise, pair, run_python, same

import bifovea as bf

DTYPES = "uint8", "uint16", "int16", "int32", "float16", "float32", "bool"


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize(
    "shape", [(70001,), (5, 7), (5, 7, 1), (5, 7, 3), (3, 5, 7, 4), (0, 5, 7, 1)]
)
def test_it_comes_back_as_it_went(shape, dtype):
    array = noise(shape=shape).astype(dtype)
    there = bf.to_device(array)
    assert (there.shape, there.dtype, there.device) == (shape, dtype, bf.find_device())
    same(there.numpy(), array)
    same(there.numpy(copy=False), array)
    same(np.asarray(there.copy()), array)
    same(bf.to_device(array[::-1]).numpy(), array[::-1])


@pytest.mark.parametrize("name", CALLS)
def test_every_call_takes_it_and_returns_it(name):
    function, make = CALLS[name]
    arrays = make()
    expected = function(*arrays)
    result = function(*map(bf.to_device, arrays))
    assert isinstance(result, bf.DeviceArray)
    same(result.numpy(), expected)
    same(function(*(bf.to_device(array, copy=False) for array in arrays)).numpy(), expected)
    out = bf.DeviceArray(expected.shape, expected.dtype)
    assert function(*arrays, out=out) is out
    same(out.numpy(), expected)


def test_what_runs_on_the_host_takes_it_too(tmp_path):
    bf.write_png(tmp_path / "a.png", bf.to_device(noise(3)))
    same(bf.read_picture(tmp_path / "a.png"), noise(3))
    assert bf.salient_crop(bf.to_device(noise()), (1, 1)) == bf.salient_crop(noise(), (1, 1))


@pytest.mark.parametrize(
    "key",
    [1, -1, np.s_[1:], np.s_[2:2], np.s_[:, 3:9, -20:], np.s_[0, 1:, :5, :], np.s_[..., 4:9, :]],
)
def test_a_slice_is_a_view(key):
    array = noise(3, shape=(3, 20, 30))
    there = bf.to_device(array)
    same(there[key].numpy(), array[key])
    there[key] = array[key] = 255 - array[key]
    same(there.numpy(), array)


def test_a_number_fills_it_and_a_long_table_is_an_operand():
    table = bf.DeviceArray(100_000, "float32")
    table[...] = np.nan
    table[...] = 3
    assert np.sum(bf.per_pixel("a(70000, 0) * 2", "int16")(a=table)) == 600_000


def test_out_may_overlap_an_input():
    there = bf.to_device(noise())
    bf.median(there[:-1], out=there[1:])
    same(there.numpy()[1:], bf.median(noise()[:-1]))


def test_an_object_goes_between_kinds_of_array():
    mixed, plain = bf.MotionDetector("mog2"), bf.MotionDetector("mog2")
    for number, frame in enumerate(clip()):
        given = bf.to_device(frame) if number % 2 else frame
        assert mixed.run(given).tolist() == plain.run(frame).tolist()
        assert type(mixed.mask()) is type(given)
        same(np.asarray(mixed.mask()), plain.mask())
    assert mixed.save() == plain.save()


def test_a_map_keeps_its_search_there_and_back():
    settings = {**BM, "min_disparity": 3}
    expected = bf.to_pixels(bf.block_match(*pair(), **settings))
    there = bf.block_match(*map(bf.to_device, pair()), **settings)
    same(bf.to_pixels(there[4:]).numpy(), expected[4:])
    same(bf.to_pixels(there.numpy()), expected)
    same(bf.to_pixels(bf.to_device(there.numpy())).numpy(), expected)


@pytest.mark.skipif(not bf.find_device().unified_memory, reason="the device has its own memory")
def test_unified_memory_needs_no_copy():
    bf.clear_cache()
    gc.collect()
    before = bf.allocated_bytes()
    lent = bf.to_device(noise(), copy=False)
    assert bf.allocated_bytes() == before
    with pytest.raises(bf.ParameterError, match="read-only"):
        bf.median(noise(), out=lent)
    result = bf.median(lent)
    del lent
    view = result.numpy(copy=False)
    assert np.shares_memory(view, result.numpy(copy=False))
    assert not view.flags.writeable
    del result
    same(view, bf.median(noise()))


def test_threads_share_a_device():
    wrong = []

    def work(seed):
        expected, there = bf.erode(bf.median(noise(seed=seed))), bf.to_device(noise(seed=seed))
        wrong.extend(not np.array_equal(bf.erode(bf.median(there)), expected) for _ in range(20))

    threads = [threading.Thread(target=work, args=(seed,)) for seed in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert wrong == [False] * 80


def test_python_may_end_with_work_in_flight():
    code = """
        import numpy, bifovea
        x = bifovea.to_device(numpy.zeros((900, 900), "uint8"))
        for _ in range(9): x = bifovea.median(x, 9)
        print(x.shape)"""
    assert run_python(code) == "(900, 900)\n"


def test_large_numpy_arrays_are_copied_whole():
    image = noise(3, shape=(1111, 1283))
    same(bf.threshold(image[1:, 2:], 99), np.where(image[1:, 2:] > 99, 255, 0).astype(np.uint8))


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (lambda x: bf.to_device(noise() / 2), TypeError, "not float64; convert it"),
        (lambda x: bf.to_device(noise(9)), ValueError, r"1 to 4 channels, not \(72, 101, 9\)"),
        (lambda x: bf.to_device("a.png"), TypeError, "read_picture"),
        (lambda x: bf.DeviceArray((0, 5)), ValueError, "from 1 to 32768"),
        (lambda x: bf.DeviceArray((-1, 5, 5, 1)), ValueError, "not -1"),
        (lambda x: x[::2], ValueError, "step of 1"),
        (lambda x: x[3], TypeError, "slices such as"),
        (lambda x: x[..., 0], ValueError, r"per_pixel\('a\[0\]'"),
        (lambda x: x[9:9], ValueError, "at least one row"),
        (lambda x: x.__setitem__(..., noise()), ValueError, "shape and dtype"),
        (lambda x: x != 0, TypeError, "no operators"),
        (lambda x: bf.DeviceArray((70000, 1, 1, 1)), ValueError, "at most 65535 images"),
        (bool, TypeError, "neither true nor false"),
        (pickle.dumps, TypeError, r"numpy\(\)"),
        (bf.integral, ValueError, "to_grey"),
    ],
)
def test_a_mistake_is_named(action, error, message):
    with pytest.raises(error, match=message):
        action(bf.to_device(noise(3)))

"""Expressions, against NumPy."""

import pickle

import numpy as np
import pytest
from scenes import noise, same

import bifovea as bf

DTYPES = "uint8", "uint16", "int16", "int32", "float16", "float32", "bool"
A, B = noise(seed=1).astype(np.int64), noise(seed=2).astype(np.int64)


def saturated(values, dtype):
    if np.dtype(dtype).kind not in "iu":
        with np.errstate(over="ignore"):
            return values.astype(dtype)
    limits = np.iinfo(dtype)
    return np.rint(np.nan_to_num(values.astype(float))).clip(limits.min, limits.max).astype(dtype)


def shifted(image, dx, dy):
    rows, columns = (np.arange(side) for side in image.shape[:2])
    return image[(rows + dy).clip(0, rows[-1])][:, (columns + dx).clip(0, columns[-1])]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("abs(a - b) > 20 ? 255 : 0", np.where(abs(A - B) > 20, 255, 0)),
        ("a - b - 2 * -a % 7 + (a & 15 | b ^ 3) << 1", (A - B + 2 * A % 7 + (A & 15 | B ^ 3)) << 1),
        ("(a - 128) / (b % 4)", np.where(B % 4, np.trunc((A - 128) / np.maximum(B % 4, 1)), 0)),
        ("a * 0x1000193 * b", (A * 0x1000193 * B).astype(np.int32)),
        ("a > 9 && !(b > 9) || a == b", (A > 9) & ~(B > 9) | (A == B)),
        ("a * .5", np.rint(A / 2)),
        ("round(a * 5e-1f) + (int)(b / -2.0)", (A + 1) // 2 - B // 2),
        ("a * 0.0 ? 1 : 16777217", np.full_like(A, 16777217)),
        ("clamp(min(a, b), 50, max(a, 99))", np.minimum(A, B).clip(50, np.maximum(A, 99))),
        ("a(1, 0) - b(-2, 300)", shifted(A, 1, 0) - shifted(B, -2, 300)),
        ("a(b * 0 + 2147483647, 0)", shifted(A, 999, 0)),
        ("column() - row() + a * b", np.subtract.outer(range(101), range(72)).T + A * B),
    ],
)
def test_c_decides_what_it_means(expression, expected):
    kernel = bf.per_pixel(expression, "int32")
    arrays = {name: {"a": A, "b": B}[name].astype(np.uint8) for name in kernel.names}
    same(kernel(**arrays), expected.astype(np.int32))


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_type_is_read_and_written(dtype):
    values = np.float32([np.nan, np.inf, -np.inf, 0.5, 1.5, -2.5, 3e9, -3e9, 255.5, 7e4, 1e-7, 0])
    values = np.resize(values, (9, 37))
    written = bf.per_pixel("a", dtype)(a=values)
    same(written, saturated(values, dtype))
    same(bf.per_pixel("a * 2.0", "float32")(a=written), written.astype(np.float32) * 2)


def test_channels_and_batches_are_broadcast():
    batch, colour, grey = (
        noise(3, shape=(4, 20, 33)),
        noise(3, shape=(20, 33)),
        noise(shape=(20, 33)),
    )
    found = bf.per_pixel("a + b * c", "int32")(a=batch, b=colour, c=grey)
    same(found, batch + colour.astype(np.int32) * grey[..., None])
    same(bf.per_pixel("a[2 - channel()]")(a=batch), batch[..., ::-1])
    same(bf.per_pixel("a(1, 0)[1]")(a=colour), shifted(colour, 1, 0)[..., 1])
    same(bf.per_pixel("a[1]")(a=batch), batch[..., 1:2])
    same(bf.per_pixel("a[1]")(a=batch[:0]), batch[:0, ..., 1:2])
    images = bf.per_pixel("255 - a")(a=[colour, grey[:5]])
    same(images[1], 255 - grey[:5])


def test_views_and_numbers():
    there, add = bf.to_device(noise()), bf.per_pixel("a + t")
    for left in (0, 1, 16):
        same(
            add(a=there[3:, left:], t=np.int64(9)).numpy(),
            saturated(noise()[3:, left:] + 9.0, "uint8"),
        )
    assert add(a=there, t=-0.5, out=there) is there
    same(there.numpy(), saturated(noise() - 0.5, "uint8"))
    same(pickle.loads(pickle.dumps(add))(a=noise(), t=0), noise())


@pytest.mark.parametrize(
    ("expression", "function", "a", "b", "relative", "absolute"),
    [
        ("exp(a)", np.exp, (-87, 88), None, 2e-7, 0),
        ("log(a)", np.log, (1e-6, 4), None, 2e-7, 0),
        ("sin(a)", np.sin, (-1000, 1000), None, 0, 2e-7),
        ("cos(a)", np.cos, (-1000, 1000), None, 0, 2e-7),
        ("atan2(a, b)", np.arctan2, (-9, 9), (-9, 9), 0, 4e-7),
        ("pow(a, b)", np.power, (0.001, 255), (-3, 3), 3e-6, 0),
    ],
)
def test_the_exact_functions_are_as_near_as_stated(expression, function, a, b, relative, absolute):
    draw = np.random.default_rng(1).uniform
    arrays = {n: draw(*r, (300, 300)).astype(np.float32) for n, r in dict(a=a, b=b).items() if r}
    expected = function(*(array.astype(float) for array in arrays.values()))
    np.testing.assert_allclose(
        bf.per_pixel(expression, "float32")(**arrays), expected, relative, absolute
    )
    edges = np.float32([0, -0.0, 1, -1, 2, -3, 11, np.inf, -np.inf, np.nan, 1e-42])
    arrays = dict(zip(arrays, np.meshgrid(edges, edges), strict=False))
    with np.errstate(all="ignore"):
        expected = function(*arrays.values())
    np.testing.assert_allclose(bf.per_pixel(expression, "float32")(**arrays), expected, 3e-6, 1e-7)


def test_division_and_roots_in_software_are_ieee():
    source = """#include "prelude/exact.h"
    KERNEL(64) both(GLOBAL float* a, GLOBAL float* b) {
      const int i = group_x() * 64 + item_id();
      const float root = sqrt_in_software(a[i]);
      a[i] = divide_any_in_software(a[i], b[i]);
      b[i] = root;
    }"""
    a, b = np.random.default_rng(2).integers(0, 2**32, (2, 64 * 4000), np.uint32).view(np.float32)
    edges = np.float32([0, -0.0, 1, 3, np.inf, -np.inf, 1e-45, 3.4e38])
    a[:64], b[:64] = np.repeat(edges, 8), np.tile(edges, 8)
    quotients, roots = bf.to_device(a), bf.to_device(b)
    bf.Program(source).kernel("both")(4000, quotients, roots)
    with np.errstate(all="ignore"):
        for found, expected in (quotients.numpy(), a / b), (roots.numpy(), np.sqrt(a)):
            same(found, expected)
            assert (np.signbit(found) == np.signbit(expected))[~np.isnan(expected)].all()


@pytest.mark.parametrize("dtype", ["uint8", "int32", "float32"])
def test_reductions(dtype):
    batch = (noise(2, shape=(3, 150, 211)) * (-(2.0**23) if dtype == "int32" else 1.0)).astype(
        dtype
    )
    there, axes = bf.to_device(batch), (1, 2, 3)
    assert there.sum().tolist() == batch.sum(axes, float).tolist()
    assert there.count().tolist() == np.count_nonzero(batch, axes).tolist()
    assert there[1, 5:8, 3:9].least() == batch[1, 5:8, 3:9].min()
    assert there[1, 5:8, 3:9].greatest() == batch[1, 5:8, 3:9].max()
    assert there[:0].sum().shape == (0,)


def test_a_sum_of_floats_has_one_order():
    values = (noise(shape=(300, 333)) / np.float32(7)) ** 2
    total = bf.to_device(values).sum()
    assert total == pytest.approx(values.sum(dtype=float), 1e-6)
    unaligned = bf.to_device(np.pad(values, ((0, 0), (1, 0))))[:, 1:]
    assert unaligned.sum() == total == bf.per_pixel("a", "float32").sum(a=values)
    for device in bf.devices():
        assert bf.to_device(values, device).sum() == total
    values[0, 0] = np.nan
    assert bf.to_device(values).greatest() == np.nanmax(values)


@pytest.mark.parametrize(
    ("expression", "operands", "message"),
    [
        ("a + * b", {}, r'character 5: expected a value, but found "\*"\n  a \+ \* b\n      \^'),
        ("(a + b", {}, r'expected "\)", but found the end'),
        ("a ** 2", {}, r"write pow\(a, b\)"),
        ("1 if a else 0", {}, r"write condition \? yes : no"),
        ("a \u2212 b", {}, "not plain ASCII"),
        ("a + 010", {}, "octal"),
        ("a + 3000000000", {}, "int or a float can hold"),
        ("tanh(a)", {}, "each driver rounds tanh in its own way"),
        ("min(a)", {}, "min takes 2 arguments, not 1"),
        ("(" * 300 + "a" + ")" * 300, {}, "nested too deeply"),
        ("out + 1", {}, "another name"),
        ("a + b", {"a": noise()}, "character 5: b was not given"),
        ("a", {"a": noise(), "c": 1}, "has no c; it takes a"),
        ("t + 1", {"t": 1}, "at least one array"),
        ("a + t(1, 0)", {"a": noise(), "t": 1}, "t is a number"),
        ("a + t", {"a": noise(), "t": 2**31}, "t must be from"),
        ("a + b", {"a": noise(), "b": noise()[1:]}, "b is 101x71 .* does not go with 101x72"),
        ("a[3]", {"a": noise(3)}, "no channel 3"),
        ("a(0.5, 0)", {"a": noise()}, "offset must be an integer"),
        ("a * 0.5 & 1", {"a": noise()}, "& needs integers"),
    ],
)
def test_a_mistake_is_pointed_at(expression, operands, message):
    with pytest.raises(bf.ParameterError, match=message):
        bf.per_pixel(expression)(**operands)


def test_neighbours_are_not_overwritten():
    there = bf.to_device(noise())
    with pytest.raises(bf.ParameterError, match="overlaps a"):
        bf.per_pixel("a(1, 0)")(a=there, out=there)

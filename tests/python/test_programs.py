"""Users' own kernels."""

import numpy as np
import pytest
from scenes import noise, run_python, same

import bifovea as bf

SOURCE = """#include "prelude/arrays.h"
// A comment may say exp(x), or double.
typedef struct { float gain; int bias; } Line;
KERNEL(64) look_up(IMAGE(uchar, image), Size size, GLOBAL const uchar* table, uchar skip) {
  const int x = group_x() * 64 + item_id();
  if (x >= size.width || ROW(image, group_y())[x] == skip) return;
  ROW(image, group_y())[x] = table[ROW(image, group_y())[x]];
}
KERNEL(64) apply(ARRAY(float, images), int width, Line line, float more) {
  GLOBAL float* row = ARRAY_ROW(images, group_z(), group_y());
  if (item_id() < width) row[item_id()] = row[item_id()] * line.gain + line.bias + more + EXTRA;
}"""
TABLE = np.arange(256, dtype=np.uint8)[::-1]


@pytest.fixture(scope="module")
def program():
    return bf.Program(SOURCE, {"EXTRA": 0.5})


def test_a_kernel_works_on_a_view(program):
    image, expected = bf.to_device(noise()), noise()
    part = expected[2:12, 5:95]
    part[part != 7] = 255 - part[part != 7]
    program.kernel("look_up")(
        (2, 10), image[2:12, 5:95], (90, 10), skip=7, table=bf.to_device(TABLE)
    )
    same(image.numpy(), expected)


def test_a_batch_and_a_struct(program):
    batch = noise(1, shape=(3, 9, 50), dtype=np.float32)
    line = np.array((2.5, 3), [("gain", "f4"), ("bias", "i4")])[()]
    for device in bf.devices():
        there = bf.to_device(batch, device)
        program.kernel("apply")((1, 9, 3), there, 50, line, 1)
        same(there.numpy(), batch * 2.5 + 4.5)


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        (
            {"image": noise()},
            TypeError,
            r"`IMAGE\(uchar, image\)` of look_up must be a DeviceArray",
        ),
        ({"image": ((9, 9), "float32")}, TypeError, r"image\)` of look_up must have dtype uint8"),
        ({"image": ((2, 9, 9, 1), "uint8")}, ValueError, "declare it as ARRAY"),
        ({"table": ((9, 9), "uint8")}, ValueError, "table is a plain pointer"),
        ({"size": 5}, TypeError, "`Size size` of look_up must be 2 numbers"),
        ({"skip": 1.5}, TypeError, "`uchar skip` of look_up must be an integer"),
        ({"skip": 256}, ValueError, "`uchar skip` of look_up cannot hold 256"),
        ({"skip": None}, TypeError, "was not given skip"),
        ({"skips": 1}, TypeError, "has no skips"),
    ],
)
def test_a_wrong_argument_is_named(program, changes, error, message):
    given = {
        "image": ((9, 9), "uint8"),
        "size": [9, 9],
        "table": (256, "uint8"),
        "skip": 0,
        **changes,
    }
    given = {
        n: bf.DeviceArray(*v) if type(v) is tuple else v for n, v in given.items() if v is not None
    }
    with pytest.raises(error, match=message):
        program.kernel("look_up")((1, 9), **given)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_mistake_in_the_source_quotes_its_line(ending):
    source = "\ufeff" + SOURCE.replace("= table[", "= tabel[").replace("\n", ending)
    with pytest.raises(bf.DeviceError, match=r"^mine.cl, line 7: ROW.* = tabel\["):
        bf.Program(source, {"EXTRA": 1}, name="mine.cl")


@pytest.mark.parametrize(
    ("text", "message"),
    [("expf(more)", "has exact_exp$"), ("tanh(more)", "rounds tanh"), ("(double)1", "no double")],
)
def test_what_would_differ_between_devices_is_refused(text, message):
    with pytest.raises(bf.ParameterError, match=f"(?s)source, line 11: .*{message}"):
        bf.Program(SOURCE.replace("EXTRA", text))
    with pytest.raises(bf.ParameterError, match="the define EXTRA"):
        bf.Program(SOURCE, {"EXTRA": text})


def test_changing_a_number_compiles_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("BIFOVEA_CACHE_DIR", str(tmp_path))
    code = f"""
        import bifovea, pathlib, scenes
        add = bifovea.per_pixel("a + t")
        twice = bifovea.pipeline(lambda a, t: add(a=add(a=a, t=t), t=t))
        for t in range(3):
            add(a=scenes.noise(), t=t), twice(scenes.noise(), t)
            print(sum(file.is_file() for file in pathlib.Path({str(tmp_path)!r}).rglob("*")))"""
    first, *later = map(int, run_python(code).split())
    assert first >= 2
    assert later == [first, first]


BUILT_INS = {
    "as_uint(clamp(0.25f * one, 0.0f, 1.0f))": 0x3E800000,
    "clamp(0xF0000000u * one, 1u, 0xE0000000u) >> 28": 14,
    "clamp((long)one << 40, (long)0, (long)1 << 39) >> 32": 128,
    "clamp(-5 * one, 0, 9)": 0,
    "popcount((ulong)-one)": 64,
    "popcount((short)-one)": 16,
    "clz((ulong)one)": 63,
    "clz((uchar)one)": 7,
    "clz((short)-one)": 0,
    "as_uint(5 * one)": 5,
    "as_float(2.0f * one)": 2,
    "sizeof(long)": 8,
}


def test_the_built_in_functions_take_each_type_as_opencl_does():
    lines = "".join(f"found[{i}] = (int)({call});" for i, call in enumerate(BUILT_INS))
    found = bf.DeviceArray((len(BUILT_INS),), "int32")
    kernel = bf.Program(f"KERNEL(1) k(GLOBAL int* found, int one) {{ {lines} }}").kernel("k")
    kernel((1, 1), found, 1)
    assert dict(zip(BUILT_INS, found.numpy().tolist(), strict=True)) == BUILT_INS

"""WebP, TIFF, BMP and GIF, against Pillow and tifffile."""

import struct
from pathlib import Path

import numpy as np
import pytest
import tifffile
from clips import all_of, in_a_fresh_folder, needs_ffmpeg, report_of, run  # noqa: F401
from PIL import Image, ImageOps

import bifovea as bf


def noise(*channels, dtype="u1", seed=0):
    return (np.random.default_rng(seed).random((37, 50, *channels)) * 250).astype(dtype)


def same(found, wanted):
    return found.dtype == wanted.dtype and np.array_equal(found, wanted)


@pytest.mark.parametrize(
    ("name", "mode", "shown_as", "options"),
    [
        ("a.webp", "RGB", "RGB", {"lossless": True}),
        ("a.webp", "RGB", "RGB", {"quality": 60}),
        ("a.webp", "RGBA", "RGBA", {"quality": 60}),
        ("a.tif", "L", "L", {"compression": "tiff_lzw"}),
        ("a.tif", "LA", "LA", {}),
        ("a.tif", "RGBA", "RGBA", {"compression": "packbits"}),
        ("a.tif", "RGB", "RGB", {"compression": "jpeg"}),
        ("a.tif", "P", "RGB", {}),
        ("a.tif", "1", "L", {"compression": "group4"}),
        ("a.tif", "CMYK", "RGB", {}),
        *(
            pytest.param(*case, {}, marks=needs_ffmpeg)
            for case in [
                ("a.bmp", "RGB", "RGB"),
                ("a.bmp", "L", "L"),
                ("a.bmp", "P", "RGB"),
                ("a.bmp", "1", "L"),
                ("a.gif", "P", "RGB"),
            ]
        ),
    ],
)
def test_pixels_equal_pillows(name, mode, shown_as, options):
    Image.fromarray(noise(4)).convert("RGBA" if "A" in mode else "RGB").convert(mode).save(
        name, **options
    )
    expected = np.array(Image.open(name).convert(shown_as))
    assert same(bf.read_picture(Path(name).rename("no ending")), expected)


@pytest.mark.parametrize("dtype", ["u1", "u2", ">u2", "i2", "i4", "f2", "f4", ">f4", "f8"])
@pytest.mark.parametrize(
    "options",
    [{}, {"tile": (16, 32), "compression": "zlib"}, {"planarconfig": "separate", "bigtiff": True}],
)
def test_a_tiffs_numbers_are_exact(dtype, options):
    pixels = noise(3, dtype=dtype)
    stored = np.moveaxis(pixels, 2, 0) if "planarconfig" in options else pixels
    tifffile.imwrite("a.tif", stored, photometric="rgb", **options)
    assert same(
        bf.read_picture("a.tif"), pixels.astype("f4" if dtype == "f8" else dtype.strip(">"))
    )


def test_floats_in_the_commands():
    floats = noise(dtype="f4") / 250
    tifffile.imwrite("a.tif", floats)
    assert same(bf.read_floats("a.tif"), floats)
    assert np.abs(bf.read_picture("a.tif", "grey") - 255 * floats).max() <= 1
    assert report_of("label a.tif -o labels.tif")["components"] == 1
    assert tifffile.imread("labels.tif").dtype == np.int32
    tifffile.imwrite("b.tif", floats * 900 - 5)
    assert "from 0 to 1" in run("faces b.tif", status=1).stderr
    run("apply b.tif -o out.tif gaussian_blur:sigma=2")
    assert same(tifffile.imread("out.tif"), bf.gaussian_blur(floats * 900 - 5, 2))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_they_are_turned_upright(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(noise(3)).save("a.webp", lossless=True, exif=exif)
    upright = np.array(ImageOps.exif_transpose(Image.open("a.webp")))
    tifffile.imwrite("a.tif", noise(3), extratags=[(0x0112, "H", 1, orientation, True)])
    assert same(bf.read_picture("a.webp"), upright)
    assert same(bf.read_picture("a.tif"), upright)


@pytest.mark.parametrize("name", ["a.tif", "a.webp", pytest.param("a.gif", marks=needs_ffmpeg)])
def test_pages_and_animations_are_frames(name):
    pages = [np.dstack([noise(seed=seed)] * 3) for seed in range(3)]
    first, *rest = map(Image.fromarray, pages)
    timing = {} if name == "a.tif" else {"duration": [100, 200, 300], "lossless": True}
    first.save(name, save_all=True, append_images=rest, **timing)
    assert same(all_of(name), np.array(pages))
    assert [time for _, time in bf.open_video(name)] == (
        [0, 0.1, 0.3] if timing else [0, 0.04, 0.08]
    )
    assert same(bf.read_picture(name), pages[0])
    assert "only the first" in run("label", name, "-o a.npy").stderr
    Path("in").mkdir()
    Path(name).rename(f"in/{name}")
    bf.write_picture("in/b.webp", pages[0])
    assert report_of("motion in")["frames"] == report_of("faces in")["images"] == 4


@pytest.mark.parametrize(
    ("ending", "pixels"),
    [
        ("webp", noise(3)),
        ("webp", noise(4)),
        ("png", noise(2)),
        *(("tiff", noise(dtype=dtype)) for dtype in ("u1", "i2", "i4", "f2", "f4")),
        ("TIF", noise(4, dtype="u2")),
    ],
)
def test_what_is_written_opens_elsewhere_unchanged(ending, pixels):
    name = f"a.{ending}"
    bf.write_picture(name, pixels)
    is_tiff = ending.lower().startswith("tif")
    assert same(tifffile.imread(name) if is_tiff else np.array(Image.open(name)), pixels)
    assert same(bf.read_picture(name), pixels)


@pytest.mark.parametrize("ending", ["jpg", "webp"])
def test_quality_trades_bytes_for_errors(ending):
    smooth = bf.gaussian_blur(noise(3), 3)
    outcomes = []
    for quality in (10, 95):
        bf.write_picture(f"a.{ending}", smooth[..., ::-1], quality=quality, bgr=True)
        error = np.abs(np.array(Image.open(f"a.{ending}"), int) - smooth).mean()
        outcomes.append((Path(f"a.{ending}").stat().st_size, error))
    assert outcomes[0][0] < outcomes[1][0]
    assert outcomes[1][1] < min(outcomes[0][1], 2)


@pytest.mark.parametrize(
    ("name", "pixels", "options", "cause"),
    [
        ("a.jpg", noise(4), {}, r"cannot hold.*\.png"),
        ("a.webp", noise(dtype="u2"), {}, r"cannot hold.*\.tif"),
        ("a.png", noise(), {"quality": 50}, "no effect"),
        ("a.avif", noise(), {}, r"\.png, \.jpg"),
    ],
)
def test_what_would_be_lost_is_refused(name, pixels, options, cause):
    with pytest.raises(bf.ParameterError, match=cause):
        bf.write_picture(name, pixels, **options)
    assert not list(Path().iterdir())


def test_the_commands_write_them():
    bf.write_picture("in.tif", noise(3))
    for ending, form in (("jpg", "JPEG"), ("webp", "WEBP"), ("tif", "TIFF")):
        for command in (
            "faces in.tif --overlay",
            "stereo in.tif in.tif --disparities 16 --preview",
        ):
            run(command, f"out.{ending}")
            with Image.open(f"out.{ending}") as written:
                assert (written.format, written.size) == (form, (50, 37))


@pytest.mark.parametrize(
    ("start", "name", "named"),
    [
        (b"\0\0\0\x1cftypavif", "a.jpg", "AVIF"),
        (b"\0\0\0\x18ftypheic", "a", "HEIC"),
        (b"\xff\x0a", "a", "JPEG XL"),
        (b"v/1\x01", "a", "OpenEXR"),
        (b"II*\0", "a.nef", r"\.nef"),
    ],
)
def test_a_format_that_is_not_read_is_named(start, name, named):
    Path(name).write_bytes(start + bytes(40))
    with pytest.raises(bf.FileError, match=named):
        bf.read_picture(name)


@needs_ffmpeg
@pytest.mark.parametrize("ending", ["webp", "tif", "bmp", "gif"])
def test_a_truncated_picture_is_an_error(ending):
    path = Path(f"a.{ending}")
    Image.fromarray(noise(3)).save(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(bf.FileError, match=path.name):
        bf.read_picture(path)


@needs_ffmpeg
@pytest.mark.parametrize(("ending", "code"), [("tif", "<I"), ("bmp", "<I"), ("gif", "<H")])
def test_a_huge_header_is_refused(ending, code):
    path = Path(f"a.{ending}")
    Image.new("L", (0x123, 2)).save(path)
    path.write_bytes(
        path.read_bytes().replace(struct.pack(code, 0x123), struct.pack(code, 40000), 1)
    )
    with pytest.raises(bf.FileError, match="too large"):
        bf.read_picture(path)


def test_a_folder_stays_in_order_on_several_threads():
    Path("in").mkdir()
    for number in range(40):
        ending = ("png", "webp", "tif")[number % 3]
        bf.write_picture(f"in/{number}.{ending}", noise(3, seed=number))
    assert same(all_of("in"), np.array([noise(3, seed=number) for number in range(40)]))


def test_a_thumbnail_that_comes_first_is_passed_over():
    with tifffile.TiffWriter("a.tif") as file:
        file.write(np.zeros((3, 4), "u1"), subfiletype=1)
        file.write(np.ones((30, 40), "u1"))
    assert bf.read_picture("a.tif").shape == (30, 40)


def test_a_stack_that_lists_one_page_does_not_pass_for_one():
    tifffile.imwrite("a.tif", np.zeros((6, 8, 8), "u1"), imagej=True, truncate=True)
    with pytest.raises(bf.FileError, match="ImageJ"):
        list(bf.read_frames("a.tif"))

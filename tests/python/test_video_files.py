"""Reading video files: what a player shows whole is read whole, and with its colours."""

import re
import struct
from pathlib import Path

import numpy as np
import pytest
from clips import (
    H264,
    all_of,
    as_ffmpeg_shows,
    ffmpeg,
    in_a_fresh_folder,  # noqa: F401
    make,
    needs_ffmpeg,
    report_of,
    run,
    until_it_fails,
)
from servers import Server, http

import bifovea as bf

pytestmark = needs_ffmpeg
SIZE = (96, 64)


def difference(first, second):
    assert first.shape == second.shape
    return np.abs(first.astype(int) - second)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("a.mp4", H264),
        ("a.mp4", H264 + " -colorspace bt709"),
        ("a.mp4", H264 + " -colorspace bt2020nc -color_range pc"),
        ("a.ts", "-c:v mpeg2video"),
        ("a.avi", "-c:v mjpeg -pix_fmt yuvj422p"),
        ("a.webm", "-c:v libvpx-vp9 -pix_fmt yuv420p"),
        ("a.mkv", "-c:v ffv1 -pix_fmt yuv444p"),
        ("a.nut", "-c:v rawvideo -pix_fmt nv12"),
        ("a.nut", "-c:v rawvideo -pix_fmt uyvy422"),
        ("a.avi", "-c:v rawvideo -pix_fmt bgr24"),
        ("a.mkv", "-c:v png -pix_fmt pal8"),
        ("a.gif", ""),
    ],
)
def test_colours_are_ffmpegs_to_within_rounding_and_the_same_on_the_device(name, encoding):
    frames = all_of(make(name, encoding, frames=4))
    # FFmpeg blends the chroma of some layouts, where we take the nearest.
    errors = difference(frames, as_ffmpeg_shows(name, SIZE))
    assert errors.max() <= 3 or ("nv12" in encoding and np.median(errors) <= 1)
    assert np.array_equal(all_of(name, device=bf.find_device()), frames)


def test_ten_bits_are_stretched_to_sixteen():
    frames = all_of(make("a.mkv", "-c:v ffv1 -pix_fmt yuv444p10le -colorspace bt709", frames=2))
    assert frames.dtype == np.uint16
    assert difference(frames, as_ffmpeg_shows("a.mkv", SIZE, "rgb48le")).max() <= 2 * 256
    assert np.array_equal(all_of("a.mkv", device=bf.find_device()), frames)
    ffmpeg("-f lavfi -i color=white:16x16 -frames:v 1 -c:v ffv1 -pix_fmt yuv420p10le white.mkv")
    assert all_of("white.mkv").min() == 65535


@pytest.mark.parametrize(
    ("matrix", "upright"),
    [
        ((0, 1, -1, 0), lambda frames: np.rot90(frames, -1, (1, 2))),
        ((-1, 0, 0, -1), lambda frames: np.rot90(frames, 2, (1, 2))),
        ((0, -1, 1, 0), lambda frames: np.rot90(frames, 1, (1, 2))),
        ((-1, 0, 0, 1), lambda frames: frames[:, :, ::-1]),
    ],
)
def test_a_phones_video_is_turned_upright(matrix, upright):
    def stated(a, b, c, d):
        return struct.pack(">9i", a << 16, b << 16, 0, c << 16, d << 16, 0, 0, 0, 1 << 30)

    movie, _, rest = make("a.mp4", frames=2).read_bytes().rpartition(stated(1, 0, 0, 1))
    Path("turned.mp4").write_bytes(movie + stated(*matrix) + rest)
    frames = all_of("turned.mp4")
    assert np.array_equal(frames, upright(all_of("a.mp4")))
    assert difference(frames, as_ffmpeg_shows("turned.mp4", frames.shape[2:0:-1])).max() <= 3
    for size in (None, (20, 30)):
        assert np.array_equal(
            all_of("turned.mp4", device=bf.find_device(), size=size),
            all_of("turned.mp4", size=size),
        )


def test_scaling_takes_the_mean_of_each_area():
    cv2 = pytest.importorskip("cv2")
    whole = all_of(make("a.mkv", "-c:v png", frames=1))[0]
    for size in ((48, 32), (37, 51), (1, 1), (192, 128)):
        scaled = all_of("a.mkv", size=size)
        assert (
            difference(scaled[0], cv2.resize(whole, size, interpolation=cv2.INTER_AREA)).max() <= 1
        )
        assert np.array_equal(all_of("a.mkv", size=size, device=bf.find_device()), scaled)


@pytest.mark.parametrize(
    "milliseconds",
    [
        [0, 40, 55, 120],
        [40 * n for n in range(25)] + [1000 + round(n * 1000 / 26) for n in range(26)],
        [round(n * 1000 / 30.02 + (n * 7 % 5 - 2) * (n > 0)) for n in range(45)],
    ],
)
def test_a_variable_rate_gives_every_frame_once_with_its_time(milliseconds):
    times = "+".join(f"eq(N\\,{n})*{time}" for n, time in enumerate(milliseconds))
    encoding = H264 + " -fps_mode passthrough -enc_time_base 1/1000"
    make("a.mp4", encoding, len(milliseconds), filters=f"settb=1/1000,setpts={times}")
    assert [round(1000 * time) for _, time in bf.open_video("a.mp4")] == milliseconds
    report = report_of("motion a.mp4 --model mog2")
    assert (report["frames"], report["complete"]) == (len(milliseconds), True)


def test_faults_in_metadata_are_no_damage():
    plain = make("a.mjpeg", "").read_bytes()
    Path("b.mjpeg").write_bytes(plain.replace(b"\xff\xd8", b"\xff\xd8\xff\xe0\0\4\0\0"))
    assert np.array_equal(all_of("b.mjpeg"), all_of("a.mjpeg"))
    units = make("a.h264").read_bytes()
    cut_sei = b"\0\0\1\x06\x05\xf0\1\2\x80"
    Path("b.h264").write_bytes(re.sub(b"(?=\0\0\0\1[\x41\x01])", cut_sei, units))
    assert len(all_of("a.h264")) == 20
    assert np.array_equal(all_of("b.h264"), all_of("a.h264"))


def test_recordings_that_were_joined_or_start_between_key_frames():
    whole = make("a.ts", H264 + " -g 10 -bf 0", frames=30).read_bytes()
    Path("joined.ts").write_bytes(whole + whole)
    frames = list(bf.open_video("joined.ts"))
    assert [round(25 * frame.time) for frame in frames] == list(range(60))
    Path("late.ts").write_bytes(whole[len(whole) // 188 // 5 * 188 :])
    assert np.array_equal(all_of("late.ts"), all_of("a.ts")[10:])


@pytest.mark.parametrize("name", ["a.mjpeg", "capture"])
def test_joined_jpegs_are_a_video_to_every_command(name):
    make(name, "-f mjpeg", frames=5)
    assert report_of("faces", name)["images"] == report_of("motion", name)["frames"] == 5


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("a.mp4", H264 + " -bf 0 -movflags faststart"),
        ("a.mkv", H264 + " -bf 0"),
        ("a.avi", "-c:v mjpeg"),
        ("a.avi", "-c:v ffv1"),
        ("a.mjpeg", ""),
        ("sound.avi", ""),
        ("a.gif", ""),
        ("a.dv", "-s 720x576 -pix_fmt yuv420p"),
    ],
)
def test_a_truncated_file_fails_after_its_sound_frames(name, encoding):
    make(name, encoding, frames=40)
    if name == "sound.avi":
        ffmpeg(f"-f lavfi -i testsrc2=s=96x64:d=1.6 -f lavfi -i sine=d=1.6 -c:a pcm_s16le {name}")
    whole, expected = Path(name).read_bytes(), all_of(name)
    assert len(expected) == 40
    for share in (0.513, 0.647, 0.709, 0.788):
        Path("cut" + name).write_bytes(whole[: int(len(whole) * share)])
        frames = until_it_fails("cut" + name, "truncated|damaged")
        assert 10 < len(frames) < 40
        assert np.array_equal(frames, expected[: len(frames)])


def test_what_lacks_no_pixels_is_not_truncated():
    avi, gif, jpegs = (make(name, "").read_bytes() for name in ("a.avi", "a.gif", "a.mjpeg"))
    for name, data in {
        "no-index.avi": avi[: avi.rindex(b"idx1")],
        "piped.avi": ffmpeg("-i a.avi -f avi -"),
        "no-trailer.gif": gif[:-1],
        "padded.mjpeg": jpegs + bytes(100),
    }.items():
        Path(name).write_bytes(data)
        assert len(all_of(name)) == 20, name


def test_a_cameras_number_is_explained():
    with pytest.raises(TypeError, match="/dev/video2"):
        bf.open_video(2)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("a.h264", H264), ("a.m2v", "-q:v 2"), ("a.mkv", "-c:v ffv1 -level 3 -slicecrc 1")],
)
def test_lost_pixels_are_damage(name, encoding):
    data = bytearray(make(name, encoding, frames=40, size="320x240").read_bytes())
    place = len(data) // 2
    data[place : place + 60] = bytes(60)
    Path("bad" + name).write_bytes(data)
    frames = until_it_fails("bad" + name, "damaged")
    assert 5 < len(frames) < 35


def test_a_playlist_opens_nothing_else():
    make("part.ts")
    with Server(http(Path("part.ts").read_bytes())) as other:
        for target in ("part.ts", other.url("http", "/part.ts")):
            listing = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{target}\n#EXT-X-ENDLIST\n"
            Path("a.m3u8").write_text(listing)
            Path("a.mp4").write_text(f"ffconcat version 1.0\nfile {target}\n")
            with Server(http(listing.encode())) as server:
                for source in ("a.m3u8", "a.mp4", server.url("http", "/a.m3u8")):
                    assert not until_it_fails(source, "playlist")
        assert not other.connected_at


def test_a_size_beyond_the_limit_is_refused():
    for name, encoding in (("a.mkv", "-c:v ffv1"), ("a.mjpeg", "")):
        make(name, encoding, frames=1, size="32784x16")
        assert not until_it_fails(name, "too large: it is 32784x16")


def test_what_a_video_says_of_itself():
    with bf.open_video(make("a.mp4", rate="30000/1001"), bgr=True) as video:
        assert (video.size, video.bits, video.estimated_frames) == (SIZE, 8, 20)
        assert (round(video.fps, 2), video.is_live, video.decoder) == (29.97, False, "software")
        first = video.read()
    assert np.array_equal(first.image[..., ::-1], all_of("a.mp4")[0])
    assert np.array_equal(all_of("a.mp4", bgr=True, device=bf.find_device())[0], first.image)
    with pytest.raises(bf.ParameterError, match="closed"):
        video.read()


def test_hardware_is_an_error_where_it_cannot_be_had():
    make("a.avi", "-c:v mpeg4")
    with pytest.raises(bf.DeviceError, match="no device was given"):
        bf.open_video("a.avi", decode="hardware")
    for command in ("motion a.avi", "faces a.avi", "stereo a.avi a.avi -o maps"):
        assert (
            "cannot decode a.avi in hardware" in run(command, "--decode hardware", status=1).stderr
        )
    report = report_of("motion a.avi")
    assert report["decode"] == "software"
    assert re.search("not a GPU|other pixels for mpeg4", report["decode_reason"])


@pytest.mark.parametrize(
    "options", [{"timeout": 0}, {"size": (0, 5)}, {"attempts": 2}, {"decode": "gpu"}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(bf.ParameterError, match=f"{next(iter(options))}|0x5"):
        bf.open_video("a.mp4", **options)

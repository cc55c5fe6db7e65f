"""The GPU's decoder gives the bits of software.

On a machine with no ffmpeg program, BIFOVEA_TEST_CLIPS names a folder in which another has run
this file, and so left its clips.
"""

import os
from pathlib import Path

import numpy as np
import pytest
from clips import H264, all_of, in_a_fresh_folder, make, report_of  # noqa: F401

import bifovea as bf

CLIPS = {
    "h264.mp4": (H264, "320x240"),
    "cropped-709.mkv": (H264 + " -colorspace bt709", "330x250"),
    "full-range.ts": (H264 + " -color_range pc -bf 0", "320x240"),
    "hevc.mp4": ("-c:v libx265 -x265-params log-level=none -pix_fmt yuv420p", "320x240"),
    "hevc-10.mp4": ("-c:v libx265 -x265-params log-level=none -pix_fmt yuv420p10le", "320x240"),
    "vp9.webm": ("-c:v libvpx-vp9 -deadline realtime -pix_fmt yuv420p", "320x240"),
    "h264-444.mp4": ("-c:v libx264 -pix_fmt yuv444p", "320x240"),
}


def clip(name):
    kept = os.getenv("BIFOVEA_TEST_CLIPS")
    path = Path(kept or ".") / name
    if not kept and bf.find_device().kind != "gpu":
        pytest.skip("it takes a GPU")
    encoding, size = CLIPS[name]
    return path if path.exists() else make(path, encoding, 60, size)


def decoder_for(path):
    try:
        with bf.open_video(path, device=bf.find_device(), decode="hardware") as video:
            return video.decoder, video.decoder_reason
    except bf.DeviceError as refusal:
        return "software", str(refusal)


@pytest.mark.parametrize("name", CLIPS)
def test_every_frame_equals_softwares(name):
    path, device = clip(name), bf.find_device()
    decoder, reason = decoder_for(path)
    if "NVIDIA" in device.vendor:
        assert decoder == ("software" if "444" in name else "nvdec"), reason
    decode = "auto" if decoder == "software" else "hardware"
    for size in (None, (100, 70)):
        expected = all_of(path, size=size)
        assert len(expected) == 60
        assert np.array_equal(all_of(path, size=size, device=device, decode=decode), expected)


def test_the_commands_find_the_same_objects():
    path = clip("h264.mp4")
    decoder, reason = decoder_for(path)
    if decoder == "software":
        pytest.skip(reason)
    for decode in ("hardware", "software"):
        words = f"--decode {decode} --model mog2 --objects {decode}.csv"
        assert report_of("motion", path, path, clip("hevc-10.mp4"), words)["decode"] == decode
        report_of("apply", path, f"--decode {decode} -o {decode}.y4m median:side=3")
    rows = [sorted(Path(f"{name}.csv").read_text().split()) for name in ("hardware", "software")]
    assert len(rows[0]) > 100
    assert rows[0] == rows[1]
    assert Path("hardware.y4m").read_bytes() == Path("software.y4m").read_bytes()

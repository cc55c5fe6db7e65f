"""VideoWriter, and the videos that the commands write."""

import gc
import os
from pathlib import Path

import numpy as np
import pytest
from clips import (
    all_of,
    as_ffmpeg_shows,
    in_a_fresh_folder,  # noqa: F401
    needs_ffmpeg,
    probe,
    run,
    write_walk,
)

import bifovea as bf

COLOUR = (200, 40, 90)


def write(name, size=(64, 48), frames=3, **options):
    with bf.VideoWriter(name, **options) as writer:
        for _ in range(frames):
            writer.write(np.full((size[1], size[0], 3), COLOUR, "u1"))


@needs_ffmpeg
@pytest.mark.parametrize(
    "ending", ["mp4", "mkv", "webm", "avi", "mov", "ts", "mpg", "mjpeg", "gif", "y4m"]
)
@pytest.mark.parametrize("size", [(64, 48), (1280, 720)])
def test_a_player_and_we_both_see_the_colour_that_was_written(ending, size):
    write(f"a.{ending}", size, 12)
    most_error = 45 if ending == "gif" else 4  # It has 256 fixed colours.
    for frames in (all_of(f"a.{ending}"), as_ffmpeg_shows(f"a.{ending}", size)):
        assert frames.shape == (12, size[1], size[0], 3)
        assert np.abs(frames.mean((0, 1, 2)) - COLOUR).max() <= most_error


@needs_ffmpeg
def test_an_hd_overlay_is_tagged():
    write_walk("a.y4m", 2, (1280, 720))
    run("motion a.y4m --model mog2 --overlay a.mp4")
    tags = probe("a.mp4", "color_range,color_space,color_transfer,color_primaries")
    assert sorted(tags.values()) == ["bt709", "bt709", "bt709", "tv"]


@needs_ffmpeg
def test_the_rate_and_odd_sides():
    write("a.mp4", (33, 17), fps=30000 / 1001)
    stated = probe("a.mp4", "width,height,avg_frame_rate")
    assert stated == {"width": 34, "height": 18, "avg_frame_rate": "30000/1001"}


def test_frames_of_every_kind():
    grey = np.full((8, 12), 99, "u1")
    with bf.VideoWriter("a.y4m", bgr=True) as writer:
        for frame in (grey, bf.to_device(grey), grey.astype("u2") << 8, bf.VideoFrame(grey, 0)):
            writer.write(frame)
        writer.write(np.full((8, 12, 3), COLOUR[::-1], "u1"))
        with pytest.raises(bf.ParameterError, match="12x8"):
            writer.write(grey[1:])
    frames = all_of("a.y4m").astype(int)
    assert np.abs(frames[:4] - 99).max() <= 1
    assert np.abs(frames[4] - COLOUR).max() <= 1
    with pytest.raises(bf.ParameterError, match="closed"):
        writer.write(grey)


@pytest.mark.parametrize(("trouble", "is_kept"), [(ValueError, False), (KeyboardInterrupt, True)])
def test_only_ctrl_c_puts_an_unfinished_video_in_place(trouble, is_kept):
    Path("a.y4m").write_text("old")
    with pytest.raises(trouble), bf.VideoWriter("a.y4m") as writer:
        writer.write(np.zeros((4, 4), "u1"))
        raise trouble
    assert (Path("a.y4m").read_bytes() != b"old") == is_kept
    assert [path.name for path in Path().iterdir()] == ["a.y4m"]


def test_what_cannot_be_written_says_why():
    with pytest.raises(bf.FileError, match="no frames"):
        write("a.y4m", frames=0)
    with pytest.raises(bf.FileError, match="does not exist"):
        bf.VideoWriter("absent/a.mp4")
    with pytest.raises(bf.ParameterError, match="one video file"):
        bf.VideoWriter("a.m3u8")
    with pytest.raises(bf.ParameterError, match="fps"):
        bf.VideoWriter("a.mp4", 0)
    with pytest.warns(match="never closed"):
        bf.VideoWriter("a.y4m").write(np.zeros((4, 4), "u1"))
        gc.collect()
    assert not list(Path().iterdir())


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_frames_that_were_opened_before_a_fork_can_be_read_after_it():
    frames = bf.read_frames(write_walk("a.y4m"))
    if (child := os.fork()) == 0:
        os._exit(len(list(frames)))
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 24 == len(list(frames))


def test_ten_bit_frames_keep_their_brightness():
    with bf.VideoWriter("a.y4m", bits=10) as writer:
        writer.write(np.full((8, 8), 800, "u2"))
    assert np.abs(all_of("a.y4m").astype(int) - 200).max() <= 1

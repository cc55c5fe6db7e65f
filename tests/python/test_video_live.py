"""Sources that stall, close, come back, or send faster than they are read."""

import io
import json
import os
import re
import select
import signal
import socket
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
import pytest
import tifffile
from clips import (
    H264,
    PROGRAM,
    all_of,
    ffmpeg,
    in_a_fresh_folder,  # noqa: F401
    make,
    needs_ffmpeg,
    probe,
    report_of,
    run,
    until_it_fails,
    write_walk,
)
from servers import Server, http, multipart, rtsp, sending

import bifovea as bf

pytestmark = needs_ffmpeg
LIVE = H264 + " -bf 0 -g 10"


def jpegs(frames, size="96x64"):
    joined = make("a.mjpeg", "", frames, size).read_bytes()
    return [b"\xff\xd8" + rest for rest in joined.split(b"\xff\xd8")[1:]]


@pytest.mark.parametrize("then", ["stall", "close"])
def test_a_download_that_is_cut_short_is_not_complete(then):
    whole = make("a.ts", LIVE, 100).read_bytes()
    script = http(whole[: len(whole) * 7 // 10], length=len(whole), then=then)
    with Server(script) as server:
        report = report_of("motion", server.url("http"), "--timeout 0.5 --objects a.csv", status=1)
    assert 50 < report["frames"] < 80
    assert not report["complete"]
    assert ("timeout" if then == "stall" else "cut short") in report["inputs"][0]["error"]
    assert Path("a.csv").exists()


def test_a_download_drops_nothing_however_slowly_it_is_read():
    whole = make("a.ts", LIVE, 60, rate=1000).read_bytes()
    with Server(http(whole, length=len(whole))) as server:
        video = bf.open_video(server.url("http"))
        time.sleep(0.5)
        assert np.array_equal([frame.image for frame in video], all_of("a.ts"))
    assert (video.is_live, video.dropped_frames) == (False, 0)


def test_a_stream_that_states_no_length_is_complete_when_it_closes():
    stream = make("a.ts", LIVE, 100).read_bytes()
    for scheme, script in (("tcp", sending(stream)), ("http", http(stream))):
        with Server(script) as server:
            report = report_of("motion", server.url(scheme), "--model mog2")
        assert (report["frames"] + report["dropped_frames"], report["complete"]) == (100, True)
        assert report["inputs"][0]["live"]


def test_a_slow_reader_loses_the_oldest_frames_and_is_told():
    with Server(sending(make("a.ts", LIVE, 100, rate=200).read_bytes())) as server:
        video = bf.open_video(server.url("tcp"))
        deadline = time.monotonic() + 60
        while video.dropped_frames < 84 and time.monotonic() < deadline:
            time.sleep(0.05)
        frames = list(video)
    assert (video.dropped_frames, len(frames)) == (84, 16)
    assert np.array_equal([frame.image for frame in frames], all_of("a.ts")[84:])
    assert frames[0].time == pytest.approx(84 / 200)


def test_a_sender_that_is_ahead_of_real_time_is_made_to_wait():
    with Server(sending(make("a.ts", LIVE, 60, rate=1).read_bytes())) as server:
        video = bf.open_video(server.url("tcp"))
        time.sleep(0.5)
        assert (len(list(video)), video.dropped_frames) == (60, 0)


def test_a_webcam_over_http_is_timed_by_arrival():
    with Server(http(*multipart(jpegs(20)), pause=0.1)) as server:
        frames = list(bf.open_video(server.url("http", "/cam")))
    assert np.array_equal([frame.image for frame in frames], all_of("a.mjpeg"))
    assert frames[-1].time > 19 / 25


def test_udp_ends_with_a_timeout():
    stream = make("a.ts", LIVE, 30).read_bytes()
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.bind(("127.0.0.1", 0))
        port = sender.getsockname()[1]
    has_frames = threading.Event()

    def send():
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            while not has_frames.is_set():
                for start in range(0, len(stream), 1316):
                    sender.sendto(stream[start : start + 1316], ("127.0.0.1", port))
                    time.sleep(0.01)

    threading.Thread(target=send, daemon=True).start()
    video = bf.open_video(f"udp://127.0.0.1:{port}", timeout=2)
    has_frames.set()
    assert video.read().image.shape == (64, 96, 3)
    with pytest.raises(bf.FileError, match="timeout of 2 s"):
        list(video)


def test_rtsp_with_a_login_that_is_never_shown():
    camera = rtsp(make("a.h264", LIVE, 40).read_bytes(), "eve:hunter2", rate=50, then="stall")
    with Server(camera, camera) as server:
        url = server.url("rtsp", "/live", "eve:hunter2@")
        video = bf.open_video(url, timeout=1)
        frames = []
        with pytest.raises(bf.FileError, match=r"eve:\*\*\*@.*timeout"):
            frames.extend(video)
        assert len(frames) >= 39
        assert np.array_equal([frame.image for frame in frames], all_of("a.h264")[: len(frames)])
        assert frames[30].time - frames[5].time == pytest.approx(25 / 50)
        assert "hunter2" not in repr(video)
        wrong = url.replace("hunter2", "hunter3")
        assert not until_it_fails(wrong, "401", reconnect=True)


@pytest.mark.parametrize(
    "words",
    [
        "motion URL URL --objects a.csv --masks m --json",
        "faces URL a.ts --boxes a.csv --overlay m --json",
        "saliency URL -o m",
        "apply URL -o m median:side=3 --json",
        "stereo URL URL -o m --json",
        "label URL -o a.npy",
        "devices URL",
    ],
)
@pytest.mark.parametrize(
    "secret", ["http://eve:hunter2@HOST", "http://HOST/?user=eve&password=hunter2"]
)
def test_no_command_shows_a_password(words, secret):
    whole = make("a.ts", LIVE, 30).read_bytes()
    script = http(whole[: len(whole) * 3 // 4], length=len(whole))
    with Server(script, script) as server:
        url = secret.replace("HOST", f"127.0.0.1:{server.port}")
        done = run(words.replace("URL", url), status=2 if "devices" in words else 1)
    assert "***" in done.stderr
    assert "hunter2" not in done.stdout + done.stderr
    for path in Path().rglob("*"):
        assert "hunter2" not in str(path)
        assert path.is_dir() or b"hunter2" not in path.read_bytes()


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("eve:hunter2@127.0.0.1:9/live", 1),
        ("http:/eve:hunter2@127.0.0.1:9/live", 1),
        ("a.y4m --overlay http://eve:hunter2@127.0.0.1:9/a/b.mp4", 2),
        ("a.y4m --masks http://eve:hunter2@127.0.0.1:9/a", 2),
    ],
)
def test_nor_does_a_mistake(words, status):
    write_walk("a.y4m")
    assert "hunter2" not in run("motion", words, status=status).stderr
    assert list(Path().iterdir()) == [Path("a.y4m")]


@pytest.mark.parametrize(("layout", "is_live"), [("faststart", False), ("frag_keyframe", True)])
def test_an_mp4_with_no_length_is_live_only_if_it_is_fragmented(layout, is_live):
    whole = make("a.mp4", f"{LIVE} -movflags {layout}", 30).read_bytes()
    with Server(http(whole)) as server, bf.open_video(server.url("http")) as video:
        assert video.is_live == is_live


def test_what_a_server_sends_in_place_of_a_video_is_named():
    pages = io.BytesIO()
    tifffile.imwrite(pages, np.zeros((5, 8, 8), "u1"))
    for body, cause in {
        b"<!DOCTYPE html><HTML>Please log in</HTML>": "web page",
        pages.getvalue(): "later pages",
    }.items():
        with Server(http(body, length=len(body), headers="Accept-Ranges: bytes\r\n")) as server:
            until_it_fails(server.url("http"), cause)


def test_a_camera_that_comes_back_with_another_size():
    for name, size in (("small", (96, 48)), ("large", (128, 64))):
        ffmpeg(f"-i {write_walk(f'{name}.y4m', 14, size)} -c:v ffv1 {name}.nut")
    small, large = (sending(Path(f"{name}.nut").read_bytes()) for name in ("small", "large"))
    with Server(small, sending(), sending(), large) as server:
        words = "--reconnect --attempts 3 --objects a.jsonl --overlay a.mp4 --masks m"
        report = report_of("motion", server.url("tcp"), words, status=1)
    assert (report["frames"], report["inputs"][0]["reconnections"]) == (28, 1)
    assert "refused" in report["inputs"][0]["error"]
    waits = [float(wait) for wait in re.findall(r"again in (\S+) s", "".join(report["notes"]))]
    assert waits == [0.25, 0.5, 1] * 2
    assert server.connected_at[3] - server.connected_at[2] >= 1
    rows = [json.loads(line) for line in Path("a.jsonl").read_text().splitlines()]
    before, after = (
        [row for row in rows if (row["frame"] >= 14) == late] for late in (False, True)
    )
    assert max(row["id"] for row in before) < min(row["id"] for row in after)
    assert after[0]["time"] > before[-1]["time"] + 1.75
    assert bf.read_picture("m/000027.png").shape == (64, 128)
    assert probe("a.mp4", "width,nb_read_frames") == {"width": 96, "nb_read_frames": "28"}


def test_a_download_goes_on_where_it_broke_off():
    whole = make("a.ts", LIVE, 50).read_bytes()
    broken = http(whole[: len(whole) // 2], length=len(whole))
    with (
        Server(broken, http(whole, length=len(whole))) as server,
        pytest.warns(match="trying again"),
    ):
        frames = list(bf.open_video(server.url("http"), reconnect=True))
    assert np.array_equal([frame.image for frame in frames], all_of("a.ts"))
    assert [round(25 * frame.time) for frame in frames] == list(range(50))


def test_a_camera_goes_on_past_damage():
    frames = jpegs(10)
    frames[4] = frames[4][: len(frames[4]) * 2 // 3] + b"\xff\xd9"
    with Server(http(*multipart(frames))) as server:
        video = bf.open_video(server.url("http"))
        assert len(list(video)) >= 9
    assert video.damaged_frames == 1


def test_a_stalled_input_holds_up_no_other_and_results_come_as_they_happen():
    walk = write_walk("walk.y4m").read_bytes()
    with Server(sending(walk, then="stall"), sending(then="stall")) as server:
        url = server.url("tcp")
        words = [PROGRAM, "motion", url, url, "walk.y4m", "--objects", "-", "--timeout", "900"]
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
        ) as job:
            waiting_for = {url, "walk.y4m"}
            while waiting_for and select.select([job.stdout], [], [], 300)[0]:
                row = json.loads(job.stdout.readline())
                if row["time"] == pytest.approx(2.3):
                    waiting_for.discard(row["input"])
            job.send_signal(signal.SIGINT)
            assert b"interrupted" in job.stderr.read()
    assert (waiting_for, job.returncode) == (set(), 130)


def test_a_pipe_times_out_only_if_asked():
    os.mkfifo("pipe")
    for data in (write_walk("a.y4m").read_bytes(), make("a.ts", LIVE).read_bytes()):
        writer = os.open("pipe", os.O_RDWR)
        threading.Thread(target=os.write, args=(writer, data), daemon=True).start()
        assert len(until_it_fails("pipe", "cannot read pipe: it timed out", timeout=0.5)) >= 19
        os.close(writer)
    assert "no effect" in run("motion a.y4m --timeout 1 --reconnect").stderr

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from clips import PROGRAM

import bifovea as bf

ROOT = Path(__file__).resolve().parents[2]
LINE, ZONE = "80,0,80,96", "100,0,130,0,130,96,100,96"
SIZE = 160, 96


def bifovea(*words, status=0):
    command = [PROGRAM, *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def street():
    """One walks to the right from frame 20, one to the left from 90, and leaves shake all along."""
    scene = np.random.default_rng(1).integers(60, 100, (96, 160, 3), np.uint8)
    for number in range(160):
        frame = scene.copy()
        for start, first, speed in (20, 3, 4), (90, 141, -4):
            if 0 <= number - start < 36:
                left = first + speed * (number - start)
                frame[50:74, left : left + 12] = 250, 40, 40
        frame[4:20, number * 5 % 140 :][:, :14] = 30, 240, 30
        yield frame


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("street").mkdir()
    for number, frame in enumerate(street()):
        bf.write_png(f"street/{number}.png", frame)
    bf.write_png("leaves.png", leaves() * np.uint8(255))


def leaves():
    mask = np.zeros(SIZE[::-1], bool)
    mask[:32] = True
    return mask


def count(source, *more):
    options = "--line", LINE, "--zone", ZONE, "--ignore", "leaves.png"
    return bifovea("motion", source, *options, *more)


def test_the_command_and_python_count_the_same(folder):
    events = [
        json.loads(row) for row in count("street", "--events", "-", "--mot", "m.txt").splitlines()
    ]
    assert [(one["frame"], one["id"], one["event"], one.get("direction")) for one in events] == [
        (38, 1, "cross", "right"),
        (43, 1, "enter", None),
        (51, 1, "leave", None),
        (95, 2, "enter", None),
        (102, 2, "leave", None),
        (107, 2, "cross", "left"),
    ]
    assert [one.pop("time") for one in events] == pytest.approx(
        [one["frame"] / 25 for one in events]
    )

    detector = bf.MotionDetector(min_area=bf.usual_min_area(SIZE), ignore=leaves())
    tracker = bf.Tracker()
    counter = bf.TrackCounter([(80, 0, 80, 96)], [[(100, 0), (130, 0), (130, 96), (100, 96)]])
    frames, own = [], []
    for number, frame in enumerate(street()):
        if number == 45:
            detector, tracker, counter = pickle.loads(pickle.dumps((detector, tracker, counter)))
        for tracked in tracker.update(detector.observe(frame)):
            frames.append(tracked)
            own += counter.count(tracked)
    assert [{k: v for k, v in one._asdict().items() if v is not None} for one in own] == events
    assert counter.line_counts == [{"crossings": 2, "left": 1, "right": 1}]
    rows = [(one.number + 1, *box.tolist()[:5]) for one in frames for box in one.boxes]
    np.testing.assert_allclose(np.loadtxt("m.txt", delimiter=",")[:, :6], rows, atol=0.006)
    assert rows[0] == (21, 1, 3, 50, 12, 24)
    drawn = bf.draw_tracks(frame, frames[30].boxes, counter)
    assert (drawn[90, 80].tolist(), drawn[60, 43].tolist()) == (
        [255, 230, 0],
        list(bf.colour_for(1)),
    )


def test_the_summary_the_overlay_and_the_clips(folder):
    clips = "--clips", "clips", "--clip-lead", 0.4, "--clip-tail", 0.2, "--clip-format", "y4m"
    result = json.loads(count("street", "--overlay", "overlay", *clips, "--json"))
    assert result["tracks"] == 2
    assert result["lines"] == [{"crossings": 2, "left": 1, "right": 1}]
    assert result["zones"] == [{"entered": 2, "left": 2, "inside": 0}]
    assert result["clips"] == [str(Path(f"clips/00-00-{at}.y4m")) for at in ("00.800", "03.600")]
    assert [len(list(bf.read_frames(clip))) for clip in result["clips"]] == [10 + 36 + 5] * 2
    overlay = list(bf.read_frames("overlay"))
    assert len(overlay) == 160
    assert overlay[20][60, 3].tolist() == list(bf.colour_for(1))
    assert (overlay[37][:24, 84:100] != overlay[38][:24, 84:100]).any()

    assert "line 0: 2 crossed, 1 going left and 1 going right" in count("street", *clips)
    assert len(list(Path("clips").iterdir())) == 4


def test_a_resumed_run_equals_an_unbroken_one(folder):
    count("street", "--mot", "whole.txt")
    Path("rest").mkdir()
    for number in range(40, 160):
        Path(f"street/{number}.png").rename(f"rest/{number}.png")
    count("street", "--mot", "first.txt", "--save-state", "state")
    result = json.loads(count("rest", "--mot", "rest.txt", "--load-state", "state", "--json"))
    assert (
        Path("first.txt").read_text() + Path("rest.txt").read_text()
        == Path("whole.txt").read_text()
    )
    assert result["lines"][0]["crossings"] == 2


def test_each_of_several_inputs_has_its_own_mask_and_tracks(folder):
    shutil.copytree("street", "again", copy_function=shutil.copyfile)
    Path("leaves.png").rename("street.png")
    bf.write_png("again.png", np.uint8(~leaves()))
    options = "--ignore", "{name}.png", "--line", LINE, "--mot", "{name}.txt", "--events", "e.jsonl"
    bifovea("motion", "street", "again", *options)
    tops = [
        set(np.loadtxt(f"{name}.txt", delimiter=",")[:, 3].round()) for name in ("street", "again")
    ]
    assert (tops[0], max(tops[1]) < 20) == ({50}, True)
    names = [json.loads(row)["input"] for row in Path("e.jsonl").read_text().splitlines()]
    assert (names.count("street"), names.count("again") > 2) == (2, True)


@pytest.mark.parametrize(
    ("status", "words", "cause"),
    [
        (2, "--line 1,2,3", "two ends"),
        (2, "--zone 0,0,9,9", "three or more corners"),
        (2, "--events -", "--line or a --zone"),
        (2, "--clips c --clip-format png", "a video's"),
        (2, "--ignore leaves.png --mot leaves.png", "leaves.png"),
        (1, "--ignore leaves.png --size 80x48", "160x96, but the frames are 80x48"),
    ],
)
def test_what_cannot_work_is_refused(folder, status, words, cause):
    assert cause in bifovea("motion", "street", *words.split(), status=status)


ROWS = [f"{frame},-1,{10.5 + 3 * frame},20,30,60.25,0.9,-1,-1,-1" for frame in range(1, 13)]
TRACKS = "".join(f"{n},1,{10.5 + 3 * n:.2f},20.00,30.00,60.25,1,-1,-1,-1\n" for n in range(1, 13))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ROWS).encode(),
        "\r\n".join(["frame,id,left,top,width,height,conf,x,y,z", *ROWS, ",,,", ""]).encode(
            "utf-8-sig"
        ),
        "\r".join(reversed(ROWS)).replace(",", " , ").encode(),
        "\n".join(ROWS).replace(",", "\t").encode("utf-16"),
        "\n".join(ROWS).replace(",", ";").replace(".", ",").encode(),
        "\n".join(
            " ".join(f"{float(cell):.18e}" for cell in row.split(",")) for row in ROWS
        ).encode(),
        "\n".join([*(row[: row.index(",0.9")] for row in ROWS), "5,-1,9,9,0,0,1"]).encode(),
    ],
)
def test_detections_as_people_save_them(tmp_path, text):
    (tmp_path / "in.txt").write_bytes(text)
    assert bifovea("track", tmp_path / "in.txt", "-o", "-") == TRACKS


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3,-1,10,20", "line 13 has 4 of"),
        ("3,-1,ten,20,30,60,1", "the left on line 13 is not a number"),
        ("3,-1,10,20,nan,60,1", "the width on line 13 is not finite"),
        ("3.5,-1,10,20,30,60,1", "the frame on line 13 is not a whole number"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(tmp_path, row, cause):
    (tmp_path / "in.txt").write_text("\n".join([*ROWS, row]))
    assert cause in bifovea("track", tmp_path / "in.txt", "-o", tmp_path / "out.txt", status=1)
    assert not (tmp_path / "out.txt").exists()


def test_the_tracker_takes_rows_and_records():
    faces = np.zeros(1, bf.FACE)
    faces[["x", "y", "w", "h", "score"]] = 1, 2, 30, 40, 5
    for boxes in faces, [(1, 2, 30, 40)], np.float32([[1, 2, 30, 40, 0.5]]):
        tracker = bf.Tracker(delay_frames=0)
        frames = [one for seen in [[], *[boxes] * 6] for one in tracker.update(seen)]
        assert frames[6].boxes.tolist() == [(1, 1, 2, 30, 40, True)]
    with pytest.raises(TypeError, match="rows of x, y, w, h"):
        tracker.update([1, 2, 3, 4])


def test_a_batch_and_a_stream_ignore_what_a_detector_does():
    detector, batch = bf.MotionDetector(ignore=leaves()), bf.MotionDetector(ignore=leaves())
    frames = list(street())[10:30]
    for frame, streamed in zip(
        frames, bf.MotionStream(ignore=leaves()).process(frames), strict=True
    ):
        objects = detector.run(frame).tolist()
        assert objects == streamed.objects.tolist() == batch.run([frame, frame])[1].tolist()
    assert [box[1] for box in objects] == [50]


def test_the_scores_on_real_footage(public_data):
    scorer = ROOT / "bench/accuracy/tracking_score.py"
    if not (public_data / "tracking").is_dir():
        pytest.skip("the tracking truth is not here")
    lines = subprocess.check_output([sys.executable, scorer, "--data", public_data], text=True)
    scores = {row[:28].strip(): row[28:].replace("%", "").split() for row in lines.splitlines()}
    for name, least in {"det-frcnn": (70, 56), "from the video": (70, 75)}.items():
        assert all(np.float64(scores[f"PETS09-S2L1, {name}"][:2]) >= least)
    counts = [row.split()[-4::3] for row in lines.splitlines()[-3:]]
    assert [int(true) for _, true in counts] == [13, 32, 34]
    assert sum(abs(int(own) - int(true)) for own, true in counts) <= 10

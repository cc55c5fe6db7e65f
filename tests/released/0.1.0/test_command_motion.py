"""The command motion."""

import json
from pathlib import Path

import numpy as np
import released_scenes as scenes
from released_calls import (
    has,
    in_a_fresh_folder,  # noqa: F401
    read_folder,
    rows_of,
    run,
    run_json,
    write_folder,
    y4m,
)
from released_scenes import digest, needs_ffmpeg, same

import bifovea as bf

COLUMNS = "frame,id,x,y,w,h,area,cx,cy"


def raw_masks(options):
    write_folder("clip", scenes.clip())
    assert run(f"motion clip --raw-masks raw {options}")
    return np.array(read_folder("raw"))


def test_every_option_of_mog2():
    masks = raw_masks(
        "--model mog2 --history 20 --gaussians 3 --var-threshold 6 --var-threshold-gen 5"
        " --background-ratio 0.75 --var-init 20 --var-min 18 --var-max 30"
        " --complexity-prior 0.125 --shadow-value 99 --shadow-threshold 0.71875"
    )
    assert digest(masks) == "b16fe64f"


def test_a_steady_rate_and_no_shadows():
    assert digest(raw_masks("--model mog2 --learning-rate 0.0625 --no-shadows")) == "a6425e9b"


def test_every_option_of_gmm():
    masks = raw_masks(
        "--model gmm --gaussians 4 --learning-rate 0.0625 --background-weight 0.125"
        " --new-deviation 3 --least-deviation 1"
    )
    assert digest(masks) == "6f6eaf11"


def test_every_option_of_adaptive():
    masks = raw_masks("--model adaptive --threshold 12 --absorb-frames 300 --no-shadows")
    assert scenes.shows_the_square(masks[47], 47) and 127 not in masks


def test_outputs():
    write_folder("clip", scenes.clip())
    printed = run_json(
        "motion clip --objects a.csv --overlay overlay --masks masks --background background.png"
        " --min-area 20 --fill-holes --max-missed 5"
    )
    assert has(printed, model="adaptive", width=48, height=20, frames=48, complete=True)
    assert has(printed, "frames_per_second") and has(
        printed["timings_ms"], "open device_start build frames write total"
    )
    rows = rows_of("a.csv", COLUMNS)
    assert printed["objects"] >= len(rows) and printed["last_id"] >= int(rows[-1]["id"]) > 0
    last = [row for row in rows if row["frame"] == "47" and float(row["cy"]) > 8]
    assert len(last) == 1 and abs(float(last[0]["cx"]) - 39.5) <= 2
    assert scenes.shows_the_square(bf.read_picture("masks/000047.png"), 47)
    assert [frame.shape for frame in read_folder("overlay")] == [(20, 48, 3)] * 48
    assert scenes.is_the_still_scene(bf.read_picture("background.png"))


def test_a_run_goes_on_from_its_state():
    write_folder("whole", scenes.clip())
    write_folder("first", scenes.clip(0, 42))
    write_folder("second", scenes.clip(42))
    run("motion whole --model mog2 --objects whole.jsonl")
    run("motion first --model mog2 --objects first.jsonl --save-state a.state")
    run("motion second --model mog2 --objects second.jsonl --load-state a.state")
    whole, first, second = (
        [json.loads(line) for line in Path(f"{name}.jsonl").read_text().splitlines()]
        for name in ("whole", "first", "second")
    )
    assert whole == first + second and has(second[-1], COLUMNS.replace(",", " "), frame=47)


def test_standard_input():
    frames = [scenes.in_12_bits(frame[..., 0]) for frame in scenes.clip(0, 33)]
    pnm = b"".join(b"P5 48 20 65535\n" + frame.astype(">u2").tobytes() for frame in frames)
    run("motion - --model gmm --bits 12 --raw-masks raw --overlay a.y4m", stdin=pnm)
    model = bf.BackgroundModel("gmm", bits=12)
    assert same(np.array(read_folder("raw")), np.array([model.run(frame) for frame in frames]))
    assert has(run_json("motion a.y4m --objects a.csv"), frames=33)


@needs_ffmpeg
def test_videos_through_ffmpeg():
    Path("clip.y4m").write_bytes(y4m([frame[..., 0] for frame in scenes.clip(0, 5)]))
    run("motion clip.y4m --model mog2 --overlay a.mp4")
    assert has(run_json("motion a.mp4 --objects a.csv"), frames=5, complete=True)

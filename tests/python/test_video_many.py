"""`bifovea motion` on several inputs: each gets what it would get alone."""

import csv
from pathlib import Path

import pytest
from clips import in_a_fresh_folder, report_of, run, write_walk  # noqa: F401

import bifovea as bf


def rows_of(name):
    with Path(name).open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(("model", "at_once"), [("mog2", 6), ("adaptive", 6), ("mog2", 2)])
def test_each_input_has_its_own_state(model, at_once):
    names = [f"{n}.y4m" for n in range(6)]
    for n, name in enumerate(names):
        write_walk(name, 30 + 17 * n, (64, 40) if n == 2 else (96, 48), speed=1 + n)
    # Some have learnt more than others, so their learning rates differ in every launch.
    for n, name in enumerate(names):
        write_walk("before.y4m", 1 + 3 * n, (64, 40) if n == 2 else (96, 48))
        run(f"motion before.y4m --model {model} --save-state {n}.first")
        run(
            f"motion {name} --model {model} --objects {n}.csv",
            f"--load-state {n}.first --save-state {n}.alone",
        )
    words = f"--model {model} --at-once {at_once} --objects all.csv"
    report = report_of(
        "motion", *names, words, "--load-state {name}.first --save-state {name}.state"
    )
    assert [(one["input"], one["frames"]) for one in report["inputs"]] == [
        (name, 30 + 17 * n) for n, name in enumerate(names)
    ]
    together = rows_of("all.csv")
    for n, name in enumerate(names):
        alone = [{"input": name, **row} for row in rows_of(f"{n}.csv")]
        assert len(alone) > 10
        assert [row for row in together if row["input"] == name] == alone
        assert Path(f"{n}.state").read_bytes() == Path(f"{n}.alone").read_bytes()


def test_a_file_that_follows_another_starts_afresh():
    write_walk("a.y4m")
    run("motion a.y4m --objects alone.csv")
    run("motion a.y4m a.y4m --at-once 1 --objects twice.csv")
    assert rows_of("twice.csv") == 2 * [{"input": "a.y4m", **row} for row in rows_of("alone.csv")]


def test_one_that_fails_leaves_the_others_whole():
    whole = write_walk("good.y4m").read_bytes()
    Path("cut.y4m").write_bytes(whole[: len(whole) // 2])
    Path("empty").mkdir()
    report = report_of("motion absent.y4m cut.y4m empty good.y4m --masks m", status=1)
    outcomes = [(one["frames"], one["complete"], "error" in one) for one in report["inputs"]]
    assert outcomes == [(0, False, True), (11, False, True), (0, False, True), (24, True, False)]
    assert (report["frames"], report["complete"]) == (35, False)
    assert {one.name: len(list(one.iterdir())) for one in Path("m").iterdir()} == {
        "cut": 11,
        "good": 24,
    }


def test_each_input_has_its_own_files():
    Path("other").mkdir()
    inputs = [write_walk(name) for name in ("=door.y4m", "yard.y4m", "other/yard.y4m")]
    run(
        "motion",
        *inputs,
        "--overlay {name}-marked.y4m --background {name}.webp --objects a.csv --times",
    )
    for name in ("=door", "input-2", "input-3"):
        assert len(list(bf.read_frames(f"{name}-marked.y4m"))) == 24
        assert bf.read_picture(f"{name}.webp").shape[:2] == (48, 96)
    rows = rows_of("a.csv")
    assert {row["input"] for row in rows} == {"'=door.y4m", "yard.y4m", "other/yard.y4m"}
    assert all(float(row["time"]) == int(row["frame"]) / 10 for row in rows)
    assert "needs {name} in it" in run("motion", *inputs, "--overlay a.mp4", status=2).stderr
    assert "standard input" in run("motion - -", status=2).stderr


def test_an_output_that_fails_stops_them_all_and_leaves_nothing():
    inputs = [write_walk(name) for name in ("a.y4m", "b.y4m")]
    run("motion", *inputs, "--masks m/new --objects /dev/full", status=1)
    assert sorted(path.name for path in Path().iterdir()) == ["a.y4m", "b.y4m"]


def test_size_scales_before_the_analysis():
    write_walk("a.y4m", size=(192, 96))
    report = report_of("motion a.y4m --size 96x48 --objects a.csv")
    assert (report["width"], report["height"]) == (96, 48)
    assert (rows_of("a.csv")[-1]["y"], rows_of("a.csv")[-1]["h"]) == ("8", "8")

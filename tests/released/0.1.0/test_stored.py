"""The states, the cascade, the checkpoint and the pickles that the release stored.

test_command_machine.py opens its benchmark results and its tuning.
"""

import pickle
import shutil

import numpy as np
import pytest
import released_pickles
import released_scenes as scenes
from released_calls import (
    has,
    in_a_fresh_folder,  # noqa: F401
    read_folder,
    rows_of,
    run,
    run_json,
    training_words,
    write_folder,
)
from released_scenes import STORED, STORED_FRAMES, digest, is_the_badge, same, walkers

import bifovea as bf

REST = scenes.clip(STORED_FRAMES)
COLUMNS = "frame,id,x,y,w,h,area,cx,cy"


def check_masks(model, masks):
    """Those of the mixtures are what the release gave; the adaptive model may have improved."""
    assert len(masks) == len(REST) and scenes.shows_the_square(masks[0], STORED_FRAMES)
    if model == "mog2":
        assert digest(masks) == "4329a7f9"
    if model == "gmm":
        assert digest(masks) == "d8651d46"


def check_memory(learner):
    assert learner.frames_seen == STORED_FRAMES and scenes.is_the_still_scene(learner.background())


def check_tracks(tracker):
    """It has seen 20 frames of the walkers, and then 6 without them."""
    assert tracker.frames_seen == 26
    for frame in range(26, 46):
        ids = tracker.follow([*walkers(frame)[::-1], (500, 500, 10, 10)]).tolist()
        assert ids[:2] == [2, 1]
    assert ids[2] > 2


@pytest.mark.parametrize("writer", ["library", "command"])
@pytest.mark.parametrize("name", ["adaptive", "mog2", "gmm"])
def test_the_package_goes_on_from_a_state(name, writer):
    model = bf.BackgroundModel(name)
    model.load((STORED / f"{writer}-{name}.state").read_bytes())
    check_memory(model)
    check_masks(name, [model.run(frame) for frame in REST])


@pytest.mark.parametrize(("name", "square_id"), [("adaptive", 2), ("mog2", 1), ("gmm", 2)])
def test_the_command_goes_on_from_a_state(name, square_id):
    write_folder("rest", REST)
    words = f"motion rest --model {name} --raw-masks raw --objects a.csv --min-area 20"
    run(words, "--load-state", STORED / f"command-{name}.state")
    check_masks(name, read_folder("raw"))
    squares = [row for row in rows_of("a.csv", COLUMNS) if float(row["cy"]) > 8]
    assert [row["frame"] for row in squares] == ["42", "43", "44", "45", "46", "47"]
    assert {int(row["id"]) for row in squares} == {square_id}


def test_tracks():
    tracker = bf.Tracker()
    tracker.load((STORED / "tracks.state").read_bytes())
    check_tracks(tracker)


def test_the_cascade():
    cascade = bf.read_cascade(STORED / "badge.cascade")
    assert (cascade.kind, cascade.window, cascade.stage_count) == ("sparse", (24, 24), 3)
    assert is_the_badge(bf.detect_faces(scenes.badge_scene(), cascade)[0])
    assert len(bf.detect_faces(np.full((64, 96), 128, np.uint8), cascade)) == 0


def test_the_package_goes_on_from_the_checkpoint():
    positives, negatives, validation = scenes.badge_examples()
    settings = {"validation": validation, **scenes.EVERY_TRAINING}
    trainer = bf.CascadeTrainer(positives, negatives, **settings)
    trainer.resume((STORED / "training.state").read_bytes())
    assert trainer.stages_done == 2
    assert is_the_badge(bf.detect_faces(scenes.badge_scene(), trainer.finish())[0])


def test_the_command_goes_on_from_the_checkpoint():
    shutil.copyfile(STORED / "training.state", "a.cascade.checkpoint")
    assert has(run_json(f"{training_words()} --stages 3 --resume -o a.cascade"), stages=3)
    assert is_the_badge(bf.detect_faces(scenes.badge_scene(), bf.read_cascade("a.cascade"))[0])


def unpickled(name):
    return pickle.loads((STORED / f"{name}.pickle").read_bytes())


def test_pickled_values():
    stored, wanted = unpickled("values"), released_pickles.values()
    assert stored.keys() == wanted.keys()
    for name, value in stored.items():
        assert type(value) is getattr(bf, name) and value == wanted[name], name


def test_pickled_algorithms():
    stored, wanted = unpickled("algorithms"), released_pickles.algorithms()
    assert stored.keys() == wanted.keys()
    for name, (fresh, call) in wanted.items():
        assert type(stored[name]) is type(fresh) and same(call(stored[name]), call(fresh)), name


def test_pickled_results():
    stored = unpickled("results")
    for name, wanted in released_pickles.results().items():
        assert type(stored[name]) is type(wanted)
        assert all(map(np.array_equal, stored[name], wanted)), name


def test_pickled_errors():
    stored = unpickled("errors")
    for name, wanted in released_pickles.errors().items():
        assert (type(stored[name]), str(stored[name])) == (type(wanted), "A message.")


def test_pickled_learners():
    stored = unpickled("learners")
    model, detector, stream = (
        stored[name] for name in ("BackgroundModel", "MotionDetector", "MotionStream")
    )
    for learner in (model, detector, stream):
        check_memory(learner)
    check_masks("gmm", [model.run(frame) for frame in REST])

    assert detector.parameters.min_area == 20
    masks = []
    for frame in REST:
        assert len(detector.run(frame)) == 1
        masks.append(detector.raw_mask())
    check_masks("mog2", masks)

    assert stream.parameters.model.threshold == 12
    results = list(stream.process(REST))
    check_masks("adaptive", [result.raw_mask for result in results])
    check_masks("adaptive", [result.mask for result in results])

    assert stored["Tracker"].parameters.most_missed_frames == 9
    check_tracks(stored["Tracker"])

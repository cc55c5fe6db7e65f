"""How stored/ was written, but for its inputs/, with the package and the command of 0.1.0.

It is a record, and must never be run with another version:

    BIFOVEA_PROGRAM=.../bifovea PYTHONPATH=.../python python write_stored.py
"""

import json
import os
import pickle
import shutil
import tempfile
from pathlib import Path

import released_pickles
import released_scenes as scenes
from released_calls import run, training_words, write_folder
from released_scenes import STORED

import bifovea as bf

SEEN = scenes.clip(0, scenes.STORED_FRAMES)


def taught(learner):
    for frame in SEEN:
        learner.run(frame)
    return learner


def walked(tracker):
    for frame in range(26):
        tracker.follow(scenes.walkers(frame) if frame < 20 else [])
    return tracker


def write_states():
    write_folder("seen", SEEN)
    for name in ("adaptive", "mog2", "gmm"):
        (STORED / f"library-{name}.state").write_bytes(taught(bf.BackgroundModel(name)).save())
        words = f"motion seen --model {name} --min-area 20 --save-state"
        run(words, STORED / f"command-{name}.state")
    (STORED / "tracks.state").write_bytes(walked(bf.Tracker()).save())


def write_training():
    words = training_words()
    run(f"{words} --stages 2 -o badge.cascade")
    shutil.copyfile("badge.cascade.checkpoint", STORED / "training.state")
    run(f"{words} --stages 3 -o badge.cascade --resume")
    shutil.copyfile("badge.cascade", STORED / "badge.cascade")


def write_pickles():
    stream = bf.MotionStream("adaptive", threshold=12, masks=True, raw_masks=True)
    list(stream.process(SEEN))
    learners = {
        "BackgroundModel": taught(bf.BackgroundModel("gmm")),
        "MotionDetector": taught(bf.MotionDetector("mog2", min_area=20)),
        "MotionStream": stream,
        "Tracker": walked(bf.Tracker(most_missed_frames=9)),
    }
    algorithms = {name: one for name, (one, _) in released_pickles.algorithms().items()}
    for name, objects in [
        ("values", released_pickles.values()),
        ("algorithms", algorithms),
        ("results", released_pickles.results()),
        ("errors", released_pickles.errors()),
        ("learners", learners),
    ]:
        (STORED / f"{name}.pickle").write_bytes(pickle.dumps(objects, protocol=4))


def write_results():
    Path("data").mkdir()
    workloads = "grey@160x120 resize@160x120 stereo-bm-cones"
    run(f"bench --data data --sizes --only {workloads} -o", STORED / "bench.json")


def write_tuning():
    """Under BIFOVEA_AS_IGPU a CPU starts from shapes that do not suit it, so something wins."""
    settings = {"BIFOVEA_CACHE_DIR": "cache", "BIFOVEA_AS_IGPU": "plain"}
    tuned = json.loads(run("tune --only tile --json", **settings))
    assert tuned["choices"]
    shutil.copyfile(tuned["file"], STORED / "device.tuning")


if __name__ == "__main__":
    assert bf.__version__ == "0.1.0" and run("--version") == "bifovea 0.1.0\n"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for ending in ("pfm", "npy", "png"):
            bf.write_disparity(STORED / f"disparity.{ending}", scenes.some_floats())
        write_states()
        write_training()
        write_pickles()
        write_results()
        write_tuning()

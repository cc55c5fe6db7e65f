"""Cascades, their training, and saliency."""

import numpy as np
import released_scenes as scenes
from released_calls import device, gives
from released_scenes import (
    EVERY_FACE,
    EVERY_TRAINING,
    EVERY_WEIGHT,
    INPUTS,
    digest,
    fields,
    is_at_the_disc,
    is_the_badge,
    same,
)

import bifovea as bf

EDGE, PHOTO = scenes.edge_photo(), scenes.disc_photo()
FACES = [(10, 20, 24, 24)]


def test_cascades(tmp_path):
    cascade = bf.read_cascade(INPUTS / "haar.xml")
    assert (cascade.kind, cascade.window, cascade.stage_count) == ("haar", (24, 24), 1)
    assert len({cascade, bf.Cascade(bytes(cascade)), bf.Cascade(data=bytes(cascade))}) == 1
    cascade.write(tmp_path / "a.xml")
    cascade.write(path=tmp_path / "b.xml")
    assert (
        bf.read_cascade(tmp_path / "a.xml") == bf.read_cascade(path=tmp_path / "b.xml") == cascade
    )


def test_the_cascades_of_opencv():
    cascade = bf.read_cascade(INPUTS / "haar.xml")
    found = bf.detect_faces(EDGE, cascade)
    assert found.dtype == bf.FACE and found.tolist() == [(33, 19, 27, 27, 47, 0)]
    assert same(bf.FaceDetector(bf.read_cascade(INPUTS / "haar-old.xml")).run(EDGE), found)
    lbp = bf.read_cascade(INPUTS / "lbp.xml")
    windows = bf.detect_faces(EDGE, lbp, neighbors=0)
    assert lbp.kind == "lbp" and len(windows) > 0
    assert digest(np.int32(sorted(windows[["x", "y", "w", "h"]].tolist()))) == "56ad9ea0"

    assert same(bf.detect_faces(EDGE, cascade, bf.FaceParameters()), found)
    parameters = bf.FaceParameters(**EVERY_FACE)
    assert fields(parameters, EVERY_FACE) == EVERY_FACE
    larger = bf.detect_faces(EDGE, cascade, parameters)
    assert larger.tolist() == [(32, 17, 29, 29, 27, 0)]
    assert same(bf.FaceDetector(cascade, parameters, min_size=28, max_size=31).run(EDGE), larger)
    named = dict(cascade=cascade, parameters=None, bgr=True, device=device(), **EVERY_FACE)
    colour = scenes.in_colour(EDGE)
    assert same(bf.detect_faces(photo=colour, **named), larger)
    assert same(bf.FaceDetector(**named).run(photo=colour), larger)


def test_the_built_in_model_is_the_default():
    flat = np.full((64, 96), 128, np.uint8)
    assert bf.built_in_cascade().kind == "sparse"
    assert len(bf.detect_faces(flat)) == len(bf.FaceDetector().run(flat)) == 0


def test_training():
    positives, negatives, validation = scenes.badge_examples()
    parameters = bf.TrainingParameters(**EVERY_TRAINING)
    assert fields(parameters, EVERY_TRAINING) == EVERY_TRAINING
    named = {
        "positives": {"front": positives},
        "negatives": negatives,
        "parameters": None,
        "validation": {"front": validation},
        "device": device(),
        **EVERY_TRAINING,
    }
    cascade = bf.train_cascade(**named)
    assert is_the_badge(bf.detect_faces(scenes.badge_scene(), cascade)[0])
    assert bf.train_cascade(positives, negatives, parameters, stages=1).stage_count == 1
    assert bf.train_cascade(positives, negatives, stages=1, samples=256).kind == "sparse"
    assert bf.CascadeTrainer(positives, negatives).parameters == bf.TrainingParameters()

    first = bf.CascadeTrainer(positives, negatives, parameters, validation=validation)
    (report,) = first.train_stage()
    classifiers, found, passed = report
    assert report.classifiers > 0 and report.found > 0.5 and 0 < report.passed <= 1
    assert report == bf.StageReport(classifiers, found, passed)
    assert report == bf.StageReport(classifiers=classifiers, found=found, passed=passed)
    second = bf.CascadeTrainer(**named)
    second.resume(checkpoint=first.checkpoint())
    assert second.parameters == parameters and second.stages_done == 1
    second.train_stage()
    second.train_stage()
    assert second.finish() == cascade


def test_saliency():
    found = bf.saliency(PHOTO)
    assert found.dtype == np.uint8 and found.max() >= 250 and found[30, 60] > found[50, 10]
    saliency = bf.Saliency()
    assert same(saliency.run(PHOTO), found) and saliency.parameters == bf.SaliencyParameters()
    path = bf.fixations(PHOTO)
    assert path.dtype == np.int32 and len(path) <= 5 and is_at_the_disc(path[0])
    assert same(saliency.fixations(), path) and same(saliency.fixations(1), path[:1])
    assert same(saliency.fixations(count=1), path[:1])
    for channel in ("intensity", "colour", "orientation", "corners"):
        one = saliency.conspicuity(channel)
        assert one.max() > 0 and gives(one, saliency.conspicuity, channel=channel)
    x, y, width, height = bf.salient_crop(found, (1, 1))
    assert (y, width, height) == (0, 64, 64) and x <= 50 and x + width >= 70
    assert bf.salient_crop(map=found, aspect=(1, 1)) == (x, y, width, height)


def test_every_keyword_of_saliency():
    weights = bf.ChannelWeights(**EVERY_WEIGHT)
    every = {"model": "tuned", "weights": weights, "centre_prior": 0.25, "iterative_rounds": 2}
    parameters = bf.SaliencyParameters(**every)
    assert fields(weights, EVERY_WEIGHT) == EVERY_WEIGHT and fields(parameters, every) == every
    found = bf.saliency(PHOTO, parameters, faces=FACES)
    path = bf.fixations(PHOTO, 2, parameters, faces=FACES)
    assert found[32, 22] > found[60, 90] and 1 <= len(path) <= 2
    named = {"parameters": None, "bgr": True, "device": device(), **every}
    inputs = {"photo": PHOTO[..., ::-1], "faces": FACES}
    assert gives(found, bf.saliency, **inputs, **named)
    assert same(bf.fixations(**inputs, count=2, **named), path)
    saliency = bf.Saliency(**named)
    assert gives(found, saliency.run, **inputs) and saliency.conspicuity("faces")[32, 22] > 0
    assert bf.saliency(PHOTO, model="itti98").shape == (64, 96)


def test_flicker():
    saliency = bf.Saliency(bf.SaliencyParameters(weights=bf.ChannelWeights(flicker=1)))
    first = saliency.run(EDGE)
    saliency.run(np.full((64, 96), 120, np.uint8))
    assert saliency.conspicuity("flicker")[32, 46] > 0
    saliency.restart()
    assert same(saliency.run(EDGE), first)

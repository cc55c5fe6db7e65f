"""Background models, moving objects and tracks."""

import numpy as np
import pytest
import released_scenes as scenes
from released_calls import device, gives
from released_scenes import (
    EVERY_ADAPTIVE,
    EVERY_GMM,
    EVERY_MOG2,
    digest,
    fields,
    same,
    shows_the_square,
    walkers,
)

import bifovea as bf

CLIP = scenes.clip()
MODELS = [
    ("adaptive", bf.AdaptiveParameters, EVERY_ADAPTIVE),
    ("mog2", bf.Mog2Parameters, EVERY_MOG2),
    ("gmm", bf.GmmParameters, EVERY_GMM),
]
LEARNERS = [bf.BackgroundModel, bf.MotionDetector, bf.MotionStream]


def masks_of(model, frames=CLIP):
    return np.array([model.run(frame) for frame in frames])


def teach(learner, frames):
    """The results of any of the three kinds."""
    if isinstance(learner, bf.MotionStream):
        return [result.objects for result in learner.process(frames)]
    return [learner.run(frame) for frame in frames]


def test_the_masks_of_mixtures():
    assert digest(masks_of(bf.BackgroundModel("mog2"))) == "95e843c2"
    assert digest(masks_of(bf.BackgroundModel("mog2", **EVERY_MOG2))) == "b16fe64f"
    steady = bf.BackgroundModel("mog2", shadows=False, learning_rate=0.0625)
    assert digest(masks_of(steady)) == "a6425e9b"
    assert digest(masks_of(bf.BackgroundModel("gmm"))) == "72576f7e"
    assert digest(masks_of(bf.BackgroundModel(bf.GmmParameters(**EVERY_GMM)))) == "6f6eaf11"


def test_the_adaptive_model_is_the_default():
    model = bf.BackgroundModel()
    assert model.parameters == bf.MotionParameters().model == bf.AdaptiveParameters()
    assert shows_the_square(masks_of(model, CLIP[:36])[-1], 35)
    mask = model.to(device()).run(CLIP[36])
    assert mask.dtype == np.uint8 and gives(mask, model.run, frame=CLIP[36])


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize(("name", "kind", "every"), MODELS)
def test_every_keyword_reaches_the_model(learner, name, kind, every):
    def model_of(one):
        return one.parameters if learner is bf.BackgroundModel else one.parameters.model

    wanted = kind(**every)
    assert fields(wanted, every) == every
    assert model_of(learner(parameters=name, bits=None, device=device(), **every)) == wanted
    assert model_of(learner(wanted)) == wanted
    changed = learner(name)
    changed.set_parameters(**every)
    assert model_of(changed) == wanted


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_model_is_saved_loaded_and_reset(learner):
    original, loaded = learner("mog2"), learner("mog2")
    teach(original, CLIP[:34])
    background = original.background()
    assert original.frames_seen == 34 and scenes.is_the_still_scene(background)
    assert gives(background, original.background)
    saved = original.save()
    assert isinstance(saved, bytes)
    loaded.load(saved)
    for one in (original, loaded):
        one.set_parameters(history=100)
    assert all(map(same, teach(loaded, CLIP[34:]), teach(original, CLIP[34:])))
    loaded.reset()
    assert loaded.frames_seen == 0
    loaded.load(saved=saved)
    assert loaded.frames_seen == 34


@pytest.mark.parametrize("learner", LEARNERS)
def test_deep_grey_frames(learner):
    deep = learner("gmm", bits=12)
    frames = [scenes.in_12_bits(frame[..., 0]) for frame in CLIP[:33]]
    last = teach(deep, frames)[-1]
    assert last.size > 0 and deep.background().dtype == np.uint16
    assert np.abs(deep.background()[6].astype(int) - frames[0][6]).max() <= 8 * 16


def test_detectors():
    every = {"model": bf.Mog2Parameters(), "clean_up": bf.CleanUp([("median", 3)]), "min_area": 20}
    parameters = bf.MotionParameters(**every)
    assert fields(parameters, every) == every
    assert (
        bf.MotionDetector(**every).parameters == bf.MotionStream(**every).parameters == parameters
    )
    assert bf.MotionParameters(model="gmm").model == bf.GmmParameters()
    assert bf.default_clean_up("gmm") == bf.default_clean_up(model="mog2") == bf.CleanUp.classic()

    detector = bf.MotionDetector(parameters)
    teach(detector, CLIP[:35])
    objects = detector.run(frame=CLIP[35])
    assert objects.dtype == bf.COMPONENT
    assert objects.tolist() == [(*scenes.square_in(35), 60, 15.5, 12.5)]
    assert digest(detector.raw_mask()) == "7617a308"
    assert digest(detector.mask()) == "b7444931"
    assert gives(detector.mask(), detector.mask) and gives(detector.raw_mask(), detector.raw_mask)

    usual = bf.MotionDetector()
    assert len(teach(usual, CLIP[:36])[-1]) > 0 and shows_the_square(usual.mask(), 35)


def test_streams():
    assert bf.MotionStream.depth >= 3
    stream = bf.MotionStream("mog2", masks=True, raw_masks=True, min_area=20)
    detector = bf.MotionDetector("mog2", min_area=20)
    for frame, result in zip(CLIP[:34], stream.process(frames=iter(CLIP[:34])), strict=True):
        assert same(result.objects, detector.run(frame))
        assert same(result.mask, detector.mask()) and same(result.raw_mask, detector.raw_mask())
    stream.submit(CLIP[34])
    stream.submit(frame=CLIP[35])
    assert stream.pending == 2
    objects, mask, raw_mask = stream.collect()
    assert same(objects, detector.run(CLIP[34])) and stream.pending == 1
    assert bf.MotionResult(objects, mask, raw_mask).mask is mask
    assert bf.MotionResult(objects=objects, mask=mask, raw_mask=raw_mask)[2] is raw_mask

    (bare,) = bf.MotionStream().process(CLIP[:1])
    assert bare.mask is None and bare.raw_mask is None


def test_tracks():
    parameters = bf.TrackerParameters(most_missed_frames=2)
    tracker, forgetful = bf.Tracker(), bf.Tracker(parameters)
    assert tracker.parameters == bf.TrackerParameters()
    assert forgetful.parameters.most_missed_frames == 2
    assert bf.Tracker(parameters=None, most_missed_frames=2).parameters == parameters
    for frame in range(20):
        ids = tracker.follow(walkers(frame))
        records = np.array([(*box, 1, 0) for box in walkers(frame)], bf.FACE)
        old_ids = forgetful.follow(objects=records)
    assert ids.dtype == np.int64 and len(set(ids)) == 2 and ids.min() > 0
    for _ in range(6):
        assert len(tracker.follow([])) == len(forgetful.follow(np.zeros(0, bf.COMPONENT))) == 0

    first, second = bf.Tracker(), bf.Tracker()
    first.load(tracker.save())
    second.load(saved=tracker.save())
    for one in (tracker, first, second):
        assert one.frames_seen == 26 and same(one.follow(walkers(26)), ids)
    assert not set(forgetful.follow(walkers(26))) & set(old_ids)

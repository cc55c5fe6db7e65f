import copy
import io
import pickle
from pathlib import Path

import numpy as np
import pytest
from scenes import BM, GEOMETRY, SIZE, clip, edge_cascade, noise, pair, run_python, same

import bifovea as bf

# Made from pinned() by the first release. It must open for ever, so it is never made again.
STORED = Path(__file__).with_name("version-1.pickle")


def pinned():
    camera = bf.Camera([[120, 0, 50], [0, 120, 36], [0, 0, 1]], [-0.1, 0, 0, 0])
    pose = bf.Pose(translation=[-0.1, 0, 0])
    rig = bf.rectify(camera, camera, pose, SIZE)
    model, tracker = bf.BackgroundModel("mog2", history=9), bf.Tracker(most_missed_frames=4)
    model.run(np.uint8([[[1, 2, 3], [200, 100, 50]]]))
    tracker.follow([(1, 2, 3, 4)])
    values = [
        bf.Calibration(left=camera, right=camera, pose=pose),
        bf.AdaptiveParameters(threshold=12),
        bf.GmmParameters(gaussians=4),
    ]
    objects = [
        bf.BlockMatcher(rig=rig, bgr=True, left_region=(1, 2, 30, 40), **BM),
        bf.SemiGlobalMatcher(paths=4, fill=True, bits=12),
        bf.TileMatcher(tile=(8, 6)),
        bf.DisparityFiller(min_disparity=-3),
        bf.DepthConverter(GEOMETRY, min_disparity=0, unit="mm"),
        bf.GreyConverter(bgr=True),
        bf.Resizer((4, 3)),
        bf.Integrator("tilted"),
        bf.Remapper(precision="fine"),
        bf.GaussianPyramid(3, sampling="centred"),
        bf.SeparableFilter([1, 2, 1], [0.5]),
        bf.Morphology("open", np.eye(3)),
        bf.MedianFilter(5),
        bf.MaskCleaner(bf.CleanUp([("median", 5)], fill_holes=True)),
        bf.HoleFiller(),
        bf.Labeler(connectivity=4),
        bf.MotionDetector("gmm", min_area=9),
        bf.MotionStream(masks=True),
        bf.GraphCut(8),
        bf.Quantiser(0.5),
        bf.Cutout(iterations=2),
        bf.Saliency(weights=bf.ChannelWeights(flicker=1)),
    ]
    values += [bf.FaceParameters(min_size=30), bf.TrainingParameters(mirror=True)]
    return values, objects, model, tracker


def test_the_first_version_still_opens():
    values, objects, model, tracker = pickle.loads(STORED.read_bytes())
    now = pinned()
    assert values == now[0]
    assert list(map(repr, objects)) == list(map(repr, now[1]))
    same(model.background(), np.uint8([[[1, 2, 3], [200, 100, 50]]]))
    assert (model.frames_seen, model.parameters.history) == (1, 9)
    assert tracker.follow([(40, 40, 3, 4), (1, 2, 3, 4)]).tolist() == [2, 1]


def test_a_pickle_names_one_function_and_holds_only_plain_values():
    class Listing(pickle.Unpickler):
        def find_class(self, module, name):
            assert (module, name) == ("bifovea._pickling", "restore")
            return lambda *arguments: arguments

    def stored(value):
        return Listing(io.BytesIO(pickle.dumps(value))).load()

    assert stored(pinned())
    expected = "LabelParameters", 1, {"connectivity": 4, "min_area": 1}
    assert stored(bf.LabelParameters(connectivity=np.int64(4))) == expected
    assert stored(bf.Cascade(bytes(bf.built_in_cascade())))[2].keys() == {"data"}


def test_a_later_version_is_refused():
    restore, (name, version, state) = bf.LabelParameters().__reduce__()
    with pytest.raises(bf.FileError, match=r"LabelParameters of version 2.*upgrade"):
        restore(name, version + 1, state)


@pytest.mark.parametrize("kind", [bf.BackgroundModel, bf.MotionDetector])
@pytest.mark.parametrize("duplicate", [lambda one: pickle.loads(pickle.dumps(one)), copy.deepcopy])
def test_a_model_goes_on_where_it_was(kind, duplicate):
    original, frames = kind("mog2", history=20), clip(12, 3)
    for frame in frames[:8]:
        original.run(frame)
    restored = duplicate(duplicate(original))
    for frame in frames[8:]:
        same(restored.run(frame), original.run(frame))
    assert restored.save() == original.save()


def test_another_process_takes_models_and_matchers(tmp_path):
    model, matcher = bf.BackgroundModel("mog2"), bf.BlockMatcher(**BM)
    model.run(noise(3))
    matcher.run(*pair())
    cascade = bf.read_cascade(edge_cascade(tmp_path))
    sent = pickle.dumps((model, matcher, bf.FaceDetector(cascade), cascade))
    (tmp_path / "edge.xml").unlink()
    (tmp_path / "sent").write_bytes(sent)
    said = run_python(f"""
        import pickle, scenes
        model, matcher, _, cascade = pickle.load(open({str(tmp_path / "sent")!r}, "rb"))
        print(model.run(scenes.noise(3, seed=1)).sum(), matcher.run(*scenes.pair()).sum(), cascade)
    """)
    assert said == f"{model.run(noise(3, seed=1)).sum()} {matcher.run(*pair()).sum()} {cascade}\n"


def test_a_model_moves_to_every_device():
    model = bf.BackgroundModel("mog2")
    model.run(noise(3))
    for device in bf.devices():
        moved = model.to(device)
        same(moved.background(), model.background())
        assert moved.device == device


def test_pending_frames_are_not_silently_lost():
    stream = bf.MotionStream("mog2")
    stream.submit(noise(3))
    with pytest.raises(bf.ParameterError, match="collect the pending frames"):
        pickle.dumps(stream)
    stream.collect()
    assert pickle.loads(pickle.dumps(stream)).frames_seen == 1


def test_errors_cross_processes():
    error = pickle.loads(pickle.dumps(bf.DeviceError("gone")))
    assert (type(error), str(error)) == (bf.DeviceError, "gone")


@pytest.mark.parametrize("duplicate", [lambda one: pickle.loads(pickle.dumps(one)), copy.deepcopy])
def test_flicker_goes_on_from_the_last_frame(duplicate):
    original, frames = bf.Saliency(weights=bf.ChannelWeights(flicker=5)), clip(12, 3)
    original.run(frames[7])
    restored, restarted = duplicate(duplicate(original)), duplicate(original)
    restarted.restart()
    expected = original.run(frames[11])
    same(restored.run(frames[11]), expected)
    assert (restarted.run(frames[11]) != expected).any()

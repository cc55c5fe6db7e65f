import cv2
import numpy as np
import pytest
from scenes import clip, noise, same

import bifovea as bf


def test_mog2_equals_opencv():
    peer = cv2.createBackgroundSubtractorMOG2(history=40, varThreshold=9)
    model = bf.BackgroundModel("mog2", history=40, background_threshold=9)
    for frame in clip(12, 3):
        same(model.run(frame), peer.apply(frame))
    same(model.background(), peer.getBackgroundImage())
    model.set_parameters(learning_rate=0.5)
    for frame in clip(12, 3):
        same(model.run(frame), peer.apply(frame, learningRate=0.5))
    assert (model.frames_seen, model.parameters.learning_rate) == (24, 0.5)


def test_mog2_equals_opencv_on_real_frames(public_data):
    peer, model = cv2.createBackgroundSubtractorMOG2(), bf.BackgroundModel("mog2")
    paths = sorted(public_data.glob("motion/highway/**/*.jpg"))[:30]
    assert paths
    for frame in (cv2.imread(str(path)) for path in paths):
        same(model.run(frame), peer.apply(frame))


@pytest.mark.parametrize("model", ["adaptive", "gmm"])
def test_the_square_is_found_and_followed(model):
    detector, tracker = bf.MotionDetector(model, min_area=50), bf.Tracker()
    for frame in clip(6, 3):
        detector.run(frame)
    for step, frame in enumerate(clip(10, 3)[6:]):
        objects = detector.run(frame)
        assert tracker.follow(objects).tolist() == [1]
        # So early on, gmm learns the square's rear within a frame.
        front = objects[0].x + objects[0].w
        assert (front, objects[0].cy) == pytest.approx((24 + 5 * step, 36.5), abs=1.5)
    same(bf.clean_mask(detector.raw_mask() == 255, bf.default_clean_up(model)), detector.mask())


def test_a_stream_equals_a_detector_even_if_the_frames_share_memory():
    def refilled():
        shared = noise(3)
        for frame in clip(12, 3):
            shared[:] = frame
            yield shared

    detector = bf.MotionDetector(model="mog2")
    stream = bf.MotionStream(model="mog2", masks=True, raw_masks=True)
    for frame, result in zip(clip(12, 3), stream.process(refilled()), strict=True):
        same(result.objects, detector.run(frame))
        same(result.mask, detector.mask())
        same(result.raw_mask, detector.raw_mask())
    assert stream.save() == detector.save()


def test_a_full_stream_refuses_a_frame_and_loses_none():
    stream, detector = bf.MotionStream("mog2", raw_masks=True), bf.MotionDetector("mog2")
    frames = clip(9, 3)[6:]
    for frame in frames:
        stream.submit(frame)
    with pytest.raises(bf.ParameterError, match="3 frames are pending"):
        stream.submit(noise(3))
    for frame in frames:
        detector.run(frame)
        same(stream.collect().raw_mask, detector.raw_mask())


def test_a_model_keeps_to_its_format_until_it_is_reset():
    model = bf.BackgroundModel("mog2")
    model.run(noise(3))
    with pytest.raises(bf.ParameterError, match=r"frame must have shape \(72, 101, 3\), not \(9,"):
        model.run(noise(3)[:9])
    assert model.frames_seen == 1
    model.reset()
    assert model.run(noise(3)[:9]).shape == (9, 101)


def test_a_saved_state_is_loaded_or_refused_whole():
    model = bf.BackgroundModel("mog2")
    model.run(noise(3))
    saved = model.save()
    fresh = bf.BackgroundModel("mog2")
    for damaged in (saved[:-9], saved[:-1] + b"\xaa", b"nonsense"):
        with pytest.raises(bf.FileError):
            fresh.load(damaged)
        assert fresh.frames_seen == 0
    fresh.load(bf.Tracker().save() + saved)
    assert fresh.save() == saved
    with pytest.raises(bf.ParameterError, match="cannot become"):
        fresh.set_parameters(gaussians=3)
    assert fresh.parameters.gaussians == 5


def test_a_tracker_takes_plain_boxes():
    tracker = bf.Tracker(most_missed_frames=2)
    assert tracker.follow([(0, 0, 9, 9), (50, 50, 9, 9)]).tolist() == [1, 2]
    assert tracker.follow(np.array([(51, 50, 9, 9), (1, 0, 9, 9)])).tolist() == [2, 1]
    assert tracker.follow([]).tolist() == []
    with pytest.raises(TypeError, match="rows of those four numbers"):
        tracker.follow([1, 2, 3])
    with pytest.raises(bf.ParameterError, match="not finite"):
        tracker.follow([(np.nan, 0, 9, 9)])


def test_the_bytes_of_records_are_all_defined():
    def padding(records):
        raw = np.frombuffer(records.tobytes(), np.uint8).reshape(len(records), -1).copy()
        for kind, offset in records.dtype.fields.values():
            raw[:, offset : offset + kind.itemsize] = 0
        return raw

    detector = bf.MotionDetector("mog2")
    geometry = bf.DepthGeometry(focal_x=9, focal_y=9, centre_x=5, centre_y=5, baseline=1)
    lists = [detector.run(frame) for frame in clip(12, 3)]
    lists += [bf.label(noise() > 200)[1], bf.point_cloud(np.float32(noise()), noise(3), geometry)]
    assert sum(map(len, lists[:-2])) > 3
    assert not any(padding(records).any() for records in lists if len(records))


@pytest.mark.parametrize("first_channels", [3, 1])
def test_frames_that_turn_grey_or_colour_run_to_the_end(tmp_path, recwarn, first_channels):
    for number, frame in enumerate(clip(6, 3)):
        is_colour = (number < 3) == (first_channels == 3)
        bf.write_png(tmp_path / f"{number}.png", frame if is_colour else bf.to_grey(frame))
    detector = bf.MotionDetector("mog2")
    for frame in bf.read_frames(tmp_path):
        detector.run(frame)
    assert detector.frames_seen == 6
    assert ["3.png" in str(said.message) for said in recwarn] == [True] * (first_channels == 1)
    assert {frame.ndim for frame in bf.read_frames(tmp_path, stored=True)} == {2, 3}

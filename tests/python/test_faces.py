import csv
import signal

import cv2
import numpy as np
import pytest
from scenes import HEIGHT, WIDTH, disc, edge_cascade, noise, same

import bifovea as bf

TRAINING = {"stages": 4, "samples": 256, "margin": 25}


def clutter(side, seed):
    return cv2.resize(noise(seed=seed, shape=(side // 6,) * 2), (side, side), interpolation=0)


def draw_sign(image, x, y, side):
    sign = np.full((8, 8), 220, np.uint8)
    sign[1:3, 1:7] = sign[1:7, 3:5] = 30
    image[y : y + side, x : x + side] = cv2.resize(sign, (side, side), interpolation=0)
    return image


def examples():
    crops = [draw_sign(clutter(48, seed), 8, 8, 32) for seed in range(20)]
    return crops, [clutter(132, 100 + seed) for seed in range(10)]


def test_a_haar_cascade_finds_its_edge_in_the_order_stated(tmp_path):
    cascade = bf.read_cascade(edge_cascade(tmp_path))
    assert (cascade.kind, cascade.window, cascade.stage_count) == ("haar", (24, 24), 1)
    # Red weighs more than blue, so only in one order is the bottom the brighter.
    photo = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    photo[:36, :, 2] = photo[36:, :, 0] = 255
    windows = bf.detect_faces(photo, cascade, neighbors=0, max_size=24)
    assert len(windows) > 10
    assert all(abs(window.y + 12 - 36) <= 3 and window.w == 24 for window in windows)
    same(bf.detect_faces(bf.to_grey(photo), cascade, neighbors=0, max_size=24), windows)
    assert len(bf.detect_faces(photo, cascade, neighbors=0, max_size=24, bgr=True)) == 0


def test_the_built_in_model_finds_real_faces(public_data):
    with (public_data / "faces/eval/boxes.csv").open() as file:
        marked = [row for row in csv.DictReader(file) if row["image"] == "cmu_audrey1.jpg"]
    (face,) = bf.detect_faces(cv2.imread(str(public_data / "faces/eval/cmu_audrey1.jpg")), bgr=True)
    x, y, width, height = (float(marked[0][name]) for name in "xywh")
    assert x < face.x + face.w / 2 < x + width
    assert y < face.y + face.h / 2 < y + height


def test_the_built_in_model_is_there_and_sees_no_face_in_a_disc():
    assert bf.built_in_cascade().kind == "sparse"
    assert len(bf.detect_faces(disc()[0])) == 0


def test_a_trained_cascade_finds_its_sign(tmp_path):
    cascade = bf.train_cascade(*examples(), **TRAINING)
    best = bf.detect_faces(draw_sign(clutter(132, 7), 60, 30, 40), cascade)[0]
    assert (best.x, best.y, best.w) == pytest.approx((60, 30, 40), abs=6)
    cascade.write(tmp_path / "sign.cascade")
    assert bf.read_cascade(tmp_path / "sign.cascade") == cascade


def test_training_stops_at_a_signal_and_goes_on_unharmed():
    def interrupt(*_):
        raise KeyboardInterrupt

    # So many samples that a stage outlasts the first look for signals.
    settings = {**TRAINING, "samples": 400000 if bf.find_device().backend == "cuda" else 1024}
    settings["stages"] = 10
    trainer = bf.CascadeTrainer(*examples(), **settings)
    trainer.train_stage()
    other = bf.CascadeTrainer(*examples(), **settings)
    other.resume(trainer.checkpoint())

    def train_on():
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        while True:
            trainer.train_stage()

    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            train_on()
    finally:
        signal.signal(signal.SIGALRM, before)
    trainer.train_stage()
    while other.stages_done < trainer.stages_done:
        other.train_stage()
    assert trainer.checkpoint() == other.checkpoint()


def test_a_bad_example_is_named():
    crops, scenes = examples()
    crops[3] = noise(3)
    with pytest.raises(bf.ParameterError, match=r"image 3 of front must have shape .*to_grey"):
        bf.CascadeTrainer({"front": crops}, scenes)


def test_the_disc_draws_the_eye():
    photo, inside = disc()
    model = bf.Saliency()
    heat = model.run(photo)
    same(bf.saliency(photo[..., ::-1], bgr=True), heat)
    assert heat[inside].mean() > 2 * heat[~inside].mean()
    path = bf.fixations(photo, 2)
    same(model.fixations(2), path)
    assert np.hypot(*(path[0] - (50, 36))) < 22
    peak_y, peak_x = divmod(model.conspicuity("colour").argmax(), WIDTH)
    assert np.hypot(peak_x - 50, peak_y - 36) < 26
    x, y, width, height = bf.salient_crop(heat, (1, 1))
    assert (y, width, height) == (0, HEIGHT, HEIGHT)
    assert abs(x + width / 2 - 50) < 8


def test_given_faces_draw_the_eye():
    weights = bf.ChannelWeights(faces=100)
    ((x, y),) = bf.fixations(disc()[0], 1, faces=[(70, 4, 24, 24)], weights=weights)
    assert (x, y) == pytest.approx((82, 16), abs=8)
    with pytest.raises(bf.ParameterError, match="flicker needs a video"):
        bf.saliency(noise(), weights=bf.ChannelWeights(flicker=1))


def test_a_crop_spares_faces_where_it_can():
    saliency = np.zeros((40, 120), np.uint8)
    saliency[:, 45:75] = 255
    assert bf.salient_crop(saliency, (1, 1)) == (40, 0, 40, 40)
    assert bf.salient_crop(saliency, (1, 1), faces=[(30, 5, 20, 20), (72, 5, 20, 20)])[0] == 30
    assert bf.salient_crop(saliency.T, (1, 1), faces=[(5, 68, 20, 20)]) == (0, 48, 40, 40)
    assert bf.salient_crop(saliency, (1, 1), faces=[(-9, 0, 150, 40)]) == (40, 0, 40, 40)

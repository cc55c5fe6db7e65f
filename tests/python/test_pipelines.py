"""pipeline() and compare()."""

import json

import numpy as np
import pytest
from scenes import BM, GEOMETRY, blobs, clip, noise, pair, same

import bifovea as bf

changed = bf.per_pixel("abs(a - b) > t ? 255 : 0")
scaled = bf.per_pixel("a * k")
MODEL = bf.MotionDetector()


def clean(frame, background, t=20):
    return bf.opening(changed(a=frame, b=background, t=t), 3)


def test_it_is_traced_once_for_each_shape_and_number():
    calls = []

    @bf.pipeline
    def traced(*arguments, **named):
        calls.append(1)
        return clean(*arguments, **named)

    cases = [(noise(seed=seed), noise(seed=9)) for seed in range(3)]
    results = [traced(*map(bf.to_device, case)) for case in cases]
    assert len(calls) == 1
    for case, result in zip(cases, results, strict=True):
        same(result.numpy(), clean(*case))
    same(traced(*cases[0]), clean(*cases[0]))
    assert len(calls) == 1
    same(traced(*cases[0], t=90), clean(*cases[0], t=90))
    same(traced(noise()[:30], noise()[30:60]), clean(noise()[:30], noise()[30:60]))
    assert len(calls) == 3


def test_five_steps_are_one_launch():
    def five(a):
        for k in (2, 0.3, 3, 0.7, 1.1):
            a = scaled(a=a, k=k)
        return a

    fused = bf.pipeline(five)
    same(fused(noise(3)), five(noise(3)))
    assert fused.launches == 1


def test_results_keep_their_form_and_pipelines_nest():
    inner = bf.pipeline(lambda left, right: bf.block_match(left, right, min_disparity=2, **BM))

    def outer(images):
        disparity = inner(*images)
        return {"depth": bf.to_depth(disparity, GEOMETRY), "rest": [disparity, images[0], 7]}

    found, expected = bf.pipeline(outer)(list(pair())), outer(list(pair()))
    same(found["depth"], expected["depth"])
    same(bf.to_pixels(found["rest"][0]), bf.to_pixels(expected["rest"][0]))
    same(found["rest"][1], pair()[0])
    assert found["rest"][2] == 7


@pytest.mark.parametrize("as_batch", [False, True])
def test_a_model_learns_at_each_replay_until_its_reset(as_batch):
    model, alone = bf.BackgroundModel("mog2"), bf.BackgroundModel("mog2")
    step = bf.pipeline(lambda frame: bf.median(model.run(frame)))
    for number, frame in enumerate(clip(12, 1)):
        given = np.stack([frame, frame[::-1]]) if as_batch else frame
        if number == 4:
            model.reset()
            alone.reset()
        same(step(given), bf.median(alone.run(given)))
    assert model.frames_seen == 8


def test_a_kernel_and_an_array_from_outside():
    source = "KERNEL(128) add(IMAGE(uchar, to), IMAGE(const uchar, from)) {"
    source += (
        "if (item_id() < 101) ROW(to, group_y())[item_id()] += ROW(from, group_y())[item_id()]; }"
    )
    add, total = bf.Program(source).kernel("add"), bf.to_device(np.zeros_like(noise()))

    @bf.pipeline
    def accumulate(frame):
        add((1, 72), total, scaled(a=frame, k=0.25))
        return total

    first, second = accumulate(noise()), accumulate(noise())
    same(first, scaled(a=noise(), k=0.25))
    same(second, 2 * first)


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda a: a.numpy(), ValueError, "cannot bring pixels to the host; return the array"),
        (lambda a: bf.erode(a, a), ValueError, "structuring element"),
        (lambda a: scaled(a=a, k=1, out=noise()), ValueError, "write to out"),
        (lambda a: MODEL.set_parameters(threshold=5), ValueError, "cannot call set_parameters"),
        (lambda a: MODEL.frames_seen, ValueError, "cannot read frames_seen"),
        (lambda a: MODEL.run(a), ValueError, "cannot list objects"),
        (lambda a: a.sum(), ValueError, "total to the host in a pipeline"),
        (lambda a: a or None, TypeError, "neither true nor false"),
        (bf.label, ValueError, "components to the host in a pipeline"),
        (lambda a: changed(a=a, b=noise(), t=1), ValueError, "b is not a DeviceArray"),
        (lambda a: bf.median(noise()), ValueError, "image is not a DeviceArray"),
        (lambda a: bf.BackgroundModel().run(a), ValueError, "make it outside"),
        (lambda a: bf.detect_faces(a), ValueError, "cannot list faces"),
        (lambda a: noise(), ValueError, "would be that of the first call"),
    ],
)
def test_what_cannot_be_traced_says_why(function, error, message):
    with pytest.raises(error, match=message):
        bf.pipeline(function)(blobs().view(np.uint8))
    same(clean(bf.to_device(noise()), noise(seed=1)).numpy(), clean(noise(), noise(seed=1)))


def test_an_argument_that_is_also_taken_from_outside():
    held, calls = bf.to_device(noise()), []
    into_held = bf.pipeline(lambda a: bf.median(a, 5, out=held))
    same(into_held(held).numpy(), bf.median(noise(), 5))
    same(into_held(noise(seed=1)), bf.median(noise(seed=1), 5))

    @bf.pipeline
    def only_reads(a):
        calls.append(1)
        return changed(a=a, b=held, t=0)

    assert [only_reads(held).count() for _ in range(3)] == [0] * 3
    assert len(calls) == 1


def test_a_numpy_argument_is_written_as_it_would_be():
    source, out = noise(), np.zeros_like(noise())
    source.flags.writeable = False
    bf.pipeline(lambda a, out: scaled(a=a, k=2, out=out))(source, out=out)
    same(out, scaled(a=source, k=2))


def test_compare_writes_what_the_bench_would(tmp_path):
    paths = {"json": tmp_path / "a.json", "html": tmp_path / "a.html"}
    verdict = bf.compare(bf.pipeline(clean), noise(), noise(seed=1), name="<mine>", runs=3, **paths)
    assert verdict.agrees
    assert [one.device for one in verdict.standings] == bf.devices()
    results = json.loads(paths["json"].read_text())["results"]
    assert [(r["workload"], r["checksum"]) for r in results] == [
        ("<mine>", one.checksum) for one in verdict.standings
    ]
    assert results[0]["median_ms"] == pytest.approx(verdict.standings[0].on_device_ms, 1e-3)
    assert "&#60;mine&#62;" in paths["html"].read_text()
    assert (
        bf.compare(clean, noise(), noise(seed=2), runs=1).standings[0].checksum
        != results[0]["checksum"]
    )


@pytest.mark.skipif(len(bf.devices()) < 2, reason="there is only one device")
def test_compare_finds_other_bits():
    verdict = bf.compare(lambda a: scaled(a=a, k=bf.devices().index(a.device)), noise(), runs=1)
    assert not verdict.agrees
    assert "DIFFER" in str(verdict)


def test_compare_notes_a_device_that_fails():
    verdict = bf.compare(lambda a: bf.Program("KERNEL(1) k() { x; }", device=a.device), noise())
    assert not verdict.agrees
    assert all("line 1" in one.error for one in verdict.standings)

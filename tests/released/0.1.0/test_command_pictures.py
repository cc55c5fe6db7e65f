"""The commands for pictures: label, maxflow, cutout, faces, train and saliency."""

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
    training_words,
    write_folder,
    y4m,
)
from released_scenes import INPUTS, digest, is_at_the_disc, is_the_disc, needs_ffmpeg, same

import bifovea as bf

PHOTO = scenes.disc_photo()
HAAR = "--cascade", INPUTS / "haar.xml"


def test_label():
    bf.write_png("mask.png", scenes.blobs())
    assert run("label mask.png -o all.npy")
    assert digest(np.load("all.npy")) == "be0b7ddf"
    printed = run_json("label mask.png --output a.png --stats a.csv --connectivity 4 --min-area 20")
    labels, parts = bf.label(scenes.blobs(), **scenes.EVERY_LABEL)
    assert has(printed, output="a.png", width=96, height=64, connectivity=4, components=len(parts))
    assert has(printed["timings_ms"], "read device_start build label write total")
    assert same(bf.read_picture("a.png"), bf.label_preview(labels))
    rows = rows_of("a.csv", "label,x,y,w,h,area,cx,cy")
    assert [int(row["label"]) for row in rows] == list(range(1, len(parts) + 1))
    assert [tuple(float(row[key]) for key in bf.COMPONENT.names) for row in rows] == parts.tolist()


def test_maxflow():
    assert run("maxflow -o a.png", INPUTS / "grid.txt")
    printed = run_json("maxflow --output b.png", INPUTS / "grid.txt")
    assert has(printed, "device_bytes", output="b.png", width=3, height=2, flow=6, energy=9)
    assert has(printed, label_0_pixels=2, label_1_pixels=4)
    assert has(printed["timings_ms"], "read device_start build solve write total")
    for name in ("a.png", "b.png"):
        assert bf.read_picture(name).tolist() == [[255, 255, 0], [255, 255, 0]]


def test_cutout_from_a_box():
    bf.write_png("photo.png", PHOTO)
    bf.write_png("deep.png", scenes.in_12_bits(PHOTO))
    assert run("cutout photo.png --box 40,10,40,40 -o usual.png")
    assert is_the_disc(bf.read_picture("usual.png"))
    options = "--box 40,10,40,40 --iterations 2 --smoothness 30 --bits 12"
    printed = run_json(f"cutout deep.png {options} --output mask.png --rgba cut.png")
    mask = bf.read_picture("mask.png")
    assert is_the_disc(mask) and same(bf.read_picture("cut.png"), np.dstack([PHOTO, mask]))
    assert has(printed, output="mask.png", width=96, height=64, iterations=2)
    assert has(printed, object_pixels=np.count_nonzero(mask), object_marks=0, background_marks=0)
    assert has(printed["timings_ms"], "read device_start build cut write total")


def test_cutout_from_scribbles():
    bf.write_png("photo.png", PHOTO)
    bf.write_png("usual.png", scenes.strokes((255, 255, 207), (219, 0, 0)))
    bf.write_png("own.png", scenes.strokes((0, 255, 0), (0, 0, 255)))
    for scribbles in (
        "usual.png",
        "own.png --object-colour 0,255,0 --background-colour 0000ff",
        "own.png --object-color 00ff00 --background-color 0,0,255",
    ):
        printed = run_json(f"cutout photo.png -o mask.png --scribbles {scribbles}")
        assert has(printed, object_marks=32, background_marks=1000)
        assert is_the_disc(bf.read_picture("mask.png"))


def test_faces_in_a_photo():
    bf.write_png("edge.png", scenes.edge_photo())
    bf.write_png("deep.png", scenes.in_12_bits(scenes.edge_photo()))
    assert "edge.png" in run("faces edge.png", *HAAR)
    assert has(run_json("faces edge.png --neighbors 47", *HAAR), faces=[])
    options = "--scale 1.05 --neighbors 2 --min-size 28 --max-size 31x31 --bits 12"
    printed = run_json(f"faces deep.png {options} --boxes a.csv --overlay a.png", *HAAR)
    assert has(printed, cascade="haar", images=1, failures=[], complete=True)
    assert has(printed["timings_ms"], "total")
    (face,), (row,) = printed["faces"], rows_of("a.csv", "image,x,y,w,h,score,roll")
    assert face["image"] == row["image"] == "deep.png"
    assert [tuple(face[key] for key in bf.FACE.names)] == [(32, 17, 29, 29, 27, 0)]
    assert all(float(row[key]) == face[key] for key in bf.FACE.names)
    assert bf.read_picture("a.png").shape == (64, 96, 3)

    bf.write_png("flat.png", np.full((64, 96), 128, np.uint8))
    assert has(run_json("faces flat.png"), cascade="sparse", faces=[])


def test_faces_in_folders_and_videos():
    frames = [scenes.edge_photo()] * 2
    write_folder("photos", frames)
    Path("clip.y4m").write_bytes(y4m(frames))
    printed = run_json("faces photos clip.y4m missing.png --overlay marked", *HAAR, status=1)
    assert has(printed, images=4) and has(printed["failures"][0], "reason", image="missing.png")
    assert has(printed["faces"][-1], image="clip.y4m", frame=1)
    assert Path("marked/1.png").exists() and len(read_folder("marked/clip")) == 2
    run("faces - --boxes a.csv --overlay marked.y4m", *HAAR, stdin=y4m(frames))
    assert rows_of("a.csv", "image")[-1]["image"].endswith("#1")
    assert len(list(bf.read_frames("marked.y4m"))) == 2


def test_train():
    words = training_words()
    assert run(f"{words} --stages 2 -o badge.cascade")
    assert Path("badge.cascade.checkpoint").exists()
    printed = run_json(f"{words} --stages 3 --output badge.cascade --resume --bits 8")
    size = Path("badge.cascade").stat().st_size
    assert has(printed, output="badge.cascade", stages=3, bytes=size)
    assert has(printed["last_stage"][0], "pose classifiers found passed")
    assert has(printed["timings_ms"], "read device_start build train finish total")
    bf.write_png("scene.png", scenes.badge_scene())
    assert scenes.is_the_badge(run_json("faces scene.png --cascade badge.cascade")["faces"][0])


def test_saliency_of_a_photo():
    bf.write_png("photo.png", PHOTO)
    bf.write_png("deep.png", scenes.in_12_bits(PHOTO))
    assert "photo.png" in run("saliency photo.png -o usual.png")
    assert same(bf.read_picture("usual.png"), bf.saliency(PHOTO))
    outputs = "--output map.png --overlay path.png --conspicuity maps --thumbnail small.png"
    printed = run_json(f"saliency deep.png --bits 12 --fixations 1 --crop 1:1 {outputs}")
    (fixation,), (x, y, width, height) = printed["fixations"], printed["crop"]
    assert is_at_the_disc(fixation) and (width, height) == (64, 64)
    assert has(printed, "timings_ms", model="tuned", images=1, failures=[], complete=True)
    assert has(printed["results"][0], image="deep.png", fixations=[fixation], crop=printed["crop"])
    assert same(bf.read_picture("map.png"), bf.saliency(PHOTO))
    assert same(bf.read_picture("small.png"), PHOTO[y : y + height, x : x + width])
    assert bf.read_picture("path.png").shape == PHOTO.shape
    for channel in ("intensity", "colour", "orientation", "corners"):
        assert bf.read_picture(f"maps/{channel}/deep.png").any()


def test_the_models_of_saliency():
    bf.write_png("photo.png", PHOTO)
    weights = bf.ChannelWeights(intensity=0.5, colour=2, orientation=0, corners=0)
    for options, keywords in [
        ("--model itti98", {"model": "itti98"}),
        ("--model tuned --centre-prior", {"centre_prior": 1}),
        ("--center-prior --iterative", {"centre_prior": 1, "iterative_rounds": 3}),
        ("--iterative --rounds 2", {"iterative_rounds": 2}),
        (
            "--weights intensity=0.5,colour=2 --weights orientation=0,corners=0",
            {"weights": weights},
        ),
        ("--weights intensity=0.5,color=2,orientation=0,corners=0,flicker=0", {"weights": weights}),
    ]:
        run(f"saliency photo.png -o map.png {options}")
        assert same(bf.read_picture("map.png"), bf.saliency(PHOTO, **keywords))


def test_saliency_of_faces_and_flicker():
    frames = [np.full((64, 96), 120, np.uint8), scenes.edge_photo()]
    Path("clip.y4m").write_bytes(y4m(frames))
    options = "--flicker --faces --weights faces=2 -o maps --conspicuity channels"
    printed = run_json(f"saliency clip.y4m {options}", *HAAR)
    assert has(printed["results"][1], "fixations", image="clip.y4m", frame=1)
    assert [bool(one.any()) for one in read_folder("maps")] == [False, True]
    for channel in ("flicker", "faces"):
        assert bf.read_picture(max(Path("channels", channel).rglob("*.png")))[32, 46] > 0


@needs_ffmpeg
def test_videos_through_ffmpeg():
    Path("clip.y4m").write_bytes(y4m([scenes.edge_photo()] * 3))
    run("faces clip.y4m --overlay marked.mp4", *HAAR)
    assert has(run_json("saliency marked.mp4 --overlay heat.mp4"), images=3, complete=True)
    assert [frame.shape for frame in bf.read_frames("heat.mp4")] == [(64, 96, 3)] * 3

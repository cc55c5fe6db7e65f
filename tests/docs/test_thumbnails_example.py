import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np

import bifovea

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/thumbnails.py"


def roughness(pixels):
    return np.abs(np.diff(pixels.astype(float), axis=1)).mean()


def test_a_mixed_folder_gets_three_sizes_with_no_face_left(samples):
    photo = bifovea.read_picture("photo.jpg", "colour")
    faces = bifovea.detect_faces(photo)
    x, y = faces[0]["x"], faces[0]["y"]
    pictures = {
        "crew.jpg": photo,
        "crew.png": bifovea.to_grey(photo).astype(np.uint16) * 257,
        "corner.webp": photo[y:, x:],
        "dot.png": np.full((1, 1, 4), 200, np.uint8),
    }
    Path("photos").mkdir()
    for name, pixels in pictures.items():
        bifovea.write_picture(Path("photos", name), pixels)
    Path("photos/notes.txt").write_text("not a picture")

    done = subprocess.run(
        [sys.executable, EXAMPLE, "photos", "out"], capture_output=True, text=True
    )
    assert done.returncode == 1 and "notes.txt" in done.stderr, done.stderr
    assert f"crew.jpg: {len(faces)} blurred" in done.stdout
    for name in pictures:
        for width, height in (640, 360), (256, 256), (96, 128):
            thumbnail = bifovea.read_picture(f"out/{name}.{width}x{height}.jpg")
            assert thumbnail.shape == (height, width, 3)
    assert len(bifovea.detect_faces(bifovea.resize(photo, (640, 360), "area"))) > 0
    for name in "crew.jpg", "crew.png", "corner.webp":
        assert len(bifovea.detect_faces(bifovea.read_picture(f"out/{name}.640x360.jpg"))) == 0


def test_a_box_may_reach_past_any_edge():
    blur_face = runpy.run_path(str(EXAMPLE))["blur_face"]
    noise = np.random.default_rng(0).integers(0, 256, (90, 120, 3), np.uint8)
    photo = bifovea.to_device(noise)
    for box in (-10, -10, 30, 30), (100, 70, 30, 30), (200, 0, 10, 10):
        blur_face(photo, *box)
    blurred = photo.numpy()
    assert roughness(blurred[:20, :20]) < 3 and roughness(blurred[70:, 100:]) < 3
    assert np.array_equal(blurred[30:60], noise[30:60])

import os
import shutil
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest

CAMERA = np.array([[400.0, 0, 225], [0, 400, 187], [0, 0, 1]])
CASCADES = Path("/usr/share/opencv4/haarcascades")


def write_video(name, *source):
    even_sides = ["-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2"]
    subprocess.run(["ffmpeg", "-v", "error", *source, *even_sides, name], check=True)


def write_opencv_calibration():
    lens = np.zeros((1, 5))
    for name, matrices in {
        "intrinsics.yml": {"M1": CAMERA, "D1": lens, "M2": CAMERA, "D2": lens},
        "extrinsics.yml": {"R": np.eye(3), "T": np.array([[-0.1], [0], [0]])},
    }.items():
        file = cv2.FileStorage(name, cv2.FILE_STORAGE_WRITE)
        for key, matrix in matrices.items():
            file.write(key, matrix)
        file.release()


def write_ros_calibration(name, shift):
    matrices = {
        "camera_matrix": CAMERA,
        "distortion_coefficients": np.zeros((1, 5)),
        "rectification_matrix": np.eye(3),
        "projection_matrix": np.column_stack([CAMERA, [shift, 0, 0]]),
    }
    lines = [
        f"{key}: {{rows: {len(m)}, cols: {len(m[0])}, data: {m.ravel().tolist()}}}\n"
        for key, m in matrices.items()
    ]
    Path(name).write_text("distortion_model: plumb_bob\n" + "".join(lines))


@pytest.fixture
def readers_folder(samples, public_data):
    """The samples, and the videos, folders and calibrations that the pages take for granted."""
    if not (shutil.which("ffmpeg") and CASCADES.is_dir()) and not os.getenv("BIFOVEA_TEST_ALL"):
        pytest.skip("ffmpeg or opencv-data is not installed")
    frames = public_data / "motion/highway/input/in%06d.jpg"
    write_video("lobby.mp4", "-start_number", "300", "-i", frames, "-frames:v", "20")
    for video, still in {"left": "left.png", "right": "right.png", "party": "photo.jpg"}.items():
        write_video(f"{video}.mp4", "-loop", "1", "-i", still, "-frames:v", "2")
    Path("detections.txt").write_text("".join(f"{n},-1,{3 * n},9,30,60,1\n" for n in range(9)))
    Path("photos").mkdir()
    for copy in ("cat.jpg", "photos/1.jpg", "photos/2.jpg"):
        shutil.copyfile("photo.jpg", copy)
    shutil.copyfile(Path(__file__).parents[2] / "models/faces.cascade", "signs.cascade")
    for name in ("haarcascade_frontalface_default.xml", "haarcascade_frontalface_alt2.xml"):
        shutil.copyfile(CASCADES / name, name)
    strokes = cv2.imread("strokes.png")
    strokes[strokes[..., 1] > 128] = (0, 255, 0)
    cv2.imwrite("strokes.png", strokes)
    scan = np.random.default_rng(0).integers(0, 200, (6, 9, 12))
    for name, volume in {"scan": scan, "sink": 200 - scan, "edges": scan % 9}.items():
        np.save(name, volume)
    write_opencv_calibration()
    write_ros_calibration("left.yaml", 0)
    write_ros_calibration("right.yaml", -40)
    return samples

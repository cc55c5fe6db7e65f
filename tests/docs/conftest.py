import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CASCADES = Path("/usr/share/opencv4/haarcascades")


def write_video(name, *source):
    subprocess.run(["ffmpeg", "-v", "error", *source, "-pix_fmt", "yuv444p", name], check=True)


@pytest.fixture
def readers_folder(samples):
    """The manual's samples, and the other files that the pages take for granted."""
    if not (shutil.which("ffmpeg") and CASCADES.is_dir()) and not os.getenv("BIFOVEA_TEST_ALL"):
        pytest.skip("ffmpeg or opencv-data is not installed")
    shutil.copytree(ROOT / "docs/samples", samples, dirs_exist_ok=True)
    for video, still in {"left": "left.png", "right": "right.png", "party": "photo.jpg"}.items():
        write_video(f"{video}.mp4", "-loop", "1", "-i", still, "-frames:v", "2")
    Path("photos").mkdir()
    for copy in ("cat.jpg", "photos/1.jpg", "photos/2.jpg"):
        shutil.copyfile("photo.jpg", copy)
    for name in ("haarcascade_frontalface_default.xml", "haarcascade_frontalface_alt2.xml"):
        shutil.copyfile(CASCADES / name, name)
    return samples

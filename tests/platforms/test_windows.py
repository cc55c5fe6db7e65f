"""What is particular to Windows. It runs in Windows's Python, with the wheel installed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import bifovea

PROGRAM = Path(bifovea.__file__).parent / "bin/bifovea.exe"
FAKE_DRIVER = Path(__file__).resolve().parents[2] / "build-windows/bin/fake_cuda/nvcuda.dll"
PICTURE = np.random.default_rng(0).integers(0, 256, (48, 64), np.uint8)


def run(*words, status=0, program=PROGRAM, **variables):
    done = subprocess.run([program, *words], capture_output=True, env=os.environ | variables)
    assert done.returncode == status, done.stderr
    return (done.stdout + done.stderr).decode()


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bifovea.write_picture("in.png", PICTURE)


@pytest.mark.parametrize("ending", ["png", "tif", "webp", "npy"])
def test_names_may_be_in_any_script(ending):
    name = Path(f"Überblick 写真 🙂/снимок.{ending}")
    name.parent.mkdir()
    run("apply", "in.png", "-o", name, "median:side=3")
    found = np.load(name) if ending == "npy" else bifovea.read_picture(name)
    assert (np.atleast_3d(found)[..., 0] == bifovea.median(PICTURE, 3)).all()
    assert "нет.png" in run("label", "нет.png", "--stats", "s.csv", status=1)


def test_a_video_is_written_and_read():
    with bifovea.VideoWriter("клип.mp4", 10) as writer:
        for level in range(0, 200, 20):
            writer.write(np.full((48, 64, 3), level, np.uint8))
    with bifovea.open_video("клип.mp4") as video:
        levels = [frame.image.mean() for frame in video]
    assert levels == pytest.approx(range(0, 200, 20), abs=4)


def test_a_file_that_another_program_holds_is_left_as_it_was():
    Path("held.csv").write_text("precious")
    with Path("held.csv").open():
        assert "cannot write held.csv" in run("label", "in.png", "--stats", "held.csv", status=1)
    assert Path("held.csv").read_text() == "precious"
    run("label", "in.png", "--stats", "held.csv")
    assert "area" in Path("held.csv").read_text()
    assert sorted(path.name for path in Path().iterdir()) == ["held.csv", "in.png"]


def test_the_cache_is_in_the_local_application_data(tmp_path):
    run("label", "in.png", "--stats", "s.csv", BIFOVEA_CACHE_DIR="", LOCALAPPDATA=str(tmp_path))
    assert any((tmp_path / "bifovea").iterdir())


def test_a_camera_that_is_not_there_is_named():
    # Not by a pipe, which the desktop that Wine starts for DirectShow would hold open.
    with Path("said").open("wb") as said:
        done = subprocess.run([PROGRAM, "motion", "video=No Such Camera"], stdout=said, stderr=said)
    assert done.returncode == 1
    assert "video=No Such Camera" in Path("said").read_text()


def test_it_starts_with_no_opencl_loader_and_says_what_to_install():
    hidden = {"WINEDLLOVERRIDES": "opencl=", "BIFOVEA_OPENCL_LOADER": "absent.dll"}
    code = "import bifovea; print('imported'); bifovea.find_device()"
    said = run("-c", code, program=sys.executable, status=1, **hidden)
    assert "imported" in said
    assert "install your GPU's driver" in said


def test_cuda_finds_the_nvrtc_of_the_extra():
    """The fake driver refuses the first program that it is given, which NVRTC must have made."""
    for file in (PROGRAM, FAKE_DRIVER):
        shutil.copyfile(file, file.name)
    copy = Path("bifovea.exe").resolve()
    assert "NVRTC 13" in json.loads(run("devices", "--json", program=copy))["devices"][0]["driver"]
    words = "label", "in.png", "--stats", "s.csv", "--device", "cuda"
    assert "cannot load a program" in run(*words, program=copy, status=1)

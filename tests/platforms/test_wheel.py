"""The manylinux wheel, in a root that holds only glibc, libstdc++, zlib and Python."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PLATFORMS = ROOT / "build/platforms"
PYTHON = PLATFORMS / "python-linux-3.12"

JOB = """
import bifovea, numpy
picture = numpy.random.default_rng(0).integers(0, 256, (48, 64, 3), "uint8")
for ending in ("png", "tif", "webp"):
    bifovea.write_picture(f"/tmp/a.{ending}", picture)
    assert (bifovea.read_picture(f"/tmp/a.{ending}") == picture).all()
with bifovea.VideoWriter("/tmp/a.mp4", 10) as writer:
    for _ in range(5):
        writer.write(picture)
print(len(list(bifovea.open_video("/tmp/a.mp4"))), "frames", flush=True)
print(len(bifovea.label(numpy.eye(9, dtype="uint8"), connectivity=4).components), "components")
"""


@pytest.fixture(scope="module")
def wheel():
    [file] = (PLATFORMS / "dist").glob("*-abi3-manylinux_2_28_x86_64.whl")
    return file


@pytest.fixture
def venv(tmp_path):
    subprocess.run([PYTHON / "bin/python", "-m", "venv", tmp_path / "venv"], check=True)
    yield tmp_path / "venv"
    shutil.rmtree(tmp_path / "venv")  # A gigabyte, which pytest would keep.


def install(venv, requirement):
    subprocess.run([venv / "bin/pip", "install", "--quiet", requirement], check=True)


def run_bare(venv, program, *words, status=0):
    root = PLATFORMS / "bare-root"
    shown = [part for name in ("lib", "lib64", "usr") for part in (root / name, f"/{name}")]
    shown += [PYTHON, PYTHON, venv, venv, "/sys", "/sys", ROOT / "docs/samples", "/samples"]
    mounts = [
        word for pair in zip(shown[::2], shown[1::2], strict=True) for word in ("--ro-bind", *pair)
    ]
    jail = ["bwrap", "--tmpfs", "/tmp", *mounts, "--proc", "/proc", "--dev", "/dev", "--clearenv"]
    done = subprocess.run([*jail, venv / "bin" / program, *words], capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_it_is_small_and_lists_its_licences(wheel):
    assert wheel.stat().st_size < 40_000_000
    with zipfile.ZipFile(wheel) as archive:
        notices = {Path(name).name for name in archive.namelist() if "share/licenses/" in name}
        module = archive.read("bifovea/_core.abi3.so")
    assert notices >= {"ffmpeg", "LGPL-2.1", "libjpeg-turbo", "libpng1.6", "tiff", "ocl-icd"}
    assert b"--enable-gpl" not in module
    assert b"jbg_" not in module


def test_with_no_driver_it_reads_files_and_says_what_to_install(wheel, venv):
    install(venv, wheel)
    said = run_bare(venv, "python", "-c", JOB, status=1)
    assert "5 frames" in said
    assert "bifovea[cpu]" in said


def test_the_cpu_extra_gives_a_device_that_passes_the_self_test(wheel, venv):
    install(venv, f"{wheel}[cpu]")
    assert "9 components" in run_bare(venv, "python", "-c", JOB)
    assert "checks passed" in run_bare(venv, "bifovea", "selftest")


def test_a_new_user_can_follow_the_manual(wheel, venv):
    guides = "stereo", "tracking", "cutout"
    install(venv, f"{wheel}[cpu]")
    enter_samples = "import os, shutil; os.chdir(shutil.copytree('/samples', '/tmp/mine'))\n"
    for page in (ROOT / "README.md", *(ROOT / f"docs/guide/{name}.md" for name in guides)):
        code = "\n".join(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL))
        assert "done" in run_bare(venv, "python", "-c", f"{enter_samples}{code}\nprint('done')")
    count = "motion /samples/lobby.mp4 --line 0,150,320,150 --overlay /tmp/counted.mp4"
    assert "line 0: 4 crossed" in run_bare(venv, "bifovea", *count.split())

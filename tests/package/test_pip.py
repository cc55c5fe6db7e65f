"""pip install, each time into a fresh environment."""

import email
import json
import re
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from outside import BUILD, ROOT, boxes_from, expected_disparity, reusing_objects, run

USE = """
import bifovea
left, right = bifovea.read_picture("left.png"), bifovea.read_picture("right.png")
disparity = bifovea.block_match(left, right, disparities=64, block=11)
bifovea.write_disparity("disparity.pfm", bifovea.to_pixels(disparity))
for face in bifovea.detect_faces(bifovea.read_picture("photo.jpg")):
    print(face.x, face.y, face.w, face.h, sep=",")
"""
LABEL_ON_CUDA = "import bifovea, numpy; bifovea.label(numpy.ones((9, 9), 'uint8'), device='cuda')"


def install(folder, *requirements, **variables):
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    add(folder / "venv", *requirements, **variables)
    return folder / "venv"


def add(venv, *requirements, **variables):
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    run(*pip, "install", *requirements, **variables)


def package_in(venv):
    [package] = venv.glob("lib/python3*/site-packages/bifovea")
    return package


def check_installation(venv):
    boxes = boxes_from(BUILD / "bin/bifovea")
    assert run(venv / "bin/python", "-c", USE).splitlines() == boxes
    assert Path("disparity.pfm").read_bytes() == expected_disparity()
    assert boxes_from(venv / "bin/bifovea") == boxes
    version = run(BUILD / "bin/bifovea", "--version")
    assert run(venv / "bin/python", "-m", "bifovea", "--version") == version
    assert (package_in(venv).parent / f"{'-'.join(version.split())}.dist-info").is_dir()
    assert "a command is needed" in run(venv / "bin/bifovea", status=2)


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    with reusing_objects(folder) as variables:
        run(sys.executable, "-m", "build", "--outdir", folder, ROOT, **variables)
    return folder


@pytest.fixture(scope="module")
def wheel(dist):
    [file] = dist.glob("*.whl")
    return file


def test_a_wheel_built_on_the_systems_libraries(wheel, samples, tmp_path):
    venv = install(tmp_path, wheel)
    check_installation(venv)
    no_drivers = {"OCL_ICD_VENDORS": tmp_path / "absent", "CUDA_VISIBLE_DEVICES": -1}
    assert "no OpenCL platform" in run(venv / "bin/bifovea", "devices", **no_drivers)


def test_the_wheel_has_its_types_and_states_its_licences(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        [metadata] = [name for name in names if name.endswith("/METADATA")]
        licence = email.message_from_bytes(archive.read(metadata))["License-Expression"]
    assert "research-only" in licence
    for ending in ("py.typed", "licenses/models/faces.NOTICE", "bifovea/faces.cascade"):
        assert any(name.endswith(ending) for name in names), ending
    assert not [name for name in names if name.endswith((".a", ".hpp", ".cpp", ".pyc"))]


def test_the_sdist(dist, samples, tmp_path):
    [sdist] = dist.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        packed = {name.split("/", 1)[1] for name in archive.getnames()}
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    assert packed - set(listed.splitlines()) == {"PKG-INFO"}
    with reusing_objects(tmp_path) as variables:
        venv = install(tmp_path, "--no-cache-dir", sdist, **variables)
    check_installation(venv)


def test_a_git_url_and_then_a_missing_library(git_url, samples, tmp_path):
    with reusing_objects(tmp_path) as variables:
        venv = install(tmp_path, f"git+{git_url}", **variables)
    check_installation(venv)

    [module] = package_in(venv).glob("_core*.so")
    module.write_bytes(module.read_bytes().replace(b"libOpenCL.so.1\0", b"libAbsent.so.1\0"))
    for command in (["python", "-c", "import bifovea"], ["bifovea", "devices"]):
        said = run(venv / "bin" / command[0], *command[1:], status=1)
        assert "needs the system's library libAbsent.so.1" in said


def check_nvrtc(venv, major, folder):
    """The fake driver refuses the first program that it is given, which NVRTC must have made."""
    variables = {
        "LD_LIBRARY_PATH": BUILD / "bin/fake_cuda",
        "FAKE_CUDA_VERSION": major * 1000,
        "BIFOVEA_CACHE_DIR": Path.cwd() / "cache",
        "LD_DEBUG": "libs",
    }
    for command in (
        [venv / "bin/python", "-c", LABEL_ON_CUDA],
        [venv / "bin/bifovea", "label", "mask.png", "-o", "labels.npy", "--device", "cuda"],
    ):
        said = run(*command, status=1, **variables)
        assert "cannot load a program" in said
        loaded = re.findall(r"calling init: (\S*libnvrtc\S*)", said)
        wheel = package_in(venv).parent / "nvidia" / folder
        assert [Path(library).parent for library in loaded] == [wheel, wheel]


def test_the_cuda_extras_give_the_nvrtc_that_suits_the_driver(wheel, samples, tmp_path):
    # 13.0's wheel, unlike later ones, does not find its own built-ins.
    venv = install(tmp_path, f"{wheel}[cuda]", "nvidia-cuda-nvrtc==13.0.*")
    check_nvrtc(venv, 13, "cu13/lib")
    old_driver = {"LD_LIBRARY_PATH": BUILD / "bin/fake_cuda", "FAKE_CUDA_VERSION": 12020}
    listed = run(venv / "bin/bifovea", "devices", "--json", CUDA_HOME=tmp_path, **old_driver)
    # Unless this machine has CUDA 12 on the loader's path.
    assert "bifovea[cuda12]" in listed or "NVRTC 12" in json.loads(listed)["devices"][0]["driver"]

    add(venv, f"{wheel}[cuda12]")
    check_nvrtc(venv, 12, "cuda_nvrtc/lib")
    check_nvrtc(venv, 13, "cu13/lib")
    shutil.rmtree(venv)  # Half a gigabyte, which pytest would keep.

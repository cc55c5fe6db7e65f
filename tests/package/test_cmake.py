"""bifovea as a dependency in C++: installed, fetched, and as a .deb."""

import json
import os
import shutil
from pathlib import Path

import pytest
from outside import BUILD, ROOT, boxes_from, cached_option, expected_disparity, run

FIND_PACKAGE = (BUILD / "code_blocks/cpp.1.cmake").read_text()
FETCH_CONTENT = (BUILD / "code_blocks/cpp.2.cmake").read_text()


def write_project(folder, block, example="stereo"):
    folder.mkdir()
    head = "cmake_minimum_required(VERSION 3.21)\nproject(app CXX)\n"
    (folder / "CMakeLists.txt").write_text(head + block)
    shutil.copy(ROOT / f"examples/{example}.cpp", folder / "main.cpp")
    return folder


def configure(source, build, *options, **variables):
    return run("cmake", "-G", "Ninja", "-S", source, "-B", build, *options, **variables)


def build_against(prefix, source, *options):
    configure(source, source / "build", f"-DCMAKE_PREFIX_PATH={prefix}", *options)
    run("cmake", "--build", source / "build")
    return source / "build"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that has been moved, to a folder with a space in its name."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


@pytest.fixture(scope="module")
def examples(prefix, tmp_path_factory):
    source = shutil.copytree(ROOT / "examples", tmp_path_factory.mktemp("user") / "examples")
    return build_against(prefix, source, "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror")


def device_ids():
    listed = json.loads(run(BUILD / "bin/bifovea", "devices", "--json"))
    return [device["id"] for device in listed["devices"]]


def test_the_package_names_no_folder_of_the_build(prefix):
    files = list(prefix.glob("lib*/**/cmake/bifovea/*"))
    assert len(files) >= 3
    for file in files:
        assert str(ROOT) not in file.read_text()


def test_the_installed_program_has_its_model_and_notice(prefix, samples):
    assert boxes_from(prefix / "bin/bifovea") == boxes_from(BUILD / "bin/bifovea")
    assert "RESEARCH ONLY" in (prefix / "share/bifovea/faces.NOTICE").read_text()
    assert (prefix / "share/bifovea/faces.cascade").is_file()


def test_each_installed_header_needs_only_installed_ones(prefix):
    headers = sorted((prefix / "include/bifovea").iterdir())
    public = ROOT.glob("*/include/bifovea/*.hpp")
    assert [header.name for header in headers] == sorted(header.name for header in public)
    run(cached_option("CMAKE_CXX_COMPILER"), "-std=c++20", "-M", "-I", prefix / "include", *headers)


@pytest.mark.parametrize("name", ["stereo", "opencl_buffer", "cuda_stream"])
def test_a_stereo_example_writes_what_the_program_writes(name, examples, samples):
    if name == "cuda_stream":
        assert (examples / name).exists() or not shutil.which("nvcc")
        if not (examples / name).exists() or "cuda:0" not in device_ids():
            pytest.skip("running it takes the CUDA Toolkit and an NVIDIA card")
    run(examples / name)
    assert Path("disparity.pfm").read_bytes() == expected_disparity()


def test_a_program_anywhere_has_the_face_model(examples, samples):
    assert run(examples / "faces").splitlines() == boxes_from(BUILD / "bin/bifovea")


def test_only_a_program_that_asks_for_the_face_model_carries_it(examples):
    model = (ROOT / "models/faces.cascade").read_bytes()
    assert model in (examples / "faces").read_bytes()
    assert model not in (examples / "stereo").read_bytes()


def test_the_own_kernel_is_right_on_every_device(examples, samples):
    assert run(examples / "own_kernel").splitlines() == [f"{id} is right" for id in device_ids()]


def test_a_users_pipeline_is_compared_on_every_device(examples, samples):
    lines = run(examples / "compare_devices").splitlines()
    assert [line.split()[0] for line in lines] == device_ids()
    assert "changes" in (samples / "changes.html").read_text()


def test_the_mat_example_equals_opencv(examples, samples):
    if not (examples / "opencv_mat").exists() and not os.getenv("BIFOVEA_TEST_ALL"):
        pytest.skip("OpenCV 4 was not found")
    matched, _, different, _ = run(examples / "opencv_mat").split()
    assert int(matched) > 10000
    assert int(different) == 0


def test_find_package_serves_a_program_and_a_shared_library(prefix, samples, tmp_path):
    shared = """find_package(bifovea REQUIRED)
        add_library(plugin SHARED main.cpp)
        target_link_libraries(plugin PRIVATE bifovea::bifovea)
        target_link_options(plugin PRIVATE LINKER:--no-undefined)"""
    run(build_against(prefix, write_project(tmp_path / "app", FIND_PACKAGE + shared)) / "app")
    assert Path("disparity.pfm").read_bytes() == expected_disparity()


def test_find_package_says_why_it_refuses(prefix, tmp_path):
    def refusal(name, block, *options):
        source = write_project(tmp_path / name, block)
        found_at = f"-DCMAKE_PREFIX_PATH={prefix}"
        return configure(source, source / "build", found_at, *options, status=1)

    assert "requested version" in refusal("new", "find_package(bifovea 99 REQUIRED)")
    no_png = "-DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON"
    assert "apt install libpng-dev" in refusal("bare", FIND_PACKAGE, no_png)


def test_fetch_content_builds_the_libraries_alone(git_url, samples, tmp_path):
    source = write_project(tmp_path / "app", "enable_testing()\n" + FETCH_CONTENT, "faces")
    options = [
        f"-DBIFOVEA_URL={git_url}",
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
        *(
            f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON"
            for name in ("CLI11", "nlohmann_json", "Boost")
        ),
    ]
    build = tmp_path / "build"
    configure(source, build, *options)
    run("cmake", "--build", build)
    assert run(build / "app").splitlines() == boxes_from(BUILD / "bin/bifovea")

    assert sorted(archive.stem for archive in build.rglob("*.a")) == [
        f"libbifovea_{layer}" for layer in ("algorithms", "host", "runtime")
    ]
    commands = json.loads((build / "compile_commands.json").read_text())
    words = next(c["command"] for c in commands if c["file"] == str(source / "main.cpp")).split()
    assert not [word for word in words if word.startswith(("-W", "-f", "-DBIFOVEA"))]
    assert all(word.endswith("/include") for word in words if word.startswith("-I"))
    assert "Total Tests: 0" in run("ctest", "--test-dir", build, "--show-only")
    run("cmake", "--install", build, "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()
    assert not (build / "CPackConfig.cmake").exists()


def test_a_parent_builds_the_program_only_on_request(tmp_path):
    block = f'add_subdirectory("{ROOT}" bifovea)\n' + FIND_PACKAGE.split("\n", 1)[1]
    build = tmp_path / "build"
    configure(write_project(tmp_path / "app", block), build)

    def commands(*targets):
        return run("ninja", "-C", build, "-t", "commands", *targets)

    assert "libbifovea_host.a" in commands()
    assert "bifovea_bench" not in commands()
    assert "bin/bifovea " in commands("bifovea_cli", "bifovea_bench", "bifovea_reference")


def test_the_deb_has_its_dependencies_and_works(samples, tmp_path):
    run("cpack", "-B", tmp_path, cwd=BUILD)
    [deb] = tmp_path.glob("bifovea_*.deb")
    depends = run("dpkg-deb", "--field", deb, "Depends").strip()
    for package in ("libc6", "libstdc++6", "libopencl", "libpng16", "libpng-dev", "libyaml-dev"):
        assert package in depends
    run("dpkg-checkbuilddeps", "-I", "-d", depends, os.devnull)
    run("dpkg-deb", "--extract", deb, tmp_path / "root")
    usr = tmp_path / "root/usr"
    app = build_against(usr, write_project(tmp_path / "app", FIND_PACKAGE, "faces")) / "app"
    assert run(app).splitlines() == boxes_from(usr / "bin/bifovea")

"""Running a user's commands, away from the checkout."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
SEARCH = ["--disparities", "64", "--block", "11"]  # That of the examples.


def run(*words, status=0, cwd=None, **variables):
    """Returns both streams together."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        [str(word) for word in words],
        cwd=cwd,
        env=inherited | {name: str(value) for name, value in variables.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == status, done.stdout[-6000:]
    return done.stdout


def cached_option(name):
    lines = (BUILD / "CMakeCache.txt").read_text().splitlines()
    return next((line.split("=", 1)[1] for line in lines if line.startswith(f"{name}:")), "")


def expected_disparity():
    run(BUILD / "bin/bifovea", "stereo", "left.png", "right.png", "-o", "expected.pfm", *SEARCH)
    return Path("expected.pfm").read_bytes()


def boxes_from(program):
    """The faces of photo.jpg, as lines of x,y,w,h."""
    run(program, "faces", "photo.jpg", "--boxes", "boxes.csv")
    rows = Path("boxes.csv").read_text().splitlines()[1:]
    assert len(rows) == 3
    return [",".join(row.split(",")[1:5]) for row in rows]


@contextmanager
def reusing_objects(folder):
    """Gives the variables for a build below `folder`, and in CI checks that ccache hit.

    ccache sees paths from the build folder, so that must be build/ in the root of the sources.
    """
    log = folder / "ccache.log"
    shared = ["BIFOVEA_WARNINGS_AS_ERRORS", "nanobind_ROOT"]
    yield {
        "CXX": cached_option("CMAKE_CXX_COMPILER"),
        "CCACHE_BASEDIR": folder,
        "CCACHE_STATSLOG": log,
        "TMPDIR": folder,
        "SKBUILD_BUILD_DIR": "build",
        "CMAKE_ARGS": " ".join(f"-D{name}={cached_option(name)}" for name in shared),
    }
    if os.getenv("CCACHE_BASEDIR") == str(ROOT):
        entries = log.read_text().split("# ")[1:]
        missed = [e.split()[0] for e in entries if "cache_miss" in e.split()]
        missed = [source for source in missed if not source.startswith(("test", "CMake"))]
        print(f"ccache missed {len(missed)} of {len(entries)}: {missed}")
        assert len(entries) > 20
        assert len(missed) <= 5

"""How CTest reports a suite."""

import subprocess
from pathlib import Path

import pytest

SUITES = Path(__file__).resolve().parents[2] / "cmake/Suites.cmake"


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("exit 0", "Passed"),
        ("echo 'SKIPPED: no data'", "Skipped"),
        ("echo 'SKIPPED: no data'; exit 201", "Failed"),
        ("echo 'SKIPPED: no data'; kill -ABRT $$", "Failed"),
    ],
)
def test_a_skipped_case_does_not_hide_a_failed_one(tmp_path, script, verdict):
    (tmp_path / "suite").write_text(script)
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(one NONE)
        enable_testing()
        include("{SUITES}")
        bifovea_add_suite(one sh "{tmp_path}/suite")
    """)
    subprocess.run(["cmake", "-G", "Ninja", "."], cwd=tmp_path, check=True, capture_output=True)
    ran = subprocess.run(["ctest"], cwd=tmp_path, capture_output=True, text=True)
    assert verdict in next(line for line in ran.stdout.splitlines() if "Test #1" in line)
    assert (ran.returncode != 0) == (verdict == "Failed")

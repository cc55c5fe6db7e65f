"""`bifovea bench` beside other libraries, on the core set, and on a video file."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from clips import PROGRAM

ROOT = Path(__file__).parents[2]
LOBBY = ROOT / "docs/samples/lobby.mp4"
QUICK = ("--times-only", "--device", "auto", "--json")


def bench(*words, status=0, **environment):
    environment = {**os.environ, "BIFOVEA_PYTHON": sys.executable, **environment}
    done = subprocess.run([PROGRAM, "bench", *words], capture_output=True, env=environment)
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout) if "--json" in words and not status else done.stderr.decode()


def peer(results, peer_id):
    return next(one for one in results["peers"] if one["id"] == peer_id)


def test_a_peer_gets_the_very_same_inputs(tmp_path):
    scratch, table, report = tmp_path / "scratch", tmp_path / "all.csv", tmp_path / "all.html"
    scratch.mkdir()
    workloads = ["stereo-bm@160x120", "motion@160x120", "maxflow-colour@160x120", "cutout@160x120"]
    outputs = ("--csv", table, "--report", report)
    results = bench("--peers", "--only", *workloads, *QUICK, *outputs, TMPDIR=str(scratch))
    opencv = peer(results, "opencv-cpu")
    assert opencv["failures"] == []
    assert opencv["devices"] == [results["device"]]
    assert opencv["results"][0]["checksum"] == results["results"][0]["checksum"]
    timed = [one["workload"] for one in opencv["results"] + peer(results, "pymaxflow")["results"]]
    assert sorted(timed) == sorted(workloads)

    rows = [
        row for row in csv.DictReader(table.read_text().splitlines()) if row["status"] == "peer"
    ]
    assert [row["workload"] for row in rows] == timed
    assert "OpenCV on the CPU" in report.read_text()
    assert not list(scratch.iterdir())


def test_the_core_sets_operations_have_a_peer():
    workloads = ["gaussian-blur@1920x1080", "resize@1920x1080"]
    opencv = peer(bench("--peers", "--only", *workloads, *QUICK), "opencv-cpu")
    assert [one["workload"] for one in opencv["results"]] == workloads


def script(name, *words):
    command = [sys.executable, ROOT / "bench/peers" / name, "--program", PROGRAM, *words]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_familys_script_shows_our_time_and_then_the_peers(tmp_path):
    lines = script("label.py", "--data", tmp_path, "--devices", "auto").stdout.splitlines()
    ours, theirs = [line.split() for line in lines if line.startswith("label-2048")][:2]
    assert (ours[1], ours[4], theirs[1], theirs[4]) == ("bifovea,", "ms", "OpenCV,", "ms")
    assert "cutout-flower was skipped" in script("graphcut.py", "--data", tmp_path).stdout


def test_the_cpus_script_holds_block_matching_to_three_times_opencv(public_data, monkeypatch):
    monkeypatch.delenv("BIFOVEA_AS_IGPU", raising=False)
    done = script("cpu.py", "--data", public_data, "--only", "bm-cones")
    name, ours, theirs, ratio, who = done.stdout.splitlines()[1].split(maxsplit=4)
    assert (name, who) == ("stereo-bm-cones", "OpenCV, CPU")
    assert float(ratio) == pytest.approx(float(ours) / float(theirs), rel=0.05, abs=0.01)
    assert done.returncode == (float(ratio) > 3)


def test_a_peer_that_is_missing_or_crashes_is_named_and_harms_no_other(tmp_path):
    (tmp_path / "gco.py").write_text("import no_such_module")
    (tmp_path / "cupy.py").write_text("import os; os._exit(9)")
    (tmp_path / "maxflow.py").write_text("import os\ndef __getattr__(name): os._exit(7)")
    workloads = ("label@160x120", "maxflow-colour@160x120")
    results = bench("--peers", "--only", *workloads, *QUICK, PYTHONPATH=str(tmp_path))
    assert "pip install gco-wrapper" in peer(results, "gco")["missing"]
    assert "ended with 9" in peer(results, "npp")["missing"]
    assert not peer(results, "pymaxflow")["results"]
    assert "7" in json.dumps(peer(results, "pymaxflow"))
    assert len(peer(results, "opencv-cpu")["results"]) == 1


def test_with_no_python_our_own_results_are_kept():
    results = bench("--peers", "--python", "no such; python", "--only", "label@160x120", *QUICK)
    assert "cannot start no such; python" in results["peers"][0]["missing"]
    assert len(results["results"]) == 1


def test_merged_peers_stay_with_their_own_machine(tmp_path):
    here, there = tmp_path / "here.json", tmp_path / "there.json"
    device = bench("--peers", "--only", "label@160x120", *QUICK, "-o", here)["device"]
    there.write_bytes(here.read_bytes())
    merged = bench("compare", here, there, "--json")
    devices = [one["devices"] for one in merged["peers"] if one["id"] == "opencv-cpu"]
    assert devices == [[f"here/{device}"], [f"there/{device}"]]
    printed = subprocess.check_output([PROGRAM, "bench", "compare", here, there], text=True)
    assert "The checksums agree on the 1 workload" in printed


def test_the_report_keeps_rivals_on_the_gpu_apart_from_those_on_the_cpu(tmp_path):
    run = bench("--only", "label@160x120", "stereo-bm@160x120", *QUICK)
    run["devices"][0] |= {"kind": "gpu", "name": "Some Card 9"}
    empty = {"devices": [], "results": [], "failures": []}
    run["peers"] = [empty | {"id": "absent", "name": "on Card 9", "missing": "not in this run"}]
    for ours, hardware, gain in zip(run["results"], ("Card 9", "Xeon"), (2, 50), strict=True):
        theirs = ours | {"median_ms": gain * ours["median_ms"]}
        about = empty | {"id": hardware, "name": f"on {hardware}", "hardware": hardware}
        run["peers"].append(about | {"devices": [run["device"]], "results": [theirs]})
    (tmp_path / "run.json").write_text(json.dumps(run))
    bench("compare", tmp_path / "run.json", "--report", tmp_path / "run.html")
    page = (tmp_path / "run.html").read_text()
    assert "2.00\u00d7 as fast as those on the same GPU (1 workload)" in page
    assert "50.0\u00d7 as fast as those on the CPU (1 workload)" in page
    assert "not in this run" not in page


def test_the_core_set_runs_whatever_the_budget():
    results = bench("--core", "--seconds", "1", *QUICK)
    assert results["skipped"] == []
    assert len(results["results"]) == 10
    assert all(one["title"] != one["workload"] for one in results["results"])


def test_a_video_is_timed_as_the_whole_command(tmp_path):
    clip = tmp_path / "-a 'clip'.mp4"
    clip.write_bytes(LOBBY.read_bytes())
    results = bench(f"--video={clip}", "--peers", "--only", "label@160x120", *QUICK)
    video = next(one for one in results["results"] if one["workload"] == "video-1")
    assert (video["width"], video["height"]) == (320, 240)
    assert video["note"].startswith("180 frames")
    assert video["inputs"] in [one["inputs"] for one in peer(results, "opencv-cpu")["results"]]


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["--video", "absent.mp4"], 1, "absent.mp4"),
        (["--video", __file__], 1, Path(__file__).name),
        (["--python", "python3"], 2, "--peers"),
        (["--core", "--only", "label"], 2, "--only"),
        (["--kernels", "both", "--only", "label"], 2, "stereo"),
        (["--peers", "compare", "a.json"], 2, "--peers"),
    ],
)
def test_bad_words_are_refused_before_any_work(words, status, cause):
    assert cause in bench(*words, status=status)

"""The commands about the machine: devices, selftest, bench and tune, and the stored results."""

import json
import shutil
from pathlib import Path

import pytest
from released_calls import (
    device,
    has,
    in_a_fresh_folder,  # noqa: F401
    rows_of,
    run,
    run_json,
)
from released_scenes import STORED

COMMANDS = "devices stereo motion label maxflow cutout faces train saliency bench selftest tune"
DEVICE_KEYS = (
    "id name backend vendor driver kind compute_units memory_bytes unified_memory max_group_size"
    " local_memory_bytes sub_groups"
)
TIMES = "median_ms min_ms p90_ms runs"
BENCH_COLUMNS = (
    "workload,device,status,median_ms,min_ms,p90_ms,runs,checksum,inputs,width,height,"
    "with_transfers_ms,cold_start_ms,warm_start_ms,peak_device_bytes,bandwidth_share,speed_up,"
    "twin_scaled_from,energy_mj,kernels_ms,ratio_to_baseline,device_name,driver,bifovea_version,"
    "reason"
)


def test_help_and_version():
    assert run("--version").startswith("bifovea ")
    for flag in ("-h", "--help"):
        assert all(command in run(flag) for command in COMMANDS.split())
        for command in [*COMMANDS.split(), "bench compare"]:
            assert "--" in run(f"{command} {flag}")


def test_exit_statuses():
    assert not run("label missing.png -o a.npy", status=1)
    assert not run("devices --device", "no such device", status=1)
    assert not run("label --no-such-option", status=2)
    assert not Path("a.npy").exists()


def test_devices():
    assert device() in run("devices")
    printed = run_json("devices --sysroot .")
    assert has(printed, unusable=[])
    assert all(has(one, DEVICE_KEYS) for one in printed["devices"])
    assert all(has(one, "backend reason") for one in printed["missing"])
    assert json.loads(run(f"--json --device {device()} devices"))["device"] == device()
    assert json.loads(run("devices --json", BIFOVEA_DEVICE=device()))["device"] == device()


def test_an_intel_gpu_with_no_driver():
    card = Path("sys/bus/pci/devices/0000:00:02.0")
    card.mkdir(parents=True)
    for name, value in ("vendor", "0x8086"), ("device", "0x5917"), ("class", "0x030000"):
        (card / name).write_text(f"{value}\n")
    printed = run_json("devices --sysroot .")
    if any("Intel" in one["vendor"] and one["kind"] == "gpu" for one in printed["devices"]):
        pytest.skip("a listed GPU may be taken for that one")
    assert has(printed["unusable"][0], "model advice", address="0000:00:02.0")


def test_selftest():
    assert "grey" in run("selftest --only grey --kernels fastest")
    printed = run_json("selftest --kernels portable --only grey resize")
    assert has(printed, passed=True) and has(printed["devices"][0], DEVICE_KEYS)
    assert {"grey", "resize"} <= {check["algorithm"] for check in printed["checks"]}
    for check in printed["checks"]:
        assert has(check, "ms", status="ok", checksum=check["expected"])
    assert has(run_json("selftest --only grey --kernels native"), passed=True)


def about(workload, records):
    return next(record for record in records if record["workload"] == workload)


def test_bench():
    outputs = "-o a.json --csv a.csv --report a.html"
    printed = run_json(f"bench --only grey@160x120 --runs 30 --kernels portable {outputs}")
    assert printed == json.loads(Path("a.json").read_text())
    assert has(printed, "format_version bifovea_version skipped", format="bifovea-bench")
    assert has(printed, inputs="rendered", kernels="portable", failures=[], mismatches=[])
    keys = "bifovea_version kernels tuning system processor date bandwidth_gb_s energy"
    assert has(printed["devices"][0], f"{DEVICE_KEYS} {keys}")
    result = about("grey@160x120", printed["results"])
    assert has(result, TIMES, device=device(), inputs="rendered")
    assert has(result, algorithm="grey", width=160, height=120)
    assert has(result, "checksum cold_start_ms warm_start_ms peak_device_bytes frame_bytes")
    assert has(result, "bandwidth_share speed_up") and has(result["with_transfers"], TIMES)
    assert has(result["twin"], "ms") and has(result["kernels"][0], "name launches ms bytes")
    row = about("grey@160x120", rows_of("a.csv", BENCH_COLUMNS))
    assert has(row, status="ok", checksum=result["checksum"])
    assert "<html" in Path("a.html").read_text()


def test_bench_on_data():
    Path("data").mkdir()
    options = "--data data --sizes --only grey@160x120 stereo-bm-cones --seconds 30 --times-only"
    assert "grey@160x120" in run(f"bench {options} --device {device()} --output a.json")
    written = json.loads(Path("a.json").read_text())
    assert has(about("grey@160x120", written["results"]), f"{TIMES} checksum")
    assert has(about("stereo-bm-cones", written["skipped"]), "reason")

    # The release's own results must still be a baseline: same workload, same checksum.
    shutil.copyfile(STORED / "bench.json", "old.json")
    assert has(json.loads(run("bench compare old.json a.json --json")), mismatches=[])


def holds(found, wanted):
    """Whether all of `wanted` is in `found`, which may have more keys."""
    if isinstance(wanted, dict):
        return all(key in found and holds(found[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(holds, found, wanted))
    return found == (pytest.approx(wanted) if isinstance(wanted, float) else wanted)


def test_the_stored_results_open_whole():
    stored = json.loads((STORED / "bench.json").read_text())
    run("bench compare --output a.json --csv a.csv --report a.html", STORED / "bench.json")
    merged = json.loads(Path("a.json").read_text())
    for key in stored.keys() - {"format_version", "bifovea_version"}:
        assert holds(merged[key], stored[key]), key
    assert len(rows_of("a.csv", BENCH_COLUMNS)) == len(stored["results"]) + len(stored["skipped"])
    assert "grey" in Path("a.html").read_text()


def test_bench_compare():
    slower = json.loads((STORED / "bench.json").read_text())
    Path("old.json").write_text(json.dumps(slower))
    for result in slower["results"]:
        result.update({key: 2 * result[key] for key in ("median_ms", "min_ms", "p90_ms")})
    Path("new.json").write_text(json.dumps(slower))
    printed = json.loads(run("bench compare old.json new.json --max-slowdown 3 -o a.json --json"))
    assert printed == json.loads(Path("a.json").read_text())
    assert has(printed["comparisons"][0], "workload device baseline", ratio=pytest.approx(2))
    run("bench compare old.json new.json --max-slowdown 1.5", status=1)


def tune(options):
    return run_json(f"tune {options}", BIFOVEA_CACHE_DIR="cache", BIFOVEA_TUNING="on")


def fnv_1a(text):
    value = 0xCBF29CE484222325
    for byte in text.encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"


def as_if_made_here(stored, fresh):
    """The stored file, with the lines that name a machine and a build taken from a fresh one."""
    here = {line.split()[0]: line for line in fresh.splitlines(keepends=True) if line.strip()}
    version, _, *lines = stored.splitlines(keepends=True)
    body = "".join([*(here.get(line.split()[0], line) for line in lines[:3]), *lines[3:]])
    return f"{version}checksum {fnv_1a(body)}\n{body}"


def test_tune_and_the_stored_tuning():
    printed = tune("--only mog2")
    assert has(printed, "choices", state="current")
    assert has(printed["kernels"][0], "default_ms tuned_ms winners", kernel="mog2")
    assert has(printed["kernels"][0]["candidates"][0], "knob value verdict ms against_ms")
    file, stored = Path(printed["file"]), (STORED / "device.tuning").read_text()
    assert file.parent.resolve() == Path("cache").resolve()

    choices = {name: int(value) for name, value in map(str.split, stored.splitlines()[5:])}
    file.write_text(as_if_made_here(stored, file.read_text()))
    assert choices and has(tune("--show"), state="current", choices=choices)
    file.write_text(stored)
    assert tune("--show")["state"] in ("current", "stale")
    assert has(tune("--forget"), state="absent", choices={}) and not file.exists()

    words = f"tune --only mog2 --verbose --device {device()}"
    assert "mog2." in run(words, BIFOVEA_CACHE_DIR="cache", BIFOVEA_TUNING="off")

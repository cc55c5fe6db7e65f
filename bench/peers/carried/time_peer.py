"""The other side of `bifovea bench --peers`, which unpacks this folder and puts order.json in it.

time_peer.py list        prints what each peer offers, or why it is missing
time_peer.py offer ID    the same for one, in this process
time_peer.py time ID     times one on the order's workloads, and writes ID.json
"""

import importlib
import json
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from cases import Inputs, Peer, Timed, UnavailableError

FOLDER = Path(__file__).parent
ORDER = json.loads((FOLDER / "order.json").read_text(encoding="utf-8"))

# The name, the function that opens it, and what to install. The closest rivals, which are also the
# quickest, come first, so that a run that is cut short still has them.
PEERS = {
    "cv-cuda": ("CV-CUDA", "cuda_peers.cv_cuda", "cvcuda-cu13 cupy-cuda13x"),
    "npp": ("NPP", "npp_peer.npp", "cupy-cuda13x nvidia-npp"),
    "cupy": ("CuPy", "cuda_peers.cupy_ndimage", "cupy-cuda13x"),
    "nvdec": ("NVDEC alone", "cuda_peers.nvdec", "PyNvVideoCodec cupy-cuda13x"),
    "opencv-opencl": ("OpenCV under OpenCL", "opencv_peers.on_gpu", "opencv-python-headless"),
    "opencv-cpu": ("OpenCV on the CPU", "opencv_peers.on_cpu", "opencv-python-headless"),
    "pymaxflow": ("PyMaxflow", "cut_peers.pymaxflow", "PyMaxflow"),
    "gco": ("gco", "cut_peers.gco", "gco-wrapper"),
}

Record = dict[str, Any]


def first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0]


def blank_record(peer_id: str) -> Record:
    lists: Record = {key: [] for key in ("devices", "results", "failures", "cases")}
    return {"id": peer_id, "name": PEERS[peer_id][0], **lists}


def open_peer(peer_id: str) -> tuple[Peer, Record]:
    module, function = PEERS[peer_id][1].split(".")
    peer: Peer = getattr(importlib.import_module(module), function)()
    devices = [one["id"] for one in ORDER["devices"] if not peer.gpu or peer.gpu in one["name"]]
    if not devices:
        raise UnavailableError(f"it would run on {peer.gpu}, which is not among the devices timed")
    threads = "one thread" if peer.threads == 1 else f"{peer.threads} threads"
    return peer, blank_record(peer_id) | {
        "version": peer.version,
        "hardware": peer.gpu or f"{ORDER['processor'] or 'the CPU'}, {threads}",
        "devices": devices,
        "cases": list(peer.cases),
    }


def offer(peer_id: str) -> Record:
    try:
        return open_peer(peer_id)[1]
    except ModuleNotFoundError as error:
        missing = f"Python has no {error.name}; pip install {PEERS[peer_id][2]}"
    except Exception as error:  # Whatever a library makes of a machine that it cannot use.
        missing = first_line(error)
    return blank_record(peer_id) | {"missing": missing}


def offer_from_own_process(peer_id: str) -> Record:
    done = subprocess.run([sys.executable, __file__, "offer", peer_id], capture_output=True)
    if done.returncode != 0:
        return blank_record(peer_id) | {"missing": f"loading it ended with {done.returncode}"}
    return dict(json.loads(done.stdout.splitlines()[-1]))


def inputs_of(workload: Record) -> Inputs:
    numpy = importlib.import_module("numpy")
    arrays = [
        numpy.asarray(numpy.memmap(FOLDER / one["file"], one["dtype"], "r", 0, tuple(one["shape"])))
        for one in workload.get("arrays", [])
    ]
    data = Path(ORDER["data"]) if workload["inputs"] == "data" else None
    numbers = workload.get("numbers", {})
    return Inputs(workload["name"], arrays, numbers, data, workload.get("video", ""))


def summary_of(timed: Timed) -> Record:
    times = sorted(timed.milliseconds)
    return {
        "median_ms": statistics.median(times),
        "min_ms": times[0],
        "p90_ms": times[9 * len(times) // 10],
        "runs": len(times),
        "note": timed.note,
        "checksum": timed.checksum,
    }


def time_peer(peer_id: str) -> None:
    peer, record = open_peer(peer_id)
    for workload in ORDER["workloads"]:
        case = peer.cases.get(workload["name"]) or peer.cases.get(workload["algorithm"])
        if not case:
            continue
        about = {"workload": workload["name"], "inputs": workload["inputs"]}
        try:
            if timed := case(inputs_of(workload)):
                record["results"].append(about | summary_of(timed))
        except Exception as error:
            record["failures"].append(about | {"reason": first_line(error)})
        (FOLDER / f"{peer_id}.json").write_text(json.dumps(record))


def main() -> None:
    if sys.argv[1] == "list":
        with ThreadPoolExecutor() as threads:
            print(json.dumps(list(threads.map(offer_from_own_process, PEERS))))
    elif sys.argv[1] == "offer":
        print("\n" + json.dumps(offer(sys.argv[2])))
    else:
        time_peer(sys.argv[2])


if __name__ == "__main__":
    main()

"""Fills the manual's tables of figures from docs/reference/bench-report.json.

A table lies between `<!-- figures: NAME -->` and `<!-- end -->`. With --check, nothing is written,
and the exit status says whether all are current.
"""

import json
import re
import statistics
import sys
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PAGES = ("README.md", "docs/reference/performance.md")
RUN = json.loads((ROOT / "docs/reference/bench-report.json").read_text())
HEADLINE = (
    *("stereo-bm-aloe", "motion-1080p", "label-2048", "faces-haar", "cutout-flower"),
    *("op-area", "op-gaussian-7", "op-median-5"),
)

Record = dict[str, Any]


def find_device(backend: str, kind: str = "gpu", is_portable: bool = False) -> Record:
    return next(
        dict(device)
        for device in RUN["devices"]
        if (device["backend"], device["kind"]) == (backend, kind)
        and (device["kernels"] == "portable") == is_portable
    )


def results_on(device: Record) -> dict[str, Record]:
    return {one["workload"]: one for one in RUN["results"] if one["device"] == device["id"]}


CARD, PROCESSOR = find_device("cuda"), find_device("opencl", "cpu")
CARD_PEERS = [peer for peer in RUN["peers"] if peer["results"] and CARD["id"] in peer["devices"]]
CUDA, OPENCL = results_on(CARD), results_on(find_device("opencl"))


def peer_times(workload: str, device: Record = CARD) -> dict[str, Record]:
    """By the peers' names, with the fastest first."""
    found = [
        (peer["name"], one)
        for peer in RUN["peers"]
        for one in peer["results"]
        if one["workload"] == workload and device["id"] in peer["devices"]
    ]
    return dict(sorted(found, key=lambda pair: pair[1]["median_ms"]))


def brief(value: float) -> str:
    return f"{float(f'{value:.3g}'):g}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def time_of(result: Record | None) -> str:
    return brief(result["median_ms"]) if result else ""


def rate_of(result: Record | None) -> str:
    return f"{1000 / result['median_ms']:.0f}" if result else ""


def fastest_peer(workload: str, device: Record = CARD) -> str:
    for name, result in peer_times(workload, device).items():
        return f"{time_of(result)}, {name}" + (f" ({result['note']})" if "note" in result else "")
    return ""


def table(titles: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [titles, ["---"] * len(titles), *rows])


def paragraph(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


def named(*starts: str) -> list[str]:
    return [name for name in CUDA if "@" not in name and name.startswith(starts)]


def our_cells(name: str) -> list[str]:
    return [name, CUDA[name]["title"], time_of(CUDA[name]), time_of(OPENCL.get(name))]


OUR_TITLES = ["workload", "what it is", "CUDA", "OpenCL"]


def machine() -> str:
    agreement = "differ" if RUN["mismatches"] else "are the same on every device"
    about = paragraph(
        f"The card is an {CARD['name']} ({CARD['driver']}), on which a copy moves "
        f"{CARD['bandwidth_gb_s'] / 1000:.1f} TB/s. Our outputs {agreement}. These are the peers:"
    )
    rows = ([peer["name"], peer["version"], peer["hardware"]] for peer in CARD_PEERS)
    return about + "\n\n" + table(["peer", "version", "it ran on"], rows)


def algorithms() -> str:
    elsewhere = named("op-", "batch-", "expression-", "video-")
    rows = ([*our_cells(name), fastest_peer(name)] for name in named("") if name not in elsewhere)
    return table([*OUR_TITLES, "the fastest peer"], rows)


def peers_of(names: list[str]) -> list[str]:
    timed = {peer for name in names for peer in peer_times(name)}
    return [peer["name"] for peer in CARD_PEERS if peer["name"] in timed]


def gains_over(peer: str) -> list[float]:
    """Under CUDA, on each operator that the peer has."""
    return [
        peer_times(name)[peer]["median_ms"] / CUDA[name]["median_ms"]
        for name in named("op-")
        if peer in peer_times(name)
    ]


def against_the_vendor() -> str:
    cv_cuda, npp = gains_over("CV-CUDA"), gains_over("NPP")
    return paragraph(
        f"Under CUDA, our operators are **{statistics.geometric_mean(cv_cuda):.1f} times as fast "
        f"as NVIDIA's CV-CUDA** and {statistics.geometric_mean(npp):.1f} times as fast as its NPP. "
        "Those are geometric means over the benchmarked operators that each has. The gains run "
        f"from {min(cv_cuda + npp):.1f} to {max(cv_cuda + npp):.0f} times, with medians of "
        f"{statistics.median(cv_cuda):.1f} and {statistics.median(npp):.1f}."
    )


def operators() -> str:
    peers = peers_of(named("op-"))
    rows = (
        our_cells(name) + [time_of(peer_times(name).get(peer)) for peer in peers]
        for name in named("op-")
    )
    return table([*OUR_TITLES, *peers], rows) + "\n\n" + against_the_vendor()


def transfers() -> str:
    rows = (
        [
            *our_cells(name)[1:3],
            time_of(CUDA[name]["with_transfers"]),
            time_of(peer_times(name).get("OpenCV on the CPU")),
        ]
        for name in HEADLINE
    )
    return table(["", "on the card", "from the host and back", "OpenCV on the CPU"], rows)


def video() -> str:
    peers = peers_of(named("video-"))

    def ours(result: Record | None) -> str:
        return f"{rate_of(result)}, with {result['note'].split(', ')[-1]}" if result else ""

    rows = (
        [name.removeprefix("video-"), ours(CUDA[name]), ours(OPENCL.get(name))]
        + [rate_of(peer_times(name).get(peer)) for peer in peers]
        for name in named("video-")
    )
    return table(["files", "CUDA", "OpenCL", *peers], rows)


def portable() -> str:
    others = results_on(find_device("cuda", is_portable=True))
    rows = (
        [name, time_of(CUDA[name]), time_of(others[name])] for name in named("") if name in others
    )
    return table(["workload", "native", "portable"], rows)


def cpu() -> str:
    rows = (
        [result["title"], time_of(result), fastest_peer(name, PROCESSOR)]
        for name, result in results_on(PROCESSOR).items()
    )
    pocl = re.findall(r"PoCL [\d.]+", PROCESSOR["driver"])[0]
    about = f"On {PROCESSOR['compute_units']} cores of the card's host, through {pocl}:"
    return about + "\n\n" + table(["workload", "bifovea", "the fastest peer"], rows)


def headline() -> str:
    one, many = CUDA["video-1"], CUDA["video-16"]
    rows = ([*our_cells(name)[1:], fastest_peer(name)] for name in HEADLINE)
    return "\n\n".join(
        [
            paragraph(
                f"On an {CARD['name']}, `bifovea motion` goes from a 1080p H.264 file to its "
                f"moving objects at **{rate_of(one)} frames a second**, start-up included, and at "
                f"**{rate_of(many)}** on sixteen files. These are milliseconds for one call, "
                "with the images already on the GPU:"
            ),
            table(["", "CUDA", "OpenCL", "the fastest peer in the same run"], rows),
            against_the_vendor(),
        ]
    )


TABLES: dict[str, Callable[[], str]] = {
    **{make.__name__: make for make in (machine, algorithms, operators, video, portable, cpu)},
    **{make.__name__: make for make in (transfers, headline)},
    "batches": lambda: table(OUR_TITLES, map(our_cells, named("batch-", "expression-"))),
}


def main() -> None:
    for page in (ROOT / name for name in PAGES):
        kept = page.read_text()
        current = re.sub(
            r"(<!-- figures: (\w+) -->).*?(<!-- end -->)",
            lambda found: f"{found[1]}\n\n{TABLES[found[2]]()}\n\n{found[3]}",
            kept,
            flags=re.DOTALL,
        )
        if "--check" not in sys.argv:
            page.write_text(current)
        elif current != kept:
            sys.exit(f"{page.name} is out of date; run scripts/build_docs figures")


if __name__ == "__main__":
    main()

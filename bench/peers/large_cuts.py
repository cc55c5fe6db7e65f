#!/usr/bin/env python3
"""Times gco's expansion and PyMaxflow's Boykov-Kolmogorov beside `bifovea bench`.

Each peer runs once, on one core, and its energy or flow is shown beside ours. It needs the Python
package, and pip install gco-wrapper PyMaxflow scipy opencv-python-headless.
"""

import gzip
from pathlib import Path
from typing import Any

import gco
import maxflow
import numpy as np
from common import milliseconds_of, show, time_bifovea
from numpy.typing import NDArray
from scipy import ndimage

import bifovea

Integers = NDArray[Any]


def range_within_half_a_pixel(image: Integers) -> tuple[Integers, Integers]:
    padded = np.pad(image, ((0, 0), (1, 1), (0, 0)), "edge")
    near = np.stack([image, (image + padded[:, :-2]) // 2, (image + padded[:, 2:]) // 2])
    return near.min(0), near.max(0)


def tsukuba(data: Path) -> list[Integers]:
    """The costs, the table and the two weights."""
    left, right = (
        bifovea.read_picture(data / f"mrf/tsukuba/{side}.png").astype("i4")
        for side in ("left", "right")
    )
    (left_low, left_high), (right_low, right_high) = map(range_within_half_a_pixel, (left, right))
    labels = np.arange(16, dtype="i4")
    costs = np.full((len(labels), *left.shape[:2]), 765, "i4")
    for label in labels:
        here, there = np.s_[:, label:], np.s_[:, : left.shape[1] - label]
        forth = np.maximum(left[here] - right_high[there], right_low[there] - left[here])
        back = np.maximum(right[there] - left_high[here], left_low[here] - right[there])
        costs[label][here] = np.minimum(forth, back).clip(0).sum(2)
    steps = (((left - np.roll(left, -1, axis)) ** 2).sum(2) for axis in (1, 0))
    weights = [np.where(step < 3 * 8**2, 2, 1).astype("i4") for step in steps]
    return [costs, 20 * np.minimum(abs(labels[:, None] - labels), 2), *weights]


def time_gco(data: Path) -> None:
    costs, table, right, down = arrays = tsukuba(data)
    by_pixel = np.ascontiguousarray(costs.transpose(1, 2, 0))
    found: list[Integers] = []
    milliseconds = milliseconds_of(
        lambda: found.append(gco.cut_grid_graph(by_pixel, table, down[:-1], right[:, :-1]))
    )
    start = found[0].reshape(right.shape).astype("i4")
    theirs = bifovea.minimise_labels(*arrays, start=start, cycles=0).energy
    show(
        "mrf-tsukuba",
        "gco",
        milliseconds,
        f"energy {theirs}; ours {bifovea.minimise_labels(*arrays).energy}",
    )


def read_scan(path: Path) -> Integers:
    return np.frombuffer(gzip.decompress(path.read_bytes())[352:], "u1").reshape(181, 217, 181)


def time_volume(
    workload: str, scan: Integers, likeness: int, source: Integers, sink: Integers
) -> None:
    graph = maxflow.Graph[int]()
    nodes = graph.add_grid_nodes(scan.shape)
    edges = [1 + likeness // (64 + (scan - np.roll(scan, -1, axis)) ** 2) for axis in (2, 1, 0)]
    for weights, neighbour in zip(edges, [(1, 1, 2), (1, 2, 1), (2, 1, 1)], strict=True):
        structure = np.zeros((3, 3, 3))
        structure[neighbour] = 1
        graph.add_grid_edges(nodes, weights, structure, symmetric=True)
    graph.add_grid_tedges(nodes, source, sink)
    flows: list[int] = []
    milliseconds = milliseconds_of(lambda: flows.append(graph.maxflow()))
    ours = bifovea.max_flow(source, sink, edges[0], edges[1], behind=edges[2]).flow
    show(workload, "PyMaxflow", milliseconds, f"flow {flows[0]}; ours {ours}")


def main() -> None:
    data = time_bifovea(__doc__, ["mrf-tsukuba", "volume-dense", "volume-seeds"])
    time_gco(data)
    scan = read_scan(data / "volume/colin27/t1.nii.gz").astype("i4")
    time_volume("volume-dense", scan, 1280, abs(scan - 84), abs(scan - 112))
    brain = read_scan(data / "volume/colin27/brain.nii.gz") > 0
    inside = ndimage.binary_erosion(brain, iterations=8).astype("i4")
    outside = (~ndimage.binary_dilation(brain, iterations=8)).astype("i4")
    time_volume("volume-seeds", scan, 6400, 10000 * inside, 10000 * outside)


if __name__ == "__main__":
    main()

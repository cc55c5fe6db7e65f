"""Graph cuts on one core: Boykov and Kolmogorov's maximum flow, and gco's expansion moves."""

import importlib
import importlib.metadata
import statistics
from functools import partial
from typing import Any

import numpy as np
from cases import FEWEST_RUNS, Case, Inputs, Peer, Timed, milliseconds_of

SOLVE_ALONE = "the solve alone, with its graph already built"


def time_flow(maxflow: Any, source: Any, sink: Any, *weights: Any) -> float:
    """The weights are along x, y and perhaps z. A graph can be solved only once."""
    graph = maxflow.Graph[int]()
    nodes = graph.add_grid_nodes(source.shape)
    for axis, along in enumerate(weights, 1):
        neighbour = np.zeros((3,) * source.ndim)
        neighbour[tuple(1 + (i == source.ndim - axis) for i in range(source.ndim))] = 1
        graph.add_grid_edges(nodes, along, neighbour, symmetric=True)
    graph.add_grid_tedges(nodes, source, sink)
    return milliseconds_of(graph.maxflow)


def cut_grids(maxflow: Any, inputs: Inputs) -> Timed:
    """Each time is the geometric mean over the grids, as ours is."""
    planes = inputs.planes()
    grids = [planes[first : first + 4] for first in range(0, len(planes), 4)]
    times = [
        statistics.geometric_mean(time_flow(maxflow, *grid) for grid in grids)
        for _ in range(FEWEST_RUNS)
    ]
    return Timed(times, SOLVE_ALONE)


def pymaxflow() -> Peer:
    maxflow = importlib.import_module("maxflow")

    def cut_volume(inputs: Inputs) -> Timed:
        return Timed([time_flow(maxflow, *inputs.planes())], SOLVE_ALONE)

    cases: dict[str, Case] = {
        **dict.fromkeys(("maxflow-colour", "maxflow-seeds"), partial(cut_grids, maxflow)),
        **dict.fromkeys(("volume-dense", "volume-seeds"), cut_volume),
    }
    return Peer(importlib.metadata.version("PyMaxflow"), cases)


def gco() -> Peer:
    solve = importlib.import_module("gco").cut_grid_graph

    def expand(inputs: Inputs) -> Timed:
        costs, table, right, down = inputs.planes()
        by_pixel = np.ascontiguousarray(costs.transpose(1, 2, 0))
        call = partial(solve, by_pixel, table, down[:-1], right[:, :-1])
        return Timed([milliseconds_of(call)], "expansion alone, where we start by passing messages")

    return Peer(importlib.metadata.version("gco-wrapper"), {"mrf-tsukuba": expand})

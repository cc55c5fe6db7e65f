"""Exact maximum flow and minimum cut on image grids. docs/guide/graphcut.md has the details."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from . import _core, _pool
from ._algorithm import Algorithm, Format, one_of
from ._devices import DeviceChoice
from ._errors import ParameterError
from ._types import Array
from ._volumes import cut_volume

Edges: TypeAlias = Array | tuple[Array, Array]
"""One plane for both ways, or a pair: from each pixel to its neighbour, and back."""


class Cut(NamedTuple):
    """A minimum cut."""

    labels: Array
    """uint8: 255 on the source's side, which is an MRF's label 1, and 0 elsewhere."""
    flow: int
    energy: int
    """What the labels cost. For a graph it equals the flow."""


class GraphCut(Algorithm[_core.GraphCut]):
    """Solves grids of 4 or 8 neighbours. Every plane is int32; quantise() makes one from floats.

    The diagonal planes are given if, and only if, the connectivity is 8. With `resume`, a solve
    starts from the last one's flow, which is faster if little has changed.
    """

    _takes = "the first plane", "int32"
    _heeds_signals = True

    def __init__(self, connectivity: int = 4, *, device: DeviceChoice = None) -> None:
        one_of("connectivity", connectivity, 4, 8)
        super().__init__(device, connectivity=int(connectivity))

    def _build(self, device: _core.Device, image: Format) -> _core.GraphCut:
        return _core.GraphCut(device, image.size, self._settings["connectivity"])

    def _cut(self, planes: dict[str, Edges], is_mrf: bool, resume: bool, out: Array) -> Cut:
        diagonals = [planes[name] is not None for name in ("down_right", "down_left")]
        if diagonals != [self._settings["connectivity"] == 8] * 2:
            raise ParameterError("give both down_right and down_left if 8-connected, else neither")
        given = list(planes.items())[: 6 if all(diagonals) else 4]
        listed = given[:2]
        for name, edges in given[2:]:
            is_pair = not is_mrf and isinstance(edges, tuple | list) and len(edges) == 2
            listed += [(name, plane) for plane in (edges if is_pair else (edges, edges))]
        return Cut(*self._ready(listed[0][1]).solve(listed, is_mrf, resume, out))

    def solve(
        self,
        source: Array,
        sink: Array,
        right: Edges,
        down: Edges,
        down_right: Edges = None,
        down_left: Edges = None,
        *,
        resume: bool = False,
        out: Array = None,
    ) -> Cut:
        """Cuts a graph, given the capacities from the source, to the sink and to each neighbour."""
        planes = dict(source=source, sink=sink, right=right, down=down)
        planes.update(down_right=down_right, down_left=down_left)
        return self._cut(planes, False, resume, out)

    def minimise(
        self,
        cost0: Array,
        cost1: Array,
        right: Array,
        down: Array,
        down_right: Array = None,
        down_left: Array = None,
        *,
        resume: bool = False,
        out: Array = None,
    ) -> Cut:
        """Minimises each pixel's cost for its label, plus the weights of neighbours that differ."""
        planes = dict(cost0=cost0, cost1=cost1, right=right, down=down)
        planes.update(down_right=down_right, down_left=down_left)
        return self._cut(planes, True, resume, out)


def _connectivity_for(down_right: Edges) -> dict[str, int]:
    return {"connectivity": 4 if down_right is None else 8}


def max_flow(
    source: Array,
    sink: Array,
    right: Edges,
    down: Edges,
    down_right: Edges = None,
    down_left: Edges = None,
    *,
    behind: Edges = None,
    progress: Callable[[int], object] | None = None,
    out: Array = None,
    device: DeviceChoice = None,
) -> Cut:
    """The minimum cut of a grid of int32 capacities. See GraphCut.solve().

    With `behind`, the edges to the next slice, the arrays are volumes of (depth, height, width).
    `progress` is then called now and then with the launches so far.
    """
    if behind is not None:
        if down_right is not None or down_left is not None:
            raise ParameterError("a volume has six neighbours, so no down_right or down_left")
        volumes = dict(source=source, sink=sink, right=right, down=down, behind=behind)
        labels, flow = cut_volume(volumes, out, progress, device)
        return Cut(labels, flow, flow)
    if progress is not None:
        raise ParameterError("progress is for volumes, which need behind")
    planes = source, sink, right, down, down_right, down_left
    settings = _connectivity_for(down_right)
    return _pool.run(GraphCut, device, settings, GraphCut.solve, *planes, out=out)


def minimise_mrf(
    cost0: Array,
    cost1: Array,
    right: Array,
    down: Array,
    down_right: Array = None,
    down_left: Array = None,
    *,
    out: Array = None,
    device: DeviceChoice = None,
) -> Cut:
    """The best labels of a binary Markov random field of int32 costs. See GraphCut.minimise()."""
    planes = cost0, cost1, right, down, down_right, down_left
    settings = _connectivity_for(down_right)
    return _pool.run(GraphCut, device, settings, GraphCut.minimise, *planes, out=out)

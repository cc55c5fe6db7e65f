"""Graph cuts and components in volumes. docs/guide/volumes.md has the details."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import _core
from ._devices import DeviceChoice
from ._moving import assign
from ._records import VOLUME_COMPONENT
from ._types import Array, Records
from ._whole_arrays import MASK, PLANE, Arguments, Form

_AXES = "depth", *PLANE.axes
_MOST_CHANNELS = 4


def is_volume(mask: Array, connectivity: object) -> bool:
    """Whether label() is meant for a volume. A short last axis would be a picture's channels."""
    if connectivity is not None:
        return connectivity in (6, 18, 26)
    return getattr(mask, "ndim", 0) == 3 and mask.shape[-1] > _MOST_CHANNELS


def label_volume(
    mask: Array, out: Array, device: DeviceChoice, connectivity: int = 26, min_area: int = 1
) -> tuple[Array, Records]:
    arguments = Arguments(mask, "mask", device)
    voxels = arguments.take(mask, "mask", Form(_AXES, MASK.dtypes))
    pixels, components = _core.label_volume(voxels, connectivity, min_area)
    labels = arguments.volume(pixels)
    found = np.frombuffer(components, VOLUME_COMPONENT)
    return labels if out is None else assign(out, labels, "out"), found


def cut_volume(
    planes: dict[str, Any],
    out: Array,
    progress: Callable[[int], object] | None,
    device: DeviceChoice,
) -> tuple[Array, int]:
    """`planes` has the two terminals, and then each axis as one array or a pair."""
    arguments = Arguments(planes["source"], "source", device)
    listed = list(planes.items())[:2]
    for name, edges in list(planes.items())[2:]:
        is_pair = isinstance(edges, tuple | list) and len(edges) == 2
        listed += [(name, plane) for plane in (edges if is_pair else (edges, edges))]
    taken = [arguments.take(plane, name, Form(_AXES, PLANE.dtypes)) for name, plane in listed]
    pixels, flow = _core.cut_volume(taken, progress)
    labels = arguments.volume(pixels)
    return labels if out is None else assign(out, labels, "out"), flow

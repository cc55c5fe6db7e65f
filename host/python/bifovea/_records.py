"""The structured arrays that lists come in. Each has the layout of a C++ struct."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import ParameterError
from ._types import Records

_BOX = [("x", "i4"), ("y", "i4"), ("w", "i4"), ("h", "i4")]


def _record(fields: list[tuple[str, str]]) -> np.dtype[Any]:
    return np.dtype((np.record, np.dtype(fields, align=True)))


COMPONENT = _record([*_BOX, ("area", "i4"), ("cx", "f8"), ("cy", "f8")])
"""A connected part of a mask: its box, its area, and the mean of its pixels' coordinates."""

VOLUME_COMPONENT = _record(
    [*((name, "i4") for name in "xyzwhd"), ("area", "i8"), *((f"c{axis}", "f8") for axis in "xyz")]
)
"""The same in a volume, where z counts the slices, d is the box's depth, and area is in voxels."""

FACE = _record([*_BOX, ("score", "f4"), ("roll", "f4")])
"""A box, before it is turned by `roll` degrees clockwise. Higher scores are surer."""

TRACK = _record([("id", "i8"), *((name, "f8") for name in "xywh"), ("is_seen", "?")])
"""Where a tracked object is. If it was not seen, the box lies between where it was."""

POINT = _record(
    [("x", "f4"), ("y", "f4"), ("z", "f4"), ("red", "u1"), ("green", "u1"), ("blue", "u1")]
)
"""In metres from the rectified left camera: x to the right, y down, z ahead."""


def from_boxes(boxes: Any, dtype: np.dtype[Any], name: str) -> Records:
    """Takes records, or rows of x, y, w and h such as OpenCV's detectors give."""
    given = np.asarray(boxes)
    if given.dtype == dtype and given.ndim == 1:
        return given
    records = np.zeros(len(given) if given.ndim else 0, dtype)
    has_names = {"x", "y", "w", "h"} <= set(given.dtype.names or ())
    if has_names and given.ndim == 1:
        columns = {field: given[field] for field in given.dtype.names or ()}
    elif given.dtype.kind in "iuf" and (given.shape == (0,) or given.shape[1:] == (4,)):
        columns = dict(zip("xywh", given.reshape(-1, 4).round().T, strict=True))
    else:
        raise TypeError(f"{name} must be records with x, y, w and h, or rows of those four numbers")
    if not all((abs(columns[field].astype(float)) < 2**24).all() for field in "xywh"):
        raise ParameterError(f"{name} has a box that is not finite, or far outside any image")
    for field in columns.keys() & set(dtype.names or ()):
        records[field] = columns[field]
    if "area" in (dtype.names or ()) and "area" not in columns:
        records["area"] = records["w"] * records["h"]
        records["cx"] = records["x"] + (records["w"] - 1) / 2
        records["cy"] = records["y"] + (records["h"] - 1) / 2
    return records


def scored_boxes(boxes: Any, name: str) -> NDArray[np.float64]:
    """Rows of x, y, w, h and a score, from records or from rows that may lack the last."""
    given = np.asarray(boxes)
    names = given.dtype.names or ()
    if given.ndim == 1 and {*"xywh"} <= {*names}:
        given = np.column_stack([given[field] for field in (*"xywh", "score") if field in names])
    if given.size == 0 and given.ndim:
        return np.empty((0, 5))
    if given.dtype.kind not in "iuf" or given.shape[1:] not in ((4,), (5,)):
        raise TypeError(f"{name} must be records, or rows of x, y, w, h and perhaps a score")
    rows = np.ones((len(given), 5))
    rows[:, : given.shape[1]] = given
    return rows


def tracks_in(boxes: Any) -> Records:
    given = np.asarray(boxes)
    if given.size and (given.dtype != TRACK or given.ndim != 1):
        raise TypeError("the tracks must be records of bifovea.TRACK")
    return given

"""What Python makes of the operations' tables. Each function has its operation's name."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._types import Records

Columns = dict[str, bytearray]
Contours = list[NDArray[np.int32]]

_WHOLE_FIELDS = "label", "x", "y", "w", "h", "area"
_SHAPE_FIELDS = "cx", "cy", "perimeter", "major_axis", "minor_axis", "eccentricity", "orientation"
_INTENSITY_FIELDS = "min", "max", "mean", "std", "sum"


class Statistics(NamedTuple):
    """Of an image's finite elements. With several channels, each is a tuple with an item for each.

    `min_at` and `max_at` are the (x, y) of the first such pixel, and `std` divides by `pixels`.
    """

    min: Any
    max: Any
    mean: Any
    std: Any
    sum: Any
    min_at: Any
    max_at: Any
    pixels: Any


def statistics(channels: int, columns: Columns) -> Statistics:
    fields = {name: np.frombuffer(values).tolist() for name, values in columns.items()}
    fields["pixels"] = list(map(int, fields["pixels"]))
    for end in ("min", "max"):
        places = zip(fields.pop(f"{end}_x"), fields.pop(f"{end}_y"), strict=True)
        fields[f"{end}_at"] = [(int(x), int(y)) for x, y in places]
    return Statistics(
        **{name: tuple(values) if channels > 1 else values[0] for name, values in fields.items()}
    )


def measure(channels: int, columns: Columns) -> Records:
    each = (channels,) if channels > 1 else ()
    fields = [
        *((name, "i4", ()) for name in _WHOLE_FIELDS),
        *((name, "f8", ()) for name in _SHAPE_FIELDS),
        *((name, "f8", each) for name in _INTENSITY_FIELDS if name in columns),
    ]
    records = np.zeros(len(np.frombuffer(columns["label"])), np.dtype((np.record, fields)))
    for name, _, _ in fields:
        records[name] = np.frombuffer(columns[name]).reshape(records[name].shape)
    return records


def contours(channels: int, columns: Columns) -> Contours:
    numbers, x, y = (np.frombuffer(columns[name]) for name in ("contour", "x", "y"))
    points = np.column_stack([x, y]).astype(np.int32)
    return np.split(points, np.flatnonzero(np.diff(numbers)) + 1) if len(points) else []

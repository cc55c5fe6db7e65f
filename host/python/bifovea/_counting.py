"""Lines and zones, and the tracks that pass them. See docs/guide/tracking.md."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import ParameterError
from ._pickling import Stored
from ._records import tracks_in
from ._tracking import TrackedFrame


class TrackEvent(NamedTuple):
    """A track crossed a line, or entered or left a zone. Those count from 0, as they were given."""

    frame: int
    id: int
    event: Literal["cross", "enter", "leave"]
    line: int | None = None
    zone: int | None = None
    direction: Literal["left", "right", "up", "down"] | None = None


def _corners_of(points: ArrayLike, name: str) -> NDArray[np.float64]:
    given = np.asarray(points, np.float64)
    if given.ndim == 0 or given.size % 2 or (given.ndim > 1 and given.shape[-1] != 2):
        raise ParameterError(f"{name} is a list, and each must be pairs of x and y, not {points!r}")
    return given.reshape(-1, 2)


class TrackCounter(Stored):
    """Counts the tracks that cross lines, and that enter and leave zones.

    A line is x1, y1, x2, y2, and a zone is the corners of a polygon; either may come in pairs. An
    object is where the centre of its box is, and one that stands on a line is counted once.
    """

    def __init__(self, lines: Iterable[ArrayLike] = (), zones: Iterable[ArrayLike] = ()) -> None:
        self._lines = [_corners_of(line, "lines") for line in lines]
        self._zones = [_corners_of(zone, "zones") for zone in zones]
        if any(len(line) != 2 for line in self._lines):
            raise ParameterError("a line must be its two ends, as x1, y1, x2, y2")
        self._core = _core.TrackCounter(
            b"".join(line.tobytes() for line in self._lines),
            [zone.tobytes() for zone in self._zones],
        )

    def _state(self) -> dict[str, Any]:
        return {
            "lines": [line.tolist() for line in self._lines],
            "zones": [zone.tolist() for zone in self._zones],
            "saved": self.save(),
        }

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Any:
        restored = cls(state["lines"], state["zones"])
        restored.load(state["saved"])
        return restored

    def count(self, tracked: TrackedFrame) -> list[TrackEvent]:
        """Takes a Tracker's frames in their order, and returns what happened in this one."""
        if not isinstance(tracked, TrackedFrame):
            raise TypeError("count() takes one TrackedFrame; Tracker.update() gives a list of them")
        number, boxes, ended = tracked
        return [
            TrackEvent(number, track, kind, line=place, direction=direction)
            if kind == "cross"
            else TrackEvent(number, track, kind, zone=place)
            for track, kind, place, direction in self._core.count(
                number, tracks_in(boxes).tobytes(), ended
            )
        ]

    @property
    def line_counts(self) -> list[dict[str, int]]:
        """For each line its `crossings`, and those going `left` and `right`, or `up` and `down`."""
        return [{"crossings": sum(line.values()), **line} for line in self._core.counts()[0]]

    @property
    def zone_counts(self) -> list[dict[str, int]]:
        """For each zone, how many have `entered` and `left`, and how many are `inside`."""
        return [
            {"entered": entered, "left": left, "inside": entered - left}
            for entered, left in self._core.counts()[1]
        ]

    def save(self) -> bytes:
        """Its counts, and where each track stands. The bytes may be joined to a Tracker's."""
        return self._core.save()

    def load(self, saved: bytes) -> None:
        """Goes on from what save() gave. A line or zone that was not saved starts from nothing."""
        self._core.load(saved)

"""From objects or boxes to tracks. See docs/guide/tracking.md."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._algorithm import combined
from ._parameters import TrackerKeywords, TrackerParameters
from ._pickling import Stored
from ._records import COMPONENT, TRACK, from_boxes, scored_boxes
from ._types import Records, Size

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Observation(NamedTuple):
    """One frame, as MotionDetector.observe() saw it.

    `foreground` has the mean colour of the moving pixels in each square of `cell_side`, and their
    share of it in 255ths.
    """

    objects: Records
    foreground: NDArray[np.uint8]
    cell_side: int
    size: Size


class TrackedFrame(NamedTuple):
    """A TRACK for each confirmed track in a frame, and the ids that no later frame has."""

    number: int
    boxes: Records
    ended: tuple[int, ...] = ()


def _frames_of(frames: Iterable[tuple[int, bytearray, list[int]]]) -> list[TrackedFrame]:
    return [
        TrackedFrame(number, np.frombuffer(boxes, TRACK), tuple(ended))
        for number, boxes, ended in frames
    ]


class Tracker(Stored):
    """Follows objects from frame to frame, on the host."""

    def __init__(
        self, parameters: TrackerParameters | None = None, **keywords: Unpack[TrackerKeywords]
    ) -> None:
        self._parameters = combined(TrackerParameters, parameters, keywords)
        self._core = _core.Tracker(self._parameters)

    def _state(self) -> dict[str, Any]:
        return {"parameters": self._parameters, "saved": self.save()}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Any:
        restored = cls(state["parameters"])
        restored.load(state["saved"])
        return restored

    @property
    def parameters(self) -> TrackerParameters:
        """As it was made."""
        return self._parameters

    @property
    def frames_seen(self) -> int:
        """By update() or by follow(), whichever has seen more."""
        return self._core.frames_seen()

    def update(
        self, seen: Observation | Records | ArrayLike, *, number: int | None = None
    ) -> list[TrackedFrame]:
        """Takes the next frame, and returns the frames whose tracks are now settled, oldest first.

        `seen` is what MotionDetector.observe() gave, or any detector's boxes: records, or rows of
        x, y, w, h and perhaps a score. Frames count from 0. For boxes, a later `number` says that
        the frames between had none.
        """
        if not isinstance(seen, Observation):
            return _frames_of(self._core.update(scored_boxes(seen, "boxes").tobytes(), number))
        if number is not None:
            raise TypeError("an Observation takes no number; give the tracker every frame")
        objects = from_boxes(seen.objects, COMPONENT, "objects").tobytes()
        return _frames_of(
            self._core.update_by_foreground(objects, seen.size, seen.cell_side, seen.foreground)
        )

    def flush(self) -> list[TrackedFrame]:
        """The frames that update() still holds back, as they stand. For after the last frame."""
        return _frames_of(self._core.flush())

    def follow(self, objects: Records | ArrayLike) -> NDArray[np.int64]:
        """Takes the next frame's objects, faces or rows of x, y, w and h, and returns their ids.

        Each gets one at once, even a speck or a merged pair. Ids count from 1, and none is used
        again once its track has ended. They have nothing to do with those of update().
        """
        ids = self._core.follow(from_boxes(objects, COMPONENT, "objects").tobytes())
        return np.frombuffer(ids, np.int64)

    def end_tracks(self) -> None:
        """For a cut to another view. Frames and ids go on counting."""
        self._core.end_tracks()

    def save(self) -> bytes:
        """Its tracks. The bytes may be joined to a background's, and given to both."""
        return self._core.save()

    def load(self, saved: bytes) -> None:
        """Goes on from what save() gave."""
        self._core.load(saved)

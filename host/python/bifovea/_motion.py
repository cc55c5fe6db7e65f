"""From frames to moving objects, and from objects to tracks. See docs/guide/motion.md."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._algorithm import Format, combined
from ._batches import records_in
from ._devices import DeviceChoice
from ._errors import ParameterError
from ._learner import Learner
from ._libraries import is_batch
from ._motion_parameters import motion_of
from ._parameters import (
    ModelChoice,
    MotionKeywords,
    MotionParameters,
    TrackerKeywords,
    TrackerParameters,
)
from ._pickling import Stored
from ._records import COMPONENT, from_boxes
from ._tracing import refuse_in_trace
from ._types import Array, Records

if TYPE_CHECKING:
    from typing_extensions import Unpack


class MotionDetector(Learner[_core.MotionDetector]):
    """A background model, a clean-up and labelling, all on the device.

    `parameters` may also be a model, as for BackgroundModel. Keywords replace fields of
    MotionParameters, or of the model's parameters.
    """

    _takes_batches = True

    def __init__(
        self,
        parameters: MotionParameters | ModelChoice | None = None,
        *,
        bits: int | None = None,
        device: DeviceChoice = None,
        **keywords: Unpack[MotionKeywords],
    ) -> None:
        super().__init__(device, parameters=motion_of(parameters, keywords), bits=bits)

    def _make(self, device: _core.Device, frames: Format) -> _core.MotionDetector:
        return _core.MotionDetector(device, frames, self.parameters)

    def _build_batched(self, device: _core.Device) -> _core.BatchMotionDetector:
        return _core.BatchMotionDetector(device, self.parameters, self._settings["bits"] or 16)

    def _mask(self, raw: bool, out: Array) -> Array:
        if self._has_batch():
            return self._like_the_batch(self._last_batch().masks(raw), out)
        return self._last().mask(raw, out)

    def run(self, frame: Array) -> Records | Any:
        """Learns from a grey or colour frame, and returns a COMPONENT for each moving object.

        Each position of a batch has a model of its own, and a list of objects in the result.
        """
        refuse_in_trace("list objects", "use a BackgroundModel in it, and label() on its result")
        if is_batch(frame):
            return records_in(self._learn_batch(frame), COMPONENT) if len(frame) else []
        return np.frombuffer(self._ready(frame).run(frame), COMPONENT)

    def mask(self, *, out: Array = None) -> Array:
        """The last frame's clean mask, of 0 and 255."""
        return self._mask(False, out)

    def raw_mask(self, *, out: Array = None) -> Array:
        """The last frame's mask straight from the model, with 127 for shadows."""
        return self._mask(True, out)


class MotionResult(NamedTuple):
    """One frame's objects, and those of its masks that were asked for."""

    objects: Records
    mask: NDArray[np.uint8] | None
    raw_mask: NDArray[np.uint8] | None


class MotionStream(Learner[_core.MotionStream]):
    """A MotionDetector for frames on the host, which uploads one while it works on another."""

    depth: int = _core.stream_depth
    """How many frames may be pending."""

    def __init__(
        self,
        parameters: MotionParameters | ModelChoice | None = None,
        *,
        masks: bool = False,
        raw_masks: bool = False,
        bits: int | None = None,
        device: DeviceChoice = None,
        **keywords: Unpack[MotionKeywords],
    ) -> None:
        chosen = motion_of(parameters, keywords)
        super().__init__(device, parameters=chosen, masks=masks, raw_masks=raw_masks, bits=bits)

    def _make(self, device: _core.Device, frames: Format) -> _core.MotionStream:
        masks, raw_masks = self._settings["masks"], self._settings["raw_masks"]
        return _core.MotionStream(device, frames, self.parameters, masks, raw_masks)

    def _state(self) -> dict[str, Any]:
        if self.pending:
            raise ParameterError("collect the pending frames first, or their results would be lost")
        return super()._state()

    @property
    def pending(self) -> int:
        """How many frames have been submitted and not yet collected."""
        return self._last().pending() if self._built else 0

    def submit(self, frame: Array) -> None:
        """Copies the frame, starts its work, and returns."""
        self._ready(frame).submit(frame)

    def collect(self) -> MotionResult:
        """Waits for the oldest pending frame."""
        objects, mask, raw_mask = self._last().collect()
        return MotionResult(np.frombuffer(objects, COMPONENT), mask, raw_mask)

    def process(self, frames: Iterable[Array]) -> Iterator[MotionResult]:
        """Yields each frame's result in turn, while reading up to `depth` frames ahead."""
        if self.pending:
            raise ParameterError("collect the pending frames first, or reset() the stream")
        for frame in frames:
            self.submit(frame)
            if self.pending == self.depth:
                yield self.collect()
        while self.pending:
            yield self.collect()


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
        """How often follow() has been called."""
        return self._core.frames_seen()

    def follow(self, objects: Records | ArrayLike) -> NDArray[np.int64]:
        """Takes the next frame's objects, faces or rows of x, y, w and h, and returns their ids.

        Ids count from 1, and none is used again once its track has ended.
        """
        ids = self._core.follow(from_boxes(objects, COMPONENT, "objects").tobytes())
        return np.frombuffer(ids, np.int64)

    def save(self) -> bytes:
        """Its tracks. The bytes may be joined to a background's, and given to both."""
        return self._core.save()

    def load(self, saved: bytes) -> None:
        """Goes on from what save() gave."""
        self._core.load(saved)

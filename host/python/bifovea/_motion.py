"""From frames to moving objects. See docs/guide/motion.md."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._algorithm import Format
from ._batches import records_in
from ._devices import DeviceChoice
from ._errors import ParameterError
from ._learner import Core, Learner
from ._libraries import is_batch
from ._motion_parameters import motion_of
from ._parameters import ModelChoice, MotionKeywords, MotionParameters
from ._records import COMPONENT
from ._tracing import refuse_in_trace
from ._tracking import Observation
from ._types import Array, Records, Size

if TYPE_CHECKING:
    from typing_extensions import Unpack


def usual_min_area(size: Size) -> int:
    """The `min_area` that `bifovea motion` gives frames of this width and height: a 5000th."""
    return _core.usual_min_area(size)


class _Finder(Learner[Core]):
    """What a detector and a stream share: an area in which they find nothing."""

    _newest_version = 3

    def __init__(self, device: DeviceChoice, ignore: ArrayLike | None, **settings: Any) -> None:
        super().__init__(device, **settings)
        self._ignored = [] if ignore is None else [np.ascontiguousarray(ignore) != 0]
        for mask in self._ignored:
            if mask.ndim != 2:
                raise ParameterError(f"ignore must have two dimensions, not {mask.shape}")

    def _state(self) -> dict[str, Any]:
        state = super()._state()
        for mask in self._ignored:
            state["ignore"] = mask.shape, np.packbits(mask).tobytes()
        return state

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Any:
        if "ignore" in state:
            (height, width), packed = state["ignore"]
            bits = np.unpackbits(np.frombuffer(packed, np.uint8), count=height * width)
            state = {**state, "ignore": bits.reshape(height, width)}
        return super()._from_state(state)

    def _version_of(self, state: dict[str, Any]) -> int:
        return 3 if self._ignored else super()._version_of(state)


class MotionDetector(_Finder[_core.MotionDetector]):
    """A background model, a clean-up and labelling, all on the device.

    `parameters` may also be a model, as for BackgroundModel. Keywords replace fields of
    MotionParameters, or of the model's parameters. Where the mask `ignore` is not 0, nothing is
    found.
    """

    _takes_batches = True

    def __init__(
        self,
        parameters: MotionParameters | ModelChoice | None = None,
        *,
        ignore: ArrayLike | None = None,
        bits: int | None = None,
        device: DeviceChoice = None,
        **keywords: Unpack[MotionKeywords],
    ) -> None:
        super().__init__(device, ignore, parameters=motion_of(parameters, keywords), bits=bits)

    def _make(self, device: _core.Device, frames: Format) -> _core.MotionDetector:
        return _core.MotionDetector(device, frames, self.parameters, self._ignored)

    def _build_batched(self, device: _core.Device) -> _core.BatchMotionDetector:
        return _core.BatchMotionDetector(
            device, self.parameters, self._ignored, self._settings["bits"] or 16
        )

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

    def observe(self, frame: Array) -> Observation:
        """As run() on one frame, with a coarse picture of the objects for Tracker.update()."""
        refuse_in_trace("list objects", "use a BackgroundModel in it, and label() on its result")
        if is_batch(frame):
            raise ParameterError("observe() takes one frame; give each camera its own detector")
        objects, *foreground = self._ready(frame).observe(frame)
        return Observation._make((np.frombuffer(objects, COMPONENT), *foreground))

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


class MotionStream(_Finder[_core.MotionStream]):
    """A MotionDetector for frames on the host, which uploads one while it works on another."""

    depth: int = _core.stream_depth
    """How many frames may be pending."""

    def __init__(
        self,
        parameters: MotionParameters | ModelChoice | None = None,
        *,
        masks: bool = False,
        raw_masks: bool = False,
        ignore: ArrayLike | None = None,
        bits: int | None = None,
        device: DeviceChoice = None,
        **keywords: Unpack[MotionKeywords],
    ) -> None:
        chosen = motion_of(parameters, keywords)
        super().__init__(
            device, ignore, parameters=chosen, masks=masks, raw_masks=raw_masks, bits=bits
        )

    def _make(self, device: _core.Device, frames: Format) -> _core.MotionStream:
        masks, raw_masks = self._settings["masks"], self._settings["raw_masks"]
        return _core.MotionStream(device, frames, self.parameters, self._ignored, masks, raw_masks)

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

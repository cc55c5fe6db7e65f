"""What the objects with a background model share: its life, and its saved state."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from . import _core
from ._algorithm import Algorithm, Format
from ._batches import Results, first_image, into, run_batch
from ._device_array import CoreShape
from ._devices import DeviceChoice
from ._errors import FileError, ParameterError
from ._motion_parameters import model_of
from ._moving import empty_like
from ._parameters import ModelKeywords, MotionParameters
from ._tracing import note_learner, refuse_in_trace
from ._types import Array

if TYPE_CHECKING:
    from typing_extensions import Unpack

Core = TypeVar("Core", bound=_core.Modelled)

# How a saved background starts: three lines of header, then one that names its layout.
_SAVED_FORMAT = re.compile(
    rb"bifovea background \d+\n.*\n.*\n.* on (\d{1,5})x(\d{1,5}) (\d\d?)-bit (grey|colour) frames\n"
)


def _format_of(saved: bytes) -> Format:
    found = _SAVED_FORMAT.search(saved)
    if not found:
        raise FileError("it is not a background state that bifovea saved, or it is damaged")
    return Format(int(found[1]), int(found[2]), 1 if found[4] == b"grey" else 3, int(found[3]))


def _shape_of(saved: bytes) -> CoreShape:
    width, height, channels, bits = _format_of(saved)
    return width, height, channels, 1, "uint8" if bits == 8 else "uint16"


class Learner(Algorithm[Core]):
    """Has a background model, or one for each position of a batch.

    It keeps to the format of its first frame, or first batch, until reset().
    """

    _takes = "frame", "frame"
    # A state from a pickle. It waits for the first call, whose frame may choose the device.
    _unloaded: bytes | None = None
    _unloaded_batch: list[bytes] | None = None
    _newest_version = 2
    _resets = 0
    # Of the last batch: the form that its masks and backgrounds are returned in, and its length.
    _batch_form: tuple[Array, int] = ([np.empty((0, 0), np.uint8)], 0)

    def __init__(self, device: DeviceChoice, **settings: Any) -> None:
        refuse_in_trace(f"make a {type(self).__name__}", "make it outside")
        super().__init__(device, **settings)

    def _ready(self, array: Array) -> Core:
        if self._has_batch():
            raise ParameterError(
                "it has learnt from batches, so it takes no single frame until reset()"
            )
        note_learner(self)
        return super()._ready(array)

    def _ready_for_batch(self, images: Array) -> Any:
        with self._lock:
            if self._has_model():
                raise ParameterError(
                    "it has learnt from single frames, so it takes no batch until reset()"
                )
            note_learner(self)
            core = super()._ready_for_batch(images)
            if (saved := self._unloaded_batch) is not None:
                core.load([_shape_of(one) for one in saved], saved)
                self._batch_form, self._unloaded_batch = (self._batch_form[0], len(saved)), None
            return core

    def _learn_batch(self, frames: Array) -> Any:
        core = self._ready_for_batch(frames)
        result = run_batch(
            lambda batch: [core.run(batch)], {"frame": frames}, self.device, splits=False
        )
        example = empty_like(first_image(frames, "frame"), (1, 1), "uint8", self.device)
        self._batch_form = [example] if isinstance(frames, list | tuple) else example, len(frames)
        return result[0]

    def _like_the_batch(self, images: _core.Batch, out: Array) -> Any:
        example, count = self._batch_form
        results = Results(example, count, self.device)
        results.add(images, 0, count)
        return into(out, results.whole)

    def _has_batch(self) -> bool:
        learnt = self._batched is not None and self._batched.frames_seen() > 0
        return learnt or self._unloaded_batch is not None

    def _last_batch(self) -> Any:
        return self._ready_for_batch([])

    def _version_of(self, state: dict[str, Any]) -> int:
        return 2 if isinstance(state["saved"], list) else 1

    def _make(self, device: _core.Device, frames: Format) -> Core:
        raise NotImplementedError

    def _needs(self, image: Format) -> Hashable:
        return None

    def _build(self, device: _core.Device, image: Format) -> Core:
        if self._unloaded is None:
            return self._make(device, image.with_bits(self._settings["bits"]))
        core = self._make(device, _format_of(self._unloaded))
        core.load(self._unloaded)
        return core

    def _new_core(self, image: Format, home: str | None) -> Core:
        core = super()._new_core(image, home)
        self._unloaded = None
        return core

    def _last(self) -> Core:
        note_learner(self)
        with self._lock:
            if self._unloaded is not None:
                return self._ready_for(_format_of(self._unloaded))
            return super()._last()

    def _has_model(self) -> bool:
        return self._built is not None or self._unloaded is not None

    def _state(self) -> dict[str, Any]:
        with self._lock:
            return {
                **self._settings,
                "saved": self.save() if self._has_model() or self._has_batch() else None,
            }

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Any:
        restored = cls(**{name: value for name, value in state.items() if name != "saved"})
        if isinstance(state["saved"], list):
            restored._unloaded_batch = state["saved"]
        else:
            restored._unloaded = state["saved"]
        return restored

    @property
    def frames_seen(self) -> int:
        """How many frames it has learnt from."""
        refuse_in_trace("read frames_seen")
        if self._has_batch():
            return int(self._last_batch().frames_seen())
        return self._last().frames_seen() if self._has_model() else 0

    def background(self, *, out: Array = None) -> Array:
        """A picture of the background, in the frames' shape, dtype and order of channels."""
        if self._has_batch():
            return self._like_the_batch(self._last_batch().backgrounds(), out)
        return self._last().background(out)

    def set_parameters(self, **keywords: Unpack[ModelKeywords]) -> None:
        """Changes the model's parameters for the frames to come, all but `gaussians`."""
        refuse_in_trace("call set_parameters()")
        with self._lock:
            before = self.parameters
            is_motion = isinstance(before, MotionParameters)
            model = model_of(before.model if is_motion else before, keywords)
            if self._has_model():
                self._last().set_parameters(model)
            if self._has_batch():
                self._last_batch().set_parameters(model)
            else:
                self._batched = None
            changed = dataclasses.replace(before, model=model) if is_motion else model
            self._settings["parameters"] = changed

    def reset(self) -> None:
        """Forgets every frame. The next may have another format."""
        refuse_in_trace("call reset()")
        with self._lock:
            self._built = self._unloaded = self._batched = self._unloaded_batch = None
            self._resets += 1

    def save(self) -> bytes | Any:
        """All that the model has learnt: the same bytes on every device, and as in C++.

        After batches it is a list, with the bytes of each position.
        """
        if self._has_batch():
            return list(self._unloaded_batch or self._last_batch().save())
        return self._unloaded or self._last().save()

    def _load_batch(self, saved: list[bytes]) -> None:
        with self._lock:
            self._last_batch().load([_shape_of(one) for one in saved], saved)
            self._batch_form = self._batch_form[0], len(saved)
            self._resets += 1

    def load(self, saved: bytes | list[bytes]) -> None:
        """Goes on from what save() gave. What does not fit is a FileError, and changes nothing."""
        refuse_in_trace("call load()")
        if (
            self._takes_batches
            and isinstance(saved, list)
            and saved
            and all(type(one) is bytes for one in saved)
        ):
            return self._load_batch(saved)
        if self._has_batch():
            raise FileError(
                "it has learnt from batches, so it loads a list of states until reset()"
            )
        if not isinstance(saved, bytes | bytearray | memoryview):
            raise TypeError(f"saved must be bytes, not {type(saved).__name__}")
        saved = bytes(saved)
        with self._lock:
            if self._has_model():
                return self._last().load(saved)
            self._unloaded = saved
            try:
                self._last()
            except ParameterError as error:
                raise FileError(f"the saved state is damaged: {error}") from None
            finally:
                self._unloaded = None

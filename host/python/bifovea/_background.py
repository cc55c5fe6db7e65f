"""Background models for a fixed camera."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, TypeVar

from . import _core
from ._algorithm import Algorithm, Format
from ._devices import DeviceChoice
from ._errors import FileError, ParameterError
from ._motion_parameters import model_of
from ._parameters import ModelChoice, ModelKeywords, MotionParameters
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


class Learner(Algorithm[Core]):
    """Has a background model. It keeps to the format of its first frame until reset()."""

    _takes = "frame", "frame"
    # A state from a pickle. It waits for the first call, whose frame may choose the device.
    _unloaded: bytes | None = None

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

    def _new_core(self, image: Format, card: int) -> Core:
        core = super()._new_core(image, card)
        self._unloaded = None
        return core

    def _last(self) -> Core:
        with self._lock:
            if self._unloaded is not None:
                return self._ready_for(_format_of(self._unloaded))
            return super()._last()

    def _has_model(self) -> bool:
        return self._built is not None or self._unloaded is not None

    def _state(self) -> dict[str, Any]:
        with self._lock:
            return {**self._settings, "saved": self.save() if self._has_model() else None}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Any:
        restored = cls(**{name: value for name, value in state.items() if name != "saved"})
        restored._unloaded = state["saved"]
        return restored

    @property
    def frames_seen(self) -> int:
        """How many frames it has learnt from."""
        return self._last().frames_seen() if self._has_model() else 0

    def background(self, *, out: Array = None) -> Array:
        """A picture of the background, in the frames' shape, dtype and order of channels."""
        return self._last().background(out)

    def set_parameters(self, **keywords: Unpack[ModelKeywords]) -> None:
        """Changes the model's parameters for the frames to come, all but `gaussians`."""
        with self._lock:
            before = self.parameters
            is_motion = isinstance(before, MotionParameters)
            model = model_of(before.model if is_motion else before, keywords)
            if self._has_model():
                self._last().set_parameters(model)
            changed = dataclasses.replace(before, model=model) if is_motion else model
            self._settings["parameters"] = changed

    def reset(self) -> None:
        """Forgets every frame. The next may have another format."""
        with self._lock:
            self._built = self._unloaded = None

    def save(self) -> bytes:
        """All that the model has learnt: the same bytes on every device, and as in C++."""
        return self._unloaded or self._last().save()

    def load(self, saved: bytes) -> None:
        """Goes on from what save() gave. What does not fit is a FileError, and changes nothing."""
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


class BackgroundModel(Learner[_core.BackgroundModel]):
    """Tells what moves from what stays, in frames from a fixed camera.

    `parameters` is "adaptive", "mog2", "gmm" or the parameters of one, whose fields the keywords
    replace. `bits` says how many bits of a uint16 sample count. Colour may be in any order.
    """

    def __init__(
        self,
        parameters: ModelChoice = "adaptive",
        *,
        bits: int | None = None,
        device: DeviceChoice = None,
        **keywords: Unpack[ModelKeywords],
    ) -> None:
        super().__init__(device, parameters=model_of(parameters, keywords), bits=bits)

    def _make(self, device: _core.Device, frames: Format) -> _core.BackgroundModel:
        return _core.BackgroundModel(device, frames, self.parameters)

    def run(self, frame: Array, *, out: Array = None) -> Array:
        """Learns from a grey or colour frame. Its mask has 255 for motion and 127 for shadow."""
        return self._ready(frame).run(frame, out)

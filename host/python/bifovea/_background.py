"""Background models for a fixed camera."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from . import _core
from ._algorithm import Format
from ._batches import into
from ._devices import DeviceChoice
from ._errors import ParameterError
from ._learner import Learner
from ._libraries import is_batch
from ._motion_parameters import model_of
from ._moving import empty_like
from ._parameters import ModelChoice, ModelKeywords
from ._types import Array

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _require_masks_for(frames: Array, out: Array) -> None:
    """Before the models learn, so that a refused call changes nothing."""
    if out is None:
        return
    if isinstance(frames, list | tuple):
        pairs = zip(out, frames, strict=False)
        suits = isinstance(out, list | tuple) and len(out) == len(frames)
        suits = suits and all(np.shape(mask) == np.shape(frame)[:2] for mask, frame in pairs)
    else:
        suits = tuple(getattr(out, "shape", ())) == (*frames.shape[:3], 1)
    if not suits or not all(str(mask.dtype).endswith("uint8") for mask in out):
        raise ParameterError("out must have the batch's form, with a uint8 mask for each frame")


class BackgroundModel(Learner[_core.BackgroundModel]):
    """Tells what moves from what stays, in frames from a fixed camera.

    `parameters` is "adaptive", "mog2", "gmm" or the parameters of one, whose fields the keywords
    replace. `bits` says how many bits of a uint16 sample count. Colour may be in any order.
    """

    _takes_batches = True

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

    def _build_batched(self, device: _core.Device) -> _core.BatchBackgroundModel:
        return _core.BatchBackgroundModel(device, self.parameters, self._settings["bits"] or 16)

    def run(self, frame: Array, *, out: Array = None) -> Array:
        """Learns from a grey or colour frame. Its mask has 255 for motion and 127 for shadow.

        Each position of a batch has a model of its own.
        """
        if is_batch(frame):
            _require_masks_for(frame, out)
            if len(frame) or isinstance(frame, list | tuple):
                return into(out, self._learn_batch(frame) if len(frame) else [])
            return into(out, empty_like(frame, (*frame.shape[:3], 1), "uint8", self.device))
        return self._ready(frame).run(frame, out)

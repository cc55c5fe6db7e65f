"""Where people will look in a picture. docs/guide/saliency.md has the details."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _pool
from ._algorithm import Algorithm, Format, combined
from ._batches import into, run_batch
from ._devices import DeviceChoice
from ._errors import ParameterError
from ._libraries import is_batch
from ._parameters import SaliencyKeywords, SaliencyParameters
from ._records import FACE, from_boxes
from ._types import Array, Box, Records, Size

if TYPE_CHECKING:
    from typing_extensions import Unpack

Channel = Literal["intensity", "colour", "orientation", "corners", "flicker", "faces"]


class Saliency(Algorithm[_core.Saliency]):
    """Makes uint8 maps of a photo's size, with the most salient place at 255.

    `bgr` says that colour is in OpenCV's order.
    """

    _takes = "photo", "photo"
    _takes_batches = True
    _newest_version = 2
    # A pickle's last frame and its size. It waits for the first call, which may choose the device.
    _unloaded: tuple[Size, bytes] | None = None

    def __init__(
        self,
        parameters: SaliencyParameters | None = None,
        *,
        bgr: bool = False,
        device: DeviceChoice = None,
        **keywords: Unpack[SaliencyKeywords],
    ) -> None:
        chosen = combined(SaliencyParameters, parameters, keywords)
        super().__init__(device, parameters=chosen, bgr=bgr)

    def _needs(self, image: Format) -> Size:
        return image.size

    def _build(self, device: _core.Device, image: Format) -> _core.Saliency:
        core = _core.Saliency(device, image.size, self.parameters, self._settings["bgr"])
        if self._unloaded is not None and self._unloaded[0] == image.size:
            core.load(self._unloaded[1])
        self._unloaded = None
        return core

    def _build_batched(self, device: _core.Device) -> _core.BatchSaliency:
        return _core.BatchSaliency(device, self.parameters, self._settings["bgr"])

    def _state(self) -> dict[str, Any]:
        with self._lock:
            previous: tuple[Hashable, bytes] | None = self._unloaded
            if self._built and self.parameters.weights.flicker:
                previous = self._built[1], self._built[2].save()
            return {**self._settings, "previous": previous} if previous else dict(self._settings)

    def _version_of(self, state: dict[str, Any]) -> int:
        return 2 if "previous" in state else 1

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Any:
        restored = cls(**{name: value for name, value in state.items() if name != "previous"})
        restored._unloaded = state.get("previous")
        return restored

    def run(
        self, photo: Array, *, faces: Records | ArrayLike | None = None, out: Array = None
    ) -> Array:
        """The map of a grey or colour uint8 photo. With flicker, it is a video's next frame."""
        if is_batch(photo):
            if faces is not None:
                raise ParameterError("a batch takes no faces; give the photos one by one")
            core = self._ready_for_batch(photo)
            self._built = None  # fixations() must not answer for an earlier photo.
            maps = run_batch(lambda batch: [core.run(batch)], {"photo": photo}, self.device)[0]
            return into(out, maps)
        boxes = b"" if faces is None else from_boxes(faces, FACE, "faces").tobytes()
        return self._ready(photo).run(photo, boxes, out)

    def _last(self) -> _core.Saliency:
        if self._built is None and self._batched is not None:
            raise ParameterError("a batch leaves only its maps; run the photo that you ask about")
        return super()._last()

    def fixations(self, count: int = 5) -> NDArray[np.int32]:
        """Rows of x and y where the last photo draws the eye, in order. There may be fewer."""
        return np.frombuffer(self._last().fixations(count), np.int32).reshape(-1, 2)

    def conspicuity(self, channel: Channel, *, out: Array = None) -> Array:
        """The last photo's map for one channel, whose weight must not be 0."""
        return self._last().conspicuity(channel, out)

    def restart(self) -> None:
        """The next photo has no frame before it, and so no flicker."""
        self._unloaded = None
        if self._built:
            self._last().restart()

    def _run_alone(self, photo: Array, faces: Records | ArrayLike | None, out: Array) -> Array:
        if self.parameters.weights.flicker:
            raise ParameterError("flicker needs a video: give its frames to a Saliency object")
        return self.run(photo, faces=faces, out=out)

    def _fixate(
        self, photo: Array, faces: Records | ArrayLike | None, count: int
    ) -> NDArray[np.int32]:
        self._run_alone(photo, faces, None)
        return self.fixations(count)


def saliency(
    photo: Array,
    parameters: SaliencyParameters | None = None,
    *,
    faces: Records | ArrayLike | None = None,
    bgr: bool = False,
    out: Array = None,
    device: DeviceChoice = None,
    **keywords: Unpack[SaliencyKeywords],
) -> Array:
    """The uint8 saliency map of a grey or colour photo. See Saliency."""
    settings = dict(keywords, parameters=parameters, bgr=bgr)
    return _pool.run(Saliency, device, settings, Saliency._run_alone, photo, faces, out)


def fixations(
    photo: Array,
    count: int = 5,
    parameters: SaliencyParameters | None = None,
    *,
    faces: Records | ArrayLike | None = None,
    bgr: bool = False,
    device: DeviceChoice = None,
    **keywords: Unpack[SaliencyKeywords],
) -> NDArray[np.int32] | Any:
    """Rows of x and y where a photo draws the eye, in order. See Saliency.

    The photos of a batch are run one by one, and give a list.
    """
    settings = dict(keywords, parameters=parameters, bgr=bgr)
    if is_batch(photo):
        if faces is not None:
            raise ParameterError("a batch takes no faces; give the photos one by one")
        return [
            _pool.run(Saliency, device, settings, Saliency._fixate, one, None, count)
            for one in photo
        ]
    return _pool.run(Saliency, device, settings, Saliency._fixate, photo, faces, count)


def salient_crop(map: Array, aspect: Size, *, faces: Records | ArrayLike | None = None) -> Box:
    """The largest box of an aspect such as (16, 9), placed to hold the most of a saliency map.

    Each of the `faces` is wholly in it or wholly out of it, where that can be.
    """
    boxes = b"" if faces is None else from_boxes(faces, FACE, "faces").tobytes()
    return _core.salient_crop(map, aspect, boxes)

"""Erosion, dilation, medians and hole filling, with OpenCV's rules at the image's edge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _pool
from ._algorithm import Algorithm, Format, one_of
from ._devices import DeviceChoice
from ._errors import ParameterError
from ._pickling import Value
from ._types import Array, Size

Operation = Literal["erode", "dilate", "open", "close"]


def structuring_element(
    shape: Literal["rectangle", "cross", "ellipse"], size: Size | int
) -> NDArray[np.uint8]:
    """As cv2.getStructuringElement, for a width and height or for one side."""
    return _core.structuring_element(one_of("shape", shape, "rectangle", "cross", "ellipse"), size)


class _RankFilter(Algorithm[_core.ByteFilter]):
    _takes = "image", "mask"

    def run(self, image: Array, *, out: Array = None) -> Array:
        """Takes grey uint8 or bool, and returns the same."""
        return self._ready(image).rank(image, out)


class Morphology(_RankFilter):
    """Grey morphology, as cv2.morphologyEx.

    The element is the side of a square, or a two-dimensional array whose entries count unless they
    are 0. Its anchor is its centre, and its sides go up to 255.
    """

    def __init__(
        self, operation: Operation, element: ArrayLike = 3, *, device: DeviceChoice = None
    ) -> None:
        one_of("operation", operation, "erode", "dilate", "open", "close")
        given = np.asarray(element)
        if given.ndim == 0:
            given = structuring_element("rectangle", given.item())
        if given.ndim != 2 or given.dtype.kind not in "biuf":
            raise ParameterError(
                f"element must be a side or a two-dimensional array of numbers, not {element!r}"
            )
        super().__init__(device, operation=operation, element=(given != 0).view(np.uint8))

    def _build(self, device: _core.Device, image: Format) -> _core.ByteFilter:
        element = np.array(self._settings["element"], np.uint8)
        return _core.morphology(device, image.size, self._settings["operation"], element)


def _morph(
    operation: Operation, image: Array, element: ArrayLike, out: Array, device: DeviceChoice
) -> Array:
    settings = {"operation": operation, "element": element}
    return _pool.run(Morphology, device, settings, Morphology.run, image, out=out)


def erode(
    image: Array, element: ArrayLike = 3, *, out: Array = None, device: DeviceChoice = None
) -> Array:
    """The least value under the element, as cv2.erode. See Morphology."""
    return _morph("erode", image, element, out, device)


def dilate(
    image: Array, element: ArrayLike = 3, *, out: Array = None, device: DeviceChoice = None
) -> Array:
    """The greatest value under the element, as cv2.dilate. See Morphology."""
    return _morph("dilate", image, element, out, device)


def opening(
    image: Array, element: ArrayLike = 3, *, out: Array = None, device: DeviceChoice = None
) -> Array:
    """An erosion and then a dilation, which removes specks. See Morphology."""
    return _morph("open", image, element, out, device)


def closing(
    image: Array, element: ArrayLike = 3, *, out: Array = None, device: DeviceChoice = None
) -> Array:
    """A dilation and then an erosion, which closes gaps. See Morphology."""
    return _morph("close", image, element, out, device)


class MedianFilter(_RankFilter):
    """The median of a square of side 3, 5, 7 or 9, as cv2.medianBlur."""

    def __init__(self, side: int = 3, *, device: DeviceChoice = None) -> None:
        super().__init__(device, side=side)

    def _build(self, device: _core.Device, image: Format) -> _core.ByteFilter:
        return _core.median_filter(device, image.size, self._settings["side"])


def median(image: Array, side: int = 3, *, out: Array = None, device: DeviceChoice = None) -> Array:
    """The median around each pixel of a grey uint8 or bool image. See MedianFilter."""
    return _pool.run(MedianFilter, device, {"side": side}, MedianFilter.run, image, out=out)


@dataclass(frozen=True)
class CleanUp(Value):
    """Steps with square elements on a mask, all done in one launch."""

    steps: Sequence[tuple[Literal["erode", "dilate", "median"], int]] = ()
    """Up to 12 operations, each with its square's side."""
    fill_holes: bool = False
    """After the steps; see HoleFiller."""

    @staticmethod
    def classic() -> "CleanUp":
        """Erode, median, and dilate twice, all 3x3."""
        return _core.classic_clean_up()


class _MaskFilter(Algorithm[_core.ByteFilter]):
    _takes = "mask", "mask"

    def run(self, mask: Array, *, out: Array = None) -> Array:
        """Takes uint8 or bool, where all but 0 is set, and returns uint8 of 0 and 255."""
        return self._ready(mask).clean(mask, out)


class MaskCleaner(_MaskFilter):
    """Applies a CleanUp, by default the classic one."""

    def __init__(self, clean_up: CleanUp | None = None, *, device: DeviceChoice = None) -> None:
        super().__init__(device, clean_up=CleanUp.classic() if clean_up is None else clean_up)

    def _build(self, device: _core.Device, image: Format) -> _core.ByteFilter:
        return _core.mask_cleaner(device, image.size, self._settings["clean_up"])


def clean_mask(
    mask: Array, clean_up: CleanUp | None = None, *, out: Array = None, device: DeviceChoice = None
) -> Array:
    """The mask after a CleanUp, as uint8 of 0 and 255. See MaskCleaner."""
    return _pool.run(MaskCleaner, device, {"clean_up": clean_up}, MaskCleaner.run, mask, out=out)


class HoleFiller(_MaskFilter):
    """Sets every clear pixel that no 4-connected path of clear pixels joins to the image's edge."""

    def __init__(self, *, device: DeviceChoice = None) -> None:
        super().__init__(device)

    def _build(self, device: _core.Device, image: Format) -> _core.ByteFilter:
        return _core.mask_cleaner(device, image.size, CleanUp(fill_holes=True))


def fill_holes(mask: Array, *, out: Array = None, device: DeviceChoice = None) -> Array:
    """The mask with no holes, as uint8 of 0 and 255. See HoleFiller."""
    return _pool.run(HoleFiller, device, {}, HoleFiller.run, mask, out=out)

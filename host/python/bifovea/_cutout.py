"""Cuts an object out of a photo. docs/guide/cutout.md has the details."""

from __future__ import annotations

import enum
import warnings
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _pool
from ._algorithm import Algorithm, Format, combined
from ._devices import DeviceChoice
from ._files import in_rgb, swapped
from ._parameters import CutoutKeywords, CutoutParameters
from ._records import FACE, from_boxes
from ._types import Array, Box, Colour

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Mark(enum.IntEnum):
    """The values in a uint8 image of scribbles. Any other counts as NONE."""

    NONE = 0
    BACKGROUND = 1
    OBJECT = 2


Mark.__module__ = "bifovea"


class Cutout(Algorithm[_core.Cutout]):
    """Finds an object from a box, scribbles or both, and then takes corrections.

    Masks are uint8: 255 on the object, else 0. `bgr` says that photos are in OpenCV's order.
    """

    _takes = "photo", "colour"
    _heeds_signals = True

    def __init__(
        self,
        parameters: CutoutParameters | None = None,
        *,
        bgr: bool = False,
        device: DeviceChoice = None,
        **keywords: Unpack[CutoutKeywords],
    ) -> None:
        chosen = combined(CutoutParameters, parameters, keywords)
        super().__init__(device, parameters=chosen, bgr=bgr)

    def _build(self, device: _core.Device, image: Format) -> _core.Cutout:
        return _core.Cutout(device, image.size, self.parameters, self._settings["bgr"])

    def run(
        self, photo: Array, *, box: Box | None = None, scribbles: Array = None, out: Array = None
    ) -> Array:
        """Starts afresh on a uint8 colour photo. Without a box, both kinds of Mark are needed."""
        return self._ready(photo).run(photo, box, scribbles, out)

    def add_stroke(
        self,
        points: ArrayLike,
        mark: Mark | Literal["object", "background", "none"] = "object",
        *,
        radius: int = 3,
        out: Array = None,
    ) -> Array:
        """Goes on with a round brush drawn through points of x and y. "none" rubs marks out."""
        name = mark.name.lower() if isinstance(mark, Mark) else mark
        return self._last().add_stroke(points, name, radius, out)

    def refine(self, scribbles: Array, *, out: Array = None) -> Array:
        """Goes on with all the scribbles replaced."""
        return self._last().refine(scribbles, out)


def cut_out(
    photo: Array,
    parameters: CutoutParameters | None = None,
    *,
    box: Box | None = None,
    scribbles: Array = None,
    bgr: bool = False,
    out: Array = None,
    device: DeviceChoice = None,
    **keywords: Unpack[CutoutKeywords],
) -> Array:
    """The mask of the object within a box of x, y, width and height, or under scribbles."""
    settings = dict(keywords, parameters=parameters, bgr=bgr)
    hints = {"box": box, "scribbles": scribbles}
    return _pool.run(Cutout, device, settings, Cutout.run, photo, out=out, **hints)


def guess_marks(
    photo: Array, saliency: Array, faces: ArrayLike = (), *, bgr: bool = False
) -> NDArray[np.uint8]:
    """Scribbles for a photo's main subject, from its saliency() and what detect_faces() found.

    If nothing stands out, there are no marks at all.
    """
    boxes = from_boxes(faces, FACE, "faces").tobytes()
    return _core.guess_marks(in_rgb(photo, "photo", bgr), saliency, boxes)


def find_scribbles(
    painted: Array,
    photo: Array,
    *,
    object_colour: Colour = (255, 255, 207),
    background_colour: Colour = (219, 0, 0),
    bgr: bool = False,
) -> NDArray[np.uint8]:
    """The Marks in a picture painted on a flat colour, on transparency or over the photo.

    The two colours are red, green and blue even with `bgr`. A stroke in neither gives a warning.
    """
    marks, stray = _core.find_scribbles(
        swapped(painted, bgr), in_rgb(photo, "photo", bgr), object_colour, background_colour
    )
    if stray:
        warnings.warn(f"a stroke in {stray} is in neither of the two colours", stacklevel=2)
    return marks

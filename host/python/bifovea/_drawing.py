"""Pictures of results. Each takes host arrays, and returns a new uint8 colour image.

That has red first, or with `bgr` blue, as has any image that it is drawn on.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._counting import TrackCounter
from ._errors import ParameterError
from ._files import swapped
from ._records import COMPONENT, FACE, from_boxes, tracks_in
from ._types import Array, Colour, Records

Picture: TypeAlias = NDArray[np.uint8]


def _in_order(picture: Picture, bgr: bool) -> Picture:
    return np.asarray(swapped(picture, bgr))


def disparity_preview(
    disparity: Array, disparities: int, *, min_disparity: int = 0, bgr: bool = False
) -> Picture:
    """Colours the result of to_pixels() for a search: near is red, far blue, and unknown black."""
    return _in_order(_core.disparity_preview(disparity, min_disparity, disparities), bgr)


def label_preview(labels: Array, *, bgr: bool = False) -> Picture:
    """Each int32 label in its colour, on black."""
    return _in_order(_core.label_preview(labels), bgr)


def colour_for(number: int) -> Colour:
    """The red, green and blue of a label or an id. Consecutive ones differ clearly."""
    return _core.colour_for(number)


def draw_objects(
    image: Array, mask: Array, objects: Records | ArrayLike, ids: ArrayLike, *, bgr: bool = False
) -> Picture:
    """The image with the mask tinted, and each object's box and id."""
    boxes = from_boxes(objects, COMPONENT, "objects").tobytes()
    drawn = _core.draw_objects(swapped(image, bgr), mask, boxes, np.ravel(ids).tolist())
    return _in_order(drawn, bgr)


def draw_tracks(
    image: Array, tracks: Records, counter: TrackCounter | None = None, *, bgr: bool = False
) -> Picture:
    """The image with each TRACK's box and id, and the counter's lines, zones and counts."""
    counts = counter._core if counter else None
    drawn = _core.draw_tracks(swapped(image, bgr), tracks_in(tracks).tobytes(), counts)
    return _in_order(drawn, bgr)


def draw_faces(image: Array, faces: Records | ArrayLike, *, bgr: bool = False) -> Picture:
    """The image with each box turned by its roll, in green with a yellow top."""
    boxes = from_boxes(faces, FACE, "faces").tobytes()
    return _in_order(_core.draw_faces(swapped(image, bgr), boxes), bgr)


def draw_saliency(
    image: Array, map: Array, fixations: ArrayLike = (), *, bgr: bool = False
) -> Picture:
    """The image under its saliency map, with the numbered path through rows of x and y."""
    path = np.asarray(fixations, np.int32)
    if path.size and (path.shape[1:] != (2,) or path.min() < 0 or path.max() >= 2**15):
        raise ParameterError("fixations must be rows of x and y within the image")
    return _in_order(_core.draw_saliency(swapped(image, bgr), map, path.tobytes()), bgr)

"""Images and boxes as a network's input. It is written by hand, since boxes change at each call."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core, _pool
from ._algorithm import Algorithm
from ._device_array import DeviceArray, wrap
from ._device_tensor import wrap_tensor
from ._devices import DeviceChoice
from ._errors import ParameterError
from ._libraries import is_batch
from ._moving import all_on_device, assign, home_of, like, on_device, readable
from ._operation import as_dtype, as_matrix
from ._types import Array, Size

_MOST_BOX_SIDE = 65536
_Part = tuple[_core.Pixels, _core.Pixels | None]


def _rows_of(boxes: Any) -> NDArray[np.float64]:
    """Of four numbers or five, from rows or from records."""
    try:
        given = np.asarray(boxes)
    except ValueError:
        raise ParameterError("the rows of boxes must be of one length") from None
    if {"x", "y", "w", "h"} <= set(given.dtype.names or ()):
        given = np.stack([given[field] for field in "xywh"], axis=-1)
    if given.size == 0:
        return np.empty((0, 5))
    if given.dtype.kind not in "iuf" or given.ndim not in (1, 2) or given.shape[-1] not in (4, 5):
        raise ParameterError(
            "boxes must be records with x, y, w and h, rows of those four numbers, or rows of an"
            f" image's number and then those, not {boxes!r:.80}"
        )
    return np.atleast_2d(given).astype(np.float64).round()


def _is_list_of_boxes(item: Any) -> bool:
    if isinstance(item, list | tuple):
        return not item or np.ndim(item[0]) > 0 or isinstance(item[0], np.void)
    return bool(np.ndim(item) == (1 if np.asarray(item).dtype.names else 2))


def _numbered(boxes: Any, images: int) -> NDArray[np.int32]:
    """A row for each crop: the number of its image, and then its box."""
    is_nested = isinstance(boxes, list | tuple) and any(map(_is_list_of_boxes, boxes))
    if is_nested or getattr(boxes, "ndim", 0) == 3:
        if len(boxes) != images:
            raise ParameterError(f"there are {len(boxes)} lists of boxes, but {images} images")
        lists = [_rows_of(own) for own in boxes]
        if any(own.size and own.shape[1] == 5 for own in lists):
            raise ParameterError("in a list for each image, a box is x, y, width and height alone")
        numbers = np.repeat(np.arange(images), [len(own) for own in lists])
        rows = np.c_[numbers, np.concatenate([own[:, -4:] for own in lists])]
    elif (rows := _rows_of(boxes)).shape[1] == 4:
        if images != 1 and len(rows) not in (1, images):
            raise ParameterError(
                f"{images} images need one box, one each, or a list each, not {len(rows)} boxes"
            )
        numbers = np.zeros(len(rows), int) if images == 1 else np.arange(images)
        rows = np.c_[numbers, np.broadcast_to(rows, (len(numbers), 4))]
    least = 0, -_MOST_BOX_SIDE, -_MOST_BOX_SIDE, 1, 1
    most = images - 1, *[_MOST_BOX_SIDE] * 4
    for box, column in np.argwhere(~((rows >= least) & (rows <= most)))[:1]:
        raise ParameterError(
            f"the {('image', 'x', 'y', 'width', 'height')[column]} of box {box} must be from"
            f" {least[column]} to {most[column]}, not {rows[box, column]:g}"
        )
    table: NDArray[np.int32] = rows.astype(np.int32)
    return table


def _stacked(images: list[DeviceArray]) -> DeviceArray:
    if len({image._pixels.shape() for image in images}) > 1:
        raise ParameterError("boxes on the device need images of one size; pass them as a list")
    width, height, channels, _, dtype = images[0]._pixels.shape()
    stack = DeviceArray((len(images), height, width, channels), dtype, device=images[0].device)
    for place, image in enumerate(images):
        stack[place]._pixels.copy_from(image._pixels)
    return stack


def _parts_of_list(images: list[DeviceArray], rows: NDArray[np.int32]) -> list[_Part]:
    """A launch for each run of boxes in one image, which then needs no copy."""
    table, parts, first = on_device(rows, "boxes", images[0].device), [], 0
    for number, run in itertools.groupby(rows[:, 0]):
        end = first + len(list(run))
        parts.append((images[number]._pixels, table[first:end, 1:]._pixels))
        first = end
    return list(parts)


class _TensorMaker(Algorithm[Any]):
    _takes = "images", "to_tensor"
    _takes_batches = True

    def __init__(
        self, device: DeviceChoice, mean: Any, std: Any, dtype: Any, **others: Any
    ) -> None:
        mean, std, dtype = as_matrix(mean, "mean"), as_matrix(std, "std"), as_dtype(dtype, "dtype")
        super().__init__(device, boxes=None, mean=mean, std=std, dtype=dtype, **others)
        _core.check_settings("to_tensor", self._settings)

    def _build_batched(self, device: _core.Device) -> _core.TensorMaker:
        return _core.TensorMaker(device, self._settings)

    def _gathered(self, images: Array) -> DeviceArray | list[DeviceArray]:
        """As one array, where that takes no copy."""
        if not isinstance(images, list | tuple):
            return on_device(images, "images", self.device)
        moved = all_on_device(images, "images", self.device)
        if len({(image._pixels.shape()[2], image.dtype) for image in moved}) > 1:
            raise ParameterError(
                "the images of a tensor must have one dtype and number of channels"
            )
        stack = _core.Batch([image._pixels for image in moved]).stack()
        return wrap(stack, 4) if stack else moved

    def _parts(self, images: DeviceArray | list[DeviceArray], boxes: Any) -> list[_Part]:
        if boxes is None:
            return [
                (one._pixels, None) for one in (images if isinstance(images, list) else [images])
            ]
        if (
            hasattr(boxes, "__dlpack__")
            and not isinstance(boxes, np.ndarray)
            and home_of(boxes, "boxes")
        ):
            if not len(boxes):
                return []
            stack = _stacked(images) if isinstance(images, list) else images
            return [(stack._pixels, on_device(boxes, "boxes", self.device)._pixels)]
        rows = _numbered(boxes, len(images))
        if not len(rows):
            return []
        if isinstance(images, list):
            return _parts_of_list(images, rows)
        return [(images._pixels, on_device(rows, "boxes", self.device)._pixels)]

    def run(self, images: Array, boxes: Any) -> DeviceArray:
        core, gathered = self._ready_for_batch(images), self._gathered(images)
        first = gathered[0] if isinstance(gathered, list) else gathered
        parts = self._parts(gathered, boxes) if len(gathered) else []
        # An empty tensor has one crop, which is never shown.
        pixels = core.run(parts or [(first._pixels.part(0, 1, 0, 0, 1, 1), None)])
        return wrap_tensor(pixels, first._pixels.shape()[2], not parts)


def to_tensor(
    images: Array,
    size: Size | int,
    boxes: Any = None,
    letterbox: bool = False,
    mean: ArrayLike = 0,
    std: ArrayLike = 1,
    dtype: DTypeLike = "float32",
    *,
    border_value: float = 0,
    out: Array = None,
    device: DeviceChoice = None,
) -> Array:
    """Images, or boxes in them, resized and normalised as a network's input.

    `images` is one image or a batch, of uint8, uint16, float16 or float32. Each crop is resized
    linearly, and becomes (level / white - mean) / std, where white is 255 for uint8, 65535 for
    uint16 and 1 for floats. The result has the shape (N, C, H, W), and is of the images' library;
    for DeviceArrays it is a DeviceTensor. The channels keep their order.

    size: The width and height of each plane.
    boxes: Rows of x, y, width and height, or records such as detect_faces() gives; by default, each
        whole image. One image takes any number. A batch takes one box for all, one for each, a list
        for each, or rows that start with the number of an image. Boxes are rounded to whole pixels,
        and may reach past the image's edge. Rows of int32 on the device are read there, unchecked:
        one that names no image or has no area gives nothing but the border.
    letterbox: Whether a crop keeps its shape, centred between bars.
    mean: What is subtracted: one number, or one a channel.
    std: What then divides: one number, or one a channel.
    dtype: The result's type. "float32" or "float16".
    border_value: The level of the bars, and of what lies beyond the image.
    """
    if not isinstance(images, list | tuple):
        images = readable(images, "images")
    batch = images if is_batch(images) else [images]
    if isinstance(batch, list | tuple) and not batch:
        raise ParameterError("an empty list has no number of channels, so it makes no tensor")
    settings = dict(
        size=size, letterbox=letterbox, mean=mean, std=std, dtype=dtype, border_value=border_value
    )
    tensor = _pool.run(_TensorMaker, device, settings, _TensorMaker.run, batch, boxes)
    if out is not None:
        return assign(out, tensor, "out")
    return like(batch[0] if isinstance(batch, list | tuple) else batch, tensor)

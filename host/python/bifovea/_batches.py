"""Runs an algorithm on a batch: an array of four axes, or a list of images."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import _core
from ._device_array import DeviceArray, wrap
from ._devices import Device, open_device
from ._errors import DeviceError, ParameterError
from ._libraries import is_batch, library_of
from ._moving import all_on_device, assign, empty_like, like, on_device, packed, readable
from ._types import Array

Work = Callable[..., Sequence[_core.Batch | list[Any]]]
"""From a compiled batch for each input to its results: batches, or lists with an item an image."""

_SHARE_FOR_INPUTS = 1 / 32
"""Of a device's memory, at a time. Their results may be eight times as large."""


def first_image(batch: Array, name: str) -> Array:
    """Something that lies where the batch does."""
    if not isinstance(batch, list | tuple):
        return batch
    if not batch:
        return np.empty((1, 1), np.uint8)
    library_of(batch[0], f"image 0 of {name}")
    return batch[0]


def _take(images: Array, count: int, name: str, device: Device) -> _core.Batch:
    if isinstance(images, list | tuple):
        return _core.Batch([one._pixels for one in all_on_device(images, name, device)])
    if not is_batch(images):
        return _core.Batch([all_on_device([images], name, device)[0]._pixels] * count)
    if isinstance(images, DeviceArray) or _core.is_tracing():
        return _core.Batch([on_device(images, name, device)._pixels])
    source = packed(images, name)
    width, height, channels, _, dtype = source.shape
    batch = _core.new_batch(
        open_device(device.id)[1], [(width, height, channels, 1, dtype)] * count
    )
    _core.move_pixels(batch, [source.array], True)
    return batch


class Results:
    """Gathers one result of each part of a batch, in the form that the batch came in."""

    def __init__(self, example: Array, count: int, device: Device) -> None:
        """`example` is a list with an image, or an array, of the right library."""
        self._example, self._count, self._device = example, count, device
        self.whole: Any = []

    def add(self, part: _core.Batch | list[Any], first: int, end: int) -> None:
        if isinstance(part, list):
            self.whole += part
        elif isinstance(self._example, list | tuple):
            self.whole += [like(self._example[0], wrap(image)) for image in part.images()]
        elif end - first == self._count and (stack := part.stack()):
            self.whole = like(self._example, wrap(stack, 4))
        else:
            if first == 0:
                width, height, channels, _, dtype = part.first_shape()
                shape = self._count, height, width, channels
                self.whole = empty_like(self._example, shape, dtype, self._device)
            if isinstance(self.whole, DeviceArray):
                raise DeviceError(
                    "the results are too large for one DeviceArray; pass the images as a list"
                )
            _core.move_pixels(part, [self.whole[first:end]], False)


def _images_at_once(inputs: dict[str, Array], count: int, device: Device) -> int:
    name, batch = next(iter(inputs.items()))
    if isinstance(first_image(batch, name), DeviceArray):
        return count
    images = batch if isinstance(batch, list | tuple) else batch[:1]
    widest_element = 4
    largest = max(
        math.prod(readable(one, f"image {at} of {name}").shape) for at, one in enumerate(images)
    )
    each = max(largest * widest_element * len(inputs), 1)
    return max(int(_SHARE_FOR_INPUTS * device.memory_bytes * widest_element / each), 1)


def _of_no_images(work: Work, inputs: dict[str, Array], device: Device) -> list[Any]:
    """One black image shows what the results would be like."""
    example = next(iter(inputs.values()))
    blank = {}
    for name, batch in inputs.items():
        if is_batch(batch) and not isinstance(batch, list | tuple):
            dtype = str(batch.dtype).rpartition(".")[2]
            blank[name] = DeviceArray((1, *batch.shape[1:]), dtype, device=device)
            if not _core.is_tracing():
                blank[name][...] = np.zeros(blank[name].shape, dtype)
    results = run_batch(work, {**inputs, **blank}, device)
    return [[] if isinstance(one, list) else like(example, one[:0]) for one in results]


def run_batch(
    work: Work, inputs: dict[str, Array], device: Device, *, results: int = 1, splits: bool = True
) -> list[Any]:
    """The first input is a batch. Another may be one image, which then serves every position.

    `results` is how many there are for an empty list. A batch of another library that would crowd
    the device is run in parts, if the work `splits`.
    """
    (first_name, example), *others = inputs.items()
    count = len(example)
    for name, batch in others:
        if is_batch(batch) and len(batch) != count:
            raise ParameterError(f"{name} has {len(batch)} images, but {first_name} has {count}")
    if not count:
        is_list = isinstance(example, list | tuple)
        return [[] for _ in range(results)] if is_list else _of_no_images(work, inputs, device)
    step = _images_at_once(inputs, count, device) if splits else count
    gathered: list[Results] = []
    for first in range(0, count, step):
        end = min(first + step, count)
        parts = {
            name: batch[first:end] if step < count and is_batch(batch) else batch
            for name, batch in inputs.items()
        }
        made = work(*(_take(part, end - first, name, device) for name, part in parts.items()))
        gathered = gathered or [Results(example, count, device) for _ in made]
        for result, part in zip(gathered, made, strict=True):
            result.add(part, first, end)
    return [result.whole for result in gathered]


def into(out: Array, result: Any) -> Any:
    """The result of a batch, or `out` with a copy of it."""
    if out is None:
        return result
    if not isinstance(result, list):
        return assign(out, result, "out")
    if not isinstance(out, list | tuple) or len(out) != len(result):
        raise ParameterError(f"out must be a list of {len(result)} images, like the batch")
    for place, image in enumerate(result):
        assign(out[place], image, f"image {place} of out")
    return out


def records_in(lists: list[bytearray], dtype: np.dtype[Any]) -> list[Any]:
    return [np.frombuffer(records, dtype) for records in lists]

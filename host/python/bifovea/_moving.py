"""From any array to a DeviceArray, and back to the kind that the caller gave."""

from collections.abc import Sequence
from typing import Any, NamedTuple, overload

import numpy as np

from . import _core
from ._device_array import CoreShape, DeviceArray, core_shape, wrap
from ._devices import Device, DeviceChoice, open_device, selector_of
from ._disparity import recall, remember
from ._errors import ParameterError
from ._libraries import Library, Ours, library_of
from ._tracing import refuse_in_trace
from ._types import Array


class Packed(NamedTuple):
    """Another library's array, in C's order with no gaps."""

    array: Array
    shape: CoreShape
    """Of one of its images."""


def readable(array: Array, name: str) -> Array:
    """The array itself, or NumPy's conversion of a thing such as a picture of Pillow's."""
    return np.asarray(array) if type(library_of(array, name)) is Library else array


def packed(array: Array, name: str) -> Packed:
    array = readable(array, name)
    dtype, _, is_packed = _core.describe_any(array, name)
    if not dtype:
        raise TypeError(
            f"{name} must have dtype uint8, uint16, int16, int32, float16, float32 or bool, not"
            f" {array.dtype}; convert it first"
        )
    sides = tuple(array.shape)
    # A stack may be longer than a DeviceArray, since a batch is spread over several.
    shape = core_shape((1, *sides[1:]) if len(sides) == 4 else sides, dtype, name)
    if not is_packed and all(array.shape):
        array = library_of(array, name).compact(array, name)
    return Packed(array, shape)


def home_of(array: Array, name: str) -> str | None:
    """The device that an array lies on, or None for the host."""
    if isinstance(array, DeviceArray):
        return array.device.id
    card = _core.describe_any(readable(array, name), name)[1]
    return f"cuda:{card}" if card >= 0 else None


def device_for(arrays: dict[str, Array], device: DeviceChoice) -> tuple[Device, _core.Device]:
    """The one that is chosen, else that of the first array which lies on one, else the default."""
    homes = (home_of(array, name) for name, array in arrays.items())
    return open_device(selector_of(device) or next(filter(None, homes), None))


def _with_search_of(original: Array, made: DeviceArray) -> DeviceArray:
    made._min_disparity = recall(original) if made.dtype == np.int16 else None
    return made


def on_device(array: Array, name: str, device: Device) -> DeviceArray:
    """A DeviceArray as it is, and a copy of any other array."""
    if isinstance(array, DeviceArray):
        if array.device.id != device.id:
            raise ParameterError(
                f"{name} is on {array.device.id}, but the work is for {device.id};"
                " to_device() moves it"
            )
        return array
    if _core.is_tracing():
        raise ParameterError(
            f"{name} is not a DeviceArray, so a pipeline cannot replay this step; pass it as an"
            " argument, or call to_device() on it beforehand"
        )
    source = packed(array, name)
    made = DeviceArray(tuple(source.array.shape), source.shape[4], device=device)
    if len(made):
        _core.move_pixels(_core.Batch([made._pixels]), [source.array], True)
    return _with_search_of(array, made)


def all_on_device(images: Sequence[Array], name: str, device: Device) -> list[DeviceArray]:
    """The same for single images. Those of other libraries are put together, for one launch."""
    names = [f"image {place} of {name}" for place in range(len(images))]
    for image, called in zip(images, names, strict=True):
        if len(shape := tuple(readable(image, called).shape)) not in (2, 3) or not all(shape):
            raise ParameterError(f"{called} must be one image, not of shape {shape}")
    if _core.is_tracing() or not images or any(isinstance(one, DeviceArray) for one in images):
        return [on_device(*pair, device) for pair in zip(images, names, strict=True)]
    sources = list(map(packed, images, names))
    batch = _core.new_batch(open_device(device.id)[1], [source.shape for source in sources])
    _core.move_pixels(batch, [source.array for source in sources], True)
    made = map(wrap, batch.images(), (len(source.array.shape) for source in sources))
    return list(map(_with_search_of, images, made))


def _lent(array: Array, device: _core.Device) -> DeviceArray | None:
    source = packed(array, "the array")
    shape = tuple(source.array.shape)
    is_image = len(shape) > 1 and all(shape)
    whole = core_shape(shape, source.shape[4], "the array")
    pixels = _core.lend_pixels(device, source.array, whole) if is_image else None
    return _with_search_of(array, wrap(pixels, len(shape))) if pixels else None


def _can_allocate(example: Array) -> bool:
    library = library_of(example, "the array")
    return not isinstance(library, Ours) and (
        library.tells_stream or not home_of(example, "the array")
    )


def empty_like(example: Array, shape: tuple[int, ...], dtype: str, device: Device) -> Array:
    """Of the example's library, or a DeviceArray if that cannot allocate."""
    if not _can_allocate(example):
        return DeviceArray(shape, dtype, device=device)
    home = home_of(example, "the array")
    card = int(home.partition(":")[2]) if home else -1
    return library_of(example, "the array").empty(shape, dtype, card)


def like(example: Array, result: DeviceArray) -> Array:
    """The result, as the kind of array that the example is."""
    if isinstance(example, DeviceArray):
        return result
    if not _can_allocate(example):
        return library_of(example, "the array").adopt(result)
    made = empty_like(example, result.shape, result.dtype.name, result.device)
    if len(result):
        _core.move_pixels(_core.Batch([result._pixels]), [made], False)
    return remember(made, result._min_disparity, True) if result._min_disparity else made


def assign(target: Array, source: Any, name: str = "the target") -> Array:
    """Copies between two arrays of one shape and dtype, of which one may be of another library."""
    given = readable(source, "the value")
    describe = [
        (tuple(a.shape), str(a.dtype).rpartition(".")[2]) for a in (readable(target, name), given)
    ]
    if describe[0] != describe[1]:
        raise ParameterError(
            f"{name} must have the shape and dtype {describe[1]}, not {describe[0]}"
        )
    if not isinstance(target, DeviceArray):
        refuse_in_trace(f"write to {name}, which is no DeviceArray", "pass it as an argument")
        value = like(target, given) if isinstance(given, DeviceArray) else given
        library_of(target, name).assign(target, value)
    elif len(target):
        # Through a copy, since the two may overlap.
        moved = on_device(given, "the value", target.device)
        target._pixels.copy_from((moved.copy() if moved is given else moved)._pixels)
    return target


@overload
def to_device(  # type: ignore[overload-overlap]
    array: list[Any] | tuple[Any, ...], device: DeviceChoice = None, *, copy: bool = True
) -> list[DeviceArray]: ...
@overload
def to_device(array: object, device: DeviceChoice = None, *, copy: bool = True) -> DeviceArray: ...
def to_device(array: Any, device: DeviceChoice = None, *, copy: bool = True) -> Any:
    """A DeviceArray with the pixels of any array, or a list of them for a list of images.

    A DeviceArray that is already there is returned as it is. With `copy=False`, a device whose
    memory is unified reads a contiguous host array where it lies: the result is then read-only, and
    the array must not change while it lives.
    """
    if isinstance(array, list | tuple):
        target = device_for({"image 0 of the list": array[0]} if array else {}, device)[0]
        moved = [to_device(one, target) if isinstance(one, DeviceArray) else one for one in array]
        return all_on_device(moved, "the list", target)
    target, opened = device_for({"the array": array}, device)
    if isinstance(array, DeviceArray):
        return (
            array if array.device.id == target.id else on_device(array.numpy(), "the array", target)
        )
    lent = None if copy or _core.is_tracing() else _lent(array, opened)
    return on_device(array, "the array", target) if lent is None else lent

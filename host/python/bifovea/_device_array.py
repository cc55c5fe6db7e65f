"""An array in a device's memory. docs/guide/device-arrays.md shows how it is used."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._devices import Device, DeviceChoice, open_device, selector_of
from ._errors import ParameterError
from ._tracing import refuse_in_trace

Shape = tuple[int, ...]
CoreShape = tuple[int, int, int, int, str]
"""Width, height, channels, images and dtype."""

_MOST_CHANNELS = 4
_MOST_IMAGES = 65535
_DLPACK_CUDA, _DLPACK_OPENCL = 2, 4
_LEGACY_STREAM = 1


def core_shape(shape: Shape, dtype: str, name: str) -> CoreShape:
    """An empty batch gets one image, which is never shown."""
    if not 1 <= len(shape) <= 4 or (len(shape) > 2 and not 1 <= shape[-1] <= _MOST_CHANNELS):
        raise ParameterError(
            f"{name} must have shape (length,), (height, width), (height, width, channels) or"
            f" (images, height, width, channels), with 1 to {_MOST_CHANNELS} channels, not {shape}"
        )
    if len(shape) == 4 and shape[0] > _MOST_IMAGES:
        raise ParameterError(f"{name} may hold at most {_MOST_IMAGES} images, not {shape[0]}")
    images, height, width, channels = {
        1: (1, 1, *shape, 1),
        2: (1, *shape, 1),
        3: (1, *shape),
        4: shape,
    }[len(shape)]
    return width, height, channels, images or 1, dtype


def _bounds(index: object, length: int, may_be_empty: bool = False) -> tuple[int, int]:
    """The first place and the count."""
    if not isinstance(index, slice):
        raise TypeError(
            f"a DeviceArray's rows and columns take slices such as 10:20, not {index!r};"
            " numpy() gives an array that takes any index"
        )
    first, end, step = index.indices(length)
    if step != 1:
        raise ParameterError(f"a view of a DeviceArray has a step of 1, not {step}")
    if end <= first and not may_be_empty:
        raise ParameterError("a view of a DeviceArray needs at least one row and one column")
    return first, max(end - first, 0)


class DeviceArray:
    """Pixels on a device, of any back end. to_device() makes one from another array.

    Every function takes it and returns its like, with no wait. The shape is (height, width),
    (height, width, channels), (images, height, width, channels) for a batch, or (length,) for a
    kernel's table. A new one is not initialised. Slices are views.
    """

    __slots__ = ("__weakref__", "_device", "_dtype", "_min_disparity", "_pixels", "_shape")
    _pixels: _core.Pixels
    _shape: Shape
    _dtype: np.dtype[Any]
    _device: Device
    _min_disparity: int | None

    def __init__(
        self, shape: int | Shape, dtype: DTypeLike = "uint8", *, device: DeviceChoice = None
    ) -> None:
        sides = tuple(map(operator.index, shape if isinstance(shape, tuple | list) else (shape,)))
        wanted = core_shape(sides, np.dtype(dtype).name, "a DeviceArray")
        opened = open_device(selector_of(device))[1]
        self._adopt(_core.Pixels(opened, wanted, len(sides) == 1), len(sides), sides[0] == 0)

    def _adopt(self, pixels: _core.Pixels, rank: int, is_empty: bool) -> None:
        width, height, channels, images, dtype = pixels.shape()
        whole = (0 if is_empty else images, height, width, channels)
        self._pixels = pixels
        self._shape = whole if rank == 4 else (width,) if rank == 1 else whole[1 : 1 + rank]
        self._dtype = np.dtype(dtype)
        self._device = open_device(pixels.device_id())[0]
        self._min_disparity = None

    @property
    def shape(self) -> Shape:
        """As in NumPy."""
        return self._shape

    @property
    def ndim(self) -> int:
        """The length of its shape."""
        return len(self._shape)

    @property
    def dtype(self) -> np.dtype[Any]:
        """NumPy's."""
        return self._dtype

    @property
    def device(self) -> Device:
        """Where it lies."""
        return self._device

    @property
    def _planes(self) -> int:
        """A DeviceTensor's channels."""
        return 0

    def __len__(self) -> int:
        return self._shape[0]

    def __repr__(self) -> str:
        return f"<DeviceArray: {self._shape}, {self._dtype}, on {self._device.id}>"

    def __bool__(self) -> bool:
        raise TypeError(
            "a DeviceArray is neither true nor false; count() waits and says how many elements are"
            " not 0, and an expression such as 'a > 0 ? b : c' chooses for each pixel"
        )

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("a DeviceArray has no operators; per_pixel('a == b') compares its pixels")

    __hash__ = object.__hash__

    def __iter__(self) -> Iterator[DeviceArray]:
        if self.ndim != 4:
            raise TypeError("only a batch can be iterated; numpy() brings an image to the host")
        return (self[place] for place in range(len(self)))

    def __getitem__(self, key: Any) -> DeviceArray:
        indices = list(key) if isinstance(key, tuple) else [key]
        if any(index is Ellipsis for index in indices):
            place = next(at for at, index in enumerate(indices) if index is Ellipsis)
            indices[place : place + 1] = [slice(None)] * (self.ndim + 1 - len(indices))
        if len(indices) > self.ndim:
            raise IndexError(f"too many indices for a DeviceArray of shape {self._shape}")
        indices += [slice(None)] * (self.ndim - len(indices))
        rank, first, count = self.ndim, 0, 1
        if rank == 4 and isinstance(indices[0], slice):
            first, count = _bounds(indices.pop(0), len(self), may_be_empty=True)
        elif rank == 4:
            rank, first = 3, range(len(self))[operator.index(indices.pop(0))]
        width, height, channels = self._pixels.shape()[:3]
        if rank == 1:
            raise TypeError("a DeviceArray of one dimension has no views")
        if indices[2:] and not (
            isinstance(indices[2], slice) and indices[2].indices(channels) == (0, channels, 1)
        ):
            raise ParameterError(
                "a view has all the channels; per_pixel('a[0]', dtype)(a=array) copies one"
            )
        (top, rows), (left, columns) = _bounds(indices[0], height), _bounds(indices[1], width)
        part = self._pixels.part(first if count else 0, count or 1, left, top, columns, rows)
        view = wrap(part, rank, count == 0)
        view._min_disparity = self._min_disparity
        return view

    def __setitem__(self, key: Any, value: Any) -> None:
        from ._moving import assign
        from ._per_pixel import kept

        target = self if key is Ellipsis else self[key]
        if isinstance(value, int | float | np.generic):
            kept("0 ? a : number", self._dtype.name)(a=target, number=value, out=target)
        else:
            assign(target, value)

    def copy(self) -> DeviceArray:
        """A new array with the same pixels. It does not wait."""
        made = DeviceArray(self._shape, self._dtype, device=self._device)
        made._pixels.copy_from(self._pixels)
        made._min_disparity = self._min_disparity
        return made

    def numpy(self, *, copy: bool = True) -> NDArray[Any]:
        """Waits for the work that makes it, and returns it on the host.

        With `copy=False`, where memory is unified, that is a read-only view of the same memory.
        Write nothing to the DeviceArray while the view lives.
        """
        from ._disparity import restore_map

        refuse_in_trace(
            "bring pixels to the host",
            "return the array. Give a setting, such as a structuring element or taps, as a tuple",
        )
        mapped = None if copy or not len(self) else self._pixels.map(self.ndim)
        pixels = np.empty(self._shape, self._dtype) if mapped is None else np.asarray(mapped)
        if mapped is None and len(self):
            _core.move_pixels(_core.Batch([self._pixels]), [pixels], False)
        return restore_map(pixels, self._min_disparity) if self._min_disparity else pixels

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("NumPy gets a copy of a DeviceArray; numpy(copy=False) may avoid it")
        return np.asarray(self.numpy(), dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a DeviceArray lives on one device; pickle its numpy(), or use its copy()")

    def __copy__(self) -> DeviceArray:
        return self.copy()

    def __deepcopy__(self, memo: object) -> DeviceArray:
        return self.copy()

    def __dlpack_device__(self) -> tuple[int, int]:
        kind = _DLPACK_CUDA if self._device.backend == "cuda" else _DLPACK_OPENCL
        return kind, int(self._device.id.partition(":")[2])

    def __dlpack__(self, *, stream: int | None = None, **options: Any) -> object:
        if self._device.backend != "cuda" or not len(self):
            raise BufferError(
                f"DLPack shares only CUDA arrays with pixels, not {self}; use numpy()"
            )
        waiting = _LEGACY_STREAM if stream is None else stream
        exported = self._pixels.export(self.ndim, self._planes, waiting)
        return exported.__dlpack__(**options)

    def _total(self, reduction: str) -> Any:
        from ._per_pixel import kept

        return getattr(kept("a", self._dtype.name), reduction)(a=self)

    def sum(self, **numpy_options: Any) -> Any:
        """Of its elements, added in one order on every device. A batch has one for each image.

        With options such as `axis`, as np.sum() passes, it is NumPy's sum of a copy on the host.
        """
        return self.numpy().sum(**numpy_options) if numpy_options else self._total("sum")

    def least(self) -> Any:
        """Its least element that is not NaN. A batch has one for each image."""
        return self._total("least")

    def greatest(self) -> Any:
        """Its greatest element that is not NaN. A batch has one for each image."""
        return self._total("greatest")

    def count(self) -> Any:
        """How many of its elements are not 0. A batch has a count for each image."""
        return self._total("count")


def wrap(pixels: _core.Pixels, rank: int | None = None, is_empty: bool = False) -> DeviceArray:
    """By default it is one image, with an axis of channels only if it has several."""
    array = DeviceArray.__new__(DeviceArray)
    array._adopt(pixels, rank or (2 if pixels.shape()[2] == 1 else 3), is_empty)
    return array

"""How each array library is driven. The compiled module calls these, and imports none itself."""

import sys
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from . import _core
from ._device_array import DeviceArray, wrap
from ._errors import ParameterError
from ._types import Array

_HOST = -1
_CUDA_DEVICE_TYPES = (2, 13)  # DLPack's, for plain and for managed memory.


class Library:
    """What NumPy can convert, such as a picture of Pillow's."""

    is_numpy = False
    is_ours = False
    speaks_dlpack = False
    tells_stream = False

    def signature(self, array: Array) -> Hashable:
        """Equal for arrays of one type, shape, dtype and device. None if that is not cheap."""
        return None

    def empty(self, shape: tuple[int, ...], dtype: str, card: int) -> Array:
        return np.empty(shape, dtype)

    def compact(self, array: Array, name: str) -> Array:
        """A copy in C order."""
        return np.array(array, array.dtype.newbyteorder("="), order="C")

    def assign(self, target: Array, source: Array) -> None:
        target[...] = source.reshape(target.shape)

    def adopt(self, exported: Array) -> Array:
        """Its own array, for one of ours that speaks DLPack."""
        return exported


class Ours(Library):
    is_ours = True

    def signature(self, array: Array) -> Hashable:
        return self, array._shape, array._dtype, array._device.id

    def wrap(self, pixels: _core.Pixels) -> DeviceArray:
        return wrap(pixels)

    def assign(self, target: Array, source: Array) -> None:
        target._pixels.copy_from(source._pixels)


class NumPy(Library):
    is_numpy = True

    def signature(self, array: Array) -> Hashable:
        return self, array.shape, array.dtype


class Producer(Library):
    """Any array that speaks DLPack. On the host its results are NumPy's."""

    speaks_dlpack = True

    def __init__(self, example: Array) -> None:
        namespace = getattr(example, "__array_namespace__", None)
        self._from_dlpack = getattr(namespace(), "from_dlpack", None) if namespace else None

    def export(self, array: Array, stream: int) -> object:
        """A capsule, whose contents are ready for work on `stream`."""
        on_card = array.__dlpack_device__()[0] in _CUDA_DEVICE_TYPES
        waiting = stream if on_card and stream else None
        try:
            return array.__dlpack__(stream=waiting, max_version=(1, 0))
        except TypeError:  # Before DLPack 1.0.
            return array.__dlpack__(stream=waiting)

    def adopt(self, exported: Array) -> Array:
        return self._from_dlpack(exported) if self._from_dlpack else exported

    def compact(self, array: Array, name: str) -> Array:
        if array.__dlpack_device__()[0] in _CUDA_DEVICE_TYPES:
            raise ParameterError(f"the pixels of each row of {name} must be contiguous")
        return super().compact(np.from_dlpack(array), name)

    def assign(self, target: Array, source: Array) -> None:
        raise ParameterError("out must have contiguous rows, and must not overlap an input")


class Torch(Library):
    speaks_dlpack = True
    tells_stream = True

    def __init__(self) -> None:
        self._torch = sys.modules["torch"]
        self._models: dict[tuple[str, int], Array] = {}

    def signature(self, array: Array) -> Hashable:
        return self, array.shape, array.dtype, array.get_device()

    # From PyTorch 2.10 on, DLPack's C functions take the place of these two.
    def export(self, array: Array, stream: int) -> object:
        return self._torch.utils.dlpack.to_dlpack(array)

    def current_stream(self, card: int) -> int:
        return int(self._torch.cuda.current_stream(card).cuda_stream)

    def empty(self, shape: tuple[int, ...], dtype: str, card: int) -> Array:
        # A tensor's method is quicker than torch.empty(), which has keywords to parse.
        model = self._models.get((dtype, card))
        if model is None:
            torch = self._torch
            device = torch.device("cpu") if card == _HOST else torch.device("cuda", card)
            model = self._models[dtype, card] = torch.empty(
                0, dtype=getattr(torch, dtype), device=device
            )
        return model.new_empty(shape)

    def compact(self, array: Array, name: str) -> Array:
        return array.detach().contiguous()


class CuPy(Library):
    speaks_dlpack = True
    tells_stream = True

    def __init__(self) -> None:
        self._cupy = sys.modules["cupy"]

    def signature(self, array: Array) -> Hashable:
        return self, array.shape, array.dtype, array.data.device_id

    def export(self, array: Array, stream: int) -> object:
        return array.__dlpack__(stream=-1)  # No ordering: the work goes on CuPy's own stream.

    def current_stream(self, card: int) -> int:
        return self._cupy.cuda.get_current_stream(card).ptr  # type: ignore[no-any-return]

    def _on(self, card: int, function: Callable[..., Array], *arguments: object) -> Array:
        cuda = self._cupy.cuda
        if cuda.runtime.getDevice() == card:
            return function(*arguments)
        with cuda.Device(card):
            return function(*arguments)

    def empty(self, shape: tuple[int, ...], dtype: str, card: int) -> Array:
        return self._on(card, self._cupy.ndarray, shape, dtype)

    def compact(self, array: Array, name: str) -> Array:
        return self._on(array.data.device_id, array.copy, "C")

    def assign(self, target: Array, source: Array) -> None:
        self._on(target.data.device_id, super().assign, target, source)


_known: dict[type, Library] = {}


def _is_of(array: object, module: str, name: str) -> bool:
    return isinstance(array, getattr(sys.modules.get(module), name, ()))


def _new_library(array: Any, name: str) -> Library:
    if isinstance(array, np.ndarray):
        return NumPy()
    if isinstance(array, DeviceArray):
        return Ours()
    if _is_of(array, "torch", "Tensor"):
        return Torch()
    if _is_of(array, "cupy", "ndarray"):
        return CuPy()
    if hasattr(array, "__dlpack__") and hasattr(array, "__dlpack_device__"):
        return Producer(array)
    convertible = hasattr(array, "__array_interface__") or hasattr(array, "__array__")
    if convertible or isinstance(array, memoryview):
        return Library()
    advice = "; read_picture() reads a file" if isinstance(array, str) else ""
    given = "None" if array is None else type(array).__name__
    raise TypeError(f"{name} must be a NumPy, PyTorch, CuPy or DLPack array, not {given}{advice}")


def is_batch(images: object) -> bool:
    return isinstance(images, list | tuple) or getattr(images, "ndim", 0) == 4


def library_of(array: Array, name: str) -> Library:
    """Raises a TypeError about `name` unless it is an array."""
    try:
        return _known[type(array)]
    except KeyError:
        pass
    return _known.setdefault(type(array), _new_library(array, name))

"""A network's input in a device's memory."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from . import _core
from ._device_array import DeviceArray, wrap


class DeviceTensor(DeviceArray):
    """What to_tensor() gives for DeviceArrays: (N, C, H, W), in C's order with no gaps.

    numpy() brings it to the host. Under CUDA, torch.from_dlpack() and its like share its memory.
    To the other functions it is a batch of one channel, with each crop's planes one below another.
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("to_tensor() makes a DeviceTensor")

    def __repr__(self) -> str:
        return super().__repr__().replace("DeviceArray", "DeviceTensor")

    def __getitem__(self, key: Any) -> DeviceTensor:
        if not isinstance(key, slice):
            raise TypeError(
                f"a DeviceTensor takes a slice of its crops, such as 2:3, not {key!r};"
                " numpy() gives an array that takes any index"
            )
        return self._like(self._as_batch()[key])

    def __iter__(self) -> Iterator[DeviceTensor]:
        return (self[crop : crop + 1] for crop in range(len(self)))

    def copy(self) -> DeviceTensor:
        """A new tensor with the same values, whose rows may have gaps. It does not wait."""
        return self._like(self._as_batch().copy())

    def numpy(self, *, copy: bool = True) -> NDArray[Any]:
        """Waits for the work that makes it, and returns it on the host."""
        return self._as_batch().numpy(copy=copy).reshape(self._shape)

    @property
    def _planes(self) -> int:
        return self._shape[1]

    def _as_batch(self) -> DeviceArray:
        return wrap(self._pixels, 4, not len(self))

    def _like(self, batch: DeviceArray) -> DeviceTensor:
        return wrap_tensor(batch._pixels, self._planes, not len(batch))


def wrap_tensor(pixels: _core.Pixels, planes: int, is_empty: bool = False) -> DeviceTensor:
    tensor = DeviceTensor.__new__(DeviceTensor)
    tensor._adopt(pixels, 4, is_empty)
    crops, rows, width, _ = tensor._shape
    tensor._shape = crops, planes, rows // planes, width
    return tensor

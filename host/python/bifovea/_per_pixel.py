"""A kernel from one line. docs/reference/expressions.md has the rules."""

import functools
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _core
from ._batches import into
from ._device_array import DeviceArray, wrap
from ._devices import DeviceChoice, selector_of
from ._errors import ParameterError
from ._moving import assign, device_for, like, on_device
from ._pickling import Stored
from ._types import Array

_REDUCTIONS = "sum", "least", "greatest", "count"


def _as_number(value: Any) -> int | float | None:
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        value = value.item()
    if isinstance(value, int):
        return int(value)
    return value if isinstance(value, float) else None


def _by_position(operands: dict[str, Any]) -> list[dict[str, Any]] | None:
    """If some are lists of images, the operands for each of their positions."""
    lists = {name: one for name, one in operands.items() if isinstance(one, list | tuple)}
    if not lists:
        return None
    for name, items in lists.items():
        if any(_as_number(item) is not None for item in items):
            raise TypeError(
                f"{name} must be an array, a number or a list of images; for a number in each"
                " channel, write (channel() == 0 ? red : channel() == 1 ? green : blue)"
            )
    if len({len(one) for one in lists.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(one)}" for name, one in lists.items())
        raise ParameterError(f"the lists must have as many images as each other: {lengths}")
    each = zip(*lists.values(), strict=True)
    return [{**operands, **dict(zip(lists, images, strict=True))} for images in each]


class _Operands:
    """On one device, as the compiled expression takes them."""

    def __init__(self, given: dict[str, Any], device: DeviceChoice, out: Array = None) -> None:
        numbers = {name: _as_number(value) for name, value in given.items()}
        arrays = {name: given[name] for name, number in numbers.items() if number is None}
        self.device, self.opened = device_for(
            arrays if out is None else {**arrays, "out": out}, device
        )
        self.arrays = {name: on_device(array, name, self.device) for name, array in arrays.items()}
        self.core = {**numbers, **{name: array._pixels for name, array in self.arrays.items()}}
        ours = (array for array in arrays.values() if isinstance(array, DeviceArray))
        self.example = next(ours, next(iter(arrays.values()), None))
        self.rank = max((array.ndim for array in self.arrays.values()), default=2)
        lengths = {len(array) for array in self.arrays.values() if array.ndim == 4}
        self.is_empty = 0 in lengths
        if self.is_empty and max(lengths) > 1:
            raise ParameterError(f"an empty batch does not go with one of {max(lengths)} images")


class PerPixel(Stored):
    """An expression over named arrays and numbers, from per_pixel(). Call it with them by name."""

    def __init__(
        self, expression: str, dtype: DTypeLike = "uint8", *, device: DeviceChoice = None
    ) -> None:
        if not isinstance(expression, str):
            raise TypeError(f"expression must be a string such as 'a + b', not {expression!r:.80}")
        self._expression, self._dtype = expression, np.dtype(dtype)
        self._selector = selector_of(device)
        self._core = _core.PerPixel(expression, self._dtype.name)
        for name in {"out", "device"} & set(self.names):
            raise ParameterError(f"{name} is a keyword of the call; give the operand another name")

    def _state(self) -> dict[str, Any]:
        return {"expression": self._expression, "dtype": self._dtype.name}

    def __repr__(self) -> str:
        return f"per_pixel({self._expression!r}, {self._dtype.name!r})"

    @property
    def names(self) -> tuple[str, ...]:
        """Its operands, in the order that they first appear."""
        return tuple(self._core.names())

    def __call__(
        self, /, *unnamed: object, out: Array = None, device: DeviceChoice = None, **operands: Any
    ) -> Array:
        """The result, as the kind of array that it is given. With DeviceArrays it does not wait."""
        if unnamed:
            example = ", ".join(f"{name}=..." for name in self.names)
            raise TypeError(f"an expression takes its operands by name: ({example})")
        if (positions := _by_position(operands)) is not None:
            return into(out, [self(device=device, **each) for each in positions])
        given = _Operands(operands, device or self._selector, out)
        if isinstance(out, DeviceArray) and not given.is_empty:
            self._core.run(given.opened, given.core, on_device(out, "out", given.device)._pixels)
            out._min_disparity = None
            return out
        pixels = self._core.run(given.opened, given.core, None)
        # As everywhere, one channel has no axis, unless it came with one.
        keeps_rank = given.rank != 3 or all(
            a.shape[2:] in ((), (1,)) for a in given.arrays.values()
        )
        result = wrap(pixels, given.rank if keeps_rank else None, given.is_empty)
        return like(given.example, result) if out is None else assign(out, result, "out")

    def _reduce(self, reduction: str, device: DeviceChoice, operands: dict[str, Any]) -> Any:
        kind = float if self._dtype.kind == "f" and reduction != "count" else np.int64
        if (positions := _by_position(operands)) is not None:
            return np.array([self._reduce(reduction, device, each) for each in positions], kind)
        given = _Operands(operands, device or self._selector)
        totals = self._core.reduce(given.opened, given.core, _REDUCTIONS.index(reduction))
        return np.array([] if given.is_empty else totals, kind) if given.rank == 4 else totals[0]

    def sum(self, /, *, device: DeviceChoice = None, **operands: Any) -> Any:
        """Of the result's elements, which are not stored. A batch has one for each image."""
        return self._reduce("sum", device, operands)

    def least(self, /, *, device: DeviceChoice = None, **operands: Any) -> Any:
        """As sum(), for the least element that is not NaN."""
        return self._reduce("least", device, operands)

    def greatest(self, /, *, device: DeviceChoice = None, **operands: Any) -> Any:
        """As sum(), for the greatest element that is not NaN."""
        return self._reduce("greatest", device, operands)

    def count(self, /, *, device: DeviceChoice = None, **operands: Any) -> Any:
        """As sum(), for the number of elements that are not 0."""
        return self._reduce("count", device, operands)


def per_pixel(
    expression: str, dtype: DTypeLike = "uint8", *, device: DeviceChoice = None
) -> PerPixel:
    """A kernel that works out a C expression at each pixel, with the same bits on every device.

        changed = bifovea.per_pixel("abs(a - b) > t ? 255 : 0", "uint8")
        mask = changed(a=frame, b=background, t=20)

    `a(dx, dy)` is a neighbour, and `a[c]` a channel. Integer pixels are read as int and float ones
    as float. The result is rounded to nearest even, and saturated to `dtype`.
    """
    return PerPixel(expression, dtype, device=device)


@functools.cache
def kept(expression: str, dtype: str) -> PerPixel:
    return PerPixel(expression, dtype)

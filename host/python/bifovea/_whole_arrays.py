"""Brings the arguments of a solve to its device, checked against one another."""

from typing import NamedTuple

from . import _core
from ._device_array import DeviceArray, wrap
from ._devices import DeviceChoice
from ._errors import ParameterError
from ._moving import device_for, like, on_device, readable
from ._types import Array


class Form(NamedTuple):
    """What an argument must be. Axes of one name have one length throughout a call."""

    axes: tuple[str, ...]
    dtypes: tuple[str, ...]
    channels: int = 1

    def __str__(self) -> str:
        return f"({', '.join([*self.axes, *[str(self.channels)] * (self.channels > 1)])})"


PLANE = Form(("height", "width"), ("int32",))
MASK = Form(PLANE.axes, ("uint8", "bool"))
PHOTO = Form(PLANE.axes, ("uint8",), 3)


class Arguments:
    """The first array says where the work is done, and what kind of array the results are."""

    def __init__(self, first: Array, name: str, device: DeviceChoice) -> None:
        self._first = readable(first, name)
        self._device = device_for({name: self._first}, device)[0]
        self._lengths: dict[str, int] = {}
        self._moved: dict[int, tuple[Array, DeviceArray]] = {}

    def take(self, given: Array, name: str, form: Form) -> _core.Pixels:
        """An array that serves twice is moved once."""
        array = readable(given, name)
        shape, rank = tuple(array.shape), len(form.axes)
        dtype = str(array.dtype).rpartition(".")[2]
        if dtype not in form.dtypes:
            raise TypeError(f"{name} must have dtype {' or '.join(form.dtypes)}, not {dtype}")
        if len(shape) < rank or (shape[rank:] or (1,)) != (form.channels,) or not all(shape):
            is_grey = form is PHOTO and len(shape) == rank
            advice = "; np.dstack([grey] * 3) makes a grey one colour" if is_grey else ""
            raise ParameterError(f"{name} must have the shape {form}, not {shape}{advice}")
        for axis, length in zip(form.axes, shape, strict=False):
            if self._lengths.setdefault(axis, length) != length:
                raise ParameterError(
                    f"{name} has the shape {shape}, but its {axis} must be {self._lengths[axis]}"
                )
        if len(shape) == rank == 3:
            if isinstance(array, DeviceArray):
                raise ParameterError(f"as a DeviceArray, {name} needs a fourth axis of length 1")
            array = array[..., None]
        if id(given) not in self._moved:
            self._moved[id(given)] = given, on_device(array, name, self._device)
        return self._moved[id(given)][1]._pixels

    def take_if_given(self, given: Array, name: str, form: Form) -> _core.Pixels | None:
        return None if given is None else self.take(given, name, form)

    def image(self, pixels: _core.Pixels) -> Array:
        return like(self._first, wrap(pixels))

    def volume(self, pixels: _core.Pixels) -> Array:
        made = like(self._first, wrap(pixels, 4))
        return made if isinstance(made, DeviceArray) or self._first.ndim == 4 else made[..., 0]

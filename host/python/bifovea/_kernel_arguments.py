"""Checks what a kernel is given against what it declares."""

import numbers
import struct
from typing import Any, NamedTuple

import numpy as np

from . import _core
from ._device_array import DeviceArray
from ._errors import ParameterError

_MEMBERS = {"Size": 2, "Rect": 4}


class Parameter(NamedTuple):
    name: str
    type_name: str
    kind: str
    """"value", "pointer", "image" or "array"."""
    numbers: str
    """NumPy's "i", "u" or "f", or "" for a struct of several kinds."""
    bytes: int
    """Of a value or an element, or 0 for a struct."""

    def __str__(self) -> str:
        if self.kind in ("image", "array"):
            return f"{self.kind.upper()}({self.type_name}, {self.name})"
        return f"{self.type_name}{'*' if self.kind == 'pointer' else ''} {self.name}"

    @property
    def lanes(self) -> int:
        """Of a vector such as float4."""
        stem = self.type_name.rstrip("0123456789")
        is_vector = stem.removeprefix("u") in ("char", "short", "int", "long", "float")
        return int(self.type_name[len(stem) :] or 1) if is_vector else 1


def _memory(parameter: Parameter, given: Any, what: str) -> _core.Pixels:
    if not isinstance(given, DeviceArray):
        advice = "; to_device() makes one" if hasattr(given, "shape") else ""
        raise TypeError(f"{what} must be a DeviceArray, not {type(given).__name__}{advice}")
    if given.ndim == 4 and parameter.kind == "image" and len(given) != 1:
        raise ParameterError(f"{what} is one image, but was given a batch; declare it as ARRAY")
    if not len(given):
        raise ParameterError(f"{what} was given an empty batch")
    # A kernel holds a float16 as its bits.
    held = {"bool": "u1", "float16": "u2"}.get(given.dtype.name, given.dtype.str[1:])
    wanted = f"{parameter.numbers}{parameter.bytes // parameter.lanes}"
    if parameter.bytes and parameter.numbers and held != wanted:
        raise TypeError(f"{what} must have dtype {np.dtype(wanted)}, not {given.dtype}")
    return given._pixels


def _number(value: Any, kind: str, size: int, what: str) -> bytes:
    if isinstance(value, np.bool_):
        value = int(value)
    if kind == "f" and isinstance(value, numbers.Real):
        try:
            return struct.pack("f" if size == 4 else "d", value)
        except OverflowError:
            raise ParameterError(f"{what} cannot hold {value}") from None
    if not isinstance(value, numbers.Integral):
        wanted = "a number" if kind == "f" else "an integer"
        raise TypeError(f"{what} must be {wanted}, not {value!r:.60}")
    try:
        return int(value).to_bytes(size, "little", signed=kind == "i")
    except OverflowError:
        raise ParameterError(f"{what} cannot hold {value}") from None


def _value(parameter: Parameter, given: Any, what: str) -> bytes:
    count = _MEMBERS.get(parameter.type_name, parameter.lanes)
    if count == 1 and parameter.bytes and parameter.numbers:
        return _number(given, parameter.numbers, parameter.bytes, what)
    if isinstance(given, np.void | bytes):
        return given if isinstance(given, bytes) else given.tobytes()
    if count == 1:
        raise TypeError(
            f"{what} is a struct, so it must be a NumPy record or bytes, not {given!r:.60}"
        )
    if not isinstance(given, tuple | list) or len(given) != count:
        raise TypeError(f"{what} must be {count} numbers, not {given!r:.60}")
    size = parameter.bytes // count or 4
    return b"".join(_number(one, parameter.numbers, size, what) for one in given)


def converted(
    kernel: str, parameters: list[Parameter], given: tuple[Any, ...], named: dict[str, Any]
) -> list[_core.Pixels | bytes]:
    """In the order of the parameters."""
    declared = f"{kernel}({', '.join(map(str, parameters))})"
    names = [parameter.name for parameter in parameters]
    if len(given) > len(names):
        raise TypeError(f"{declared} takes {len(names)} arguments after the grid, not {len(given)}")
    for name in named.keys() - names[len(given) :]:
        raise TypeError(
            f"{declared} got {name} twice" if name in names else f"{declared} has no {name}"
        )
    values = {**dict(zip(names, given, strict=False)), **named}
    if missing := [name for name in names if name not in values]:
        raise TypeError(f"{declared} was not given {', '.join(missing)}")
    return [
        (_value if one.kind == "value" else _memory)(one, values[one.name], f"`{one}` of {kernel}")
        for one in parameters
    ]

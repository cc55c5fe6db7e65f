"""What the generated classes of _operations.py are made of."""

import functools
from collections.abc import Hashable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core, _pool, _tables
from ._algorithm import Algorithm, Format
from ._batches import into, run_batch
from ._calibration import DepthGeometry, StereoRig
from ._devices import DeviceChoice
from ._disparity import remember, search_of
from ._errors import DeviceError, ParameterError
from ._libraries import is_batch
from ._types import Array


@functools.cache
def _description_of(name: str) -> Any:
    return next(one for one in _core.describe_operations() if one.name == name)


def run_operation_on_batch(
    algorithm: Algorithm[Any], name: str, arrays: tuple[Array, ...], out: Array
) -> Any:
    described, core = _description_of(name), algorithm._ready_for_batch(arrays[0])
    inputs = {
        one.name: array
        for one, array in zip(described.inputs, arrays, strict=True)
        if array is not None or not one.is_optional
    }
    if described.python_table:
        return run_batch(lambda *all: [core.tabulate(all)], inputs, algorithm.device)[0]
    count = algorithm._settings.get("levels", 1) if described.gives_list else 1
    results = run_batch(lambda *all: core.run(all), inputs, algorithm.device, results=count)
    return results if described.gives_list else into(out, results[0])


class Operation(Algorithm[_core.Operation]):
    """Keeps one of the library's operations built. Its settings are that one's parameters."""

    _name: str
    _takes_batches = True

    def __init__(self, device: DeviceChoice, **settings: Any) -> None:
        super().__init__(device, **settings)
        _core.check_settings(self._name, self._settings)

    def _needs(self, image: Format) -> Hashable:
        return None  # The compiled object follows its inputs' shapes by itself.

    def _build(self, device: _core.Device, image: Format) -> _core.Operation:
        return _core.Operation(device, self._name, self._core_settings())

    def _build_batched(self, device: _core.Device) -> _core.BatchOperation:
        return _core.BatchOperation(device, self._name, self._core_settings())

    def _core_settings(self) -> dict[str, Any]:
        return self._settings

    def _run(self, *arrays: Array, out: Array = None) -> Any:
        if is_batch(arrays[0]):
            return run_operation_on_batch(self, self._name, arrays, out)
        core = self._ready(arrays[0])
        try:
            return core.run(arrays, out)
        except DeviceError:
            if not _pool.release_all():
                raise
        return core.run(arrays, out)


class TableOperation(Operation):
    """Gives a result on the host, or a list of them for a batch."""

    def _run(self, *arrays: Array, out: Array = None) -> Any:
        convert, tables = getattr(_tables, self._name), super()._run(*arrays)
        return [convert(*one) for one in tables] if isinstance(tables, list) else convert(*tables)


class DisparityOperation(Operation):
    """Takes a matcher's map, and is built for that map's invalid value."""

    _gives_disparity: ClassVar[bool] = False
    _least = 0

    def _core_settings(self) -> dict[str, Any]:
        return {**self._settings, "min_disparity": self._least}

    def _run(self, *arrays: Array, out: Array = None) -> Any:
        least = search_of(arrays[0], self._settings["min_disparity"])
        with self._lock:
            if least != self._least:
                self._built, self._batched, self._least = None, None, least
            result = super()._run(*arrays, out=out)
        return remember(result, least, out is None) if self._gives_disparity else result


def as_element(element: ArrayLike, name: str) -> NDArray[np.uint8]:
    given = np.asarray(element)
    if given.ndim == 0:
        return _core.structuring_element(0, given.item())
    if given.ndim != 2 or given.dtype.kind not in "biuf":
        raise ParameterError(
            f"{name} must be a side or a two-dimensional array of numbers, not {element!r}"
        )
    pixels: NDArray[np.uint8] = (given != 0).view(np.uint8)
    return pixels


def as_taps(taps: ArrayLike | None, name: str) -> NDArray[np.float32] | None:
    if taps is None:
        return None
    given = np.asarray(taps, np.float32)
    if given.squeeze().ndim > 1:
        raise ParameterError(f"{name} must be one row or column, not of shape {given.shape}")
    return given.ravel()


def as_matrix(numbers: ArrayLike | None, name: str) -> NDArray[np.float64] | None:
    """A number or a flat list is one row."""
    if numbers is None:
        return None
    try:
        given = np.asarray(numbers)
    except ValueError:
        raise ParameterError(f"the rows of {name} must be of one length") from None
    if given.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers, not {numbers!r:.80}")
    if given.ndim > 2:
        raise ParameterError(f"{name} must have one or two dimensions, not the shape {given.shape}")
    return np.atleast_2d(given).astype(np.float64)


def as_dtype(dtype: DTypeLike, name: str) -> object:
    """NumPy's name for it. Anything else is left for the check of the settings to refuse."""
    try:
        return dtype if dtype is None else np.dtype(dtype).name
    except TypeError:
        return str(dtype).removeprefix("torch.")


def as_geometry(view: DepthGeometry | StereoRig, name: str) -> DepthGeometry:
    if not isinstance(view, DepthGeometry | StereoRig):
        raise TypeError(f"{name} must be a DepthGeometry or a StereoRig, not {view!r:.80}")
    return view.geometry if isinstance(view, StereoRig) else view


def gaussian_taps(sigma: float) -> NDArray[np.float32]:
    """Taps that sum to 1, and reach three times `sigma` each way."""
    return np.array(_core.gaussian_taps(sigma), np.float32)

"""Pyramids and separable filters. They mirror an image at its edges, as OpenCV does by default."""

import functools
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _pool
from ._algorithm import Algorithm, Format, one_of
from ._devices import DeviceChoice
from ._errors import ParameterError
from ._types import Array

Sampling = Literal["even", "centred"]


class GaussianPyramid(Algorithm[_core.GaussianPyramid]):
    """1 to 16 levels, each blurred and half the size of the one before, rounded up.

    The sampling "even" takes every second pixel, as cv2.pyrDown. With "centred", every level spans
    the whole image.
    """

    _takes = "image", "plane"

    def __init__(
        self, levels: int, *, sampling: Sampling = "even", device: DeviceChoice = None
    ) -> None:
        one_of("sampling", sampling, "even", "centred")
        super().__init__(device, levels=levels, sampling=sampling)

    def _build(self, device: _core.Device, image: Format) -> _core.GaussianPyramid:
        centred = self._settings["sampling"] == "centred"
        return _core.GaussianPyramid(device, image.size, self._settings["levels"], centred)

    def run(self, image: Array) -> list[Array]:
        """Takes grey uint8 or float32, and returns float32 levels. The first is the image."""
        return self._ready(image).run(image)


def gaussian_pyramid(
    image: Array, levels: int, *, sampling: Sampling = "even", device: DeviceChoice = None
) -> list[Array]:
    """The float32 levels of a grey image's pyramid. See GaussianPyramid."""
    settings = {"levels": levels, "sampling": sampling}
    return _pool.run(GaussianPyramid, device, settings, GaussianPyramid.run, image)


def _in_one_row(taps: ArrayLike, name: str) -> NDArray[np.float32]:
    given = np.asarray(taps, np.float32)
    if given.squeeze().ndim > 1:
        raise ParameterError(f"{name} must be one row or column, not of shape {given.shape}")
    return given.ravel()


class SeparableFilter(Algorithm[_core.SeparableFilter]):
    """Correlates the rows and then the columns, as cv2.sepFilter2D.

    Each has an odd number of taps, up to 8191. The columns' are by default the rows'.
    """

    _takes = "image", "plane"

    def __init__(
        self,
        row_taps: ArrayLike,
        column_taps: ArrayLike | None = None,
        *,
        device: DeviceChoice = None,
    ) -> None:
        rows = _in_one_row(row_taps, "row_taps")
        columns = rows if column_taps is None else _in_one_row(column_taps, "column_taps")
        super().__init__(device, row_taps=rows, column_taps=columns)

    def _build(self, device: _core.Device, image: Format) -> _core.SeparableFilter:
        taps = self._settings
        return _core.SeparableFilter(device, image.size, taps["row_taps"], taps["column_taps"])

    def run(self, image: Array, *, out: Array = None) -> Array:
        """Takes grey uint8 or float32, and returns the same. Bytes are rounded and clamped."""
        return self._ready(image).run(image, out)


def separable_filter(
    image: Array,
    row_taps: ArrayLike,
    column_taps: ArrayLike | None = None,
    *,
    out: Array = None,
    device: DeviceChoice = None,
) -> Array:
    """A grey uint8 or float32 image, filtered. See SeparableFilter."""
    settings = {"row_taps": row_taps, "column_taps": column_taps}
    return _pool.run(SeparableFilter, device, settings, SeparableFilter.run, image, out=out)


_taps_for = functools.lru_cache(_core.gaussian_taps)


def gaussian_taps(sigma: float) -> NDArray[np.float32]:
    """Taps that sum to 1, and reach three times `sigma` each way."""
    return np.array(_taps_for(sigma), np.float32)


def gaussian_blur(
    image: Array, sigma: float, *, out: Array = None, device: DeviceChoice = None
) -> Array:
    """A grey uint8 or float32 image, filtered both ways with gaussian_taps(sigma)."""
    return separable_filter(image, _taps_for(sigma), out=out, device=device)

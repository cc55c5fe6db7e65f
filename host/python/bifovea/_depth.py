"""From a dense matcher's disparities to filled ones, to pixels, to metres and to points."""

import math
from collections.abc import Hashable
from typing import Literal, TypeVar

import numpy as np

from . import _core, _pool
from ._algorithm import Algorithm, Format, one_of
from ._calibration import DepthGeometry, StereoRig
from ._devices import DeviceChoice
from ._disparity import remember, search_of
from ._files import in_rgb
from ._records import POINT
from ._types import Array, Records

Core = TypeVar("Core", bound=_core.Bound)


class _MapReader(Algorithm[Core]):
    """Takes a matcher's map. Its compiled object knows that map's invalid value."""

    _takes = "disparity", "int16"
    _least = 0

    def _ready_for_map(self, disparity: Array) -> tuple[Core, int]:
        """With the min_disparity that it is built for."""
        least = search_of(disparity, self._settings["min_disparity"])
        with self._lock:
            if least != self._least:
                self._built, self._least = None, least
            return self._ready(disparity), least


class DisparityFiller(_MapReader[_core.DisparityFiller]):
    """Gives every invalid pixel a disparity, and changes no other.

    Occlusions are filled from the background side, and wider gaps by interpolation.
    `min_disparity` is as for to_pixels().
    """

    def __init__(self, *, min_disparity: int | None = None, device: DeviceChoice = None) -> None:
        super().__init__(device, min_disparity=min_disparity)

    def _build(self, device: _core.Device, image: Format) -> _core.DisparityFiller:
        return _core.DisparityFiller(device, image.size, self._least)

    def run(self, disparity: Array, *, out: Array = None) -> Array:
        """Takes and returns int16 sixteenths of a pixel."""
        core, least = self._ready_for_map(disparity)
        return remember(core.run(disparity, out), least, out is None)


def fill_disparity(
    disparity: Array,
    *,
    min_disparity: int | None = None,
    out: Array = None,
    device: DeviceChoice = None,
) -> Array:
    """The disparities with no invalid pixel left. See DisparityFiller."""
    settings = {"min_disparity": min_disparity}
    return _pool.run(DisparityFiller, device, settings, DisparityFiller.run, disparity, out=out)


class _DisparityScale(_MapReader[_core.DisparityScale]):
    def _build(self, device: _core.Device, image: Format) -> _core.DisparityScale:
        return _core.DisparityScale(device, self._least)

    def run(self, disparity: Array, out: Array) -> Array:
        return self._ready_for_map(disparity)[0].run(disparity, out)


def to_pixels(
    disparity: Array,
    *,
    min_disparity: int | None = None,
    out: Array = None,
    device: DeviceChoice = None,
) -> Array:
    """int16 sixteenths as float32 pixels, inf where invalid.

    A matcher's result knows its `min_disparity`. Pass that for a map that was loaded from a file,
    made by OpenCV, or copied by PyTorch or CuPy; it is otherwise taken to be 0.
    """
    settings = {"min_disparity": min_disparity}
    return _pool.run(_DisparityScale, device, settings, _DisparityScale.run, disparity, out)


def _geometry_of(view: DepthGeometry | StereoRig) -> DepthGeometry:
    return view.geometry if isinstance(view, StereoRig) else view


class DepthConverter(_MapReader[_core.DepthConverter]):
    """Turns disparities into distances along the rectified left camera's axis.

    With the `unit` "m" they are float32, and inf where unknown or over `max_depth` metres. With
    "mm" they are uint16, and 0 there. `min_disparity` is as for to_pixels().
    """

    def __init__(
        self,
        geometry: DepthGeometry | StereoRig,
        *,
        min_disparity: int | None = None,
        max_depth: float = math.inf,
        unit: Literal["m", "mm"] = "m",
        device: DeviceChoice = None,
    ) -> None:
        self._millimetres = bool(one_of("unit", unit, "m", "mm"))
        super().__init__(
            device,
            geometry=_geometry_of(geometry),
            min_disparity=min_disparity,
            max_depth=max_depth,
            unit=unit,
        )

    def _needs(self, image: Format) -> Hashable:
        return None

    def _build(self, device: _core.Device, image: Format) -> _core.DepthConverter:
        given = self._settings
        return _core.DepthConverter(device, given["geometry"], self._least, given["max_depth"])

    def run(self, disparity: Array, *, out: Array = None) -> Array:
        """Takes int16 sixteenths of a pixel, and returns depths."""
        return self._ready_for_map(disparity)[0].run(disparity, self._millimetres, out)


def to_depth(
    disparity: Array,
    geometry: DepthGeometry | StereoRig,
    *,
    min_disparity: int | None = None,
    max_depth: float = math.inf,
    unit: Literal["m", "mm"] = "m",
    out: Array = None,
    device: DeviceChoice = None,
) -> Array:
    """The depths of int16 disparities, by default in metres. See DepthConverter."""
    settings = dict(geometry=geometry, min_disparity=min_disparity, max_depth=max_depth, unit=unit)
    return _pool.run(DepthConverter, device, settings, DepthConverter.run, disparity, out=out)


def point_cloud(
    depth: Array, colours: Array, geometry: DepthGeometry | StereoRig, *, bgr: bool = False
) -> Records:
    """A POINT for each finite depth in metres. `colours` is the rectified left image."""
    points = _core.point_cloud(depth, in_rgb(colours, "colours", bgr), _geometry_of(geometry))
    return np.frombuffer(points, POINT)

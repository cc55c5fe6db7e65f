"""From a dense matcher's disparities to filled ones, to pixels, to metres and to points."""

import math
from collections.abc import Hashable
from typing import Literal

import numpy as np

from . import _core, _pool
from ._algorithm import Algorithm, Format, one_of
from ._calibration import DepthGeometry, StereoRig
from ._devices import DeviceChoice
from ._files import in_rgb
from ._records import POINT
from ._types import Array, Records


class DisparityFiller(Algorithm[_core.DisparityFiller]):
    """Gives every invalid pixel a disparity, and changes no other.

    Occlusions are filled from the background side, and wider gaps by interpolation.
    `min_disparity` is the matcher's.
    """

    _takes = "disparity", "int16"

    def __init__(self, *, min_disparity: int = 0, device: DeviceChoice = None) -> None:
        super().__init__(device, min_disparity=min_disparity)

    def _build(self, device: _core.Device, image: Format) -> _core.DisparityFiller:
        return _core.DisparityFiller(device, image.size, self._settings["min_disparity"])

    def run(self, disparity: Array, *, out: Array = None) -> Array:
        """Takes and returns int16 sixteenths of a pixel."""
        return self._ready(disparity).run(disparity, out)


def fill_disparity(
    disparity: Array, *, min_disparity: int = 0, out: Array = None, device: DeviceChoice = None
) -> Array:
    """The disparities with no invalid pixel left. See DisparityFiller."""
    settings = {"min_disparity": min_disparity}
    return _pool.run(DisparityFiller, device, settings, DisparityFiller.run, disparity, out=out)


class _DisparityScale(Algorithm[_core.DisparityScale]):
    _takes = "disparity", "int16"

    def _build(self, device: _core.Device, image: Format) -> _core.DisparityScale:
        return _core.DisparityScale(device, self._settings["min_disparity"])

    def run(self, disparity: Array, out: Array) -> Array:
        return self._ready(disparity).run(disparity, out)


def to_pixels(
    disparity: Array, *, min_disparity: int = 0, out: Array = None, device: DeviceChoice = None
) -> Array:
    """int16 sixteenths as float32 pixels, inf where invalid. `min_disparity` is the matcher's."""
    settings = {"min_disparity": min_disparity}
    return _pool.run(_DisparityScale, device, settings, _DisparityScale.run, disparity, out)


def _geometry_of(view: DepthGeometry | StereoRig) -> DepthGeometry:
    return view.geometry if isinstance(view, StereoRig) else view


class DepthConverter(Algorithm[_core.DepthConverter]):
    """Turns disparities into distances along the rectified left camera's axis.

    With the `unit` "m" they are float32, and inf where unknown or over `max_depth` metres. With
    "mm" they are uint16, and 0 there. `min_disparity` is the matcher's.
    """

    _takes = "disparity", "int16"

    def __init__(
        self,
        geometry: DepthGeometry | StereoRig,
        *,
        min_disparity: int = 0,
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
        return _core.DepthConverter(
            device, given["geometry"], given["min_disparity"], given["max_depth"]
        )

    def run(self, disparity: Array, *, out: Array = None) -> Array:
        """Takes int16 sixteenths of a pixel, and returns depths."""
        return self._ready(disparity).run(disparity, self._millimetres, out)


def to_depth(
    disparity: Array,
    geometry: DepthGeometry | StereoRig,
    *,
    min_disparity: int = 0,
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

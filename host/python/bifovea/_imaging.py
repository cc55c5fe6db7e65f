"""Grey conversion, resizing, integral images and warping, each equal to OpenCV's."""

from collections.abc import Hashable
from typing import Literal

from . import _core, _pool
from ._algorithm import Algorithm, Format, one_of
from ._devices import DeviceChoice
from ._types import Array, Size

Table = Literal["sums", "squares", "tilted"]
Precision = Literal["thirty_seconds", "fine"]


class GreyConverter(Algorithm[_core.GreyConverter]):
    """Colour to grey, as cv2.cvtColor. `bgr` says that the channels are in OpenCV's order."""

    _takes = "image", "colour"

    def __init__(self, *, bgr: bool = False, device: DeviceChoice = None) -> None:
        super().__init__(device, bgr=bgr)

    def _needs(self, image: Format) -> Hashable:
        return None

    def _build(self, device: _core.Device, image: Format) -> _core.GreyConverter:
        return _core.GreyConverter(device, self._settings["bgr"])

    def run(self, image: Array, *, out: Array = None) -> Array:
        """Takes uint8 of shape (height, width, 3), and returns (height, width)."""
        return self._ready(image).run(image, out)


def to_grey(
    image: Array, *, bgr: bool = False, out: Array = None, device: DeviceChoice = None
) -> Array:
    """A uint8 colour image in grey. See GreyConverter."""
    return _pool.run(GreyConverter, device, {"bgr": bgr}, GreyConverter.run, image, out=out)


class Resizer(Algorithm[_core.Resizer]):
    """Bilinear resizing to a width and height, as cv2.resize with INTER_LINEAR_EXACT."""

    _takes = "image", "grey"

    def __init__(self, size: Size, *, device: DeviceChoice = None) -> None:
        super().__init__(device, size=size)

    def _build(self, device: _core.Device, image: Format) -> _core.Resizer:
        return _core.Resizer(device, image.size, self._settings["size"])

    def run(self, image: Array, *, out: Array = None) -> Array:
        """Takes and returns grey uint8."""
        return self._ready(image).run(image, out)


def resize(image: Array, size: Size, *, out: Array = None, device: DeviceChoice = None) -> Array:
    """A grey uint8 image at another width and height. See Resizer."""
    return _pool.run(Resizer, device, {"size": size}, Resizer.run, image, out=out)


class Integrator(Algorithm[_core.Integrator]):
    """As cv2.integral3: "sums" or "tilted" in uint32, which wraps, or "squares" in uint64."""

    _takes = "image", "grey"

    def __init__(self, kind: Table = "sums", *, device: DeviceChoice = None) -> None:
        one_of("kind", kind, "sums", "squares", "tilted")
        super().__init__(device, kind=kind)

    def _build(self, device: _core.Device, image: Format) -> _core.Integrator:
        return _core.Integrator(device, image.size)

    def run(self, image: Array, *, out: Array = None) -> Array:
        """Takes grey uint8, and returns a table that is one wider and one taller."""
        kind = self._settings["kind"]
        return self._ready(image).run(image, kind == "squares", kind == "tilted", out)


def integral(
    image: Array, kind: Table = "sums", *, out: Array = None, device: DeviceChoice = None
) -> Array:
    """An integral image of a grey uint8 one. See Integrator."""
    return _pool.run(Integrator, device, {"kind": kind}, Integrator.run, image, out=out)


class Remapper(Algorithm[_core.Remapper]):
    """Warping through a map, as cv2.remap with INTER_LINEAR and a border of 0.

    OpenCV 4 rounds a map to "thirty_seconds" of a pixel, and so does OpenCV 5 with fixed-point
    maps. With maps of floats, OpenCV 5 agrees with "fine".
    """

    _takes = "image", "frame"

    def __init__(
        self, *, precision: Precision = "thirty_seconds", device: DeviceChoice = None
    ) -> None:
        one_of("precision", precision, "thirty_seconds", "fine")
        super().__init__(device, precision=precision)

    def _build(self, device: _core.Device, image: Format) -> _core.Remapper:
        return _core.Remapper(device, image, self._settings["precision"] == "fine")

    def run(self, image: Array, map: Array, *, out: Array = None) -> Array:
        """Takes grey or colour, of uint8 or uint16, and returns the same at the map's size.

        The map is float32 of shape (height, width, 2): the x and y that each new pixel shows.
        """
        return self._ready(image).run(image, map, out)


def remap(
    image: Array,
    map: Array,
    *,
    precision: Precision = "thirty_seconds",
    out: Array = None,
    device: DeviceChoice = None,
) -> Array:
    """The image warped through a float32 map of shape (height, width, 2). See Remapper."""
    return _pool.run(Remapper, device, {"precision": precision}, Remapper.run, image, map, out=out)

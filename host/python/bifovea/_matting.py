"""Soft outlines, for hair, fur and blur. docs/guide/matting.md has the details."""

from collections.abc import Callable

from . import _core
from ._devices import DeviceChoice
from ._moving import readable
from ._operations import to_grey
from ._types import Array
from ._whole_arrays import MASK, PHOTO, Arguments, Form

_TRIMAP = Form(MASK.axes, PHOTO.dtypes)


def _solve(
    image: Array,
    trimap: Array,
    wants_colours: bool,
    progress: Callable[[int], object] | None,
    device: DeviceChoice,
) -> Array:
    arguments = Arguments(image, "image", device)
    if (trimap := readable(trimap, "trimap")).ndim == 3 and trimap.shape[2] == PHOTO.channels:
        trimap = to_grey(trimap, device=device)  # As most editors save one.
    given = arguments.take(image, "image", PHOTO), arguments.take(trimap, "trimap", _TRIMAP)
    return arguments.image(_core.matte(*given, wants_colours, progress))


def matte(
    image: Array,
    trimap: Array,
    *,
    progress: Callable[[int], object] | None = None,
    device: DeviceChoice = None,
) -> Array:
    """How much of each pixel of a uint8 colour photo the object covers, as float32 from 0 to 1.

    The trimap is uint8: 0 on the background, 255 on the object, and anything else where that is
    unknown. `progress` is called now and then with the steps made so far, of at most 128.
    """
    return _solve(image, trimap, False, progress, device)


def matte_foreground(
    image: Array,
    trimap: Array,
    *,
    progress: Callable[[int], object] | None = None,
    device: DeviceChoice = None,
) -> Array:
    """The object with matte()'s alpha as a fourth uint8 channel.

    The background's share is taken out of the colours, so it will not fringe a new background.
    """
    return _solve(image, trimap, True, progress, device)


def make_trimap(mask: Array, radius: int | None = None, *, device: DeviceChoice = None) -> Array:
    """A trimap that is unknown within `radius` pixels of a uint8 or bool mask's outline.

    A thin part keeps its middle. By default the radius is about a hundredth of the mask's side.
    """
    arguments = Arguments(mask, "mask", device)
    return arguments.image(_core.make_trimap(arguments.take(mask, "mask", MASK), radius))

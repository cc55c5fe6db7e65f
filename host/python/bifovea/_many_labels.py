"""Graph cuts with many labels, and seams. docs/guide/many-labels.md has the details."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from . import _core
from ._devices import DeviceChoice
from ._errors import ParameterError
from ._types import Array
from ._whole_arrays import MASK, PHOTO, PLANE, Arguments, Form

_LABELS = "number of labels"


class Minimum(NamedTuple):
    """int32 labels, and exactly what they cost."""

    labels: Array
    energy: int


class Seams(NamedTuple):
    """The number of the picture that each pixel takes, as int32, and what those seams cost."""

    labels: Array
    energy: int


def minimise_labels(
    costs: Array,
    pairwise: Array,
    right: Array = None,
    down: Array = None,
    *,
    start: Array = None,
    passes: int = 32,
    cycles: int = 100,
    progress: Callable[[int, int], object] | None = None,
    device: DeviceChoice = None,
) -> Minimum:
    """Labels of low energy for a Markov random field on a grid. All the arrays are int32.

    costs: (labels, height, width), with up to 256 labels: each pixel's cost for each label.
    pairwise: (labels, labels). Row a, column b is what it costs if a pixel has label a, and the one
        to its right or below it has b.
    right, down: (height, width): what that is multiplied by, at the first of the two pixels.
    start: Labels to go on from. The result costs no more than they do.
    passes: Rounds of message passing, which find a start if none is given.
    cycles: The most times that each label is then offered to every pixel.
    progress: Is called with the cycle and the energy so far. What it raises ends the solve.
    """
    arguments = Arguments(costs, "costs", device)
    labels, energy = _core.minimise_labels(
        arguments.take(costs, "costs", Form((_LABELS, *PLANE.axes), PLANE.dtypes)),
        arguments.take(pairwise, "pairwise", Form((_LABELS, _LABELS), PLANE.dtypes)),
        arguments.take_if_given(right, "right", PLANE),
        arguments.take_if_given(down, "down", PLANE),
        arguments.take_if_given(start, "start", PLANE),
        passes,
        cycles,
        progress,
    )
    return Minimum(arguments.image(labels), energy)


def _join(
    images: Sequence[Array],
    masks: Sequence[Array],
    progress: Callable[[int, int], object] | None,
    device: DeviceChoice,
) -> tuple[Arguments, tuple[_core.Pixels, int, _core.Pixels]]:
    if len(images) != len(masks) or not len(images):
        raise ParameterError(
            f"seams need one picture or more, each with a mask, not {len(images)} and {len(masks)}"
        )
    arguments = Arguments(images[0], "image 0", device)
    return arguments, _core.find_seams(
        [arguments.take(image, f"image {i}", PHOTO) for i, image in enumerate(images)],
        [arguments.take(mask, f"mask {i}", MASK) for i, mask in enumerate(masks)],
        progress,
    )


def find_seams(
    images: Sequence[Array],
    masks: Sequence[Array],
    *,
    progress: Callable[[int, int], object] | None = None,
    device: DeviceChoice = None,
) -> Seams:
    """Chooses a picture for each pixel, so that the joins lie where the pictures look alike.

    The images are uint8 colour, already aligned on one canvas. Each is present where its mask, of
    uint8 or bool, is not 0. `progress` is as for minimise_labels().
    """
    arguments, (labels, energy, _) = _join(images, masks, progress, device)
    return Seams(arguments.image(labels), energy)


def stitch(
    images: Sequence[Array],
    masks: Sequence[Array],
    *,
    progress: Callable[[int, int], object] | None = None,
    device: DeviceChoice = None,
) -> Array:
    """The pictures joined along the seams of find_seams(), with an alpha of 0 where none is."""
    arguments, (_, _, panorama) = _join(images, masks, progress, device)
    return arguments.image(panorama)

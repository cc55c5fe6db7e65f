"""Connected components of a mask. docs/guide/labeling.md has the details."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from . import _core, _pool
from ._algorithm import Algorithm, Format, combined
from ._devices import DeviceChoice
from ._parameters import LabelKeywords, LabelParameters
from ._records import COMPONENT
from ._types import Array, Records

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Labeling(NamedTuple):
    """int32 labels, and a COMPONENT for each: entry i has label i + 1."""

    labels: Array
    components: Records


class Labeler(Algorithm[_core.Labeler]):
    """Takes masks of uint8 or bool, where all but 0 is foreground.

    Labels run from 1 with no gaps, in raster order of each component's first pixel.
    """

    _takes = "mask", "mask"

    def __init__(
        self,
        parameters: LabelParameters | None = None,
        *,
        device: DeviceChoice = None,
        **keywords: Unpack[LabelKeywords],
    ) -> None:
        super().__init__(device, parameters=combined(LabelParameters, parameters, keywords))

    def _needs(self, image: Format) -> tuple[int, int]:
        return image.size

    def _build(self, device: _core.Device, image: Format) -> _core.Labeler:
        return _core.Labeler(device, image.size, self.parameters)

    def run(self, mask: Array, *, out: Array = None) -> Labeling:
        """The labels and the components. It waits for the device."""
        labels, components = self._ready(mask).run(mask, True, True, out)
        return Labeling(labels, np.frombuffer(components, COMPONENT))

    def labels(self, mask: Array, *, out: Array = None) -> Array:
        """The labels alone. With a CUDA array it does not wait."""
        return self._ready(mask).run(mask, True, False, out)[0]

    def components(self, mask: Array) -> Records:
        """The components alone, which is faster."""
        return np.frombuffer(self._ready(mask).run(mask, False, True, None)[1], COMPONENT)


def label(
    mask: Array,
    parameters: LabelParameters | None = None,
    *,
    out: Array = None,
    device: DeviceChoice = None,
    **keywords: Unpack[LabelKeywords],
) -> Labeling:
    """The labels and the components of a uint8 or bool mask. See Labeler."""
    settings = dict(keywords, parameters=parameters)
    return _pool.run(Labeler, device, settings, Labeler.run, mask, out=out)

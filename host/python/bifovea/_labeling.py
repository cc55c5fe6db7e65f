"""Connected components of a mask. docs/guide/labeling.md has the details."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _core, _pool
from ._algorithm import Algorithm, Format, combined
from ._batches import into, records_in, run_batch
from ._devices import DeviceChoice
from ._libraries import is_batch
from ._parameters import LabelKeywords, LabelParameters
from ._records import COMPONENT
from ._types import Array, Records
from ._volumes import is_volume, label_volume

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Labeling(NamedTuple):
    """int32 labels, and a COMPONENT for each: entry i has label i + 1.

    A batch has a batch of labels, and a list with the components of each image.
    """

    labels: Array
    components: Records | Any


class Labeler(Algorithm[_core.Labeler]):
    """Takes masks of uint8 or bool, where all but 0 is foreground.

    Labels run from 1 with no gaps, in raster order of each component's first pixel.
    """

    _takes = "mask", "mask"
    _takes_batches = True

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

    def _build_batched(self, device: _core.Device) -> _core.BatchLabeler:
        return _core.BatchLabeler(device, self.parameters)

    def _run_batch(self, masks: Array, labels: bool, components: bool) -> list[Any]:
        core = self._ready_for_batch(masks)

        def work(batch: _core.Batch) -> tuple[Any, ...]:
            made, found = core.run(batch, labels, components)
            return made if labels else [], records_in(found, COMPONENT)

        return run_batch(work, {"mask": masks}, self.device, results=2)

    def run(self, mask: Array, *, out: Array = None) -> Labeling:
        """The labels and the components. It waits for the device."""
        if is_batch(mask):
            labels, found = self._run_batch(mask, True, True)
            return Labeling(into(out, labels), found)
        labels, components = self._ready(mask).run(mask, True, True, out)
        return Labeling(labels, np.frombuffer(components, COMPONENT))

    def labels(self, mask: Array, *, out: Array = None) -> Array:
        """The labels alone. With an array on the device it does not wait."""
        if is_batch(mask):
            return into(out, self._run_batch(mask, True, False)[0])
        return self._ready(mask).run(mask, True, False, out)[0]

    def components(self, mask: Array) -> Records | Any:
        """The components alone, which is faster."""
        if is_batch(mask):
            return self._run_batch(mask, False, True)[1]
        return np.frombuffer(self._ready(mask).run(mask, False, True, None)[1], COMPONENT)


def label(
    mask: Array,
    parameters: LabelParameters | None = None,
    *,
    out: Array = None,
    device: DeviceChoice = None,
    **keywords: Unpack[LabelKeywords],
) -> Labeling:
    """The labels and the components of a uint8 or bool mask. See Labeler.

    A volume has the shape (depth, height, width), a connectivity of 6, 18 or by default 26, and a
    VOLUME_COMPONENT for each label.
    """
    if parameters is None and is_volume(mask, keywords.get("connectivity")):
        return Labeling(*label_volume(mask, out, device, **keywords))
    settings = dict(keywords, parameters=parameters)
    return _pool.run(Labeler, device, settings, Labeler.run, mask, out=out)

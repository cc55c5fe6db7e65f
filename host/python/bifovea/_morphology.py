"""Structuring elements, and the clean-up of masks."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._algorithm import Algorithm, Format, one_of
from ._devices import DeviceChoice
from ._libraries import is_batch
from ._operation import as_element, run_operation_on_batch
from ._pickling import Value
from ._types import Array, Size

_OPERATIONS = {"erode": "erode", "dilate": "dilate", "open": "opening", "close": "closing"}


def structuring_element(
    shape: Literal["rectangle", "cross", "ellipse"], size: Size | int
) -> NDArray[np.uint8]:
    """As cv2.getStructuringElement, for a width and height or for one side."""
    return _core.structuring_element(one_of("shape", shape, "rectangle", "cross", "ellipse"), size)


class Morphology(Algorithm[_core.Operation]):
    """erode(), dilate(), opening() or closing() as an object, as cv2.morphologyEx."""

    _takes = "image", "erode"
    _takes_batches = True

    def __init__(
        self,
        operation: Literal["erode", "dilate", "open", "close"],
        element: ArrayLike = 3,
        *,
        device: DeviceChoice = None,
    ) -> None:
        one_of("operation", operation, *_OPERATIONS)
        super().__init__(device, operation=operation, element=as_element(element, "element"))

    def _needs(self, image: Format) -> Hashable:
        return None

    def _build(self, device: _core.Device, image: Format) -> _core.Operation:
        return _core.Operation(device, _OPERATIONS[self._settings["operation"]], self._settings)

    def _build_batched(self, device: _core.Device) -> _core.BatchOperation:
        return _core.BatchOperation(
            device, _OPERATIONS[self._settings["operation"]], self._settings
        )

    def run(self, image: Array, *, out: Array = None) -> Array:
        """Takes the types that erode() does, and returns the same."""
        if is_batch(image):
            return run_operation_on_batch(
                self, _OPERATIONS[self._settings["operation"]], (image,), out
            )
        return self._ready(image).run((image,), out)


@dataclass(frozen=True)
class CleanUp(Value):
    """Steps with square elements on a mask, all done in one launch."""

    steps: Sequence[tuple[Literal["erode", "dilate", "median"], int]] = ()
    """Up to 12 operations, each with its square's side."""
    fill_holes: bool = False
    """After the steps; see HoleFiller."""

    @staticmethod
    def classic() -> "CleanUp":
        """Erode 3, median 3 and dilate 5."""
        return _core.classic_clean_up()

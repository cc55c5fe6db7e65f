"""What some of the generated classes of _parameters.py have besides their fields."""

from typing import Any

from . import _core
from ._pickling import Value
from ._types import Box, Size

DISPARITY_SCALE = 16
"""Dense disparities count sixteenths of a pixel."""


class Search(Value):
    min_disparity: int

    @property
    def invalid(self) -> int:
        """The value of a pixel with no disparity: one pixel below the least that is searched."""
        return (self.min_disparity - 1) * DISPARITY_SCALE


class BlockSearch(Search):
    def valid_region(self, size: Size) -> Box:
        """The pixels that can get a disparity in images of this width and height."""
        return _core.valid_region(self, size)


class WithModel(Value):
    model: Any

    def __post_init__(self) -> None:
        from ._motion_parameters import model_of  # It needs the generated classes.

        self._set("model", model_of(self.model, {}))
        super().__post_init__()

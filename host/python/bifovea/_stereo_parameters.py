"""The stereo matchers' parameters. docs/stereo.md has the exact rules."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from . import _core
from ._pickling import Value
from ._types import Box, Size

DISPARITY_SCALE = 16
"""Dense disparities count sixteenths of a pixel."""


@dataclass(frozen=True, kw_only=True)
class _Search(Value):
    disparities: int = 64
    """How many to search: up to 1024 in block matching, and 512 in semi-global matching."""
    min_disparity: int = 0

    @property
    def invalid(self) -> int:
        """The value of a pixel with no disparity: one pixel below the least that is searched."""
        return (self.min_disparity - 1) * DISPARITY_SCALE


@dataclass(frozen=True, kw_only=True)
class BlockMatchParameters(_Search):
    """The defaults are those of cv2.StereoBM."""

    block: int = 21
    """The window's side; odd, from 5 to 255."""
    prefilter: Literal["x_sobel", "normalized"] = "x_sobel"
    prefilter_size: int = 9
    """The normalized prefilter's window; odd, from 5 to 255."""
    prefilter_cap: int = 31
    texture: int = 10
    """The least sum of absolute prefilter responses in a valid window."""
    uniqueness: int = 15
    """The percentage by which the winner must beat its rivals; 0 is off."""
    left_right_check: int = -1
    """The disagreement allowed, in pixels; negative is off."""
    speckle_size: int = 0
    """Patches of at most this many pixels are removed; 0 is off."""
    speckle_range: int = 0
    """The largest step within a patch, in sixteenths of a pixel."""
    left_region: Box | None = None
    """The part of the image that rectification left valid; by default all of it."""
    right_region: Box | None = None

    def valid_region(self, size: Size) -> Box:
        """The pixels that can get a disparity in images of this width and height."""
        return _core.valid_region(self, size)


class BlockMatchKeywords(TypedDict, total=False):
    disparities: int
    min_disparity: int
    block: int
    prefilter: Literal["x_sobel", "normalized"]
    prefilter_size: int
    prefilter_cap: int
    texture: int
    uniqueness: int
    left_right_check: int
    speckle_size: int
    speckle_range: int
    left_region: Box | None
    right_region: Box | None


@dataclass(frozen=True, kw_only=True)
class SemiGlobalParameters(_Search):
    """Semi-global matching on a census cost, where a match costs from 0 to 32."""

    paths: int = 8
    """4 or 8."""
    p1: int = 12
    """What a step of one disparity between neighbours costs."""
    p2: int = 55
    """What a larger step costs, from p1 to 4000."""
    uniqueness: int = 10
    """The percentage by which the winner must beat its rivals; 0 is off."""
    sub_pixel: bool = True
    median: bool = True
    """Of 3x3 disparities."""
    left_right_check: int = 1
    """The disagreement allowed, in pixels; negative is off."""
    speckle_size: int = 100
    """Patches of at most this many pixels are removed; 0 is off."""
    speckle_range: int = 16
    """The largest step within a patch, in sixteenths of a pixel."""


class SemiGlobalKeywords(TypedDict, total=False):
    disparities: int
    min_disparity: int
    paths: int
    p1: int
    p2: int
    uniqueness: int
    sub_pixel: bool
    median: bool
    left_right_check: int
    speckle_size: int
    speckle_range: int


@dataclass(frozen=True, kw_only=True)
class TileMatchParameters(Value):
    """One disparity for each tile."""

    tile: Size | int = (11, 11)
    """Width and height, or one side; odd or even, from 1 to 256."""
    disparities: int | None = None
    """How many to search, from 0 upward; by default a quarter of the width."""


class TileMatchKeywords(TypedDict, total=False):
    tile: Size | int
    disparities: int | None

"""Disparity from a pair of images."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from . import _core, _pool
from ._algorithm import Algorithm, Format, combined
from ._batches import first_image, into, run_batch
from ._calibration import StereoRig
from ._devices import DeviceChoice
from ._disparity import remember
from ._errors import ParameterError
from ._libraries import is_batch
from ._moving import device_for, like
from ._operations import to_depth
from ._parameters import (
    BlockMatchKeywords,
    BlockMatchParameters,
    SemiGlobalKeywords,
    SemiGlobalParameters,
    TileMatchKeywords,
    TileMatchParameters,
)
from ._pipeline import mapped, moved_to
from ._types import Array

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _DenseMatcher(Algorithm[_core.DenseMatcher]):
    _takes = "left", "frame"
    _takes_batches = True
    _example: Array = None  # What the caller gave, where run() got a copy of it on the device.

    def _as_given(self, result: Array) -> Array:
        return result if self._example is None else like(self._example, result)

    def _core_settings(self) -> tuple[Any, bool, bool, StereoRig | None, bool, float]:
        method, settings = self.parameters, self._settings
        is_semi_global = isinstance(method, SemiGlobalParameters)
        return (
            method,
            is_semi_global,
            settings["fill"],
            settings["rig"],
            settings["bgr"],
            settings["min_confidence"],
        )

    def _build(self, device: _core.Device, image: Format) -> _core.DenseMatcher:
        frames = image.with_bits(self._settings["bits"])
        return _core.DenseMatcher(
            device, frames, *self._core_settings(), self._settings["confidence"]
        )

    def _build_batched(self, device: _core.Device) -> _core.BatchMatcher:
        return _core.BatchMatcher(device, self._settings["bits"] or 16, *self._core_settings())

    def run(self, left: Array, right: Array, *, out: Array = None) -> Array:
        """Returns int16 disparities in sixteenths of a pixel, with `parameters.invalid` for none.

        The two images are both grey or both colour, of uint8 or uint16. Left pixel (x, y) matches
        right pixel (x - d, y). to_pixels() turns the result into floats.
        """
        self._example = None
        if is_batch(left):
            core = self._ready_for_batch(left)
            self._built = None  # rectified() must not answer for an earlier pair.
            pairs = {"left": left, "right": right}
            maps = run_batch(lambda *both: [core.run(*both)], pairs, self.device)[0]
            disparity = into(out, maps)
        elif is_batch(right):
            raise ParameterError("right is a batch, so left must be one too")
        else:
            disparity = self._ready(left).run(left, right, out)
        return remember(disparity, self._settings["parameters"].min_disparity, out is None)

    def confidence(self) -> Array:
        """For the last single pair: the float32 chance that each disparity is right within a pixel.

        It is 0 where there was none. The matcher must be made with `confidence=True`.
        """
        return self._as_given(self._last().confidence())

    def rectified(self) -> tuple[Array, Array]:
        """The last pair as the `rig` rectified it."""
        core = self._last()
        return self._as_given(core.rectified(False)), self._as_given(core.rectified(True))


class BlockMatcher(_DenseMatcher):
    """Dense block matching, equal to cv2.StereoBM. Keywords replace fields of `parameters`.

    `fill` gives every pixel a disparity. With a `rig` the images may come raw. `bgr` says that
    colour is in OpenCV's order, and `bits` how many bits of a uint16 sample count. `confidence`
    prepares for confidence(), and a disparity with less than `min_confidence` becomes invalid.
    """

    def __init__(
        self,
        parameters: BlockMatchParameters | None = None,
        *,
        fill: bool = False,
        rig: StereoRig | None = None,
        bgr: bool = False,
        bits: int | None = None,
        confidence: bool = False,
        min_confidence: float = 0,
        device: DeviceChoice = None,
        **keywords: Unpack[BlockMatchKeywords],
    ) -> None:
        chosen = combined(BlockMatchParameters, parameters, keywords)
        super().__init__(
            device,
            parameters=chosen,
            fill=fill,
            rig=rig,
            bgr=bgr,
            bits=bits,
            confidence=confidence,
            min_confidence=min_confidence,
        )


class SemiGlobalMatcher(_DenseMatcher):
    """Semi-global matching: slower than BlockMatcher and more accurate, with the same arguments.

    It takes about 2 bytes of device memory for each pixel and disparity.
    """

    def __init__(
        self,
        parameters: SemiGlobalParameters | None = None,
        *,
        fill: bool = False,
        rig: StereoRig | None = None,
        bgr: bool = False,
        bits: int | None = None,
        confidence: bool = False,
        min_confidence: float = 0,
        device: DeviceChoice = None,
        **keywords: Unpack[SemiGlobalKeywords],
    ) -> None:
        chosen = combined(SemiGlobalParameters, parameters, keywords)
        super().__init__(
            device,
            parameters=chosen,
            fill=fill,
            rig=rig,
            bgr=bgr,
            bits=bits,
            confidence=confidence,
            min_confidence=min_confidence,
        )


class StereoPipeline(_DenseMatcher):
    """From a pair of raw frames to disparities or metres, with nothing leaving the device between.

    It rectifies with the `rig`, turns to grey, matches, and with `fill` gives every pixel a
    disparity. The type of `parameters` chooses the matcher, by default block matching. `bgr` and
    `bits` are as for BlockMatcher.
    """

    def __init__(
        self,
        parameters: BlockMatchParameters | SemiGlobalParameters | None = None,
        *,
        fill: bool = False,
        rig: StereoRig | None = None,
        bgr: bool = False,
        bits: int | None = None,
        confidence: bool = False,
        min_confidence: float = 0,
        device: DeviceChoice = None,
        **keywords: Any,
    ) -> None:
        kind = (
            SemiGlobalParameters
            if isinstance(parameters, SemiGlobalParameters)
            else BlockMatchParameters
        )
        chosen: Any = combined(kind, parameters, keywords)
        super().__init__(
            device,
            parameters=chosen,
            fill=fill,
            rig=rig,
            bgr=bgr,
            bits=bits,
            confidence=confidence,
            min_confidence=min_confidence,
        )

    def depth(self, left: Array, right: Array, *, max_depth: float = math.inf) -> Array:
        """float32 metres along the left camera's axis, and infinity where that is unknown."""
        rig = self._settings["rig"]
        if rig is None:
            raise ParameterError("depth needs a rig; read_calibration(...).rig(size) gives one")
        device = self._device or device_for({"left": first_image(left, "left")}, self._selector)[0]
        disparity = self.run(moved_to(device, left, "left"), moved_to(device, right, "right"))
        self._example = first_image(left, "left")
        return mapped(self._as_given, to_depth(disparity, rig, max_depth=max_depth, device=device))


class TileMatcher(Algorithm[_core.TileMatcher]):
    """One disparity for each whole tile of the right image."""

    _takes = "left", "grey"

    def __init__(
        self,
        parameters: TileMatchParameters | None = None,
        *,
        device: DeviceChoice = None,
        **keywords: Unpack[TileMatchKeywords],
    ) -> None:
        super().__init__(device, parameters=combined(TileMatchParameters, parameters, keywords))

    def _build(self, device: _core.Device, image: Format) -> _core.TileMatcher:
        return _core.TileMatcher(device, image.size, self.parameters)

    def run(self, left: Array, right: Array, *, out: Array = None) -> Array:
        """Takes grey uint8 images, and returns uint16 disparities in whole pixels."""
        return self._ready(left).run(left, right, out)


def block_match(
    left: Array,
    right: Array,
    parameters: BlockMatchParameters | None = None,
    *,
    fill: bool = False,
    rig: StereoRig | None = None,
    bgr: bool = False,
    bits: int | None = None,
    min_confidence: float = 0,
    out: Array = None,
    device: DeviceChoice = None,
    **keywords: Unpack[BlockMatchKeywords],
) -> Array:
    """int16 disparities in sixteenths of a pixel, as cv2.StereoBM gives. See BlockMatcher."""
    settings = dict(
        keywords,
        parameters=parameters,
        fill=fill,
        rig=rig,
        bgr=bgr,
        bits=bits,
        min_confidence=min_confidence,
    )
    return _pool.run(BlockMatcher, device, settings, BlockMatcher.run, left, right, out=out)


def semi_global_match(
    left: Array,
    right: Array,
    parameters: SemiGlobalParameters | None = None,
    *,
    fill: bool = False,
    rig: StereoRig | None = None,
    bgr: bool = False,
    bits: int | None = None,
    min_confidence: float = 0,
    out: Array = None,
    device: DeviceChoice = None,
    **keywords: Unpack[SemiGlobalKeywords],
) -> Array:
    """int16 disparities in sixteenths of a pixel. See SemiGlobalMatcher."""
    kind = SemiGlobalMatcher
    settings = dict(
        keywords,
        parameters=parameters,
        fill=fill,
        rig=rig,
        bgr=bgr,
        bits=bits,
        min_confidence=min_confidence,
    )
    return _pool.run(kind, device, settings, kind.run, left, right, out=out)


def tile_match(
    left: Array,
    right: Array,
    parameters: TileMatchParameters | None = None,
    *,
    out: Array = None,
    device: DeviceChoice = None,
    **keywords: Unpack[TileMatchKeywords],
) -> Array:
    """A uint16 disparity in whole pixels for each tile. See TileMatcher."""
    settings = dict(keywords, parameters=parameters)
    return _pool.run(TileMatcher, device, settings, TileMatcher.run, left, right, out=out)


def suggested_disparities(width: int) -> int:
    """A number of disparities that suits most rigs: about a fifth of the images' width."""
    return _core.suggested_disparities(width)

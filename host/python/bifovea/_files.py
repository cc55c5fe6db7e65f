"""Files. Their content decides their type, and a failed write leaves the old file."""

import warnings
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._algorithm import one_of
from ._errors import ParameterError
from ._records import POINT
from ._types import Array, FilePath, Records


def _warn(texts: list[str]) -> None:
    for text in texts:
        warnings.warn(text, stacklevel=3)


def swapped(image: Array, bgr: bool) -> Any:
    """With `bgr`, a copy of a host image with its red and blue exchanged."""
    if not bgr or image is None:
        return image
    pixels = np.asarray(image)
    if pixels.ndim != 3 or pixels.shape[2] not in (3, 4):
        return pixels
    copy = pixels.copy()
    copy[..., 0], copy[..., 2] = pixels[..., 2], pixels[..., 0]
    return copy


def in_rgb(image: Array, name: str, bgr: bool) -> Array:
    """A grey or colour uint8 image on the host, in three channels with red first."""
    channels, _, card = _core.describe(image, name, "photo")[2:]
    if card >= 0:
        return image  # Whoever takes it refuses it.
    return swapped(image, bgr) if channels == 3 else np.dstack([np.asarray(image)] * 3)


def read_picture(
    path: FilePath,
    mode: Literal["stored", "grey", "colour"] = "stored",
    *,
    bgr: bool = False,
    bits: int | None = None,
    backdrop: int | None = None,
) -> NDArray[Any]:
    """A PNG, JPEG, WebP, TIFF, BMP, GIF, PNM or NPY image, upright, with red first unless `bgr`.

    "stored" keeps the file's 1 to 4 channels, as uint8 or uint16, or as a TIFF's floats or signed
    integers. "grey" and "colour" give uint8 with no alpha; of a 16-bit file they keep the top 8 of
    `bits` bits. Of several pages or frames it is the first; open_video() gives them all.

    Editors leave any colour under an alpha of 0. `backdrop` is a grey level to put there instead;
    the commands use 128.
    """
    one_of("mode", mode, "stored", "grey", "colour")
    if bits is not None and mode == "stored":
        raise ParameterError('bits needs the mode "grey" or "colour"')
    picture: NDArray[Any] = swapped(_core.read_picture(path, mode, bits, backdrop), bgr)
    return picture


def read_floats(path: FilePath) -> NDArray[np.float32]:
    """A one-channel PFM or TIFF, or a two-dimensional NPY, of float32."""
    return _core.read_floats(path)


class GridEnergy(NamedTuple):
    """The int32 planes of a 4-connected MRF, in the order that minimise_mrf() takes."""

    cost0: NDArray[np.int32]
    cost1: NDArray[np.int32]
    right: NDArray[np.int32]
    down: NDArray[np.int32]


def read_grid_energy(path: FilePath) -> GridEnergy:
    """A grid file, plain or gzipped, as docs/reference/file-formats.md describes."""
    return GridEnergy(*_core.read_grid_energy(path))


def write_picture(
    path: FilePath, image: Array, *, bgr: bool = False, quality: int | None = None
) -> None:
    """Writes .png, .jpg, .webp, .tif or .npy, as the name ends. Only the last two hold floats.

    `quality`, from 1 to 100, is a JPEG's (95). A WebP is lossless unless it is given.
    """
    _core.write_picture(path, swapped(image, bgr), quality)


def write_png(path: FilePath, image: Array, *, bgr: bool = False) -> None:
    """Writes grey or colour of uint8 or uint16, or uint8 colour with alpha."""
    _warn(_core.misnaming(path, ".png"))
    _core.write_png(path, swapped(image, bgr))


def write_disparity(path: FilePath, disparity: Array) -> None:
    """Writes the float32 result of to_pixels() as .pfm, .npy, or a 16-bit .png of 256 times it."""
    _core.write_disparity(path, disparity)


def write_depth(path: FilePath, depth: Array) -> None:
    """Writes float32 metres as .pfm or .npy, or uint16 millimetres as .png."""
    _core.write_depth(path, depth)


def write_cloud(path: FilePath, points: Records) -> None:
    """Writes the result of point_cloud() as binary PLY."""
    if not isinstance(points, np.ndarray) or points.dtype.names != POINT.names:
        raise TypeError("points must be an array of bifovea.POINT, as point_cloud() returns")
    _warn(_core.misnaming(path, ".ply"))
    _core.write_cloud(path, points.astype(POINT).tobytes())

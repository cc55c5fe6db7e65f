"""Finds faces, or whatever else a cascade was trained on. docs/guide/faces.md has the details."""

from __future__ import annotations

import functools
import os
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _core, _pool
from ._algorithm import Algorithm, Format, combined
from ._batches import records_in, run_batch
from ._devices import DeviceChoice
from ._errors import FileError
from ._libraries import is_batch
from ._parameters import FaceKeywords, FaceParameters
from ._pickling import Stored
from ._records import FACE
from ._tracing import refuse_in_trace
from ._types import Array, FilePath, Records, Size

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Cascade(Stored):
    """A trained classifier of windows, from the bytes of its file. It never changes."""

    def __init__(self, data: bytes) -> None:
        if not isinstance(data, bytes):
            raise TypeError(f"data must be bytes, not {data!r:.80}; read_cascade() reads a file")
        self._data = data
        self._core = _core.Cascade(data)

    def _state(self) -> dict[str, Any]:
        return {"data": self._data}

    @property
    def kind(self) -> Literal["haar", "lbp", "sparse"]:
        """The first two are OpenCV's."""
        return self._core.kind()

    @property
    def window(self) -> Size:
        """The width and height of the smallest box that it finds."""
        return self._core.window()

    @property
    def stage_count(self) -> int:
        """How many stages a window must pass."""
        return self._core.stage_count()

    def write(self, path: FilePath) -> None:
        """Writes a file that read_cascade() and the command line take."""
        _core.write_bytes(path, self._data)

    def __bytes__(self) -> bytes:
        return self._data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cascade) and self._data == other._data

    def __hash__(self) -> int:
        return hash(self._data)

    def __repr__(self) -> str:
        return f"<Cascade: {self.kind}, {self.stage_count} stages, window {self.window}>"


def read_cascade(path: FilePath) -> Cascade:
    """One of OpenCV's Haar or LBP cascades, or a model that bifovea trained."""
    data = _core.read_cascade_bytes(path)
    try:
        return Cascade(data)
    except FileError as error:
        raise FileError(f"cannot read {os.fspath(path)}: {error}") from None


@functools.cache
def built_in_cascade() -> Cascade:
    """The built-in face model, which finds tilted and side faces too. It is for research only."""
    data = _core.built_in_cascade_bytes()
    if not data:
        raise FileError("this build leaves out the face model; pass a cascade from read_cascade()")
    return Cascade(data)


class FaceDetector(Algorithm[_core.FaceDetector]):
    """Searches photos of any size with a cascade, by default the built-in one.

    `bgr` says that colour is in OpenCV's order.
    """

    _takes = "photo", "photo"
    _takes_batches = True

    def __init__(
        self,
        cascade: Cascade | None = None,
        parameters: FaceParameters | None = None,
        *,
        bgr: bool = False,
        device: DeviceChoice = None,
        **keywords: Unpack[FaceKeywords],
    ) -> None:
        if not isinstance(cascade, Cascade | None):
            raise TypeError(f"cascade must be a Cascade from read_cascade(), not {cascade!r:.80}")
        chosen = combined(FaceParameters, parameters, keywords)
        super().__init__(device, cascade=cascade or built_in_cascade(), parameters=chosen, bgr=bgr)

    def _needs(self, image: Format) -> Hashable:
        return None

    def _build(self, device: _core.Device, image: Format) -> _core.FaceDetector:
        cascade = self._settings["cascade"]._core
        return _core.FaceDetector(device, cascade, self.parameters, self._settings["bgr"])

    def _build_batched(self, device: _core.Device) -> _core.BatchFaceDetector:
        cascade = self._settings["cascade"]._core
        return _core.BatchFaceDetector(device, cascade, self.parameters, self._settings["bgr"])

    def run(self, photo: Array) -> Records | Any:
        """Takes grey or colour uint8, and returns a FACE for each, the highest score first.

        A batch gives a list, with the faces of each photo.
        """
        refuse_in_trace("list faces", "detect them in its result")
        if is_batch(photo):
            core = self._ready_for_batch(photo)
            found = run_batch(lambda batch: [core.run(batch)], {"photo": photo}, self.device)[0]
            return records_in(found, FACE)
        return np.frombuffer(self._ready(photo).run(photo), FACE)


def detect_faces(
    photo: Array,
    cascade: Cascade | None = None,
    parameters: FaceParameters | None = None,
    *,
    bgr: bool = False,
    device: DeviceChoice = None,
    **keywords: Unpack[FaceKeywords],
) -> Records | Any:
    """The x, y, w, h, score and roll of each face in a uint8 photo. See FaceDetector."""
    settings = dict(keywords, cascade=cascade, parameters=parameters, bgr=bgr)
    return _pool.run(FaceDetector, device, settings, FaceDetector.run, photo)

"""The geometry of a pair of cameras, in OpenCV's conventions. docs/guide/depth.md has the details.

Matrices may be given as arrays, and are kept as tuples of rows.
"""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import ParameterError
from ._pickling import Value
from ._types import FilePath, Size

Numbers: TypeAlias = Any

_IDENTITY = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


@dataclass(frozen=True)
class _Matrices(Value):
    def _shape(self, **shapes: tuple[int, ...]) -> None:
        for name, shape in shapes.items():
            given = np.asarray(getattr(self, name), float)
            flat = (given.size,) if shape == (-1,) else (int(np.prod(shape)),)
            if given.shape != shape and given.squeeze().shape != flat and given.shape != flat:
                wanted = "one row" if shape == (-1,) else f"shape {shape}"
                raise ParameterError(f"{name} must have {wanted}, not shape {given.shape}")
            self._set(name, given.reshape(shape))
        super().__post_init__()


@dataclass(frozen=True)
class Camera(_Matrices):
    """What cv2.calibrateCamera, or with the lens "fisheye" cv2.fisheye.calibrate, finds."""

    matrix: Numbers = _IDENTITY
    distortion: Numbers = ()
    lens: Literal["standard", "fisheye"] = "standard"

    def __post_init__(self) -> None:
        if self.distortion is None:
            self._set("distortion", ())
        self._shape(matrix=(3, 3), distortion=(-1,))


@dataclass(frozen=True)
class Pose(_Matrices):
    """A point X of the left camera is at rotation @ X + translation for the right, in metres."""

    rotation: Numbers = _IDENTITY
    translation: Numbers = (0.0, 0.0, 0.0)

    def __post_init__(self) -> None:
        self._shape(rotation=(3, 3), translation=(3,))


@dataclass(frozen=True)
class RectifiedCamera(_Matrices):
    """A real camera, with OpenCV's R1 and P1, or R2 and P2. Lengths are in metres."""

    raw: Camera
    rotation: Numbers
    projection: Numbers

    def __post_init__(self) -> None:
        self._shape(rotation=(3, 3), projection=(3, 4))


@dataclass(frozen=True, kw_only=True)
class DepthGeometry(Value):
    """Depth is focal length * baseline / (disparity + offset), the baseline in metres."""

    focal_x: float
    focal_y: float
    centre_x: float
    centre_y: float
    baseline: float
    offset: float = 0.0
    """Middlebury's doffs."""
    side: Literal["right", "left", "below", "above"] = "right"
    """Where the second camera stands, seen from behind the first."""


@dataclass(frozen=True)
class StereoRig(Value):
    """A rectified pair for images of one size. Results are given in the view of `left`."""

    size: Size
    left: RectifiedCamera
    right: RectifiedCamera

    @property
    def geometry(self) -> DepthGeometry:
        """What turns its disparities into metres."""
        return _core.geometry_of(self)

    @property
    def needs_remapping(self) -> bool:
        """False if the images are rectified as they come."""
        return _core.needs_remapping(self)


@dataclass(frozen=True)
class Rectification(_Matrices):
    """OpenCV's R1, R2, P1 and P2, as a calibration file gives them."""

    left_rotation: Numbers
    right_rotation: Numbers
    left_projection: Numbers
    right_projection: Numbers

    def __post_init__(self) -> None:
        self._shape(
            left_rotation=(3, 3),
            right_rotation=(3, 3),
            left_projection=(3, 4),
            right_projection=(3, 4),
        )


@dataclass(frozen=True, kw_only=True)
class Calibration(Value):
    """What calibration files hold, with lengths in metres: a pose, a rectification, or both."""

    name: str = ""
    left: Camera
    right: Camera
    pose: Pose | None = None
    rectification: Rectification | None = None
    size: Size | None = None
    disparities: int | None = None
    """How many to search, if the file says."""
    metres_per_unit: float = 1.0
    is_unit_guessed: bool = False
    notes: tuple[str, ...] = ()
    """What a user should know about the reading."""

    def rig(self, size: Size | None = None, *, alpha: float | None = None) -> StereoRig:
        """For images of this width and height, by default the files' own.

        The files' rectification is used, unless they have none or `alpha` is given; see rectify().
        """
        if size is None and self.size is None:
            raise ParameterError(f"{self.name} does not give the images' size; pass it to rig()")
        return _core.rig_of(self, self.size if size is None else size, alpha)


def read_calibration(
    *files: FilePath,
    metres_per_unit: float | None = None,
    fisheye: bool = False,
    cameras: tuple[int, int] | None = None,
) -> Calibration:
    """OpenCV's YAML, XML or JSON; ROS's camera_info; Kalibr's, KITTI's or Middlebury's file.

    Without `metres_per_unit`, the unit of OpenCV's files is judged by the baseline. `cameras` are
    the numbers of the left and the right one: by default Kalibr's (0, 1) and KITTI's (2, 3).
    What was guessed, or is unlike a real rig, is in the result's `notes`.
    """
    return _core.read_calibration(files, metres_per_unit, fisheye, cameras)


def rectify(left: Camera, right: Camera, pose: Pose, size: Size, *, alpha: float = -1) -> StereoRig:
    """As cv2.stereoRectify with CALIB_ZERO_DISPARITY, for images of this width and height.

    An `alpha` of 0 zooms in until no pixel is empty, 1 zooms out until none is lost, and a negative
    one keeps the focal length.
    """
    return _core.rectify(left, right, pose, size, alpha)


def rectification_map(camera: RectifiedCamera, size: Size) -> NDArray[np.float32]:
    """The map for remap(), as cv2.initUndistortRectifyMap gives it with CV_32FC2."""
    return _core.rectification_map(camera, size)


def rotation_about(vector: Numbers) -> NDArray[np.float64]:
    """The matrix that turns about the vector by its length in radians, as cv2.Rodrigues."""
    return np.reshape(_core.rotation_about(vector), (3, 3))

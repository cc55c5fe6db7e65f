"""From depths to points."""

import numpy as np

from . import _core
from ._calibration import DepthGeometry, StereoRig
from ._files import in_rgb
from ._operation import as_geometry
from ._records import POINT
from ._types import Array, Records


def point_cloud(
    depth: Array, colours: Array, geometry: DepthGeometry | StereoRig, *, bgr: bool = False
) -> Records:
    """A POINT for each finite depth in metres. `colours` is the rectified left image."""
    view = as_geometry(geometry, "geometry")
    points = _core.point_cloud(depth, in_rgb(colours, "colours", bgr), view)
    return np.frombuffer(points, POINT)

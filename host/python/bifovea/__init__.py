"""Real-time computer vision on any GPU, with the same bits on every device.

    left = bifovea.read_picture("left.png")
    right = bifovea.read_picture("right.png")
    disparity = bifovea.to_pixels(bifovea.block_match(left, right, disparities=128))

Each algorithm is a function for a quick result, and an object for a stream of images. They take
arrays of NumPy, PyTorch or CuPy, or a DeviceArray, and return the same kind. per_pixel() and
Program run kernels of your own.
"""

import typing as _typing

from . import _resources  # noqa: F401 - It loads the compiled module, so it comes first.

# isort: split
# "Name as Name" makes a name public. The build generates the two modules that are taken whole.
from . import _core
from ._background import BackgroundModel as BackgroundModel
from ._calibration import (
    Calibration as Calibration,
    Camera as Camera,
    DepthGeometry as DepthGeometry,
    Pose as Pose,
    Rectification as Rectification,
    RectifiedCamera as RectifiedCamera,
    StereoRig as StereoRig,
    read_calibration as read_calibration,
    rectification_map as rectification_map,
    rectify as rectify,
    rotation_about as rotation_about,
)
from ._clips import ClipRecorder as ClipRecorder
from ._compare import Standing as Standing, Verdict as Verdict, compare as compare
from ._counting import TrackCounter as TrackCounter, TrackEvent as TrackEvent
from ._cutout import (
    Cutout as Cutout,
    Mark as Mark,
    cut_out as cut_out,
    find_scribbles as find_scribbles,
    guess_marks as guess_marks,
)
from ._depth import point_cloud as point_cloud
from ._device_array import DeviceArray as DeviceArray
from ._device_tensor import DeviceTensor as DeviceTensor
from ._devices import (
    Device as Device,
    allocated_bytes as allocated_bytes,
    devices as devices,
    find_device as find_device,
    missing_backends as missing_backends,
    synchronize as synchronize,
)
from ._drawing import (
    colour_for as colour_for,
    disparity_preview as disparity_preview,
    draw_faces as draw_faces,
    draw_objects as draw_objects,
    draw_saliency as draw_saliency,
    draw_tracks as draw_tracks,
    label_preview as label_preview,
)
from ._errors import (
    DeviceError as DeviceError,
    Error as Error,
    FileError as FileError,
    ParameterError as ParameterError,
)
from ._faces import (
    Cascade as Cascade,
    FaceDetector as FaceDetector,
    built_in_cascade as built_in_cascade,
    detect_faces as detect_faces,
    read_cascade as read_cascade,
)
from ._files import (
    GridEnergy as GridEnergy,
    read_floats as read_floats,
    read_grid_energy as read_grid_energy,
    read_picture as read_picture,
    write_cloud as write_cloud,
    write_depth as write_depth,
    write_disparity as write_disparity,
    write_picture as write_picture,
    write_png as write_png,
)
from ._graphcut import (
    Cut as Cut,
    GraphCut as GraphCut,
    max_flow as max_flow,
    minimise_mrf as minimise_mrf,
)
from ._labeling import Labeler as Labeler, Labeling as Labeling, label as label
from ._many_labels import (
    Minimum as Minimum,
    Seams as Seams,
    find_seams as find_seams,
    minimise_labels as minimise_labels,
    stitch as stitch,
)
from ._matting import (
    make_trimap as make_trimap,
    matte as matte,
    matte_foreground as matte_foreground,
)
from ._morphology import (
    CleanUp as CleanUp,
    Morphology as Morphology,
    structuring_element as structuring_element,
)
from ._motion import (
    MotionDetector as MotionDetector,
    MotionResult as MotionResult,
    MotionStream as MotionStream,
    usual_min_area as usual_min_area,
)
from ._motion_parameters import default_clean_up as default_clean_up
from ._moving import to_device as to_device
from ._operation import gaussian_taps as gaussian_taps
from ._operations import *  # noqa: F403
from ._parameter_methods import DISPARITY_SCALE as DISPARITY_SCALE
from ._parameters import *  # noqa: F403
from ._per_pixel import PerPixel as PerPixel, per_pixel as per_pixel
from ._pipeline import Pipeline as Pipeline, pipeline as pipeline
from ._pool import clear_cache as clear_cache
from ._program import Kernel as Kernel, Program as Program
from ._records import (
    COMPONENT as COMPONENT,
    FACE as FACE,
    POINT as POINT,
    TRACK as TRACK,
    VOLUME_COMPONENT as VOLUME_COMPONENT,
)
from ._saliency import (
    Saliency as Saliency,
    fixations as fixations,
    saliency as saliency,
    salient_crop as salient_crop,
)
from ._stereo import (
    BlockMatcher as BlockMatcher,
    SemiGlobalMatcher as SemiGlobalMatcher,
    StereoPipeline as StereoPipeline,
    TileMatcher as TileMatcher,
    block_match as block_match,
    semi_global_match as semi_global_match,
    suggested_disparities as suggested_disparities,
    tile_match as tile_match,
)
from ._tables import Statistics as Statistics
from ._tensor import to_tensor as to_tensor
from ._tracking import Observation as Observation, TrackedFrame as TrackedFrame, Tracker as Tracker
from ._training import (
    CascadeTrainer as CascadeTrainer,
    StageReport as StageReport,
    train_cascade as train_cascade,
)
from ._video import (
    Video as Video,
    VideoFrame as VideoFrame,
    VideoWriter as VideoWriter,
    open_video as open_video,
    read_frames as read_frames,
)

__version__: str = _core.version

if not _typing.TYPE_CHECKING:
    __all__ = sorted(name for name in dir() if not name.startswith("_"))

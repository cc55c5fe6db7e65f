"""Real-time computer vision on any GPU, with the same bits on every device.

    left = bifovea.read_picture("left.png")
    right = bifovea.read_picture("right.png")
    disparity = bifovea.to_pixels(bifovea.block_match(left, right, disparities=128))

Each algorithm is a function for a quick result, and an object for a stream of images. They take
arrays of NumPy, PyTorch or CuPy, and return the same kind.
"""

from . import _resources  # noqa: F401 - It loads the compiled module, so it comes first.

# isort: split
from . import _core
from ._background import BackgroundModel
from ._calibration import (
    Calibration,
    Camera,
    DepthGeometry,
    Pose,
    Rectification,
    RectifiedCamera,
    StereoRig,
    read_calibration,
    rectification_map,
    rectify,
    rotation_about,
)
from ._cutout import Cutout, CutoutParameters, Mark, cut_out, find_scribbles
from ._depth import (
    DepthConverter,
    DisparityFiller,
    fill_disparity,
    point_cloud,
    to_depth,
    to_pixels,
)
from ._devices import Device, allocated_bytes, devices, find_device, missing_backends
from ._drawing import (
    colour_for,
    disparity_preview,
    draw_faces,
    draw_objects,
    draw_saliency,
    label_preview,
)
from ._errors import DeviceError, Error, FileError, ParameterError
from ._faces import (
    Cascade,
    FaceDetector,
    FaceParameters,
    built_in_cascade,
    detect_faces,
    read_cascade,
)
from ._files import (
    GridEnergy,
    read_floats,
    read_frames,
    read_grid_energy,
    read_picture,
    write_cloud,
    write_depth,
    write_disparity,
    write_png,
)
from ._graphcut import Cut, GraphCut, Quantiser, max_flow, minimise_mrf, quantise
from ._imaging import GreyConverter, Integrator, Remapper, Resizer, integral, remap, resize, to_grey
from ._labeling import Labeler, Labeling, LabelParameters, label
from ._morphology import (
    CleanUp,
    HoleFiller,
    MaskCleaner,
    MedianFilter,
    Morphology,
    clean_mask,
    closing,
    dilate,
    erode,
    fill_holes,
    median,
    opening,
    structuring_element,
)
from ._motion import MotionDetector, MotionResult, MotionStream, Tracker
from ._motion_parameters import (
    AdaptiveParameters,
    GmmParameters,
    Mog2Parameters,
    MotionParameters,
    TrackerParameters,
    default_clean_up,
)
from ._pool import clear_cache
from ._records import COMPONENT, FACE, POINT
from ._saliency import (
    ChannelWeights,
    Saliency,
    SaliencyParameters,
    fixations,
    saliency,
    salient_crop,
)
from ._smoothing import (
    GaussianPyramid,
    SeparableFilter,
    gaussian_blur,
    gaussian_pyramid,
    gaussian_taps,
    separable_filter,
)
from ._stereo import (
    BlockMatcher,
    SemiGlobalMatcher,
    TileMatcher,
    block_match,
    semi_global_match,
    suggested_disparities,
    tile_match,
)
from ._stereo_parameters import (
    DISPARITY_SCALE,
    BlockMatchParameters,
    SemiGlobalParameters,
    TileMatchParameters,
)
from ._training import CascadeTrainer, StageReport, TrainingParameters, train_cascade

__version__: str = _core.version

__all__ = [
    "COMPONENT",
    "DISPARITY_SCALE",
    "FACE",
    "POINT",
    "AdaptiveParameters",
    "BackgroundModel",
    "BlockMatchParameters",
    "BlockMatcher",
    "Calibration",
    "Camera",
    "Cascade",
    "CascadeTrainer",
    "ChannelWeights",
    "CleanUp",
    "Cut",
    "Cutout",
    "CutoutParameters",
    "DepthConverter",
    "DepthGeometry",
    "Device",
    "DeviceError",
    "DisparityFiller",
    "Error",
    "FaceDetector",
    "FaceParameters",
    "FileError",
    "GaussianPyramid",
    "GmmParameters",
    "GraphCut",
    "GreyConverter",
    "GridEnergy",
    "HoleFiller",
    "Integrator",
    "LabelParameters",
    "Labeler",
    "Labeling",
    "Mark",
    "MaskCleaner",
    "MedianFilter",
    "Mog2Parameters",
    "Morphology",
    "MotionDetector",
    "MotionParameters",
    "MotionResult",
    "MotionStream",
    "ParameterError",
    "Pose",
    "Quantiser",
    "Rectification",
    "RectifiedCamera",
    "Remapper",
    "Resizer",
    "Saliency",
    "SaliencyParameters",
    "SemiGlobalMatcher",
    "SemiGlobalParameters",
    "SeparableFilter",
    "StageReport",
    "StereoRig",
    "TileMatchParameters",
    "TileMatcher",
    "Tracker",
    "TrackerParameters",
    "TrainingParameters",
    "allocated_bytes",
    "block_match",
    "built_in_cascade",
    "clean_mask",
    "clear_cache",
    "closing",
    "colour_for",
    "cut_out",
    "default_clean_up",
    "detect_faces",
    "devices",
    "dilate",
    "disparity_preview",
    "draw_faces",
    "draw_objects",
    "draw_saliency",
    "erode",
    "fill_disparity",
    "fill_holes",
    "find_device",
    "find_scribbles",
    "fixations",
    "gaussian_blur",
    "gaussian_pyramid",
    "gaussian_taps",
    "integral",
    "label",
    "label_preview",
    "max_flow",
    "median",
    "minimise_mrf",
    "missing_backends",
    "opening",
    "point_cloud",
    "quantise",
    "read_calibration",
    "read_cascade",
    "read_floats",
    "read_frames",
    "read_grid_energy",
    "read_picture",
    "rectification_map",
    "rectify",
    "remap",
    "resize",
    "rotation_about",
    "saliency",
    "salient_crop",
    "semi_global_match",
    "separable_filter",
    "structuring_element",
    "suggested_disparities",
    "tile_match",
    "to_depth",
    "to_grey",
    "to_pixels",
    "train_cascade",
    "write_cloud",
    "write_depth",
    "write_disparity",
    "write_png",
]

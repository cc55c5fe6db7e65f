"""One of everything that can be pickled, by the name of its class, as stored/ has them."""

import numpy as np
import released_scenes as scenes

import bifovea as bf


def values():
    """Those that compare equal."""
    camera = bf.Camera(scenes.MATRIX, [-0.05, 0, 0, 0], "fisheye")
    pose = bf.Pose(np.eye(3), [-0.125, 0, 0])
    left, right = (np.hstack([scenes.MATRIX, [[shift], [0], [0]]]) for shift in (0, -12.5))
    rectification = bf.Rectification(np.eye(3), np.eye(3), left, right)
    views = [bf.RectifiedCamera(camera, np.eye(3), projection) for projection in (left, right)]
    weights = bf.ChannelWeights(**scenes.EVERY_WEIGHT)
    clean_up = bf.CleanUp([("median", 5), ("dilate", 3)], fill_holes=True)
    listed = [
        bf.AdaptiveParameters(**scenes.EVERY_ADAPTIVE),
        bf.BlockMatchParameters(**scenes.EVERY_BLOCK),
        bf.Calibration(
            name="rig",
            left=camera,
            right=camera,
            pose=pose,
            rectification=rectification,
            size=scenes.SIZE,
            disparities=16,
            metres_per_unit=0.5,
            is_unit_guessed=True,
            notes=("A note.",),
        ),
        camera,
        bf.read_cascade(scenes.STORED / "badge.cascade"),
        weights,
        clean_up,
        bf.CutoutParameters(**scenes.EVERY_CUTOUT),
        bf.DepthGeometry(**scenes.EVERY_GEOMETRY),
        bf.Device(
            id="opencl:7",
            backend="opencl",
            name="Name",
            vendor="Vendor",
            driver="1.0",
            kind="gpu",
            compute_units=24,
            memory_bytes=1 << 32,
            unified_memory=True,
        ),
        bf.FaceParameters(**scenes.EVERY_FACE),
        bf.GmmParameters(**scenes.EVERY_GMM),
        bf.LabelParameters(**scenes.EVERY_LABEL),
        bf.Mark.OBJECT,
        bf.Mog2Parameters(**scenes.EVERY_MOG2),
        bf.MotionParameters(model="gmm", clean_up=clean_up, min_area=20),
        pose,
        rectification,
        views[1],
        bf.SaliencyParameters(model="itti98", weights=weights, centre_prior=1, iterative_rounds=2),
        bf.SemiGlobalParameters(**scenes.EVERY_PATH),
        bf.StageReport(4, 0.75, 0.25),
        bf.StereoRig(scenes.SIZE, *views),
        bf.TileMatchParameters(**scenes.EVERY_TILE),
        bf.TrackerParameters(most_missed_frames=9),
        bf.TrainingParameters(**scenes.EVERY_TRAINING),
    ]
    return {type(value).__name__: value for value in listed}


def algorithms():
    """Those that learn nothing, each with a call that shows its settings."""
    given = values()
    grey, colour, mask = scenes.grey_noise(), scenes.colour_noise(), scenes.blobs()
    pair, photo = scenes.pair(), scenes.disc_photo()
    tinted = [np.dstack([view, view // 2, view // 4]) for view in pair]
    deep = [scenes.in_12_bits(view) for view in pair]
    disparity = (grey.astype(np.int16) // 16 - 3) * 16
    geometry, haar = given["DepthGeometry"], bf.read_cascade(scenes.INPUTS / "haar.xml")

    def on(*inputs, **hints):
        return lambda algorithm: algorithm.run(*inputs, **hints)

    rig, weights = given["StereoRig"], given["ChannelWeights"]
    listed = [
        (bf.BlockMatcher(**scenes.BRIEF_BLOCKS, fill=True, rig=rig, bgr=True), on(*tinted)),
        (bf.Cutout(given["CutoutParameters"], bgr=True), on(photo, box=scenes.BOX)),
        (bf.DepthConverter(geometry, min_disparity=4, max_depth=20, unit="mm"), on(disparity)),
        (bf.DisparityFiller(min_disparity=-2), on(disparity)),
        (bf.FaceDetector(haar, given["FaceParameters"], bgr=True), on(scenes.edge_photo())),
        (bf.GaussianPyramid(3, sampling="centred"), lambda one: one.run(grey)[-1]),
        (bf.GraphCut(8), lambda one: one.solve(*scenes.planes()[:6]).labels),
        (bf.GreyConverter(bgr=True), on(colour)),
        (bf.HoleFiller(), on(mask)),
        (bf.Integrator("tilted"), on(grey)),
        (bf.Labeler(given["LabelParameters"]), lambda one: one.labels(mask)),
        (bf.MaskCleaner(given["CleanUp"]), on(mask)),
        (bf.MedianFilter(5), on(grey)),
        (bf.Morphology("open", bf.structuring_element("ellipse", (7, 5))), on(grey)),
        (bf.Quantiser(2.5), on(grey.astype(np.float32))),
        (bf.Remapper(precision="fine"), on(colour, scenes.warp())),
        (bf.Resizer((40, 33)), on(grey)),
        (bf.Saliency(weights=weights, centre_prior=0.25, bgr=True), on(photo)),
        (bf.SemiGlobalMatcher(disparities=16, bits=12), on(*deep)),
        (bf.SeparableFilter([0.25, 0.5, 0.25], [0.125, 0, 0.875]), on(grey)),
        (bf.TileMatcher(given["TileMatchParameters"]), on(*pair)),
    ]
    return {type(algorithm).__name__: (algorithm, call) for algorithm, call in listed}


def results():
    """The named tuples that hold arrays."""
    plane = np.int32([[1, 2], [3, 4]])
    mask = plane.astype(np.uint8)
    parts = np.zeros(1, bf.COMPONENT)
    parts[0] = 1, 2, 3, 4, 12, 2, 3.5
    listed = [
        bf.Cut(mask, 5, 8),
        bf.GridEnergy(plane, plane + 1, plane + 2, plane + 3),
        bf.Labeling(plane, parts),
        bf.MotionResult(parts, mask, None),
    ]
    return {type(result).__name__: result for result in listed}


def errors():
    kinds = bf.Error, bf.ParameterError, bf.FileError, bf.DeviceError
    return {kind.__name__: kind("A message.") for kind in kinds}

"""From a pair of images to disparities, metres and points."""

import numpy as np
import pytest
import released_scenes as scenes
from released_calls import device, gives
from released_scenes import (
    BRIEF_BLOCKS,
    EVERY_BLOCK,
    EVERY_GEOMETRY,
    EVERY_PATH,
    EVERY_TILE,
    INPUTS,
    MATRIX,
    SIZE,
    digest,
    fields,
    same,
)

import bifovea as bf

LEFT, RIGHT = scenes.pair()
PAIR = {"left": LEFT, "right": RIGHT}
CAMERA = bf.Camera(MATRIX, [-0.05, 0, 0, 0])
POSE = bf.Pose(translation=[-0.1, 0, 0])


def matched(function, matcher, kind, every):
    """With every parameter, once each way of asking has given the same."""
    parameters = kind(**every)
    assert fields(parameters, every) == every
    found = function(LEFT, RIGHT, parameters)
    assert isinstance(found, np.ndarray) and same(matcher(parameters).run(LEFT, RIGHT), found)
    named = {"parameters": kind(), "device": device(), **every}
    assert gives(found, function, **PAIR, **named) and gives(found, matcher(**named).run, **PAIR)
    assert matcher(**named).parameters == parameters
    assert same(matcher().run(LEFT, RIGHT), function(LEFT, RIGHT))
    return found


def test_block_matching():
    assert digest(bf.block_match(LEFT, RIGHT)) == "a8b28915"
    found = matched(bf.block_match, bf.BlockMatcher, bf.BlockMatchParameters, EVERY_BLOCK)
    assert found.dtype == np.int16 and digest(found) == "118ff1d6"
    brief = bf.BlockMatchParameters(**BRIEF_BLOCKS, prefilter="x_sobel")
    assert brief.invalid == -bf.DISPARITY_SCALE == -16
    assert brief.valid_region(SIZE) == brief.valid_region(size=SIZE) == (19, 4, 73, 56)
    assert bf.suggested_disparities(640) == bf.suggested_disparities(width=640) == 128


def test_semi_global_matching():
    assert digest(bf.semi_global_match(LEFT, RIGHT)) == "5cf80960"
    kind = bf.SemiGlobalParameters
    found = matched(bf.semi_global_match, bf.SemiGlobalMatcher, kind, EVERY_PATH)
    assert found.dtype == np.int16 and digest(found) == "fd55c35f"
    assert kind(**EVERY_PATH).invalid == -48


def test_tile_matching():
    assert digest(bf.tile_match(LEFT, RIGHT, tile=11)) == "8037bc81"
    found = matched(bf.tile_match, bf.TileMatcher, bf.TileMatchParameters, EVERY_TILE)
    assert found.dtype == np.uint16 and digest(found) == "8fdee224"


@pytest.mark.parametrize(
    ("function", "matcher", "brief"),
    [
        (bf.block_match, bf.BlockMatcher, BRIEF_BLOCKS),
        (bf.semi_global_match, bf.SemiGlobalMatcher, {"disparities": 16}),
    ],
)
def test_raw_images(function, matcher, brief):
    plain = function(LEFT, RIGHT, **brief)
    deep = [scenes.in_12_bits(view) for view in (LEFT, RIGHT)]
    assert same(function(*deep, bits=12, **brief), plain)
    assert same(matcher(bits=12, **brief).run(*deep), plain)

    red = [np.dstack([view, view // 2, view // 4]) for view in (LEFT, RIGHT)]
    blue = [view[..., ::-1] for view in red]
    rig = bf.rectify(CAMERA, CAMERA, POSE, SIZE)
    found = function(*red, fill=True, rig=rig, **brief)
    assert abs(found[20, 30] - 64) <= 8 and abs(found[27, 62] - 144) <= 8
    assert (found[5:-5, 5:-5] != -16).all()
    assert same(function(*blue, fill=True, rig=rig, bgr=True, **brief), found)
    own = matcher(fill=True, rig=rig, bgr=True, **brief)
    assert same(own.run(*blue), found)
    left, right = own.rectified()
    assert same(left, bf.remap(blue[0], bf.rectification_map(rig.left, SIZE)))
    assert same(right, bf.remap(blue[1], bf.rectification_map(rig.right, SIZE)))


def test_filling():
    whole = np.full((64, 96), 72, np.int16)
    holed, lower = whole.copy(), whole.copy()
    holed[10:15, 20:26], lower[10:15, 20:26] = -16, -48
    assert same(bf.fill_disparity(holed), whole) and same(bf.DisparityFiller().run(holed), whole)
    named = {"min_disparity": -2, "device": device()}
    assert gives(whole, bf.fill_disparity, disparity=lower, **named)
    assert gives(whole, bf.DisparityFiller(**named).run, disparity=lower)


def test_pixels():
    disparity = np.int16([[-48, -16, 72]])
    assert bf.to_pixels(disparity[:, 1:]).tolist() == [[np.inf, 4.5]]
    wanted = np.float32([[np.inf, -1, 4.5]])
    assert gives(wanted, bf.to_pixels, disparity=disparity, min_disparity=-2, device=device())
    found = bf.block_match(LEFT, RIGHT, **EVERY_BLOCK)
    assert same(np.isinf(bf.to_pixels(found, min_disparity=-2)), found == -48)


def test_depths():
    geometry = bf.DepthGeometry(**EVERY_GEOMETRY)
    assert fields(geometry, EVERY_GEOMETRY) == EVERY_GEOMETRY
    disparity, metres = np.int16([[-16, 64, 384]]), np.float32([[np.inf, 10, 2]])
    assert same(bf.to_depth(disparity, geometry), metres)
    assert same(bf.DepthConverter(geometry, unit="m").run(disparity), metres)
    assert same(bf.DepthConverter(geometry).run(disparity), metres)
    plain = bf.DepthGeometry(focal_x=100, focal_y=100, centre_x=0, centre_y=0, baseline=0.5)
    assert (plain.offset, plain.side) == (0, "right")
    named = dict(geometry=geometry, min_disparity=20, max_depth=5, unit="mm", device=device())
    disparity, wanted = np.int16([[304, 64, 384]]), np.uint16([[0, 0, 2000]])
    assert gives(wanted, bf.to_depth, disparity=disparity, **named)
    assert gives(wanted, bf.DepthConverter(**named).run, disparity=disparity)
    rig = bf.read_calibration(INPUTS / "calib.txt").rig()
    assert bf.to_depth(np.int16([[48]]), rig)[0, 0] == pytest.approx(2)


def test_points():
    geometry, metres = bf.DepthGeometry(**EVERY_GEOMETRY), np.float32([[np.inf, np.inf, 2]])
    colours = np.uint8([[(1, 2, 3)] * 3])
    (point,) = bf.point_cloud(metres, colours, geometry)
    assert point.tolist() == pytest.approx((0.02, -0.08, 2, 1, 2, 3))
    points = bf.point_cloud(depth=metres, colours=colours, geometry=geometry, bgr=True)
    assert points.dtype == bf.POINT and points[0].red == 3


def test_cameras():
    identity, projection = np.eye(3), np.hstack([MATRIX, np.zeros((3, 1))])
    fisheye = bf.Camera(matrix=np.array(MATRIX), distortion=np.zeros(4), lens="fisheye")
    assert fisheye == bf.Camera(MATRIX, (0, 0, 0, 0), "fisheye")
    assert (fisheye.matrix, fisheye.distortion) == (MATRIX, (0, 0, 0, 0))
    assert bf.Camera().lens == "standard" and bf.Pose().translation == (0, 0, 0)
    assert bf.Pose(identity, (-0.1, 0, 0)) == bf.Pose(rotation=identity, translation=(-0.1, 0, 0))
    assert np.array_equal(POSE.rotation, identity)
    turn = bf.rotation_about([0, 0, 0.5])
    assert turn[0] == pytest.approx([0.8775826, -0.4794255, 0])
    assert same(bf.rotation_about(vector=(0, 0, 0.5)), turn)

    wide = bf.RectifiedCamera(fisheye, identity, projection)
    assert wide == bf.RectifiedCamera(raw=wide.raw, rotation=wide.rotation, projection=projection)
    points = bf.rectification_map(camera=wide, size=SIZE)
    assert points.dtype == np.float32 and points[32, 88] == pytest.approx([86.0506, 32], abs=1e-3)
    assert wide.projection[0] == (100, 0, 48, 0)


def test_rigs():
    rig = bf.rectify(CAMERA, CAMERA, POSE, SIZE)
    assert rig == bf.StereoRig(rig.size, rig.left, rig.right)
    assert rig == bf.StereoRig(size=SIZE, left=rig.left, right=rig.right)
    assert rig.needs_remapping and rig.geometry.baseline == pytest.approx(0.1)
    near, wide = (
        bf.rectify(left=CAMERA, right=CAMERA, pose=POSE, size=SIZE, alpha=alpha) for alpha in (0, 1)
    )
    assert near.geometry.focal_x > wide.geometry.focal_x
    for side, translation in ("left", (1, 0, 0)), ("below", (0, -1, 0)), ("above", (0, 1, 0)):
        pose = bf.Pose(translation=translation)
        assert bf.rectify(CAMERA, CAMERA, pose, SIZE).geometry.side == side


def test_calibration_files():
    middlebury = bf.read_calibration(INPUTS / "calib.txt")
    assert (middlebury.size, middlebury.disparities) == (SIZE, 16)
    assert middlebury.rig().geometry.offset == 2 and not middlebury.rig().needs_remapping
    for name in ("opencv.yml", "opencv.xml", "opencv.json"):
        read = bf.read_calibration(str(INPUTS / name))
        assert read.left == read.right == CAMERA and name in read.name
        assert read.pose.translation == pytest.approx(POSE.translation)
        assert read.is_unit_guessed and read.metres_per_unit == 0.001 and all(read.notes)
    assert read.rig(SIZE).geometry.focal_x != read.rig(size=SIZE, alpha=1).geometry.focal_x
    told = bf.read_calibration(INPUTS / "opencv.yml", metres_per_unit=0.01, fisheye=True)
    assert told.left.lens == "fisheye" and told.pose.translation[0] == pytest.approx(-1)


def test_calibrations_of_ones_own():
    given = bf.read_calibration(INPUTS / "right.yaml", INPUTS / "left.yaml").rectification
    named = fields(
        given, ["left_rotation", "right_rotation", "left_projection", "right_projection"]
    )
    assert bf.Rectification(*named.values()) == bf.Rectification(**named) == given
    every = {
        "name": "own",
        "left": CAMERA,
        "right": CAMERA,
        "pose": POSE,
        "rectification": given,
        "size": SIZE,
        "disparities": 16,
        "metres_per_unit": 1,
        "is_unit_guessed": False,
        "notes": ("A note.",),
    }
    own = bf.Calibration(**every)
    assert fields(own, every) == every and own.rig().right.projection[0] == (100, 0, 48, -10)
    assert bf.Calibration(left=CAMERA, right=CAMERA, rectification=given).rig(SIZE) == own.rig()
    posed = bf.Calibration(left=CAMERA, right=CAMERA, pose=POSE)
    assert posed.rig(SIZE) == bf.rectify(CAMERA, CAMERA, POSE, SIZE)

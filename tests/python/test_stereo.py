import pickle

import cv2
import numpy as np
import pytest
from scenes import BM, GEOMETRY, HEIGHT, SGM, SIZE, WIDTH, disparity, noise, pair, same

import bifovea as bf

MATRIX = np.array([[120.0, 0, 50], [0, 121, 36], [0, 0, 1]])
DISTORTION = np.array([[-0.1, 0.02, 0.001, -0.002, 0]])
TURN = np.array([[0.01], [-0.02], [0.015]])
SHIFT = np.array([[-0.1], [0.002], [0.001]])


def rig():
    camera = bf.Camera(MATRIX, DISTORTION)
    return bf.rectify(camera, camera, bf.Pose(bf.rotation_about(TURN), SHIFT), SIZE)


def test_block_matching_equals_opencv():
    same(disparity(), cv2.StereoBM.create(16, 9).compute(*pair()))


def test_every_option_reaches_the_block_matcher():
    left, right = pair()
    right = cv2.addWeighted(right, 0.5, noise(seed=9), 0.5, 0)
    peer = cv2.StereoBM.create(16, 9)
    peer.setPreFilterCap(20)
    peer.setTextureThreshold(1350)
    peer.setUniquenessRatio(5)
    peer.setSpeckleWindowSize(30)
    peer.setSpeckleRange(4)
    options = dict(prefilter_cap=20, texture=1350, uniqueness=5, speckle_size=30, speckle_range=4)
    expected = peer.compute(left, right)
    assert 0.05 < (expected >= 0).mean() < 0.7
    same(bf.block_match(left, right, bf.BlockMatchParameters(**options), **BM), expected)


def test_a_real_pair_equals_opencv(public_data):
    paths = sorted(public_data.glob("stereo/*/left.png"))
    assert paths
    left, right = (cv2.imread(str(paths[0].with_stem(side))) for side in ("left", "right"))
    greys = (cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) for image in (left, right))
    same(bf.block_match(left, right, bgr=True, **BM), cv2.StereoBM.create(16, 9).compute(*greys))


def test_colour_is_weighed_in_the_order_stated():
    left, right = pair(3)
    greys = (cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) for image in (left, right))
    expected = cv2.StereoBM.create(16, 9).compute(*greys)
    same(bf.block_match(left, right, bgr=True, **BM), expected)
    same(bf.block_match(left[..., ::-1], right[..., ::-1], **BM), expected)
    assert (bf.block_match(left, right, **BM) != expected).any()


def test_bits_says_where_the_top_of_a_deep_sample_is():
    deep = [image.astype(np.uint16) << 4 for image in pair()]
    same(bf.block_match(*deep, bits=12, **BM), disparity())
    with pytest.raises(bf.ParameterError, match="not 12 for uint8"):
        bf.block_match(*pair(), bits=12, **BM)


def test_a_matcher_follows_a_change_of_size():
    matcher = bf.BlockMatcher(**BM)
    for shape in [(HEIGHT, WIDTH), (60, 90), (HEIGHT, WIDTH)]:
        images = pair(shape=shape)
        same(matcher.run(*images), cv2.StereoBM.create(16, 9).compute(*images))


def test_semi_global_matching_finds_both_depths():
    pixels = bf.to_pixels(bf.semi_global_match(*pair(), **SGM))
    assert abs(pixels[25:45, 50:75] - 9).max() < 0.5
    assert abs(pixels[55:68, 20:95] - 4).max() < 0.5


def test_tiles_get_the_least_sum_of_differences():
    tiles = bf.tile_match(*pair())
    assert (tiles.dtype, tiles.shape) == (np.uint16, (HEIGHT // 11, WIDTH // 11))
    assert (tiles[0, :8] == 4).all()
    assert (tiles[2:4, 4:6] == 9).all()


def test_filling_changes_only_the_invalid_pixels():
    holed = disparity()
    filled = bf.fill_disparity(holed)
    valid = holed != bf.BlockMatchParameters().invalid
    assert not valid.all()
    assert filled.min() >= 0
    same(filled[valid], holed[valid])
    guided = bf.block_match(*pair(), fill=True, **BM)
    assert guided.min() >= 0
    same(guided[valid], holed[valid])


def test_depth_obeys_the_least_confidence():
    settings = {"parameters": bf.SemiGlobalParameters(**SGM), "rig": rig()}
    weighing = bf.StereoPipeline(confidence=True, **settings)
    metres = weighing.depth(*pair())
    chances = weighing.confidence()
    assert all(isinstance(one, np.ndarray) for one in (chances, *weighing.rectified()))
    assert chances.dtype == np.float32
    least = float(np.median(chances[chances > 0]))
    strict = bf.StereoPipeline(min_confidence=least, **settings)
    same(strict.depth(*pair()), np.where(chances < least, np.float32("inf"), metres))
    same(pickle.loads(pickle.dumps(strict)).run(*pair()), strict.run(*pair()))


def test_confidence_must_be_asked_for():
    matcher = bf.BlockMatcher(**BM)
    matcher.run(*pair())
    with pytest.raises(bf.ParameterError, match="confidence=True"):
        matcher.confidence()


def test_valid_region_holds_every_disparity():
    x, y, width, height = bf.BlockMatchParameters(**BM).valid_region(SIZE)
    rows, columns = np.nonzero(disparity() >= 0)
    assert (columns.min(), rows.min()) == (x, y)
    assert (columns.max() + 1, rows.max() + 1) == (x + width, y + height)


def test_disparities_become_pixels_and_depths():
    sixteenths = np.array([[-48, 40, 320, 8]], np.int16)
    same(bf.to_pixels(sixteenths, min_disparity=-2), np.float32([[np.inf, 2.5, 20, 0.5]]))
    near = {"min_disparity": -2, "max_depth": 30}
    same(bf.to_depth(sixteenths, GEOMETRY, **near), np.float32([[np.inf, 8, 1, np.inf]]))
    same(bf.to_depth(sixteenths, GEOMETRY, unit="mm", **near), np.uint16([[0, 8000, 1000, 0]]))


def test_a_cloud_has_a_point_for_each_depth(tmp_path):
    depth = np.full((HEIGHT, WIDTH), np.inf, np.float32)
    depth[46, 70] = 2
    colours = noise(3)
    points = bf.point_cloud(depth, colours, GEOMETRY, bgr=True)
    assert len(points) == 1
    assert points[0].tolist() == pytest.approx((0.2, 0.1, 2, *colours[46, 70, ::-1]))
    bf.write_cloud(tmp_path / "cloud.ply", points)
    assert (tmp_path / "cloud.ply").read_bytes().endswith(points.tobytes()[:15])


def test_rectification_equals_opencv():
    turn = cv2.Rodrigues(TURN)[0]
    np.testing.assert_allclose(bf.rotation_about(TURN), turn, atol=1e-14)
    expected = cv2.stereoRectify(MATRIX, DISTORTION, MATRIX, DISTORTION, SIZE, turn, SHIFT)
    right = rig().right
    np.testing.assert_allclose(right.rotation, expected[1], atol=1e-12)
    np.testing.assert_allclose(right.projection, expected[3], atol=1e-3)
    ideal = np.array(right.rotation), np.array(right.projection)
    points = cv2.initUndistortRectifyMap(MATRIX, DISTORTION, *ideal, SIZE, cv2.CV_32FC2)[0]
    np.testing.assert_allclose(bf.rectification_map(right, SIZE), points, atol=1e-4)
    assert rig().geometry.baseline == pytest.approx(np.linalg.norm(SHIFT))


def test_a_matcher_with_a_rig_rectifies():
    matcher = bf.BlockMatcher(rig=rig(), bgr=True, **BM)
    raw = pair(3)
    found = matcher.run(*raw)
    for image, camera, result in zip(
        raw, (rig().left, rig().right), matcher.rectified(), strict=True
    ):
        same(result, bf.remap(image, bf.rectification_map(camera, SIZE)))
    valid = found >= 0
    assert valid.any()
    same(found[valid], bf.block_match(*matcher.rectified(), bgr=True, **BM)[valid])


def test_opencvs_calibration_file_is_read(tmp_path):
    path = tmp_path / "rig.yml"
    storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_WRITE)
    fields = dict(M1=MATRIX, D1=DISTORTION, M2=MATRIX, D2=DISTORTION, T=SHIFT)
    for name, value in dict(fields, R=bf.rotation_about(TURN)).items():
        storage.write(name, value)
    storage.release()
    calibration = bf.read_calibration(path, metres_per_unit=1)
    assert calibration.rig(SIZE) == rig()
    with pytest.raises(bf.ParameterError, match="pass it to rig"):
        calibration.rig()
    with pytest.raises(bf.ParameterError, match=r"matrix must have shape \(3, 3\), not shape"):
        bf.Camera(np.eye(4))


def test_a_stereo_pipeline_goes_from_raw_frames_to_metres():
    for parameters, kind in [
        (bf.BlockMatchParameters(**BM), bf.BlockMatcher),
        (bf.SemiGlobalParameters(**SGM), bf.SemiGlobalMatcher),
    ]:
        pipeline = pickle.loads(pickle.dumps(bf.StereoPipeline(parameters, rig=rig(), fill=True)))
        expected = kind(parameters, rig=rig(), fill=True).run(*pair(3))
        same(pipeline.run(*pair(3)), expected)
        same(pipeline.depth(*pair(3)), bf.to_depth(expected, rig()))
        batch = pipeline.depth(*([bf.to_device(image)] * 2 for image in pair(3)))
        same(batch[1].numpy(), bf.to_depth(expected, rig()))
    with pytest.raises(bf.ParameterError, match="needs a rig"):
        bf.StereoPipeline(**BM).depth(*pair())

import cv2
import numpy as np
import pytest
from scenes import clip, noise, same

import bifovea as bf


@pytest.mark.parametrize(
    "image", [noise(), noise(3), noise(4), noise(dtype=np.uint16), noise(3, dtype=np.uint16)]
)
def test_pngs_cross_to_opencv_and_back(tmp_path, image):
    ours, theirs = tmp_path / "ours.png", tmp_path / "theirs.png"
    bf.write_png(ours, np.asfortranarray(image), bgr=True)
    same(cv2.imread(str(ours), cv2.IMREAD_UNCHANGED), image)
    cv2.imwrite(str(theirs), image)
    same(bf.read_picture(theirs, bgr=True), image)
    colour = bf.read_picture(theirs, "colour")
    same(colour[..., ::-1], cv2.imread(str(theirs)))
    same(bf.read_picture(theirs, "grey"), cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY))


def test_floats_and_millimetres_are_written(tmp_path):
    values = noise(dtype=np.float32)
    values[0, 0] = np.inf
    bf.write_disparity(tmp_path / "a.pfm", values[::-1])
    same(bf.read_floats(tmp_path / "a.pfm"), values[::-1])
    bf.write_depth(tmp_path / "a.npy", values)
    same(np.load(tmp_path / "a.npy"), values)
    bf.write_depth(tmp_path / "a.png", noise(dtype=np.uint16))
    same(bf.read_picture(tmp_path / "a.png"), noise(dtype=np.uint16))


def test_a_folder_gives_its_frames_in_natural_order(tmp_path):
    for number, frame in enumerate(clip(12, 3)):
        cv2.imwrite(str(tmp_path / f"{number}.png"), frame)
    same(np.array(list(bf.read_frames(tmp_path, bgr=True))), np.array(clip(12, 3)))


def test_a_grid_file_gives_its_planes(tmp_path):
    (tmp_path / "grid.txt").write_text("2 1 2  0 0  1 2  3 4  5")
    grid = bf.read_grid_energy(tmp_path / "grid.txt")
    assert (grid.cost0.tolist(), grid.cost1.tolist(), grid.right[0, 0]) == ([[1, 2]], [[3, 4]], 5)


@pytest.mark.parametrize(
    "read", [bf.read_picture, bf.read_floats, bf.read_cascade, bf.read_frames, bf.read_calibration]
)
def test_a_missing_file_is_named(tmp_path, read):
    with pytest.raises(OSError, match=r"absent\\xff") as caught:
        read(tmp_path / "absent\udcff")
    assert isinstance(caught.value, bf.FileError)


def test_a_damaged_cascade_is_named(tmp_path):
    (tmp_path / "cut.cascade").write_bytes(bytes(bf.built_in_cascade())[:999])
    with pytest.raises(bf.FileError, match=r"cannot read .*cut\.cascade: .*truncated"):
        bf.read_cascade(tmp_path / "cut.cascade")


def test_drawings_are_new_pictures_in_the_order_stated():
    photo, mask = noise(3), noise() > 200
    drawings = [
        lambda image, **order: bf.draw_faces(image, [(10, 10, 30, 30)], **order),
        lambda image, **order: bf.draw_objects(image, mask, [(10, 10, 30, 30)], [7], **order),
        lambda image, **order: bf.draw_saliency(image, noise(), [(5, 5), (60, 40)], **order),
    ]
    for draw in drawings:
        drawn = draw(photo)
        assert (drawn != photo).any()
        same(draw(photo[..., ::-1], bgr=True), drawn[..., ::-1])
    same(photo, noise(3))
    assert bf.label_preview(np.int32([[0, 3]])).tolist() == [[[0, 0, 0], list(bf.colour_for(3))]]
    unknown, near = bf.disparity_preview(np.float32([[np.inf, 15]]), 16)[0]
    assert (unknown.max(), near.argmax()) == (0, 0)


def test_a_name_of_another_format_gets_a_warning(tmp_path):
    with pytest.warns(UserWarning, match=r"a\.jpg is written as a \.png"):
        bf.write_png(tmp_path / "a.jpg", np.zeros((2, 2), np.uint8))
    with pytest.warns(UserWarning, match=r"a\.pcd is written as a \.ply"):
        bf.write_cloud(tmp_path / "a.pcd", np.zeros(1, bf.POINT))


def test_frames_that_are_passed_over_or_out_of_order_get_a_warning(tmp_path):
    for name in ("0.25.png", "0.5.png"):
        bf.write_png(tmp_path / name, np.zeros((2, 2), np.uint8))
    (tmp_path / "0.75.heic").touch()
    with pytest.warns(UserWarning) as said:
        assert len(list(bf.read_frames(tmp_path))) == 2
    assert "0.75.heic" in str(said[0].message)
    assert "0.25.png follows 0.5.png" in str(said[1].message)


def test_a_backdrop_replaces_what_is_transparent(tmp_path):
    bf.write_png(tmp_path / "a.png", np.uint8([[[9, 8, 7, 0], [1, 2, 3, 1]]]))
    seen = bf.read_picture(tmp_path / "a.png", "colour", backdrop=128)
    assert seen.tolist() == [[[128, 128, 128], [1, 2, 3]]]

#include <bifovea/depth_files.hpp>
#include <bifovea/io.hpp>

#include "tests/io/calibration_rig.hpp"

namespace bifovea::test {
namespace {

const std::string middlebury =
    "cam0=[500 0 30; 0 500 20; 0 0 1]\ncam1=[500 0 42.5; 0 500 20; 0 0 1]\ndoffs=12.5\n"
    "baseline=160\nwidth=64\nheight=48\nndisp=24\nisint=0\n";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(io_calibration, CalibrationRig)

BOOST_AUTO_TEST_CASE(middlebury_however_it_was_saved) {
  for (const std::string& text : variants_of(middlebury)) {
    const Calibration calibration = read({text});
    const DepthGeometry geometry = calibration.rig(scene.size).geometry();
    BOOST_TEST((geometry.focal() == 500 && geometry.centre_x == 30 && geometry.offset == 12.5));
    BOOST_TEST(geometry.baseline == 0.16, boost::test_tools::tolerance(1e-12));
    BOOST_TEST((calibration.disparities == 24 && calibration.notes.empty() &&
                !calibration.is_unit_guessed));
  }
  const Calibration derived = read({replaced(middlebury, "doffs=12.5\n", "")});
  BOOST_TEST(derived.rig(scene.size).geometry().offset == 12.5);
  BOOST_TEST(mentions(derived.notes.at(0), {"no doffs"}));
}

BOOST_AUTO_TEST_CASE(opencv_in_one_file_or_two) {
  for (const std::string& text : variants_of(opencv)) check_same(rig_of({text}), scene.rig(-1));
  check_same(rig_of({"%YAML:1.0\n" + scene.pose_yaml(1), intrinsics}), scene.rig(-1));
  check_same(rig_of({intrinsics, projections}), zoomed);
  check_same(rig_of({opencv + "...\n---\n" + projections}), zoomed);
  check_same(read({opencv + projections}).rig(scene.size, 1), scene.rig(1));
  check_same(rig_of({intrinsics + "R: [0.02, -0.03, 0.025]\nT: [[-0.1], [0.003], [-2e-3]]"}),
             scene.rig(-1));
}

BOOST_AUTO_TEST_CASE(the_names_that_people_give_the_keys) {
  for (const Texts& keys :
       {Texts{"K1", "D1", "K2", "D2"},
        {"K0", "D0", "K1", "D1"},
        {"cameraMatrix1", "distCoeffs1", "cameraMatrix2", "distCoeffs2"},
        {"camera_matrix_left", "dist_coeffs_left", "camera_matrix_right", "dist_coeffs_right"},
        {"mtxL", "distL", "mtxR", "distR"},
        {"LEFT.K", "LEFT.D", "RIGHT.K", "RIGHT.D"}}) {
    std::string text = scene.pose_yaml(1);
    for (const int i : {0, 1}) {
      text += opencv_matrix(keys[2 * i], 3, scene.cameras[i].matrix) +
              opencv_matrix(keys[2 * i + 1], 1, scene.cameras[i].distortion);
    }
    check_same(rig_of({text}), scene.rig(-1));
  }
}

BOOST_AUTO_TEST_CASE(the_unit_is_told_or_judged_by_the_baseline) {
  for (const double unit : {1.0, 0.01, 0.001}) {
    const Calibration calibration = read({intrinsics + scene.pose_yaml(unit)});
    BOOST_TEST((calibration.is_unit_guessed && calibration.metres_per_unit == unit));
    check_same(calibration.rig(scene.size), scene.rig(-1));
  }
  check_same(rig_of({intrinsics + scene.pose_yaml(0.025)}, {0.025}), scene.rig(-1));
  BOOST_TEST(!read({ros_left, ros_right}).is_unit_guessed);
}

BOOST_AUTO_TEST_CASE(ros_in_either_order) {
  for (const std::string& text : variants_of(ros_left))
    check_same(rig_of({text, ros_right}), zoomed);
  check_same(rig_of({ros_right, ros_left}), zoomed);
  check_same(rig_of({replaced(ros_left, "  cols", "\tcols"), ros_right}), zoomed);
  zoomed.right.raw.lens = Lens::fisheye;
  check_same(rig_of({ros_left, replaced(ros_right, "rational_polynomial", "equidistant")}), zoomed);
}

BOOST_AUTO_TEST_CASE(a_missing_key_is_named) {
  for (const std::string key : {"cam0", "cam1", "baseline", "width", "height"}) {
    BOOST_TEST(refuses({replaced(middlebury, key, "other")}, {"file0", "no " + key}));
  }
  for (const std::string key : {"M1", "D1", "M2", "D2", "R", "T"}) {
    BOOST_TEST(refuses({replaced(opencv, '\n' + key + ':', "\nother:")}, {"file0", "no " + key}));
  }
  BOOST_TEST(refuses({intrinsics, replaced(projections, "P2", "other")}, {"no P2"}));
  BOOST_TEST(refuses({intrinsics}, {"R and T", "another file"}));
  BOOST_TEST(refuses({projections}, {"no M1", "another file"}));
  BOOST_TEST(refuses({ros_left}, {"one camera"}));
  for (const std::string key :
       {"camera_matrix", "distortion_coefficients", "rectification_matrix", "projection_matrix"}) {
    BOOST_TEST(refuses({ros_left, replaced(ros_right, key, "other")}, {"file1", "no " + key}));
  }
}

BOOST_AUTO_TEST_CASE(another_size_is_named) {
  BOOST_TEST(refuses({replaced(middlebury, "=64", "=128")}, {"128x48", "64x48"}));
  BOOST_TEST(refuses({opencv + "imageSize: [ 640, 480 ]"}, {"640x480", "64x48"}));
  BOOST_TEST(
      refuses({ros_left, replaced(ros_right, "height: 48", "height: 50")}, {"file1", "64x50"}));
  scene.size = {32, 24};
  BOOST_TEST(refuses({opencv}, {"another image size", "32x24"}));
}

BOOST_AUTO_TEST_CASE(what_is_wrong_is_named) {
  BOOST_TEST(refuses({" \n"}, {"empty"}));
  BOOST_TEST(refuses({std::string("\x89PNG\0", 5)}, {"not text"}));
  BOOST_TEST(refuses({opencv.substr(0, opencv.size() - 9)}, {"line", "YAML"}));
  BOOST_TEST(refuses({"<opencv_storage><M1>"}, {"XML"}));
  BOOST_TEST(refuses({"M1: &a [*a, *a]"}, {"line 1", "undefined alias"}));
  BOOST_TEST(refuses({replaced(middlebury, "160", "160,5")}, {"baseline", "160,5"}));
  BOOST_TEST(refuses({replaced(middlebury, "; 0 0 1", "")}, {"cam0", "6 numbers"}));
  BOOST_TEST(refuses({replaced(opencv, "0, 0, 0, 0 ]", "0, 0 ]")}, {"D1", "not 3"}));
  BOOST_TEST(refuses({replaced(opencv, "[ 64,", "[ .Nan,")}, {"M1", ".Nan"}));
  BOOST_TEST(refuses({"M1: [9, 0, 0, 0, 9, 0, 4, 4, 1]"}, {"M1", "transposed"}));
  BOOST_TEST(refuses({opencv, scene.pose_yaml(0.001)}, {"T differs"}));
  BOOST_TEST(refuses({ros_left, ros_left}, {"no baseline"}));
  BOOST_TEST(refuses({ros_left, camera_info(scene.rig(1).right, scene.size, "plumb_bob")},
                     {"one rectified pair"}));
  BOOST_TEST(refuses({replaced(ros_left, "plumb_bob", "omni"), ros_right}, {"file0", "omni"}));
}

BOOST_AUTO_TEST_CASE(depth_and_clouds_are_written) {
  write_depth(folder / "z.npy", HostImage<float>({2, 1}, 1.5F));
  BOOST_TEST(read_floats(folder / "z.npy")(1, 0) == 1.5F);
  write_depth(folder / "z.png", HostImage<std::uint16_t>({2, 1}, 1500));
  BOOST_TEST(std::get<1>(read_picture(folder / "z.png").samples)[1] == 1500);
  BOOST_TEST(fails_with<ParameterError>(
      [&] {
        write_depth(folder / "z.png", HostImage<float>({2, 1}));
      },
      {"millimetres"}));
  write_cloud(folder / "c.ply", std::array{CloudPoint{1, -2, 0.5F, {'r', 'g', 'b'}}});
  const std::string bytes = read_bytes(folder / "c.ply");
  BOOST_TEST(mentions(bytes, {"ply\nformat binary_little_endian 1.0\n", "element vertex 1\n"}));
  BOOST_TEST(
      bytes.ends_with("end_header\n" + std::string("\0\0\x80\x3f\0\0\0\xc0\0\0\0\x3frgb", 15)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test

// Calibration files as the tools that make them write them.
#include <cmath>
#include <iomanip>
#include <numbers>

#include "tests/io/calibration_rig.hpp"

namespace bifovea::test {
namespace {

using detail::concat;

std::string joined(const auto& numbers, const char* between = ", ") {
  std::string text;
  for (const double number : numbers)
    text += concat(text.empty() ? "" : between, std::setprecision(17), number);
  return text;
}

std::string transform(const Pose& pose) {
  std::string rows;
  for (int i = 0; i < 3; ++i)
    rows += concat("  - [", joined(std::span(pose.rotation).subspan(3 * i, 3)), ", ",
                   pose.translation[i], "]\n");
  return rows + "  - [0.0, 0.0, 0.0, 1.0]\n";
}

std::string kalibr_camera(int number, const Camera& camera, const std::string& place) {
  const Matrix3& m = camera.matrix;
  return concat("cam", number, ":\n", place,
                "  cam_overlaps: [1]\n  camera_model: pinhole\n  distortion_coeffs: [",
                joined(camera.distortion), "]\n  distortion_model: radtan\n  intrinsics: [",
                joined(std::array{m[0], m[4], m[2], m[5]}),
                "]\n  resolution: [64, 48]\n  rostopic: /cam", number, "/image_raw\n");
}

/// Four cameras in a row, at 0, 0.5, -0.1 and 0.3 m. `key` is before each one's number.
std::string kitti(const std::string& key) {
  std::string text;
  for (int number = 0; const double position : {0.0, 0.5, -0.1, 0.3}) {
    text += concat(key, number++, ": 5.000000e+01 0 32 ", std::scientific, -50 * position,
                   " 0 50 24 0 0 0 1 0\n");
  }
  return text;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(io_calibration_tools, CalibrationRig)

BOOST_AUTO_TEST_CASE(opencv_needs_no_space_after_a_colon) {
  check_same(rig_of({replaced(opencv, "data: ", "data:")}), scene.rig(-1));
  check_same(rig_of({replaced(opencv, ": ", ":")}), scene.rig(-1));
  check_same(
      rig_of({opencv +
              "corner: { x:1, y:2 }\ntime: \"Sun 12:30:00\"\nnote: see\n  http://example.org\n"}),
      scene.rig(-1));
  BOOST_TEST(refuses({opencv + "imageSize: { width:640, height:480 }"}, {"640x480"}));
}

BOOST_AUTO_TEST_CASE(json) {
  const Calibration yaml = read({opencv});
  const auto matrix = [](const char* key, const auto& values) {
    return concat("  \"", key, R"(": {"type_id": "opencv-matrix", "data": [)", joined(values),
                  "]},\n");
  };
  const std::string text = "{\n" + matrix("M1", yaml.left.matrix) +
                           matrix("D1", yaml.left.distortion) + matrix("M2", yaml.right.matrix) +
                           matrix("D2", yaml.right.distortion) + matrix("R", yaml.pose->rotation) +
                           "  \"T\":[" + joined(yaml.pose->translation) + "]\n}\n";
  for (const std::string& variant : variants_of(text)) check_same(rig_of({variant}), scene.rig(-1));
  // An escaped emoji and a comment are beyond YAML; NaN and a last comma are beyond JSON.
  for (const char* extra :
       {R"("by": "\ud83d\udcf7",)", "// from: the lab\n", R"("error": NaN, "all": [1,],)"})
    check_same(rig_of({std::string(text).insert(2, extra)}), scene.rig(-1));
  BOOST_TEST(refuses({text.substr(0, text.size() - 4)}, {"JSON is truncated"}));
  BOOST_TEST(refuses({replaced(text, "\"D2\": {", "\"D2\": }")}, {"line 5", "JSON is damaged"}));
}

BOOST_AUTO_TEST_CASE(ros_drivers) {
  RectifiedCamera padded = zoomed.right;
  padded.raw.distortion = {0.1, -0.02, 0.003, 0.004, 0};
  const Camera fisheye = read({ros_left, camera_info(padded, scene.size, "equidistant")}).right;
  BOOST_TEST((fisheye.lens == Lens::fisheye &&
              fisheye.distortion == std::vector{0.1, -0.02, 0.003, 0.004}));
  padded.raw.distortion.back() = 0.5;
  BOOST_TEST(refuses({ros_left, camera_info(padded, scene.size, "equidistant")}, {"4", "not 5"}));

  const auto echoed = [](const char* side, double tx) {
    return concat(
        "header:\n  frame_id: \"", side,
        "_optical\"\nheight: 48\nwidth: 64\ndistortion_model: ''\nD: []\n",
        "K: [50, 0, 32, 0, 50, 24, 0, 0, 1]\nR: [0, 0, 0, 0, 0, 0, 0, 0, 0]\nP: [50, 0, 32, ", tx,
        ", 0, 50, 24, 0, 0, 0, 1, 0]\n", "roi:\n  height: 0\n  width: 0\n---\n");
  };
  for (const Texts& pair : {Texts{echoed("left", 0), echoed("right", -5)},
                            {echoed("left", 5), echoed("right", 0)},
                            {echoed("right", 0), echoed("left", 5)}}) {
    const DepthGeometry geometry = rig_of(pair).geometry();
    BOOST_TEST((geometry.baseline == 0.1 && geometry.side == Side::right));
  }
}

BOOST_AUTO_TEST_CASE(ros_ini) {
  std::string text = "# oST version 5.0 parameters\n";
  for (const RectifiedCamera& camera : {zoomed.left, zoomed.right}) {
    text += concat(
        "\n[image]\n\nwidth\n64\n\nheight\n48\n\n[narrow_stereo/camera]\n\ncamera matrix\n",
        joined(camera.raw.matrix, " \n"), "\n\ndistortion\n", joined(camera.raw.distortion, " "),
        "\n\nrectification\n", joined(camera.rotation, " "), "\n\nprojection\n",
        joined(camera.projection, " "), '\n');
  }
  for (const std::string& variant : variants_of(text)) check_same(rig_of({variant}), zoomed);
}

BOOST_AUTO_TEST_CASE(kalibr) {
  const Pose pose = *read({opencv}).pose;
  const auto [left, right] = scene.cameras;
  const std::string chain =
      kalibr_camera(0, left, "") + kalibr_camera(1, right, "  T_cn_cnm1:\n" + transform(pose));
  for (const std::string& variant : variants_of(chain))
    check_same(rig_of({variant}), scene.rig(-1));
  BOOST_TEST((read({chain}).size == scene.size && !read({chain}).is_unit_guessed));
  check_same(rig_of({kalibr_camera(0, left, "  T_cam_imu:\n" + transform({})) +
                     kalibr_camera(1, right, "  T_cam_imu:\n" + transform(pose))}),
             scene.rig(-1));
  BOOST_TEST(mentions(read({chain + kalibr_camera(2, left, "")}).notes.at(0), {"cam0 and cam1"}));
  BOOST_TEST(refuses({replaced(chain, "pinhole", "omni")}, {"omni", "pinhole-equi"}));
  BOOST_TEST(refuses({replaced(chain, "T_cn_cnm1", "other")}, {"no T_cn_cnm1"}));

  const auto sensor = [](double position) {
    return concat("T_BS:\n  cols: 4\n  rows: 4\n  data: [0, -1, 0, 0, 1, 0, 0, ", position,
                  ", 0, 0, 1, 0, 0, 0, 0, 1]\n",
                  "resolution: [64, 48]\ncamera_model: pinhole\nintrinsics: [50, 50, 32, 24] #fu, "
                  "fv, cu, cv\n",
                  "distortion_model: radial-tangential\ndistortion_coefficients: [0, 0, 0, 0]\n");
  };
  const DepthGeometry euroc = rig_of({sensor(-0.125), sensor(0.125)}).geometry();
  BOOST_TEST((euroc.baseline == 0.25 && euroc.side == Side::right));
}

BOOST_AUTO_TEST_CASE(kittis_files) {
  const auto baseline = [&](const std::string& text, const CalibrationHints& hints = {}) {
    return std::lround(1000 * rig_of({text}, hints).geometry().baseline);
  };
  const std::string raw =
      "calib_time: 09-Jan-2012 13:57:47\nS_rect_02: 6.4e+01 4.8e+01\n" + kitti("P_rect_0");
  for (const std::string& text : {kitti("P") + "Tr: 1 0 0 0 0 1 0 0 0 0 1 0\n",
                                  kitti("P") + "R_rect 1 0 0 0 1 0 0 0 1\n", raw}) {
    for (const std::string& variant : variants_of(text)) BOOST_TEST(baseline(variant) == 400);
    BOOST_TEST(mentions(read({text}).notes.at(0), {"2 and 3"}));
  }
  BOOST_TEST((read({raw}).size == scene.size && !rig_of({raw}).needs_remapping()));
  BOOST_TEST(baseline(raw, {.has_grey_images = true}) == 500);
  BOOST_TEST(baseline(raw, {.cameras = {{2, 1}}}) == 600);
}

BOOST_AUTO_TEST_CASE(an_unlikely_rig_gets_a_note) {
  BOOST_TEST(read({ros_left, ros_right}).notes.empty());
  zoomed.left.projection[0] = zoomed.right.projection[0] = 200;
  zoomed.right.projection[3] = -12000;
  const Texts in_millimetres{camera_info(zoomed.left, scene.size, "plumb_bob"),
                             camera_info(zoomed.right, scene.size, "plumb_bob")};
  BOOST_TEST(mentions(read(in_millimetres).notes.at(0), {"60 m", "--calib-unit"}));
  BOOST_TEST(read(in_millimetres, {0.001}).notes.empty());
  BOOST_TEST(mentions(read({opencv}, {0.001}).notes.at(0), {"baseline"}));
  BOOST_TEST(
      mentions(read({intrinsics + "R: [0, 0, 0]\nT: [0.01, 0, 0.1]"}).notes.at(0), {"ahead"}));
  BOOST_TEST(
      mentions(read({intrinsics + "R: [0, 1.5, 0]\nT: [0.1, 0, 0]"}).notes.at(0), {"60 degrees"}));
}

BOOST_AUTO_TEST_CASE(a_file_of_no_known_kind_gets_the_list) {
  for (const char* text : {"name: mine\n", "{\"name\": 1}", "<html></html>", "[LEFT_CAM]\nfx=700\n",
                           "fx=700\n", "1,2,3\n"})
    BOOST_TEST(refuses({text}, {"file0", "OpenCV", "ROS", "Kalibr", "KITTI", "Middlebury"}));
}

BOOST_AUTO_TEST_CASE(fisheyes_turned_far_apart_get_a_usable_view) {
  const Size size{640, 480};
  const Camera fisheye{{200, 0, 320, 0, 200, 240, 0, 0, 1}, {0, 0, 0, 0}, Lens::fisheye};
  for (const double degrees : {30, -30, 20, 50}) {
    for (const double alpha : {-1.0, 0.0, 0.5, 1.0}) {
      BOOST_TEST_INFO_SCOPE(degrees << " degrees, alpha " << alpha);
      const Pose pose{rotation_about({0, degrees * std::numbers::pi / 180, 0}), {-0.1, 0, 0}};
      const StereoRig rig = rectify(fisheye, fisheye, pose, size, alpha);
      const DepthGeometry view = rig.geometry();
      BOOST_TEST((view.focal() > 60 && view.focal() < size.width), view.focal());
      BOOST_TEST((std::abs(view.centre_x - 320) < 100 && std::abs(view.centre_y - 240) < 10));
      for (const RectifiedCamera& camera : {rig.left, rig.right}) {
        const auto seen = std::ranges::count_if(
            rectification_map(camera, size).pixels(),
            [](MapPoint at) { return at.x >= 0 && at.x <= 639 && at.y >= 0 && at.y <= 479; });
        BOOST_TEST(seen > (alpha == 0 ? 0.999 : 0.6) * size.area());
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test

#pragma once

#include <bifovea/depth_files.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/wall_scene.hpp"

namespace bifovea::test {

using Texts = std::vector<std::string>;

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  BOOST_TEST_REQUIRE(detail::contains(text, from));
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// As editors and Windows save it.
inline Texts variants_of(const std::string& text) {
  std::string utf16 = "\xff\xfe";
  for (const char letter : text) utf16 += {letter, '\0'};
  return {text,
          "\xef\xbb\xbf" + replaced(text, "\n", "\r\n"),
          "\n\n" + replaced(text, "\n", " \n\n"),
          replaced(text, " ", "\t"),
          text.substr(0, text.size() - 1),
          "# a = <b>: c\n" + text,
          utf16};
}

inline void check_same(const StereoRig& actual, const StereoRig& expected) {
  for (const auto view : {&StereoRig::left, &StereoRig::right}) {
    const RectifiedCamera& a = actual.*view;
    const RectifiedCamera& b = expected.*view;
    BOOST_TEST((a.raw.matrix == b.raw.matrix && a.raw.distortion == b.raw.distortion &&
                a.raw.lens == b.raw.lens));
    for (int i = 0; i < 9; ++i) BOOST_TEST(std::abs(a.rotation[i] - b.rotation[i]) < 1e-12);
    for (int i = 0; i < 12; ++i) BOOST_TEST(std::abs(a.projection[i] - b.projection[i]) < 1e-9);
  }
}

struct CalibrationRig {
  [[nodiscard]] Calibration read(const Texts& texts, const CalibrationHints& hints = {}) const {
    std::vector<std::filesystem::path> files;
    for (const std::string& text : texts) {
      files.emplace_back(folder.file(detail::concat("file", files.size()), text));
    }
    return read_calibration(files, hints);
  }

  [[nodiscard]] StereoRig rig_of(const Texts& texts, const CalibrationHints& hints = {}) const {
    return read(texts, hints).rig(scene.size);
  }

  [[nodiscard]] auto refuses(const Texts& texts, std::initializer_list<std::string> parts) const {
    return fails_with<FileError>([&] { static_cast<void>(rig_of(texts)); }, parts);
  }

  TemporaryFolder folder;
  WallScene scene{{64, 48}};
  StereoRig zoomed = scene.rig(0);
  std::string intrinsics = scene.intrinsics_yaml();
  std::string opencv = intrinsics + scene.pose_yaml(1);
  std::string projections = opencv_matrix("R1", 3, zoomed.left.rotation) +
                            opencv_matrix("R2", 3, zoomed.right.rotation) +
                            opencv_matrix("P1", 3, zoomed.left.projection) +
                            opencv_matrix("P2", 3, zoomed.right.projection);
  std::string ros_left = camera_info(zoomed.left, scene.size, "plumb_bob");
  std::string ros_right = camera_info(zoomed.right, scene.size, "rational_polynomial");
};

}  // namespace bifovea::test

// Kalibr describes each camera by its intrinsics fu, fv, pu and pv, and places it by 4x4 transforms
// in metres: from the camera before it, or to or from a body that all are fixed to.
#include <bifovea/internal/matrices.hpp>

#include "calibration/dialects.hpp"

namespace bifovea::calibration {
namespace {

using detail::concat;

/// One camera's part of a file.
struct Sensor {
  const File& file;
  std::string prefix;  ///< Such as "cam0", or empty if the file is its alone.

  [[nodiscard]] const Entry* optional(std::vector<std::string> keys) const {
    for (std::string& key : keys) key.insert(0, prefix);
    return find(file.entries, keys);
  }

  [[nodiscard]] const Entry& required(const char* name, std::vector<std::string> keys) const {
    if (const Entry* entry = optional(std::move(keys))) return *entry;
    throw FileError(
        concat("cannot use ", file.name, ": ", prefix.empty() ? "it" : prefix, " has no ", name));
  }
};

Camera camera_of(const Sensor& sensor, bool fisheye) {
  const Entry* model = sensor.optional({"cameramodel"});
  if (model != nullptr && model->words != std::vector<std::string>{"pinhole"}) {
    model->fail(concat("is \"", model->words.empty() ? "" : model->words[0],
                       "\"; calibrate with pinhole-radtan, or with pinhole-equi for a fisheye"));
  }
  const auto [fu, fv, pu, pv] = matrix_of<4>(sensor.required("intrinsics", {"intrinsics"}));
  if (!(fu > 0 && fv > 0))
    sensor.optional({"intrinsics"})->fail("must start with fu and fv, over 0");
  Camera camera{{fu, 0, pu, 0, fv, pv, 0, 0, 1}};
  add_lens(camera, sensor.optional({"distortionmodel"}),
           sensor.required("distortion_coeffs", {"distortioncoeffs", "distortioncoefficients"}),
           fisheye);
  return camera;
}

Pose pose_of(const Entry& transform) {
  const std::vector<double> m = transform.numbers({16, 12});
  return {{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]}, {m[3], m[7], m[11]}};
}

Pose inverse(const Pose& pose) {
  const Matrix3 back = depth::transposed(pose.rotation);
  const auto [x, y, z] = depth::times(back, pose.translation);
  return {back, {-x, -y, -z}};
}

Pose chained(const Pose& first, const Pose& then) {
  Pose both{depth::product(then.rotation, first.rotation),
            depth::times(then.rotation, first.translation)};
  for (int axis = 0; axis < 3; ++axis) both.translation[axis] += then.translation[axis];
  return both;
}

std::optional<Pose> from_body(const Sensor& sensor) {
  if (const Entry* entry = sensor.optional({"tcamimu"})) return pose_of(*entry);
  if (const Entry* entry = sensor.optional({"timucam", "tbs"})) return inverse(pose_of(*entry));
  return std::nullopt;
}

/// Through the cameras between them. Nothing if a link is missing.
std::optional<Pose> along_chain(const File& file, int from, int to) {
  Pose pose;
  for (int camera = std::min(from, to) + 1; camera <= std::max(from, to); ++camera) {
    const Entry* link = Sensor{file, concat("cam", camera)}.optional({"tcncnm1"});
    if (link == nullptr) return std::nullopt;
    pose = chained(pose, pose_of(*link));
  }
  return from < to ? pose : inverse(pose);
}

Size size_of(const Sensor& sensor) {
  const Entry& entry = sensor.required("resolution", {"resolution"});
  const auto [width, height] = matrix_of<2>(entry);
  return {entry.whole(width), entry.whole(height)};
}

}  // namespace

bool is_from_kalibr(const File& file) {
  const Entry* intrinsics = find(file.entries, {"cam0intrinsics", "intrinsics"});
  // OpenCV's users give that name to a whole matrix.
  return intrinsics != nullptr && intrinsics->words.size() >= 4 && intrinsics->words.size() < 9;
}

Calibration from_kalibr(const std::vector<File>& files, const std::string& name,
                        const CalibrationHints& hints) {
  const bool is_chain = find(files[0].entries, {"cam0intrinsics"}) != nullptr;
  if (files.size() != (is_chain ? 1 : 2)) {
    throw FileError(concat("cannot use ", name,
                           ": give one camchain, or a sensor.yaml for each of two cameras"));
  }
  if (hints.cameras && !is_chain) throw ParameterError(name + " have no cameras to choose from");
  const auto [first, second] = hints.cameras.value_or(std::array{0, 1});
  const Sensor left{files.front(), is_chain ? concat("cam", first) : ""};
  const Sensor right{files.back(), is_chain ? concat("cam", second) : ""};

  Calibration result{name, camera_of(left, hints.fisheye), camera_of(right, hints.fisheye)};
  if (is_chain) result.pose = along_chain(files[0], first, second);
  if (!result.pose) {
    const auto to_left = from_body(left);
    const auto to_right = from_body(right);
    if (!to_left || !to_right) {
      throw FileError(concat("cannot use ", name, ": there is no ",
                             is_chain ? "T_cn_cnm1 or T_cam_imu" : "T_BS",
                             " to place the cameras"));
    }
    result.pose = chained(inverse(*to_left), *to_right);
  }
  result.size = size_of(left);
  if (size_of(right) != result.size) {
    throw FileError(concat("cannot use ", name, ": its cameras' images are ", size_of(left),
                           " and ", size_of(right), ", but a pair has one size"));
  }
  if (!hints.cameras && find(files[0].entries, {"cam2intrinsics"}) != nullptr) {
    result.notes.push_back(name +
                           " has more than two cameras, and cam0 and cam1 are used; "
                           "--calib-cameras, or cameras, names others");
  }
  return result;
}

}  // namespace bifovea::calibration

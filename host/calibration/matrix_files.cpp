// OpenCV fixes no names for its keys, so each has several. A file either describes one camera,
// as ROS's do, or adds to what is known of the pair.
#include <bifovea/internal/text.hpp>

#include "calibration/dialects.hpp"

namespace bifovea::calibration {
namespace {

using detail::concat;
using Keys = std::vector<std::string>;

/// Something that each camera has.
struct Part {
  const char* letter;  ///< Its name in OpenCV's sample, before the camera's number.
  const char* name;    ///< Its name in ROS.
  Keys stems;
};

const Part matrix{"M",
                  "camera_matrix",
                  {"cameramatrix", "m", "k", "cm", "mtx", "intrinsic", "intrinsics",
                   "intrinsicmatrix", "cameramat"}};
const Part distortion{"D",
                      "distortion_coefficients",
                      {"distortioncoefficients", "d", "distcoeffs", "dist", "distortion",
                       "distcoeff", "distcoefs", "distortioncoeffs"}};
const Part rotation{"R", "rectification_matrix", {"rectificationmatrix", "r", "rect"}};
const Part projection{"P", "projection_matrix", {"projectionmatrix", "p", "proj", "projmatrix"}};
const Part model{"", "distortion_model", {"distortionmodel"}};
const Keys pose_rotation{"r", "rotation", "rotationmatrix", "rot", "rvec", "om"};
const Keys pose_translation{"t", "translation", "translationvector", "trans", "tvec"};
const std::array<std::string, 2> side_names{"left", "right"};

/// All the files' entries, by camera: 0 is the left.
class Merged {
 public:
  Merged(const std::vector<File>& files, std::string name) : name_(std::move(name)) {
    for (const File& file : files) {
      const bool is_single = find(file.entries, matrix.stems) != nullptr ||
                             find(file.entries, {"projectionmatrix"}) != nullptr;
      if (is_single) singles_.push_back(&file);
      if (!is_single) shared_.insert(shared_.end(), file.entries.begin(), file.entries.end());
    }
    if (singles_.size() == 1) {
      throw FileError(concat("cannot use ", singles_[0]->name,
                             ": it describes one camera; give the other camera's file too"));
    }
    if (singles_.size() > 2) fail(concat("that makes ", singles_.size(), " cameras, not 2"));
    if (has_singles()) order_singles();
    for (const std::string& stem : matrix.stems) {
      if (find(shared_, {stem + '0'}) != nullptr) first_number_ = 0;
    }
  }

  [[nodiscard]] bool has_singles() const { return !singles_.empty(); }
  [[nodiscard]] bool is_from_ros() const {
    return has_singles() && (is_displaced(0) || is_displaced(1));
  }
  [[nodiscard]] const Entry* shared(const Keys& keys) const { return find(shared_, keys); }

  [[nodiscard]] const Entry* of(int camera, const Part& part) const {
    if (has_singles()) {
      if (const Entry* own = find(singles_[camera]->entries, part.stems)) return own;
    }
    const std::string& side = side_names[camera];
    Keys keys;
    for (const std::string& stem : part.stems) {
      keys.insert(keys.end(),
                  {concat(stem, first_number_ + camera), stem + side, side + stem, stem + side[0]});
    }
    return shared(keys);
  }

  [[nodiscard]] const Entry& required(int camera, const Part& part) const {
    if (const Entry* entry = of(camera, part)) return *entry;
    if (has_singles()) {
      throw FileError(concat("cannot use ", singles_[camera]->name, ": it has no ", part.name));
    }
    fail(concat("there is no ", part.letter, first_number_ + camera, ", the ", side_names[camera],
                " camera's ", part.name,
                of(1 - camera, part) != nullptr
                    ? ""
                    : concat("; if another file has it, give that too; ", known_kinds)));
  }

  [[noreturn]] void fail(const std::string& reason) const {
    throw FileError(concat("cannot use ", name_, ": ", reason));
  }

  std::vector<std::string> notes;

 private:
  /// By the name in the file, else by that of the file.
  [[nodiscard]] bool is_called(int camera, int side) const {
    const File& file = *singles_[camera];
    const Entry* own = find(file.entries, {"cameraname", "headerframeid"});
    const std::string name = detail::lower_case(
        own != nullptr && !own->words.empty() ? own->words[0]
                                              : std::filesystem::path(file.name).stem().string());
    return detail::contains(name, side_names[side]) &&
           !detail::contains(name, side_names[1 - side]);
  }

  /// ROS gives the right camera a negative Tx. Some drivers give the left a positive one instead.
  void order_singles() {
    const auto is_marked_left = [&](int camera) {
      return is_displaced(camera) && !is_displaced(1 - camera) && is_called(camera, 0) &&
             matrix_of<12>(*find(singles_[camera]->entries, projection.stems))[3] > 0;
    };
    if (is_marked_left(1) || (is_displaced(0) && !is_displaced(1) && !is_marked_left(0))) {
      std::swap(singles_[0], singles_[1]);
      notes.push_back(concat("by its projection, ", singles_[0]->name,
                             " is the left camera's file, and goes with the first image"));
    } else if (!is_from_ros() && is_called(0, 1) && is_called(1, 0)) {
      notes.push_back(concat(singles_[0]->name,
                             " is named for the right camera, but comes first, "
                             "and so goes with the first image"));
    }
  }

  [[nodiscard]] bool is_displaced(int camera) const {
    const Entry* entry = find(singles_[camera]->entries, projection.stems);
    if (entry == nullptr) return false;
    const Matrix3x4 values = matrix_of<12>(*entry);
    return values[3] != 0 || values[7] != 0;
  }

  std::string name_;
  std::vector<const File*> singles_;
  Entries shared_;
  int first_number_ = 1;
};

Camera read_camera(const Merged& merged, int number, bool fisheye) {
  Camera camera = camera_of(merged.required(number, matrix));
  const Entry* named = merged.of(number, model);
  add_lens(camera, named != nullptr ? named : merged.shared(model.stems),
           merged.required(number, distortion), fisheye);
  return camera;
}

/// The drivers of cameras that rectify their own images often leave it all zeros.
Matrix3 read_rectifying_turn(const Merged& merged, int number) {
  const Matrix3 turn = matrix_of<9>(merged.required(number, rotation));
  return merged.has_singles() && turn == Matrix3{} ? identity_matrix : turn;
}

std::optional<Pose> read_pose(const Merged& merged) {
  const Entry* turn = merged.shared(pose_rotation);
  const Entry* shift = merged.shared(pose_translation);
  if (turn == nullptr || shift == nullptr) return std::nullopt;
  const bool is_vector = turn->numbers({9, 3}).size() == 3;
  return Pose{is_vector ? rotation_about(matrix_of<3>(*turn)) : matrix_of<9>(*turn),
              matrix_of<3>(*shift)};
}

/// The pose makes up for a rectification that is missing, whole or in part.
void read_extrinsics(const Merged& merged, Calibration& result) {
  result.pose = read_pose(merged);
  const std::array parts{merged.of(0, rotation), merged.of(1, rotation), merged.of(0, projection),
                         merged.of(1, projection)};
  const auto missing = std::ranges::count(parts, nullptr);
  if (result.pose && missing > 0) {
    if (missing < 4) {
      result.notes.push_back(result.name + " lacks one of R1, R2, P1 and P2, so R and T are used");
    }
    return;
  }
  if (missing == 4) {
    const bool has_turn = merged.shared(pose_rotation) != nullptr;
    if (has_turn) merged.fail("there is no T, the translation between the cameras");
    if (merged.shared(pose_translation) != nullptr) {
      merged.fail("there is no R, the rotation between the cameras");
    }
    merged.fail(
        "there is neither R and T, nor R1, R2, P1 and P2; if another file has them, give that too");
  }
  result.rectification = {read_rectifying_turn(merged, 0), read_rectifying_turn(merged, 1),
                          matrix_of<12>(merged.required(0, projection)),
                          matrix_of<12>(merged.required(1, projection))};
}

}  // namespace

Calibration from_matrices(const std::vector<File>& files, const std::string& name, bool fisheye) {
  const Merged merged(files, name);
  const auto has = [&](const Part& part) {
    return merged.of(0, part) != nullptr || merged.of(1, part) != nullptr;
  };
  if (!has(matrix) && !has(distortion) && !has(projection) &&
      merged.shared(pose_translation) == nullptr) {
    refuse_unknown(name);
  }
  Calibration result{name, read_camera(merged, 0, fisheye), read_camera(merged, 1, fisheye)};
  result.notes = merged.notes;
  read_extrinsics(merged, result);
  result.is_unit_guessed = !merged.is_from_ros();
  for (const File& file : files) {
    const std::optional<Size> size = stated_size(file.entries);
    if (size && result.size && *size != *result.size) {
      merged.fail(
          concat(file.name, " is for images of ", *size, ", and another for ", *result.size));
    }
    if (size) result.size = size;
  }
  return result;
}

}  // namespace bifovea::calibration

#include <bifovea/internal/sparse_model.hpp>

#include <limits>

#include <bifovea/internal/saved_state.hpp>

namespace bifovea::sparse {
namespace {

using detail::concat;

constexpr std::string_view kind = "sparse-cascade";
constexpr int version = 1;

void put(std::string& payload, std::int64_t number) {
  payload += bytes_of(static_cast<std::int32_t>(number));
}

int take_number(std::string_view& payload, const std::string& what, int lowest, int highest) {
  const auto number = take_value<std::int32_t>(payload);
  if (number < lowest || number > highest) {
    throw FileError(concat(what, " is ", number, ", not from ", lowest, " to ", highest));
  }
  return number;
}

bool is_valid(Granule granule) {
  if (granule.scale > 3) return false;
  const bool aligned = granule.scale < 2 || (granule.x % 2 == 0 && granule.y % 2 == 0);
  return aligned && std::max(granule.x, granule.y) + (1 << granule.scale) <= window_side;
}

Weak take_weak(std::string_view& payload, const std::string& stage, int index) {
  const auto weak = take_value<Weak>(payload);
  const auto fault = [&](const char* what) {
    return FileError(concat(stage, ", classifier ", index + 1, ": ", what));
  };
  if (weak.coarseness < 0 || weak.coarseness > 3) throw fault("its coarseness is not from 0 to 3");
  for (const std::uint32_t pair : weak.pairs) {
    if (!is_valid(Granule::unpack(pair)) || !is_valid(Granule::unpack(pair >> 16))) {
      throw fault("a granule lies outside the window or off its grid");
    }
  }
  return weak;
}

Pose take_pose(std::string_view& payload, int number) {
  Pose pose(take_number(payload, concat("the number of stages of pose ", number), 1, most_stages));
  int weaks_left = most_weaks;
  for (std::size_t i = 0; i < pose.size(); ++i) {
    const std::string place = concat("pose ", number, ", stage ", i + 1);
    pose[i].threshold = take_number(payload, place + ": the threshold", -score_bound, score_bound);
    const int count = take_number(payload, place + ": the number of classifiers", 1, weaks_left);
    weaks_left -= count;
    for (int j = 0; j < count; ++j) pose[i].weaks.push_back(take_weak(payload, place, j));
  }
  return pose;
}

}  // namespace

std::string encode_model(const Model& model) {
  std::string payload;
  put(payload, model.box.width);
  put(payload, model.box.height);
  put(payload, model.mirrored);
  put(payload, model.least_score);
  put(payload, std::ssize(model.rolls));
  for (const int roll : model.rolls) put(payload, roll);
  put(payload, std::ssize(model.poses));
  for (const Pose& pose : model.poses) {
    put(payload, std::ssize(pose));
    for (const Stage& stage : pose) {
      put(payload, stage.threshold);
      put(payload, std::ssize(stage.weaks));
      for (const Weak& weak : stage.weaks) payload += bytes_of(weak);
    }
  }
  return seal(kind, version, payload);
}

Model decode_model(std::string_view bytes) {
  std::string_view payload = unseal(bytes, kind, version);
  Model model;
  model.box.width = take_number(payload, "the box's width", least_box_side, window_side);
  model.box.height = take_number(payload, "the box's height", least_box_side, window_side);
  model.mirrored = take_number(payload, "the mirror flag", 0, 1) != 0;
  model.least_score = take_number(payload, "the least score", 0, std::numeric_limits<int>::max());
  model.rolls.resize(take_number(payload, "the number of rolls", 1, most_rolls));
  for (int& roll : model.rolls) roll = take_number(payload, "a roll", -180, 180);
  const int pose_count = take_number(payload, "the number of poses", 1, most_poses);
  for (int i = 0; i < pose_count; ++i) model.poses.push_back(take_pose(payload, i + 1));
  if (!payload.empty()) throw FileError(concat(payload.size(), " bytes follow the last pose"));
  return model;
}

bool looks_like_model(std::string_view bytes) {
  return bytes.starts_with(saved_state_magic);
}

}  // namespace bifovea::sparse

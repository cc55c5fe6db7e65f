#pragma once

#include <nlohmann/json.hpp>

#include <bifovea/video.hpp>

namespace bifovea::cli {

/// How each video of a run was decoded, and what it lost.
class VideoLog {
 public:
  /// Frames that were lost get a note. Returns its entry, which the caller may add to.
  nlohmann::ordered_json& add(const VideoInfo& video);

  /// Adds `decode`, `decode_reason`, `dropped_frames` and `inputs`, if there was a video.
  [[nodiscard]] nlohmann::ordered_json added_to(nlohmann::ordered_json report) const;
  /// Such as "; decoded in software (opencl:0 is not a GPU)". Nothing if none was compressed.
  [[nodiscard]] std::string remark() const;

 private:
  nlohmann::ordered_json entries_ = nlohmann::ordered_json::array();
  std::vector<std::string> choices_, reasons_;  ///< Each once.
  std::int64_t dropped_ = 0;
};

}  // namespace bifovea::cli

#pragma once

#include <nlohmann/json.hpp>

#include <bifovea/platform/files.hpp>

#include "cli/faces/job.hpp"
#include "cli/outputs/outputs.hpp"

namespace bifovea::cli {

/// Where the faces and the failures go: the CSV file, the JSON object, or else standard output.
class FaceListing {
 public:
  FaceListing(Outputs& outputs, std::optional<std::string> csv, bool json);

  /// `frame` is for a video.
  void add(const std::string& name, std::optional<std::int64_t> frame,
           const std::vector<Face>& faces);
  /// Also reports it at once.
  void add_failure(const std::string& name, const std::string& reason);

  [[nodiscard]] std::int64_t images() const { return images_; }
  [[nodiscard]] std::int64_t face_count() const { return face_count_; }
  [[nodiscard]] const nlohmann::ordered_json& faces() const { return faces_; }
  [[nodiscard]] const nlohmann::ordered_json& failures() const { return failures_; }

 private:
  Outputs& outputs_;
  std::optional<std::string> csv_name_;
  system::PendingFile* csv_ = nullptr;  ///< From the first image on.
  bool json_;
  std::int64_t images_ = 0;
  std::int64_t face_count_ = 0;
  nlohmann::ordered_json faces_ = nlohmann::ordered_json::array();
  nlohmann::ordered_json failures_ = nlohmann::ordered_json::array();
};

}  // namespace bifovea::cli

// The inputs of a command that takes photos, folders of photos and videos.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/inputs/folder_inputs.hpp"

namespace bifovea::cli {

/// One photo or one video.
struct MediaInput {
  std::filesystem::path path;
  bool is_video = false;
  std::size_t word = 0;   ///< Which of the user's words gave it.
  std::string name = {};  ///< Its file's name; its whole path if another input has that name too.

  /// With no password.
  [[nodiscard]] std::filesystem::path shown_path() const;
};

struct MediaInputs {
  std::vector<MediaInput> all;
  std::vector<std::string> folders;
  /// The folders that could not be listed, and why.
  std::vector<std::pair<std::string, std::string>> unlisted;
  bool lacks_pictures = false;  ///< A folder has some that are passed over.

  /// Whether the user named just one photo or video.
  [[nodiscard]] bool is_alone() const { return all.size() == 1 && folders.empty(); }
};

MediaInputs list_inputs(const std::vector<std::string>& words, Order order);

}  // namespace bifovea::cli

// Which files of a folder are read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bifovea::video {

/// A file that is named like an image counts even if it is none, since it is then a damaged one.
bool names_image(const std::filesystem::path& path);

/// Whether an image is a TIFF of several pages, an animation, or JPEGs joined end to end.
bool holds_several_pictures(const std::filesystem::path& path);

inline bool names_one_picture(const std::filesystem::path& path) {
  return names_image(path) && !holds_several_pictures(path);
}

struct PassedOver {
  std::filesystem::path path;
  std::string reason;
  bool is_picture = false;
};

struct FolderListing {
  std::vector<std::filesystem::path> images;  ///< In natural order.
  std::vector<PassedOver> passed_over;
};

/// Throws a FileError if it cannot be read.
FolderListing list_folder(const std::filesystem::path& folder);

/// The images alone. Having none is a FileError.
std::vector<std::filesystem::path> list_images(const std::filesystem::path& folder);

}  // namespace bifovea::video

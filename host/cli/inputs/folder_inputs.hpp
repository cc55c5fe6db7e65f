// Input folders, and what the user should hear of them.
#pragma once

#include <filesystem>
#include <vector>

#include <bifovea/picture.hpp>

namespace bifovea::cli {

struct InputFolder {
  std::vector<std::filesystem::path> images;
  bool lacks_pictures = false;  ///< Some were passed over, so the run is not complete.
};

/// For a command that takes one picture: read_picture(), with a note if the file holds more.
Picture read_one_picture(const std::filesystem::path& path);

/// "-" never does.
bool names_input_folder(const std::filesystem::path& input);

enum class Order { matters, is_free };

/// Says which of its entries are passed over, and any doubt about the order of the others.
InputFolder remark_on_folder(const std::filesystem::path& folder, Order order);
/// The same, and a folder with no image is a FileError.
InputFolder read_input_folder(const std::filesystem::path& folder, Order order);

}  // namespace bifovea::cli

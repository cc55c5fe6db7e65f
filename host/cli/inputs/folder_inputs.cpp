#include "cli/inputs/folder_inputs.hpp"

#include <map>

#include <bifovea/io.hpp>

#include "cli/common/console.hpp"
#include "video/folders.hpp"
#include "video/frame_order.hpp"

namespace bifovea::cli {

Picture read_one_picture(const std::filesystem::path& path) {
  Picture first = read_picture(path);
  if (video::holds_several_pictures(path))
    note(path.string() + " holds several pictures, and only the first is read");
  return first;
}

bool names_input_folder(const std::filesystem::path& input) {
  std::error_code ignored;
  return input != "-" && std::filesystem::is_directory(input, ignored);
}

InputFolder remark_on_folder(const std::filesystem::path& folder, Order order) {
  video::FolderListing listing = video::list_folder(folder);
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const auto& [path, reason, is_picture] : listing.passed_over) {
    list_passed_over(path.string(), reason);
    by_reason[reason].push_back(path.string());
  }
  for (const auto& [reason, files] : by_reason)
    note(detail::concat("passing over ", listed(files), " (", reason, ')'));

  InputFolder input{std::move(listing.images),
                    std::ranges::any_of(listing.passed_over, &video::PassedOver::is_picture)};
  if (order == Order::matters) {
    if (const auto doubt = video::doubt_about_order(input.images)) note(*doubt);
  }
  return input;
}

InputFolder read_input_folder(const std::filesystem::path& folder, Order order) {
  InputFolder input = remark_on_folder(folder, order);
  if (input.images.empty()) input.images = video::list_images(folder);
  return input;
}

}  // namespace bifovea::cli

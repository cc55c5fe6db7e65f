#include "video/folders.hpp"

#include <bifovea/internal/text.hpp>

#include "io/file_kinds.hpp"
#include "io/formats.hpp"
#include "io/pages.hpp"
#include "video/frame_order.hpp"
#include "video/with_ffmpeg.hpp"

namespace bifovea::video {
namespace {

namespace fs = std::filesystem;

/// Nothing for an image that is read.
std::optional<PassedOver> reason_to_pass(const fs::directory_entry& entry) {
  const fs::path& path = entry.path();
  if (path.filename().string().starts_with('.')) return PassedOver{path, "it is hidden"};
  if (std::error_code ignored; entry.is_directory(ignored))
    return PassedOver{path, "it is a folder"};
  if (names_image(path)) return std::nullopt;
  if (io::has_video_ending(path))
    return PassedOver{path, "a video is read only if it is named as an input"};
  if (const auto format = io::foreign_format_of(path))
    return PassedOver{path, "it is " + *format + ", which is not read from a folder", true};
  return PassedOver{path, "it is not a picture"};
}

/// A phone's photo may have a depth or gain map after it, which an MPF segment then lists.
bool is_joined_jpegs(io::Reader& reader) {
  using namespace std::string_view_literals;
  constexpr std::size_t largest_frame = std::size_t{16} << 20;
  const std::string_view start = reader.peek(largest_frame);
  const std::size_t joint = start.find("\xff\xd9\xff\xd8\xff");
  return joint != std::string_view::npos && !detail::contains(start.substr(0, joint), "MPF\0"sv);
}

}  // namespace

bool names_image(const fs::path& path) {
  if (io::has_readable_ending(path)) return true;
  if (std::error_code ignored; io::has_video_ending(path) || !fs::is_regular_file(path, ignored))
    return false;
  try {
    io::Reader reader(path);
    const io::Format format = io::sniff(reader);
    return format != io::Format::unknown && format != io::Format::pfm;
  } catch (const FileError&) {
    return false;
  }
}

bool holds_several_pictures(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
  try {
    io::Reader reader(path);
    const io::Format format = io::sniff(reader);
    if (io::has_pages(format)) return io::open_pages(reader)->count() > 1;
    if (format == io::Format::gif) return has_several_frames(path);
    return format == io::Format::jpeg && !io::has_readable_ending(path) && is_joined_jpegs(reader);
  } catch (const FileError&) {
    return false;  // Whoever reads it says what is wrong.
  }
}

FolderListing list_folder(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
  if (error)
    throw FileError(detail::concat("cannot read ", folder.string(), ": ", error.message()));
  std::ranges::sort(entries, [](const fs::path& a, const fs::path& b) {
    return in_natural_order(a.filename().string(), b.filename().string());
  });
  FolderListing listing;
  for (const fs::directory_entry& entry : entries) {
    if (auto passed = reason_to_pass(entry)) {
      listing.passed_over.push_back(std::move(*passed));
    } else {
      listing.images.push_back(entry.path());
    }
  }
  return listing;
}

std::vector<fs::path> list_images(const fs::path& folder) {
  std::vector<fs::path> images = list_folder(folder).images;
  if (images.empty())
    throw FileError("cannot read " + folder.string() + ": it holds no " + io::readable_formats +
                    " image");
  return images;
}

}  // namespace bifovea::video

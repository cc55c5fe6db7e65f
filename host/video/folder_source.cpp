#include <bifovea/platform/files.hpp>

#include "io/file_kinds.hpp"
#include "io/formats.hpp"
#include "video/frame_order.hpp"
#include "video/frame_source.hpp"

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
  if (io::has_video_ending(path) && io::ending_of(path) != ".gif")
    return PassedOver{path, "a video is read only if it is named as an input"};
  if (io::has_foreign_ending(path) || io::holds_media(path))
    return PassedOver{path, "only PNG, JPEG, PNM and NPY are read from a folder", true};
  return PassedOver{path, "it is not a picture"};
}

class Folder final : public FrameSource {
 public:
  Folder(const fs::path& folder, const system::StopFlag& stop)
      : files_(list_images(folder)), stop_(stop) {}

  std::optional<Picture> next() override {
    if (taken_ == files_.size()) return std::nullopt;
    io::Reader reader(files_[taken_++], &stop_);
    return io::decode_picture(reader);
  }

  [[nodiscard]] std::size_t count() const override { return files_.size(); }
  [[nodiscard]] std::string last_file() const override { return files_[taken_ - 1]; }

 private:
  std::vector<fs::path> files_;
  const system::StopFlag& stop_;
  std::size_t taken_ = 0;
};

}  // namespace

bool names_image(const fs::path& path) {
  if (io::has_readable_ending(path)) return true;
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
  try {
    io::Reader reader(path);
    const io::Format format = io::sniff(reader);
    return format != io::Format::unknown && format != io::Format::pfm;
  } catch (const FileError&) {
    return false;
  }
}

FolderListing list_folder(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
  if (error)
    throw FileError(detail::concat("cannot read ", folder.string(), ": ", error.message()));
  std::ranges::sort(entries, [](const fs::path& a, const fs::path& b) {
    return in_natural_order(a.filename().native(), b.filename().native());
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
    throw FileError("cannot read " + folder.string() + ": it holds no PNG, JPEG, PNM or NPY image");
  return images;
}

std::unique_ptr<FrameSource> open_folder(const fs::path& folder, const system::StopFlag& stop) {
  return std::make_unique<Folder>(folder, stop);
}

}  // namespace bifovea::video

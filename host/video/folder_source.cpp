#include <array>

#include "host/io/formats.hpp"
#include "host/video/frame_source.hpp"
#include "runtime/text.hpp"

namespace bifovea::video {
namespace {

namespace fs = std::filesystem;

bool is_frame(const fs::directory_entry& entry) {
  std::error_code ignored;
  return !entry.path().filename().string().starts_with('.') && !entry.is_directory(ignored) &&
         names_image(entry.path());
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

/// Takes the next run of digits, less its leading zeros, or else one letter.
std::pair<std::size_t, std::string_view> take_part(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  std::string_view part = text.substr(0, std::max<std::size_t>(digits, 1));
  text.remove_prefix(part.size());
  if (digits == 0) return {part[0] < '0' ? 0 : std::string_view::npos, part};
  part.remove_prefix(std::min(part.find_first_not_of('0'), digits - 1));
  return {part.size(), part};
}

}  // namespace

bool in_natural_order(std::string_view a, std::string_view b) {
  std::string_view rest_a = a;
  std::string_view rest_b = b;
  while (!rest_a.empty() && !rest_b.empty()) {
    const auto part_a = take_part(rest_a);
    const auto part_b = take_part(rest_b);
    if (part_a != part_b) return part_a < part_b;
  }
  return rest_a.empty() != rest_b.empty() ? rest_a.empty() : a < b;
}

bool names_image(const fs::path& path) {
  constexpr std::array endings{".png", ".jpg", ".jpeg", ".pgm", ".ppm", ".pbm", ".pnm", ".pam"};
  const std::string ending = detail::lower_case(path.extension().string());
  if (std::find(endings.begin(), endings.end(), ending) != endings.end()) return true;
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
  try {
    io::Reader reader(path);
    const io::Format format = io::sniff(reader);
    return format != io::Format::unknown && format != io::Format::pfm;
  } catch (const FileError&) {
    return false;
  }
}

bool names_foreign_image(const fs::path& path) {
  constexpr std::array endings{".webp", ".bmp", ".tif", ".tiff", ".heic", ".avif", ".jxl"};
  return std::ranges::count(endings, detail::lower_case(path.extension().string())) != 0;
}

std::vector<fs::path> list_images(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (is_frame(entry)) files.push_back(entry.path());
  }
  if (error || files.empty()) {
    throw FileError(
        detail::concat("cannot read ", folder.string(), ": ",
                       error ? error.message() : "it holds no PNG, JPEG, PNM or NPY image"));
  }
  std::sort(files.begin(), files.end(), [](const fs::path& a, const fs::path& b) {
    return in_natural_order(a.filename().native(), b.filename().native());
  });
  return files;
}

std::unique_ptr<FrameSource> open_folder(const fs::path& folder, const system::StopFlag& stop) {
  return std::make_unique<Folder>(folder, stop);
}

}  // namespace bifovea::video

#include <array>

#include "host/io/formats.hpp"
#include "host/video/frame_source.hpp"
#include "runtime/text.hpp"

namespace bifovea::video {
namespace {

namespace fs = std::filesystem;

/// A file that is named like an image counts even if it is none, since it is then a damaged frame.
bool is_frame(const fs::directory_entry& entry) {
  constexpr std::array endings{".png", ".jpg", ".jpeg", ".pgm", ".ppm", ".pbm", ".pnm", ".pam"};
  std::error_code ignored;
  if (entry.path().filename().string().starts_with('.') || entry.is_directory(ignored))
    return false;
  const std::string ending = detail::lower_case(entry.path().extension().string());
  if (std::find(endings.begin(), endings.end(), ending) != endings.end()) return true;
  if (!entry.is_regular_file(ignored)) return false;
  try {
    io::Reader reader(entry.path());
    const io::Format format = io::sniff(reader);
    return format != io::Format::unknown && format != io::Format::pfm;
  } catch (const FileError&) {
    return false;
  }
}

class Folder final : public FrameSource {
 public:
  Folder(fs::path folder, const system::StopFlag& stop) : folder_(std::move(folder)), stop_(stop) {
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder_, error)) {
      if (is_frame(entry)) names_.push_back(entry.path().filename());
    }
    if (error || names_.empty()) {
      throw FileError(
          detail::concat("cannot read ", folder_.string(), ": ",
                         error ? error.message() : "it holds no PNG, JPEG, PNM or NPY image"));
    }
    std::sort(names_.begin(), names_.end(), in_natural_order);
  }

  std::optional<Picture> next() override {
    if (taken_ == names_.size()) return std::nullopt;
    io::Reader reader(folder_ / names_[taken_++], &stop_);
    return io::decode_picture(reader);
  }

  [[nodiscard]] std::size_t count() const override { return names_.size(); }
  [[nodiscard]] std::string last_file() const override { return folder_ / names_[taken_ - 1]; }

 private:
  fs::path folder_;
  const system::StopFlag& stop_;
  std::vector<std::string> names_;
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

std::unique_ptr<FrameSource> open_folder(const fs::path& folder, const system::StopFlag& stop) {
  return std::make_unique<Folder>(folder, stop);
}

}  // namespace bifovea::video

// Y4M, with BT.601 colours. Grey keeps its stored values.
#include <charconv>
#include <sstream>

#include "video/frame_source.hpp"

namespace bifovea::video {
namespace {

constexpr std::size_t longest_line = 1024;

std::uint64_t number_in(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The rate in text such as "30000:1001", or the default.
FrameRate rate_in(std::string_view text) {
  FrameRate rate{0, 0};
  const char* end = text.data() + text.size();
  const char* middle = std::from_chars(text.data(), end, rate.frames).ptr;
  if (middle != end && *middle == ':') std::from_chars(middle + 1, end, rate.seconds);
  return rate.frames > 0 && rate.seconds > 0 ? rate : FrameRate{};
}

class Y4m final : public FrameSource {
 public:
  explicit Y4m(io::Reader reader) : reader_(std::move(reader)) {
    std::uint64_t width = 0;
    std::uint64_t height = 0;
    std::string layout = "420";
    std::istringstream words(reader_.take_line(longest_line));
    for (std::string word; words >> word;) {
      if (word[0] == 'W') width = number_in(word.substr(1));
      if (word[0] == 'H') height = number_in(word.substr(1));
      if (word[0] == 'F') rate_ = rate_in(word.substr(1));
      if (word[0] == 'C') layout = word.substr(1);
      if (word == "XCOLORRANGE=FULL") format_.full_range = true;
    }
    format_.size = reader_.checked_size(width, height);
    set_layout(layout);
  }

  std::optional<RawFrame> next() override {
    if (reader_.peek(1).empty()) return std::nullopt;
    if (reader_.peek(9) == "YUV4MPEG2")
      reader_.fail("a new Y4M header starts, as for a change of size");
    if (reader_.take(5) != "FRAME") reader_.fail("the Y4M frame's header is damaged");
    reader_.take_line(longest_line);
    return reader_.naming_lack_of_memory([&] {
      return format_.bits == 8 ? take_frame<std::uint8_t>() : take_frame<std::uint16_t>();
    });
  }

  [[nodiscard]] SourceFacts facts() const override {
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(reader_.name(), error);
    return {rate_, error ? 0 : bytes / (frame_samples() * (format_.bits == 8 ? 1 : 2) + 6)};
  }

 private:
  void set_layout(const std::string& layout) {
    grey_ = layout.starts_with("mono");
    alpha_ = layout == "444alpha";
    const std::string kind = layout.substr(0, 3);
    // The digits of mono16 and 420p10; those of 420mpeg2 are not a depth.
    const std::uint64_t bits = grey_ || layout.find('p') == 3 ? number_in(layout.substr(4)) : 0;
    if ((!grey_ && kind != "420" && kind != "422" && kind != "444" && kind != "411") || bits > 16) {
      reader_.fail("the Y4M colour layout " + layout + " is not supported");
    }
    format_.result_bits = format_.bits = std::max(static_cast<int>(bits), 8);
    format_.chroma_shift_x = kind == "444" ? 0 : kind == "411" ? 2 : 1;
    format_.chroma_shift_y = kind == "420" ? 1 : 0;
  }

  [[nodiscard]] Size chroma_size() const {
    return {detail::divide_up(format_.size.width, 1 << format_.chroma_shift_x),
            detail::divide_up(format_.size.height, 1 << format_.chroma_shift_y)};
  }

  [[nodiscard]] std::size_t frame_samples() const {
    return format_.size.area() * (alpha_ ? 2 : 1) + (grey_ ? 0 : 2 * chroma_size().area());
  }

  template <class Sample>
  RawFrame take_frame() {
    auto samples = reader_.take_values<Sample>(frame_samples(), std::endian::little);
    if (grey_) return {Picture{format_.size, 1, format_.bits, std::move(samples)}};

    const auto owner = std::make_shared<const std::vector<Sample>>(std::move(samples));
    Planes frame{format_, {}, {{{0}, {1}, {2}}}, owner};
    const Sample* next = owner->data();
    for (const Size size : {format_.size, chroma_size(), chroma_size()}) {
      frame.planes.push_back(detail::host_region(HostView(next, size)));
      next += size.area();
    }
    return {std::move(frame)};
  }

  io::Reader reader_;
  imaging::StoredFormat format_;
  FrameRate rate_;
  bool grey_ = false;
  bool alpha_ = false;
};

}  // namespace

std::unique_ptr<FrameSource> open_y4m(io::Reader reader) {
  return std::make_unique<Y4m>(std::move(reader));
}

}  // namespace bifovea::video

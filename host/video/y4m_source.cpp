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
      if (word[0] == 'F') rate_ = parse_rate(word.substr(1), ':');
      if (word[0] == 'C') layout = word.substr(1);
      if (word == "XCOLORRANGE=FULL") full_range_ = true;
    }
    size_ = reader_.checked_size(width, height);
    set_layout(layout);
  }

  std::optional<Picture> next() override {
    if (reader_.peek(1).empty()) return std::nullopt;
    if (reader_.peek(9) == "YUV4MPEG2")
      reader_.fail("a new Y4M header starts, as for a change of size");
    if (reader_.take(5) != "FRAME") reader_.fail("the Y4M frame's header is damaged");
    reader_.take_line(longest_line);
    return reader_.naming_lack_of_memory(
        [&] { return bits_ == 8 ? take_frame<std::uint8_t>() : take_frame<std::uint16_t>(); });
  }

  [[nodiscard]] FrameRate rate() const override { return rate_; }

  [[nodiscard]] std::size_t count() const override {
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(reader_.name(), error);
    return error ? 0 : bytes / (frame_samples() * (bits_ == 8 ? 1 : 2) + 6);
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
    bits_ = std::max(static_cast<int>(bits), 8);
    shift_x_ = kind == "444" ? 0 : kind == "411" ? 2 : 1;
    shift_y_ = kind == "420" ? 1 : 0;
  }

  [[nodiscard]] Size chroma_size() const {
    return {detail::divide_up(size_.width, 1 << shift_x_),
            detail::divide_up(size_.height, 1 << shift_y_)};
  }

  [[nodiscard]] std::size_t frame_samples() const {
    return size_.area() * (alpha_ ? 2 : 1) + (grey_ ? 0 : 2 * chroma_size().area());
  }

  template <class Sample>
  Picture take_frame() {
    auto planes = reader_.take_values<Sample>(frame_samples(), std::endian::little);
    if (grey_) return {size_, 1, bits_, std::move(planes)};

    // In 4096ths, so that 16-bit samples stay within 32 bits.
    const int luma_gain = full_range_ ? 4096 : 4769;
    const int chroma_gain = full_range_ ? 4096 : 4663;
    const auto scaled = [&](int factor) { return (factor * chroma_gain + 2048) >> 12; };
    const int red_v = scaled(5743);
    const int green_u = scaled(1410);
    const int green_v = scaled(2925);
    const int blue_u = scaled(7258);
    const int black = full_range_ ? 0 : 16 << (bits_ - 8);
    const int neutral = 1 << (bits_ - 1);
    const auto sample = [most = 2 * neutral - 1](int value) {
      return static_cast<Sample>(std::clamp((value + 2048) >> 12, 0, most));
    };

    const Size chroma = chroma_size();
    std::vector<Sample> samples(3 * size_.area());
    const Sample* luma = planes.data();
    Sample* out = samples.data();
    for (int y = 0; y < size_.height; ++y) {
      const Sample* blues =
          &planes[size_.area() + static_cast<std::size_t>(y >> shift_y_) * chroma.width];
      for (int x = 0; x < size_.width; ++x) {
        const int grey = (*luma++ - black) * luma_gain;
        const int u = blues[x >> shift_x_] - neutral;
        const int v = blues[chroma.area() + (x >> shift_x_)] - neutral;
        *out++ = sample(grey + red_v * v);
        *out++ = sample(grey - green_u * u - green_v * v);
        *out++ = sample(grey + blue_u * u);
      }
    }
    return {size_, 3, bits_, std::move(samples)};
  }

  io::Reader reader_;
  Size size_;
  FrameRate rate_;
  int bits_ = 8;
  int shift_x_ = 1;
  int shift_y_ = 1;
  bool grey_ = false;
  bool alpha_ = false;
  bool full_range_ = false;
};

}  // namespace

std::unique_ptr<FrameSource> open_y4m(io::Reader reader) {
  return std::make_unique<Y4m>(std::move(reader));
}

}  // namespace bifovea::video

#include "io/reader.hpp"

namespace bifovea::io {

std::string_view Reader::peek(std::size_t count) {
  if (buffer_.size() - position_ < count) {
    buffer_.erase(0, position_);
    position_ = 0;
    naming_lack_of_memory([&] { file_->read_at_least(buffer_, count); });
  }
  return std::string_view(buffer_).substr(position_, count);
}

std::string_view Reader::take_up_to(std::size_t count) {
  const std::string_view bytes = peek(count);
  position_ += bytes.size();
  return bytes;
}

std::string_view Reader::take_some(std::size_t most) {
  peek(1);
  return take_up_to(std::min(most, buffer_.size() - position_));
}

std::string Reader::take_line(std::size_t longest) {
  std::string line;
  while (line.size() < longest) {
    const std::string_view next = take_up_to(1);
    if (next.empty() || next == "\n") break;
    line += next;
  }
  return line;
}

std::string_view Reader::take(std::size_t count) {
  const std::string_view bytes = take_up_to(count);
  if (bytes.size() < count) fail_truncated();
  return bytes;
}

std::string_view Reader::take_rest(std::size_t most_mebibytes, const char* what) {
  const std::size_t most = most_mebibytes << 20;
  std::error_code unknown;
  const std::uintmax_t size = std::filesystem::file_size(name(), unknown);
  if (unknown || size <= most) {
    if (const std::string_view rest = take_up_to(most + 1); rest.size() <= most) return rest;
  }
  fail(detail::concat("it is over ", most_mebibytes, " MiB, which is too large for ", what));
}

std::optional<std::string> fault_of_size(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0) return detail::concat("the image is empty: ", width, 'x', height);
  if (width > max_image_side || height > max_image_side || width * height > max_image_pixels) {
    return detail::concat("the image is too large: it is ", width, 'x', height,
                          ", and the limit is ", max_image_side, " on a side and ",
                          max_image_pixels, " pixels");
  }
  return std::nullopt;
}

Size Reader::checked_size(std::uint64_t width, std::uint64_t height) const {
  if (const auto fault = fault_of_size(width, height)) fail(*fault);
  return {static_cast<int>(width), static_cast<int>(height)};
}

void Reader::fail(std::string_view reason) const {
  throw FileError(detail::concat("cannot read ", name().string(), ": ", reason));
}

void Reader::fail_truncated() const {
  fail("the file is truncated: it ends before the image does");
}

}  // namespace bifovea::io

#include "colour/formats.hpp"

#include <algorithm>

#include <bifovea/error.hpp>
#include <bifovea/internal/text.hpp>

namespace bifovea::colour {
namespace {

using detail::concat;

int channels_of(Format format) {
  if (format == Format::rgba || format == Format::bgra) return 4;
  if (format == Format::yuyv || format == Format::uyvy) return 2;
  return format == Format::grey || format > Format::lab ? 1 : 3;
}

std::vector<ElementType> elements_of(Format format) {
  using enum ElementType;
  if (format == Format::p010) return {u16};
  if (is_video(format)) return {u8};
  if (format == Format::bayer) return {u8, u16};
  if (format == Format::hsv || format == Format::lab) return {u8, f16, f32};
  return {u8, u16, f16, f32};
}

void require_element(const std::string& name, ElementType element) {
  const std::vector<ElementType> allowed = elements_of(format_named(name));
  if (std::ranges::count(allowed, element) > 0) return;
  std::vector<std::string> words;
  words.reserve(allowed.size());
  for (const ElementType one : allowed) words.emplace_back(name_of(one));
  throw ParameterError(concat("an image in ", name, " must be ", detail::one_of(words), ", not ",
                              name_of(element), "; convert changes the type"));
}

/// Of the picture that an array of this size holds.
Size picture_size(const std::string& name, Size stored) {
  const Format format = format_named(name);
  if (format == Format::bayer && std::min(stored.width, stored.height) < 3)
    throw ParameterError(concat("a Bayer mosaic must be at least 3x3, not ", stored));
  if (!is_video(format)) return stored;
  if (stored.width % 2 != 0)
    throw ParameterError(
        concat("an image in ", name, " must have an even width, not ", stored.width));
  if (channels_of(format) == 2) return stored;
  if (stored.height % 3 == 0) return {stored.width, stored.height / 3 * 2};
  throw ParameterError(concat("an image in ", name,
                              " has its chroma below its luma, so its rows must be a multiple of "
                              "3, not ",
                              stored.height));
}

}  // namespace

std::vector<std::string> target_names() {
  return {"rgb", "bgr", "rgba", "bgra", "grey", "ycbcr", "ycrcb", "hsv", "lab"};
}

std::vector<std::string> source_names() {
  std::vector<std::string> names = target_names();
  names.insert(names.end(), {"nv12", "nv21", "i420", "p010", "yuyv", "uyvy", "bayer_rggb",
                             "bayer_grbg", "bayer_gbrg", "bayer_bggr"});
  return names;
}

Format format_named(const std::string& name) {
  const std::vector<std::string> names = source_names();
  return std::min(static_cast<Format>(std::ranges::find(names, name) - names.begin()),
                  Format::bayer);
}

ArrayShape converted_shape(const ArrayShape& image, const std::string& source,
                           const std::string& target) {
  const int channels = channels_of(format_named(source));
  if (image.pixel.channels != channels) {
    throw ParameterError(concat("an image in ", source, " must have ", channels,
                                channels == 1 ? " channel" : " channels", ", not ",
                                image.pixel.channels));
  }
  require_element(source, image.pixel.element);
  require_element(target, image.pixel.element);
  return {{image.pixel.element, channels_of(format_named(target))},
          picture_size(source, image.size),
          image.depth};
}

}  // namespace bifovea::colour

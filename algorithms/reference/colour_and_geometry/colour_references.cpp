// Changes of element type, of layout and of colour space.
#include <algorithm>
#include <cmath>
#include <type_traits>

#include <bifovea/reference/operations.hpp>

#include "colour_spaces.hpp"

namespace bifovea::reference::colour_references {
namespace {

using detail::array_of;
using detail::element_at;
using detail::ElementPlace;

struct Conversion {
  const HostArray& image;
  std::string source, target;
  std::string standard = "bt601";
  bool full_range = false;

  [[nodiscard]] int sample(int x, int y, int channel = 0) const {
    return static_cast<int>(element_at(image, {x, y, channel, 0}));
  }
  [[nodiscard]] bool is_video() const {
    return source.starts_with("nv") || source == "i420" || source == "p010" || source == "yuyv" ||
           source == "uyvy";
  }
};

Triple<int> yuv_at(const Conversion& job, int x, int y) {
  const int pair = x / 2 * 2;
  if (job.source == "yuyv")
    return {job.sample(x, y, 0), job.sample(pair, y, 1), job.sample(pair + 1, y, 1)};
  if (job.source == "uyvy")
    return {job.sample(x, y, 1), job.sample(pair, y, 0), job.sample(pair + 1, y, 0)};
  const int width = job.image.shape().size.width, height = job.image.shape().size.height / 3 * 2;
  if (job.source == "i420") {
    const auto of_plane = [&](int plane) {
      const int place = (plane * height / 2 + y / 2) * (width / 2) + x / 2;
      return job.sample(place % width, height + place / width);
    };
    return {job.sample(x, y), of_plane(0), of_plane(1)};
  }
  const int v_first = job.source == "nv21" ? 1 : 0;
  return {job.sample(x, y), job.sample(pair + v_first, height + y / 2),
          job.sample(pair + 1 - v_first, height + y / 2)};
}

Triple<int> rgb_of_video(const Conversion& job, Triple<int> yuv) {
  if (job.target == "grey") return {yuv[0], yuv[0], yuv[0]};
  const bool is_deep = job.source == "p010";
  const int level = is_deep ? 4 : 1, bits = is_deep ? 13 : 20, padding = is_deep ? 6 : 0;
  const auto gain = [&](double factor, int limited_levels) {
    const int levels = job.full_range ? 256 * level - 1 : limited_levels * level;
    return std::llround(factor * std::ldexp(is_deep ? 65535 : 255, bits) / levels);
  };
  const double red = job.standard == "bt601" ? 0.299 : job.standard == "bt709" ? 0.2126 : 0.2627;
  const double blue = job.standard == "bt601" ? 0.114 : job.standard == "bt709" ? 0.0722 : 0.0593;
  const double green = 1 - red - blue;
  std::array gains{gain(1, 219), gain(2 * (1 - red), 224),
                   gain(-2 * (1 - blue) * blue / green, 224),
                   gain(-2 * (1 - red) * red / green, 224), gain(2 * (1 - blue), 224)};
  // OpenCV's, which it has rounded to three decimals.
  if (job.standard == "bt601" && !job.full_range && !is_deep)
    gains = {1220542, 1673527, -409993, -852492, 2116026};
  const int luma = std::max((yuv[0] >> padding) - (job.full_range ? 0 : 16 * level), 0);
  const int u = (yuv[1] >> padding) - 128 * level, v = (yuv[2] >> padding) - 128 * level;
  const auto with = [&](long long chroma) {
    return static_cast<int>((gains[0] * luma + chroma + (1 << (bits - 1))) >> bits);
  };
  return {with(gains[1] * v), with(gains[2] * u + gains[3] * v), with(gains[4] * u)};
}

/// A colour that the pixel lacks is the mean of its neighbours of that colour.
Triple<int> rgb_of_mosaic(const Conversion& job, int x, int y) {
  const int column = std::clamp(x, 1, job.image.shape().size.width - 2);
  const int row = std::clamp(y, 1, job.image.shape().size.height - 2);
  const auto colour_at = [&](int at_x, int at_y) {
    return std::string_view("rgb").find(
        job.source[job.source.size() - 4 + at_y % 2 * 2 + at_x % 2]);
  };
  Triple<int> sums{}, counts{};
  for (int i = 0; i < 9; ++i) {
    const int at_x = column + i % 3 - 1, at_y = row + i / 3 - 1;
    sums.at(colour_at(at_x, at_y)) += job.sample(at_x, at_y);
    ++counts.at(colour_at(at_x, at_y));
  }
  for (int c = 0; c < 3; ++c) sums[c] = (sums[c] + counts[c] / 2) / counts[c];
  sums.at(colour_at(column, row)) = job.sample(column, row);
  return sums;
}

/// Between the order of a format's channels and that of its space, whose name it returns.
template <class Level>
std::string reorder(const std::string& format, Triple<Level>& colour) {
  if (format.starts_with("bgr")) std::swap(colour[0], colour[2]);
  if (format == "ycrcb") std::swap(colour[1], colour[2]);
  return format.starts_with("ycr") ? "ycbcr" : format.starts_with("bgr") ? "rgb" : format;
}

template <class Level>
Triple<Level> rgb_at(const Conversion& job, int x, int y, Level white) {
  if constexpr (std::is_same_v<Level, int>) {
    if (job.is_video()) return rgb_of_video(job, yuv_at(job, x, y));
    if (job.source.starts_with("bayer")) return rgb_of_mosaic(job, x, y);
  }
  Triple<Level> colour{};
  for (int c = 0; c < 3; ++c)
    colour[c] = static_cast<Level>(element_at(job.image, {x, y, job.source == "grey" ? 0 : c, 0}));
  const std::string space = reorder(job.source, colour);
  return space.starts_with("rgb") || space == "grey" ? colour : rgb_from(space, colour, white);
}

template <class Level>
HostArray converted_with(const Conversion& job, const ArrayShape& result, Level white) {
  const bool stays_rgb = job.target.starts_with("rgb") || job.target.starts_with("bgr");
  Triple<Level> colour{};
  return array_of(result, [&](ElementPlace at) -> double {
    if (at.channel == 3)
      return job.image.shape().pixel.channels == 4 ? element_at(job.image, at) : white;
    if (at.channel == 0) {
      colour = rgb_at(job, at.x, at.y, white);
      if (!stays_rgb) colour = rgb_to(job.target == "ycrcb" ? "ycbcr" : job.target, colour, white);
      reorder(job.target, colour);
    }
    return colour[at.channel];
  });
}

HostArray converted(const Conversion& job, const ArrayShape& result) {
  if (job.source == job.target) return job.image;
  const ElementType element = result.pixel.element;
  return kind_of(element) == 'f'
             ? converted_with(job, result, 1.0F)
             : converted_with(job, result, element == ElementType::u8 ? 255 : 65535);
}

std::vector<HostArray> in_other_colours(const Call& call) {
  return {
      converted({call.arrays[0], call.get<std::string>("source"), call.get<std::string>("target"),
                 call.get<std::string>("standard"), call.get<bool>("full_range")},
                call.results[0])};
}

std::vector<HostArray> as_other_type(const Call& call) {
  const auto scale = call.get<float>("scale"), offset = call.get<float>("offset");
  const bool only_changes_type = call.get<double>("scale") == 1 && call.get<double>("offset") == 0;
  return {array_of(call.results[0], [&](ElementPlace at) {
    const double level = element_at(call.arrays[0], at);
    return only_changes_type ? level : static_cast<float>(level) * scale + offset;
  })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"convert", as_other_type}, {"convert_colour", in_other_colours}};
}

}  // namespace bifovea::reference::colour_references

#include "io/picture_frames.hpp"

#include "io/grey.hpp"

#include <cmath>

#include <bifovea/internal/elements.hpp>

namespace bifovea::io {
namespace {

template <class Sample>
std::vector<Sample> converted(const std::vector<Sample>& samples, int from, int to) {
  std::vector<Sample> result;
  result.reserve(samples.size() / from * to);
  for (const Sample* pixel = samples.data(); pixel != samples.data() + samples.size();
       pixel += from) {
    if (from < 3) {
      result.insert(result.end(), to, pixel[0]);
    } else if (to == 3) {
      result.insert(result.end(), pixel, pixel + 3);
    } else {
      result.push_back(static_cast<Sample>(grey_level(pixel[0], pixel[1], pixel[2])));
    }
  }
  return result;
}

template <class Sample>
HostFrame view_of(const std::vector<Sample>& samples, const Picture& picture) {
  if (picture.channels == 1) return HostView<const Sample>(samples.data(), picture.size);
  return HostView<const Colour<Sample>>(reinterpret_cast<const Colour<Sample>*>(samples.data()),
                                        picture.size);
}

}  // namespace

Picture with_channels(Picture picture, int channels) {
  if (picture.channels == channels) return picture;
  std::visit([&](auto& samples) { samples = converted(samples, picture.channels, channels); },
             picture.samples);
  picture.channels = channels;
  return picture;
}

Picture as_seen(Picture picture, std::optional<int> bits) {
  constexpr int middle_grey = 128;
  const int channels = picture.channels < 3 ? 1 : 3;
  return with_channels(with_backdrop(std::move(picture), middle_grey, bits), channels);
}

HostFrame frame_view(const Picture& picture) {
  return std::visit([&](const auto& samples) { return view_of(samples, picture); },
                    picture.samples);
}

HostImage<Rgb> to_rgb(const Picture& picture, int bits) {
  HostImage<Rgb> image(picture.size);
  const std::size_t step = picture.channels / 3;
  const auto convert = [&](const auto& samples) {
    const auto top = [&](std::size_t i) {
      return static_cast<std::uint8_t>(std::min(samples[i] >> (bits - 8), 255));
    };
    for (std::size_t i = 0, at = 0; i < picture.size.area(); ++i, at += picture.channels) {
      image.data()[i] = {top(at), top(at + step), top(at + 2 * step)};
    }
  };
  std::visit(convert, picture.samples);
  return image;
}

HostImage<std::uint8_t> alpha_of(const Picture& picture) {
  HostImage<std::uint8_t> alpha(picture.size, 255);
  if (picture.channels % 2 != 0) return alpha;
  const auto copy = [&](const auto& samples) {
    for (std::size_t i = 0; i < picture.size.area(); ++i) {
      alpha.data()[i] =
          static_cast<std::uint8_t>(samples[(i + 1) * picture.channels - 1] >> (picture.bits - 8));
    }
  };
  std::visit(copy, picture.samples);
  return alpha;
}

Picture picture_of(const HostArray& array) {
  const PixelType pixel = array.shape().pixel;
  const Size size = array.shape().size;
  if (pixel.element != ElementType::u8 && pixel.element != ElementType::u16) {
    return picture_of(detail::array_of(
        array.shape().of(ElementType::u8),
        [&](detail::ElementPlace at) { return std::abs(detail::element_at(array, at)); }));
  }
  Picture picture{size, pixel.channels, 8 * bytes_in(pixel.element), {}};
  if (picture.bits > 8) picture.samples.emplace<1>();
  std::visit(
      [&](auto& samples) {
        samples.resize(size.area() * picture.channels);
        std::memcpy(samples.data(), array.data(), samples.size() * sizeof(samples[0]));
      },
      picture.samples);
  return picture;
}

}  // namespace bifovea::io

bifovea::HostArray bifovea::to_array(const Picture& picture) {
  HostArray array(
      {{picture.bits > 8 ? ElementType::u16 : ElementType::u8, picture.channels}, picture.size});
  std::visit(
      [&](const auto& samples) { std::memcpy(array.data(), samples.data(), array.bytes().size()); },
      picture.samples);
  return array;
}

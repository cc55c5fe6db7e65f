#include "io/picture_frames.hpp"

#include "io/grey.hpp"

#include <cmath>

#include <bifovea/internal/elements.hpp>
#include <bifovea/internal/untyped.hpp>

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

Picture blank_picture(FrameFormat format) {
  Picture picture{format.size, format.channels, format.bits, {}};
  if (format.bits > 8) picture.samples.emplace<1>();
  std::visit([&](auto& samples) { samples.resize(format.size.area() * format.channels); },
             picture.samples);
  return picture;
}

std::span<std::byte> bytes_of(Picture& picture) {
  return std::visit([](auto& samples) { return std::as_writable_bytes(std::span(samples)); },
                    picture.samples);
}

void require_consistent(const Picture& picture) {
  detail::checked_image_size(picture.size);
  detail::require_range("the number of channels", picture.channels, 1, max_channels);
  const bool is_deep = picture.samples.index() == 1;
  detail::require_range("the number of bits", picture.bits, is_deep ? 9 : 8, is_deep ? 16 : 8);
  const std::size_t count =
      std::visit([](const auto& samples) { return samples.size(); }, picture.samples);
  if (count != picture.size.area() * picture.channels) {
    throw ParameterError(detail::concat("a picture of ", picture.size, " and ", picture.channels,
                                        " channels cannot have ", count, " samples"));
  }
}

Picture download_picture(Queue& queue, const DeviceArray& pixels, int bits) {
  const ArrayShape shape = pixels.shape();
  Picture picture = blank_picture({shape.size, shape.pixel.channels, bits});
  detail::transfer_packed(queue, {&pixels, 1}, bytes_of(picture).data(),
                          detail::Direction::to_host);
  queue.finish();
  return picture;
}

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
  Picture picture = blank_picture({size, pixel.channels, 8 * bytes_in(pixel.element)});
  std::copy_n(array.data(), bytes_of(picture).size(), bytes_of(picture).data());
  return picture;
}

Picture with_alpha(const HostImage<Rgb>& colours, const HostImage<std::uint8_t>& alpha) {
  Picture picture = blank_picture({colours.size(), 4, 8});
  auto next = std::get<0>(picture.samples).begin();
  for (std::size_t i = 0; i < colours.size().area(); ++i) {
    const auto [red, green, blue] = colours.pixels()[i];
    next = std::ranges::copy(std::array{red, green, blue, alpha.pixels()[i]}, next).out;
  }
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

// The primitives, on a textured scene.
#include <bifovea/bench/catalogue.hpp>
#include <bifovea/reference/faces.hpp>
#include <bifovea/reference/imaging.hpp>
#include <bifovea/reference/smoothing.hpp>
#include <bifovea/smoothing.hpp>

#include "face_scene.hpp"
#include "image_job.hpp"
#include "noise.hpp"

namespace bifovea::bench {
namespace {

using reference::Grey;

constexpr int pyramid_levels = 4;

std::uint8_t grain(int x, int y, int surface) {
  return static_cast<std::uint8_t>(texture(x, y, surface));
}

Job grey_job(Size size) {
  return image_job<std::uint8_t>(
      size, [](const Device& device) { return GreyConverter(device); }, reference::grey_of,
      painted(size, [](int x, int y) {
        return Rgb{grain(x, y, 0), grain(x, y, 1), grain(x, y, 2)};
      }));
}

Job resize_job(Size size) {
  const Size smaller{size.width * 2 / 3, size.height * 2 / 3};
  return image_job<std::uint8_t>(
      smaller, [=](const Device& device) { return Resizer(device, size, smaller); },
      [=](const Grey& image) { return reference::resize(image, smaller); },
      render_backdrop(size, 0));
}

/// All three tables. The checksum is of the tilted one, which is made from the sums.
struct Tables {
  Tables(const Device& device, Size size)
      : integrator(device, size),
        sums(device, integrator.table_size()),
        squares(device, integrator.table_size()) {}

  void run(Queue& queue, const Image<std::uint8_t>& image, const Image<std::uint32_t>& tilted) {
    integrator.sums(queue, image, sums);
    integrator.squares(queue, image, squares);
    integrator.tilted(queue, sums, tilted);
  }
  void run(Queue& queue, HostView<const std::uint8_t> image) { integrator.run(queue, image); }

  Integrator integrator;
  Image<std::uint32_t> sums;
  Image<std::uint64_t> squares;
};

Job integral_job(Size size) {
  return image_job<std::uint32_t>(
      {size.width + 1, size.height + 1}, [=](const Device& device) { return Tables(device, size); },
      [](const Grey& image) { return reference::integrate(image).tilted; },
      render_backdrop(size, 0));
}

Job opening_job(Size size) {
  const Element element = ellipse_element({5, 5});
  return image_job<std::uint8_t>(
      size,
      [=](const Device& device) { return Morphology(device, size, Morphology::open, element); },
      [=](const Grey& image) { return reference::morphology(image, Morphology::open, element); },
      render_backdrop(size, 0));
}

Job median_job(Size size) {
  return image_job<std::uint8_t>(
      size, [=](const Device& device) { return MedianFilter(device, size); },
      [](const Grey& image) { return reference::median(image, 3); }, render_backdrop(size, 0));
}

Job clean_job(Size size) {
  const CleanUp clean_up{CleanUp::classic().steps, true};
  return image_job<std::uint8_t>(
      size, [=](const Device& device) { return MaskCleaner(device, size, clean_up); },
      [=](const Grey& mask) { return reference::clean(mask, clean_up, 1); },
      painted(size, [](int x, int y) -> std::uint8_t { return grain(x, y, 0) > 130 ? 255 : 0; }));
}

Job blur_job(Size size) {
  const std::vector<float> taps{1 / 64.F,  6 / 64.F, 15 / 64.F, 20 / 64.F,
                                15 / 64.F, 6 / 64.F, 1 / 64.F};
  return image_job<std::uint8_t>(
      size, [=](const Device& device) { return SeparableFilter(device, size, taps, taps); },
      [=](const Grey& image) {
        return reference::separable(reference::field_of(image), taps, taps);
      },
      render_backdrop(size, 0));
}

/// Its output is the last level, on which all the others bear.
struct Pyramid {
  void run(Queue& queue, const Image<std::uint8_t>& image, const Image<float>& last) const {
    levels.run(queue, image);
    queue.copy(levels.level(pyramid_levels - 1), last);
  }

  GaussianPyramid levels;
};

Job pyramid_job(Size size) {
  constexpr int reduction = 1 << (pyramid_levels - 1);
  return image_job<float>(
      {detail::divide_up(size.width, reduction), detail::divide_up(size.height, reduction)},
      [=](const Device& device) {
        return Pyramid{{device, size, pyramid_levels}};
      },
      [](const Grey& image) {
        reference::Field level = reference::field_of(image);
        for (int i = 1; i < pyramid_levels; ++i) level = reference::reduce(level, false);
        return level;
      },
      render_backdrop(size, 0));
}

}  // namespace

std::vector<Algorithm> imaging_algorithms() {
  return {{"grey", 4, two_sizes, rendered(grey_job)},
          {"resize", 1, two_sizes, rendered(resize_job)},
          {"integral", 17, two_sizes, rendered(integral_job)},
          {"opening", 2, two_sizes, rendered(opening_job)},
          {"median", 2, two_sizes, rendered(median_job)},
          {"clean-mask", 2, two_sizes, rendered(clean_job)},
          {"blur", 2, two_sizes, rendered(blur_job)},
          {"pyramid", 5, two_sizes, rendered(pyramid_job)}};
}

}  // namespace bifovea::bench

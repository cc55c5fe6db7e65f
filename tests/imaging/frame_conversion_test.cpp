#include <bifovea/internal/frame_conversion.hpp>
#include <random>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

using imaging::Colours;
using imaging::StoredFormat;

/// Three planes of noise, each with room for any step.
template <class Sample>
struct NoisyPlanes {
  explicit NoisyPlanes(const StoredFormat& stored) : format(stored) {
    std::mt19937 random(7);
    for (int c = 0; c < 3; ++c) {
      HostImage<Sample>& plane =
          planes.emplace_back(Size{4 * format.size.width, format.size.height});
      std::generate_n(plane.data(), plane.size().area(),
                      [&] { return random() % (1U << format.bits) << format.padding_bits; });
    }
  }

  [[nodiscard]] double at(int c, int x, int y) const {
    if (c == 0) return planes[0](x * format.luma_step, y) >> format.padding_bits;
    return planes[c]((x >> format.chroma_shift_x) * format.chroma_step,
                     y >> format.chroma_shift_y) >>
           format.padding_bits;
  }

  [[nodiscard]] std::vector<Sample> on_host(Size size) const {
    std::vector<Sample> result(size.area() * format.result().channels);
    const auto rows = [&](int c) { return detail::host_region(planes[c].view()); };
    imaging::convert_on_host(format, {rows(0), rows(1), rows(2)}, size, result.data());
    return result;
  }

  [[nodiscard]] std::vector<Sample> on_device(Queue& queue, Size size) const {
    const auto rows = [&](int c) { return queue.upload(HostArray(planes[c])).region(); };
    const DeviceArray converted = imaging::FrameConverter(queue.device(), format, size)
                                      .run(queue, {rows(0), rows(1), rows(2)});
    std::vector<Sample> result(size.area() * format.result().channels);
    std::memcpy(result.data(), queue.download(converted).data(), result.size() * sizeof(Sample));
    return result;
  }

  StoredFormat format;
  std::vector<HostImage<Sample>> planes;
};

/// The definition in ITU-R BT.601 and its successors, in doubles.
template <class Sample>
void check_against_the_standard(const StoredFormat& format, double red, double blue) {
  const NoisyPlanes<Sample> stored(format);
  const std::vector<Sample> found = stored.on_host(format.size);
  const double level = 1 << (format.bits - 8), most = (1 << format.result_bits) - 1;
  const double white = format.full_range || format.result_bits > format.bits ? most : 255 * level;
  double worst = 0;
  for (int i = 0; i < std::ssize(found) / 3; ++i) {
    const int x = i % format.size.width, y = i / format.size.width;
    const double luma = format.full_range ? stored.at(0, x, y) / (256 * level - 1)
                                          : (stored.at(0, x, y) / level - 16) / 219;
    const double span = format.full_range ? 256 * level - 1 : 224 * level;
    const double r = luma + 2 * (1 - red) * (stored.at(2, x, y) - 128 * level) / span;
    const double b = luma + 2 * (1 - blue) * (stored.at(1, x, y) - 128 * level) / span;
    const std::array rgb{r, (luma - red * r - blue * b) / (1 - red - blue), b};
    for (int c = 0; c < 3; ++c)
      worst = std::max(worst, std::abs(found[3 * i + c] - std::clamp(white * rgb[c], 0.0, most)));
  }
  BOOST_TEST(worst <= 0.5 + white / 4096);
}

template <class Sample>
void check_device(Queue& queue, const StoredFormat& format, Size size) {
  const NoisyPlanes<Sample> stored(format);
  BOOST_TEST((stored.on_device(queue, size) == stored.on_host(size)));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(imaging_frame_conversion)

BOOST_AUTO_TEST_CASE(each_matrix_range_and_depth_follows_its_standard) {
  for (const auto& [matrix, red, blue] : {std::tuple(Colours::bt601, 0.299, 0.114),
                                          {Colours::bt709, 0.2126, 0.0722},
                                          {Colours::bt2020, 0.2627, 0.0593}}) {
    for (const bool full : {false, true}) {
      check_against_the_standard<std::uint8_t>({{33, 9}, matrix, full, 8, 0, 8, 1, 1, 1, 1}, red,
                                               blue);
      check_against_the_standard<std::uint16_t>({{33, 9}, matrix, full, 10, 6, 16, 1, 2, 1, 1}, red,
                                                blue);
      check_against_the_standard<std::uint16_t>({{33, 9}, matrix, full, 16, 0, 16, 2, 4, 1, 0}, red,
                                                blue);
    }
  }
}

BOOST_AUTO_TEST_CASE(every_device_equals_the_host_at_every_turn_and_size) {
  on_every_device([](Queue& queue) {
    for (int bits = 0; bits < 8; ++bits) {
      const imaging::Turn turn{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
      const StoredFormat nv12{{301, 11}, Colours::bt709, false, 8, 0, 8, 1, 2, 1, 1, turn};
      const StoredFormat p010{{35, 21}, Colours::bt2020, true, 10, 6, 16, 1, 2, 1, 1, turn};
      const StoredFormat grey{{35, 21}, Colours::grey, true, 16, 0, 16, 1, 1, 0, 0, turn};
      for (const Size size : {nv12.upright_size(), Size{17, 40}})
        check_device<std::uint8_t>(queue, nv12, size);
      for (const Size size : {p010.upright_size(), Size{1, 3}})
        check_device<std::uint16_t>(queue, p010, size);
      check_device<std::uint16_t>(queue, grey, {50, 8});
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tiny_video)

BOOST_AUTO_TEST_CASE(a_frame_is_converted_turned_and_scaled) {
  on_every_device([](Queue& queue) {
    const StoredFormat format{{5, 3}, Colours::bt601,     false, 8, 0, 8, 1, 1, 1,
                              1,      {true, true, false}};
    for (const Size size : {format.upright_size(), Size{2, 7}})
      check_device<std::uint8_t>(queue, format, size);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test

// What the adaptive model does when the whole picture changes, or fills little of its 16 bits.
#include <bifovea/internal/samples.hpp>

#include "tests/support/model_checks.hpp"

namespace bifovea::test {
namespace {

constexpr Size upheaval_size{96, 72};
constexpr Rect visitor{30, 20, 16, 30};
using Painter = std::function<int(int number, int x, int y, int channel)>;

/// How many pixels move in each frame. Every device must give the reference's masks.
template <class Pixel>
std::vector<int> moving_counts(FrameFormat format, int frames, const Painter& paint) {
  std::vector<Samples> clip(frames);
  for (int number = 0; number < frames; ++number) {
    for (int i = 0; i < static_cast<int>(format.size.area()) * format.channels; ++i) {
      const int pixel = i / format.channels;
      clip[number].push_back(
          paint(number, pixel % format.size.width, pixel / format.size.width, i % format.channels));
    }
  }
  check_model<Pixel>(format, AdaptiveParameters{}, frames,
                     [&](FrameFormat, int number) { return clip[number]; });
  const auto model = reference::make_model(format, AdaptiveParameters{});
  std::vector<int> counts;
  for (const Samples& frame : clip)
    counts.push_back(std::ranges::count(model->run(frame).pixels(), 255));
  return counts;
}

bool is_visitor(int x, int y) {
  return x >= visitor.x && x < visitor.right() && y >= visitor.y && y < visitor.bottom();
}

/// Grey above, and a green lawn on the lower two fifths.
int garden(int x, int y, int channel) {
  return 40 + samples::texture(x, y, 3) / 2 + (y < 44 ? 20 : channel == 1 ? 60 : 0);
}

/// About 5 either way.
int thermal_noise(int number, int x, int y) {
  return samples::lattice_value(x, y, 100 + number) % 17 - 8;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(motion_upheavals)

BOOST_AUTO_TEST_CASE(night_mode_clears_within_25_frames_and_a_visitor_is_found_after_it) {
  const auto counts =
      moving_counts<Rgb>({upheaval_size}, 130, [](int number, int x, int y, int channel) {
        if (number >= 125 && is_visitor(x, y)) return 250;
        return number < 100 ? garden(x, y, channel)
                            : (garden(x, y, 0) + garden(x, y, 1) + garden(x, y, 2)) / 3;
      });
  BOOST_TEST(counts[100] > 2000);
  BOOST_TEST(counts[124] == 0);
  BOOST_TEST(counts[129] > 16 * 29);
}

BOOST_AUTO_TEST_CASE(a_new_white_balance_marks_nothing) {
  const auto counts =
      moving_counts<Rgb>({upheaval_size}, 60, [](int number, int x, int y, int channel) {
        return garden(x, y, channel) * (number < 30 ? 4 : 5 - channel) / 4;
      });
  BOOST_TEST(std::ranges::max(counts) == 0);
}

BOOST_AUTO_TEST_CASE(a_large_thing_that_parks_is_not_taken_for_such_a_change) {
  const auto counts =
      moving_counts<Rgb>({upheaval_size}, 70, [](int number, int x, int y, int channel) {
        if (number < 40 || y < 44) return garden(x, y, channel);
        return samples::texture(x, y, 8) / 2 + (channel == 0 ? 120 : 0);
      });
  BOOST_TEST(counts[69] > 96 * 28 * 9 / 10);
}

BOOST_AUTO_TEST_CASE(a_warm_person_is_found_in_a_thermal_frame_even_after_the_camera_jumps) {
  const auto counts =
      moving_counts<std::uint16_t>({upheaval_size, 1, 16}, 61, [](int number, int x, int y, int) {
        const int room =
            number == 0 ? 0 : (number < 31 ? 29500 : 33000) + x + thermal_noise(number, x, y);
        return room + (number % 30 == 0 && number > 0 && is_visitor(x, y) ? 1000 : 0);
      });
  for (int number = 0; number < 61; ++number)
    BOOST_TEST(counts[number] == (number == 30 || number == 60 ? 16 * 30 : 0), "frame " << number);
}

BOOST_AUTO_TEST_CASE(twelve_bits_need_no_option_and_eight_stretched_to_sixteen_are_as_eight) {
  const auto scaled = [](int factor) {
    return [=](int number, int x, int y, int channel) {
      return factor * (garden(x, y, channel) + (number == 20 && is_visitor(x, y) ? 30 : 0));
    };
  };
  const auto counts = moving_counts<Rgb>({upheaval_size}, 21, scaled(1));
  BOOST_TEST(counts[20] > 16 * 29);
  BOOST_TEST(moving_counts<Rgb16>({upheaval_size, 3, 16}, 21, scaled(257)) == counts);
  BOOST_TEST(moving_counts<Rgb16>({upheaval_size, 3, 16}, 21, scaled(16))[20] > 16 * 25);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test

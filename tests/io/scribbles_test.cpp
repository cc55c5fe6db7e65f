#include <bifovea/scribbles.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/random_images.hpp"

namespace bifovea::test {
namespace {

constexpr Size sheet_size{30, 20};
const ScribbleColours usual;

/// Noise, with patches of both stroke colours that are not strokes.
HostImage<Rgb> misleading_photo() {
  HostImage<Rgb> photo = noise<Rgb>(sheet_size, 1);
  std::fill_n(&photo(0, 3), 2 * sheet_size.width, Rgb{90, 90, 90});
  std::fill_n(&photo(0, 10), sheet_size.width, usual.object);
  std::fill_n(&photo(0, 11), sheet_size.width, Rgb{215, 5, 5});
  return photo;
}

/// Rows 3 and 4 are painted.
Picture painted(HostImage<Rgb> ground, std::uint8_t ground_alpha, const ScribbleColours& colours) {
  std::fill_n(&ground(0, 3), sheet_size.width, colours.object);
  std::fill_n(&ground(0, 4), sheet_size.width, colours.background);
  std::vector<std::uint8_t> samples;
  for (std::size_t i = 0; i < sheet_size.area(); ++i) {
    const auto [red, green, blue] = ground.pixels()[i];
    const bool is_stroke = i / sheet_size.width == 3 || i / sheet_size.width == 4;
    samples.insert(samples.end(), {red, green, blue, is_stroke ? std::uint8_t{200} : ground_alpha});
  }
  return {sheet_size, 4, 8, samples};
}

bool marks_just_the_strokes(const Scribbles& found) {
  HostImage<Mark> expected(sheet_size);
  std::fill_n(&expected(0, 3), sheet_size.width, Mark::object);
  std::fill_n(&expected(0, 4), sheet_size.width, Mark::background);
  return found.marks == expected && found.object_pixels == 30 && found.background_pixels == 30 &&
         !found.stray_colour;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(io_scribbles)

BOOST_AUTO_TEST_CASE(on_black_on_white_on_transparency_and_over_the_photo) {
  const HostImage<Rgb> photo = misleading_photo();
  HostImage<Rgb> saved_again = photo;
  std::fill_n(&saved_again(0, 11), sheet_size.width, Rgb{220, 1, 0});
  const HostImage<Rgb> white(sheet_size, {255, 255, 255});
  for (const ScribbleColours& colours : {usual, {{0, 255, 0}, {0, 0, 255}}}) {
    for (const Picture& picture :
         {painted(HostImage<Rgb>(sheet_size), 255, colours), painted(white, 255, colours),
          painted(white, 0, colours), painted(photo, 255, colours),
          painted(saved_again, 255, colours)}) {
      BOOST_TEST(marks_just_the_strokes(find_scribbles(picture, photo, colours)));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_soft_edge_and_a_speck_are_neither_marks_nor_strays) {
  for (const Rgb ground : {Rgb{255, 255, 255}, Rgb{0, 0, 0}}) {
    HostImage<Rgb> sheet(sheet_size, ground);
    const auto mix = [](int under, int over, int fifths) {
      return static_cast<std::uint8_t>((under * (5 - fifths) + over * fifths) / 5);
    };
    for (const int fifths : {1, 2}) {
      std::fill_n(&sheet(0, 7 - fifths), sheet_size.width,
                  Rgb{mix(ground.red, 219, fifths), mix(ground.green, 0, fifths),
                      mix(ground.blue, 0, fifths)});
    }
    if (ground.red > 0) std::fill_n(&sheet(9, 15), 4, Rgb{250, 252, 210});
    BOOST_TEST(
        marks_just_the_strokes(find_scribbles(painted(sheet, 255, usual), misleading_photo())));
  }
}

BOOST_AUTO_TEST_CASE(a_trimap_on_grey) {
  const ScribbleColours white_and_black{{255, 255, 255}, {0, 0, 0}};
  const Picture trimap = painted(HostImage<Rgb>(sheet_size, {128, 128, 128}), 255, white_and_black);
  BOOST_TEST(marks_just_the_strokes(find_scribbles(trimap, misleading_photo(), white_and_black)));
}

BOOST_AUTO_TEST_CASE(near_colours_count_and_others_are_reported) {
  const HostImage<Rgb> photo = misleading_photo();
  const HostImage<Rgb> black(sheet_size);
  BOOST_TEST(marks_just_the_strokes(
      find_scribbles(painted(black, 255, {{255, 255, 255}, {255, 0, 0}}), photo)));
  const ScribbleColours white_and_black{{255, 255, 255}, {0, 0, 0}};
  BOOST_TEST(marks_just_the_strokes(
      find_scribbles(painted(black, 0, white_and_black), photo, white_and_black)));

  const Scribbles green =
      find_scribbles(painted(black, 255, {{0, 200, 0}, usual.background}), photo);
  BOOST_TEST(green.object_pixels == 0);
  BOOST_TEST((green.stray_colour == Rgb{0, 200, 0}));
  HostImage<Rgb> pale(sheet_size, {255, 255, 255});
  std::fill_n(&pale(0, 15), sheet_size.width, Rgb{255, 59, 48});
  BOOST_TEST((find_scribbles(painted(pale, 255, usual), photo).stray_colour == Rgb{255, 59, 48}));
  BOOST_TEST(fails_with<ParameterError>(
      [&] {
        find_scribbles(painted(black, 255, usual), photo, {{1, 2, 3}, {1, 2, 3}});
      },
      {"differ"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test

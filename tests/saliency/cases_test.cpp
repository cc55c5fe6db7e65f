#include <numbers>

#include <bifovea/bench/workload.hpp>
#include <bifovea/internal/samples.hpp>

#include <bifovea/bench/cut_scene.hpp>
#include "tests/saliency/fields.hpp"

namespace bifovea::test {
namespace {

using Grey = HostImage<std::uint8_t>;
constexpr std::array both_models{SaliencyModel::tuned, SaliencyModel::itti98};
constexpr int cell = 80;

struct Bar {
  Rgb colour;
  int degrees;
};

/// Bars of 48x14 on black, one to a cell, each up to 5 pixels off its centre.
HostImage<Rgb> bar_array(Bar usual, Bar odd, Fixation odd_cell) {
  HostImage<Rgb> picture({8 * cell, 6 * cell});
  for (int y = 0; y < picture.size().height; ++y) {
    for (int x = 0; x < picture.size().width; ++x) {
      const Bar bar = Fixation{x / cell, y / cell} == odd_cell ? odd : usual;
      const double angle = bar.degrees * std::numbers::pi / 180;
      const double right = x % cell - 34.5 - samples::lattice_value(x / cell, y / cell, 0) % 11;
      const double down = y % cell - 34.5 - samples::lattice_value(x / cell, y / cell, 1) % 11;
      if (std::abs(right * std::cos(angle) + down * std::sin(angle)) < 24 &&
          std::abs(down * std::cos(angle) - right * std::sin(angle)) < 7) {
        picture(x, y) = bar.colour;
      }
    }
  }
  return picture;
}

Grey with_square(Grey picture, Fixation centre, std::uint8_t value) {
  for (int y = centre.y - 8; y <= centre.y + 8; ++y)
    std::fill_n(&picture(centre.x - 8, y), 17, value);
  return picture;
}

bool is_near(Fixation found, Fixation expected) {
  return std::hypot(found.x - expected.x, found.y - expected.y) < 20;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(saliency_cases)

BOOST_AUTO_TEST_CASE(the_bar_that_is_odd_in_colour_brightness_or_orientation_is_seen_first) {
  constexpr Rgb white{255, 255, 255};
  on_every_device([&](Queue& queue) {
    for (const SaliencyModel model : both_models) {
      Saliency saliency(queue.device(), {8 * cell, 6 * cell}, {model});
      for (const auto& [usual, odd] : {std::pair<Bar, Bar>{{{0, 200, 0}, 90}, {{200, 0, 0}, 90}},
                                       {{{100, 100, 0}, 0}, {{0, 0, 200}, 0}},
                                       {{{110, 110, 110}, 45}, {white, 45}},
                                       {{white, 90}, {white, 0}},
                                       {{white, 45}, {white, 135}}}) {
        for (const Fixation place : {Fixation{2, 1}, {5, 3}, {6, 4}}) {
          saliency.run(queue, bar_array(usual, odd, place));
          const Fixation first = saliency.fixations(queue, 1).at(0);
          BOOST_TEST_INFO("model " << static_cast<int>(model) << ", " << shown(odd.colour) << " at "
                                   << odd.degrees << ", column " << place.x);
          BOOST_TEST((Fixation{first.x / cell, first.y / cell} == place));
        }
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(no_side_of_the_picture_is_favoured) {
  const Size size{1024, 200};
  const Grey picture = with_square(with_square(Grey(size), {1000, 60}, 200), {300, 130}, 255);
  const auto turned = [](Grey image) {
    std::reverse(image.data(), image.data() + image.size().area());
    return image;
  };
  on_every_device([&](Queue& queue) {
    for (const SaliencyModel model : both_models) {
      Saliency saliency(queue.device(), size, {model});
      const Field upright = reference::field_of(saliency.run(queue, picture));
      BOOST_TEST(worst_error(turned(saliency.run(queue, turned(picture))), upright) <= 2);
    }
  });
}

BOOST_AUTO_TEST_CASE(any_size_works_and_grey_equals_colour) {
  on_every_device([](Queue& queue) {
    for (const Size size : {Size{256, 256}, {640, 200}, {333, 301}, {1, 1}, {1, 700}, {32768, 5}}) {
      const Grey grey = noise(size, 1);
      HostImage<Rgb> colour(size);
      std::ranges::transform(grey.pixels(), colour.data(), [](std::uint8_t value) {
        return Rgb{value, value, value};
      });
      for (const SaliencyModel model : both_models) {
        BOOST_TEST_INFO_SCOPE(size << ", model " << static_cast<int>(model));
        Saliency saliency(queue.device(), size, {model});
        const Grey map = saliency.run(queue, grey);
        BOOST_TEST(map.size() == size);
        BOOST_TEST((size.area() == 1 || std::ranges::max(map.pixels()) > 240));
        BOOST_TEST(same_pixels(saliency.run(queue, colour), map));
        BOOST_TEST(
            std::ranges::max(saliency.conspicuity(queue, SaliencyChannel::colour).pixels()) == 0);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(a_flat_picture_is_all_zero_and_has_no_fixation) {
  const Size size{523, 301};
  on_every_device([&](Queue& queue) {
    for (const SaliencyModel model : both_models) {
      for (const int rounds : {0, 1}) {
        Saliency saliency(queue.device(), size, {model, {.flicker = 1, .faces = 1}, 1, rounds});
        for (const Rgb colour : {Rgb{}, {127, 127, 127}, {255, 254, 3}}) {
          BOOST_TEST(same_pixels(saliency.run(queue, HostImage<Rgb>(size, colour)), Grey(size)));
          BOOST_TEST(saliency.fixations(queue, 5).empty());
        }
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(fixations_go_from_strong_to_weak_and_flicker_and_faces_draw_them) {
  const Size size{400, 300};
  const Fixation strong{300, 80};
  const Fixation weak{90, 200};
  const Grey still = with_square(with_square(Grey(size), strong, 255), weak, 150);
  on_every_device([&](Queue& queue) {
    for (const SaliencyModel model : both_models) {
      Saliency saliency(queue.device(), size, {model, {.flicker = 4, .faces = 4}});
      const Grey first = saliency.run(queue, still);
      const std::vector<Fixation> path = saliency.fixations(queue, 1000);
      BOOST_TEST((is_near(path.at(0), strong) && is_near(path.at(1), weak) && path.size() < 100));

      saliency.run(queue, with_square(still, weak, 60));
      BOOST_TEST(is_near(saliency.fixations(queue, 1).at(0), weak));
      saliency.restart();
      BOOST_TEST(same_pixels(saliency.run(queue, still), first));
      saliency.run(queue, still, std::vector<Face>{{{180, 130, 40, 40}}});
      BOOST_TEST(is_near(saliency.fixations(queue, 1).at(0), {200, 150}));
      BOOST_TEST(same_pixels(saliency.run(queue, still), first));
    }
  });
}

// The reference allows a tolerance, so this is what holds every device to the same bits.
BOOST_AUTO_TEST_CASE(every_device_gives_the_same_bytes_directly_and_replayed) {
  const HostImage<Rgb> pixels = bench::render_cut_scene({523, 301}, 1).photo;
  on_every_device([&](Queue& queue) {
    const GuardedImage photo(queue, pixels);
    const Image<std::uint8_t> map(queue.device(), pixels.size());
    std::string checksums;
    for (const SaliencyModel model : both_models) {
      for (const int rounds : {0, 2}) {
        Saliency saliency(queue.device(), pixels.size(), {model, {}, 0.5F, rounds});
        const Grey direct = saliency.run(queue, pixels);
        queue.replay(queue.record([&] { saliency.run(queue, photo.image(), map); }));
        BOOST_TEST(same_pixels(queue.download(map), direct));
        checksums += bench::image_checksum(direct);
      }
    }
    BOOST_TEST(detail::checksum(checksums) == "b46fe2bff8dcc484");
  });
}

BOOST_AUTO_TEST_CASE(the_crop_is_as_large_as_can_be_and_centres_what_is_salient) {
  const Grey map = with_square(with_square(Grey({400, 100}), {300, 30}, 200), {20, 70}, 90);
  BOOST_TEST(salient_crop(map, {1, 1}) == (Rect{250, 0, 100, 100}));
  BOOST_TEST(salient_crop(map, {16, 1}) == (Rect{0, 18, 400, 25}));
  BOOST_TEST(salient_crop(map, {4, 1}) == (Rect{0, 0, 400, 100}));
  BOOST_TEST(salient_crop(Grey({400, 100}), {2, 1}) == (Rect{100, 0, 200, 100}));
  BOOST_TEST(salient_crop(Grey({3, 3}), {1, 1000}) == (Rect{1, 0, 1, 3}));
  BOOST_TEST(fails_with<ParameterError>([&] { salient_crop(map, {0, 1}); }, {"0x1"}));
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  on_every_device([](Queue& queue) {
    const auto build = [&](const SaliencyParameters& parameters) {
      return [&, parameters] { Saliency(queue.device(), {9, 9}, parameters); };
    };
    BOOST_TEST(fails_with<ParameterError>(build({.weights = {.colour = -1}}), {"colour", "-1"}));
    BOOST_TEST(fails_with<ParameterError>(build({.weights = {0, 0, 0, 0}}), {"every channel"}));
    BOOST_TEST(fails_with<ParameterError>(build({.centre_prior = NAN}), {"centre prior"}));
    Saliency saliency(queue.device(), {9, 9});
    BOOST_TEST(fails_with<ParameterError>([&] { saliency.fixations(queue, 1); }, {"first run"}));
    BOOST_TEST(fails_with<ParameterError>([&] { saliency.run(queue, Grey({9, 8})); }, {"9x8"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          saliency.run(queue, Grey({9, 9}), std::vector<Face>(1));
        },
        {"faces"}));
    Saliency flickering(queue.device(), {9, 9}, {.weights = {.flicker = 1}});
    const Image<std::uint8_t> image(queue.device(), {9, 9});
    BOOST_TEST(fails_with<ParameterError>(
        [&] { queue.replay(queue.record([&] { flickering.run(queue, image, image); })); },
        {"recorded"}));
    saliency.run(queue, Grey({9, 9}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] { saliency.conspicuity(queue, SaliencyChannel::flicker); }, {"weight of 0"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test

#include <bifovea/io.hpp>
#include <bifovea/subject.hpp>
#include <cmath>
#include <fstream>

#include "algorithms/reference/cuts/colour_mixture.hpp"
#include "host/io/picture_frames.hpp"
#include "tests/graphcut/cutout_checks.hpp"
#include "tests/support/files.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(cutout_reference)

BOOST_AUTO_TEST_CASE(a_box_scribbles_and_both_at_full_size_and_reduced) {
  int seed = 0;
  for (const int working_pixels : {1 << 19, 1500}) {
    const Size size{working_pixels > 1500 ? 131 : 271, 83};
    for (const auto& [has_box, has_scribbles] :
         {std::pair{true, false}, {false, true}, {true, true}}) {
      BOOST_TEST_INFO_SCOPE("scene " << ++seed);
      const bench::CutScene scene = bench::render_cut_scene(size, seed);
      const Mask mask = check_cutout(
          scene.photo, has_box ? std::optional(scene.box) : std::nullopt,
          has_scribbles ? scene_scribbles(size) : HostImage<Mark>(size),
          {.iterations = 3, .smoothness = 10, .working_pixels = working_pixels},
          Stroke{
              seed % 2 == 0 ? Mark::object : Mark::background, {{-9, 70}, {50, 41}, {52, 200}}, 3});
      BOOST_TEST(overlap(mask, scene.truth) > 0.9);
    }
  }
}

// With no smoothness each pixel shows the sign of its own costs.
BOOST_AUTO_TEST_CASE(noise_with_little_smoothness) {
  const Size size{300, 41};
  for (const int smoothness : {0, 1}) {
    const Mask mask = check_cutout(noise<Rgb>(size, 5), Rect{20, 5, 270, 30}, HostImage<Mark>(size),
                                   {2, smoothness});
    if (smoothness == 0) BOOST_TEST(std::ranges::count(mask.pixels(), 255) > 1000);
  }
}

BOOST_AUTO_TEST_CASE(the_polynomials_follow_log_and_exp) {
  for (int step = 0; step < 1000; ++step) {
    const float value = static_cast<float>(step) / 50;
    BOOST_TEST(std::abs(reference::decay(value) - std::exp(-value)) < 2e-4);
    BOOST_TEST(std::abs(reference::logarithm(std::exp(2 * value - 14)) - (2 * value - 14)) < 4e-4);
  }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(cutout_cases)

BOOST_AUTO_TEST_CASE(a_box_round_everything_tiny_boxes_and_flat_photos) {
  const bench::CutScene scene = bench::render_cut_scene({90, 70}, 1);
  const HostImage<Mark> none(scene.photo.size());
  BOOST_TEST(overlap(check_cutout(scene.photo, Rect{0, 0, 90, 70}, none, {.smoothness = 10}),
                     scene.truth) > 0.9);
  check_cutout(scene.photo, Rect{44, 33, 2, 2}, none, {});
  check_cutout(scene.photo, Rect{89, 69, 1, 1}, none, {});
  check_cutout(HostImage<Rgb>({1, 1}), Rect{0, 0, 1, 1}, HostImage<Mark>({1, 1}), {});
  check_cutout(noise<Rgb>({1, 1500}, 1), Rect{0, 10, 1, 1400}, HostImage<Mark>({1, 1500}),
               {.working_pixels = 1024});
  BOOST_TEST(
      same_pixels(check_cutout(HostImage<Rgb>({90, 70}, {255, 255, 255}), scene.box, none, {}),
                  Mask({90, 70})));
}

BOOST_AUTO_TEST_CASE(flat_objects_that_fill_nearly_all_or_little_of_the_box) {
  const Size size{100, 100};
  for (const int margin : {12, 40}) {
    HostImage<Rgb> photo(size, {200, 200, 200});
    Mask truth(size);
    for (int y = margin; y < 100 - margin; ++y) {
      for (int x = margin; x < 100 - margin; ++x) {
        photo(x, y) = y < 45 ? Rgb{150, 160, 170} : Rgb{200, 20, 20};
        truth(x, y) = 255;
      }
    }
    BOOST_TEST(
        same_pixels(check_cutout(photo, Rect{10, 10, 80, 80}, HostImage<Mark>(size), {}), truth));
  }
}

BOOST_AUTO_TEST_CASE(small_holes_are_filled_and_a_stalk_links_a_part_to_the_marks) {
  const Size size{120, 100};
  HostImage<Rgb> photo(size, {40, 160, 40});
  const auto paint = [&](Rect area, Rgb colour) {
    for (int y = area.y; y < area.bottom(); ++y) std::fill_n(&photo(area.x, y), area.width, colour);
  };
  for (const Rect red : {Rect{10, 10, 60, 45}, {40, 55, 1, 15}, {30, 70, 24, 20}, {85, 20, 24, 24}})
    paint(red, {200, 20, 20});
  for (const Rect hole : {Rect{15, 15, 5, 5}, {45, 20, 15, 15}, {15, 40, 5, 5}})
    paint(hole, {40, 160, 40});
  HostImage<Mark> marks(size);
  marks(30, 30) = Mark::object;
  marks(100, 80) = marks(17, 42) = Mark::background;
  const Mask mask = check_cutout(photo, {}, marks, {});
  BOOST_TEST((mask(17, 17) == 255 && mask(50, 25) == 0 && mask(16, 41) == 0));
  BOOST_TEST((mask(40, 80) == 255 && mask(95, 30) == 0));
}

BOOST_AUTO_TEST_CASE(hair_as_dark_as_the_distance_comes_with_a_face_unless_it_is_marked) {
  HostImage<Rgb> photo({100, 100}, {90, 120, 200});
  Mask face(photo.size());
  for (int y = 28; y < 70; ++y) {
    for (int x = 38; x < 62; ++x) {
      photo(x, y) = y < 45 ? Rgb{20, 15, 10} : Rgb{220, 170, 140};
      face(x, y) = y < 45 ? 0 : 255;
    }
  }
  HostImage<Mark> marks(photo.size());
  marks(50, 44) = Mark::background;
  on_every_device([&](Queue& queue) {
    Mask mask = face;
    add_hair(queue, photo, {.scribbles = marks},
             std::array{Face{{38, 45, 24, 24}}, Face{{0, 0, 20, 20}}}, mask);
    BOOST_TEST(
        (mask(39, 29) == 255 && mask(50, 26) == 0 && mask(50, 44) == 0 && mask(10, 10) == 0));
  });
}

BOOST_AUTO_TEST_CASE(no_run_leaves_a_trace_in_the_next) {
  const bench::CutScene scene = bench::render_cut_scene({120, 90}, 2);
  const bench::CutScene other = bench::render_cut_scene({120, 90}, 3);
  on_every_device([&](Queue& queue) {
    Cutout cutout(queue.device(), scene.photo.size());
    const Mask first = cutout.run(queue, scene.photo, {scene.box});
    BOOST_TEST(overlap(first, scene.truth) > 0.9);
    BOOST_TEST(same_pixels(cutout.run(queue, scene.photo, {scene.box}), first));
    cutout.run(queue, other.photo, {.scribbles = scene_scribbles({120, 90})});
    cutout.add_stroke(queue, {Mark::object, {{5, 80}}, 4});
    BOOST_TEST(same_pixels(cutout.run(queue, scene.photo, {scene.box}), first));
  });
}

BOOST_AUTO_TEST_CASE(strokes_are_obeyed_even_outside_the_box_and_can_be_taken_back) {
  const bench::CutScene scene = bench::render_cut_scene({120, 90}, 2);
  on_every_device([&](Queue& queue) {
    Cutout cutout(queue.device(), scene.photo.size());
    BOOST_TEST(cutout.run(queue, scene.photo, {scene.box})(60, 45) == 255);
    BOOST_TEST(cutout.add_stroke(queue, {Mark::background, {{60, 45}}, 1})(60, 45) == 0);
    const Mask marked = cutout.add_stroke(queue, {Mark::object, {{0, 0}}, 0});
    BOOST_TEST((marked(0, 0) == 255 && marked(1, 0) == 0 && marked(60, 45) == 0));
    const Mask wiped = cutout.refine(queue, HostImage<Mark>(scene.photo.size()));
    BOOST_TEST((wiped(0, 0) == 0 && wiped(60, 45) == 255));
  });
}

BOOST_AUTO_TEST_CASE(misuse_is_refused_and_a_run_can_be_cancelled) {
  const HostImage<Rgb> photo = noise<Rgb>({40, 30}, 1);
  HostImage<Mark> object_only(photo.size());
  object_only(5, 5) = Mark::object;
  on_every_device([&](Queue& queue) {
    BOOST_TEST(fails_with<ParameterError>([&] { Cutout(queue.device(), photo.size(), {0}); },
                                          {"iterations"}));
    Cutout cutout(queue.device(), photo.size());
    const auto run = [&](const HostHints& hints) {
      return [&, hints] { cutout.run(queue, photo, hints); };
    };
    BOOST_TEST(fails_with<ParameterError>(run({}), {"a box, scribbles or both"}));
    BOOST_TEST(fails_with<ParameterError>(run({Rect{30, 0, 11, 5}}), {"box", "40x30"}));
    BOOST_TEST(fails_with<ParameterError>(run({.scribbles = object_only}), {"no background"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          cutout.add_stroke(queue, {Mark::object, {{1, 1}}});
        },
        {"run first"}));
    run({Rect{5, 5, 20, 20}})();
    BOOST_TEST(fails_with<ParameterError>([&] { cutout.add_stroke(queue, {}); }, {"one point"}));
    cutout.cancel_when([] { return true; });
    BOOST_TEST(fails_with<Cancelled>(run({Rect{5, 5, 20, 20}}), {"cancelled"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(cutout_photos)

BOOST_AUTO_TEST_CASE(from_the_box_the_mean_overlap_is_at_least_nine_tenths,
                     *boost::unit_test::precondition(has_data)) {
  const std::vector<std::string> names{"banana1", "book",  "bush", "flower",
                                       "llama",   "sheep", "teddy"};
  on_every_device([&](Queue& queue) {
    double total = 0;
    for (const std::string& name : names) {
      const std::string stem = (data_folder() / "cutout" / name).string();
      const HostImage<Rgb> photo = io::to_rgb(read_picture(stem + ".jpg"), 8);
      Rect box;
      std::ifstream(stem + ".box.txt") >> box.x >> box.y >> box.width >> box.height;
      box = {box.x, box.y, box.width - box.x, box.height - box.y};
      total += overlap(Cutout(queue.device(), photo.size()).run(queue, photo, {box}),
                       to_grey(read_picture(stem + ".gt.png")));
    }
    BOOST_TEST(total / static_cast<double>(names.size()) >= 0.9);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test

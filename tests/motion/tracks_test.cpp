#include <bifovea/tracker.hpp>
#include <cmath>
#include <set>

#include <bifovea/reference/background.hpp>

#include "tests/support/checks.hpp"

namespace bifovea::test {
namespace {

using Frames = std::vector<TrackedFrame>;
using Detections = std::vector<Detection>;

void append(Frames& all, const Frames& more) {
  all.insert(all.end(), more.begin(), more.end());
}

template <class Scene>
Frames track_through(int count, const Scene& scene, const TrackerParameters& parameters = {}) {
  Tracker tracker(parameters);
  Frames all;
  for (int number = 0; number < count; ++number) {
    append(all, scene(tracker, number));
    BOOST_TEST_REQUIRE(std::ssize(all) > number - parameters.delay_frames);
  }
  append(all, tracker.flush());
  BOOST_TEST_REQUIRE(std::ssize(all) == count);
  for (int number = 0; number < count; ++number) BOOST_TEST_REQUIRE(all[number].number == number);
  return all;
}

std::size_t ids_in(const Frames& frames) {
  std::set<std::int64_t> ids;
  for (const TrackedFrame& frame : frames) {
    for (const TrackedBox& box : frame.boxes) ids.insert(box.id);
  }
  return ids.size();
}

struct Figure {
  Rect box;
  Rgb colour;
};

/// What a perfect detector would see of these, the last in front, with `post` before them all.
std::vector<TrackedFrame> show(Tracker& tracker, const std::vector<Figure>& figures,
                               Rect post = {}) {
  constexpr FrameFormat format{{240, 100}};
  reference::Grey mask(format.size);
  reference::Samples frame(3 * format.size.area());
  for (const auto& [box, colour] : figures) {
    for (int y = box.y; y < box.bottom(); ++y) {
      for (int x = box.x; x < box.right(); ++x) {
        if (x >= post.x && x < post.right()) continue;
        mask(x, y) = 255;
        std::ranges::copy(std::array{colour.red, colour.green, colour.blue},
                          &frame[3 * (y * 240 + x)]);
      }
    }
  }
  const auto cells = reference::foreground(format, frame, mask);
  return tracker.update(
      Observation{reference::label(mask, {}).components, {format.size, 1, cells}});
}

constexpr Rgb red{220, 30, 30}, blue{30, 30, 220};

/// They overlap from frame 36 to 44, and then each turns back.
std::vector<Figure> meeting(int number) {
  const int apart = 2 * std::abs(number - 40) + 3;
  return {{{110 - apart, 30, 16, 40}, red}, {{110 + apart, 33, 16, 40}, blue}};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(motion_tracks)

BOOST_AUTO_TEST_CASE(a_track_is_whole_from_its_first_frame_and_a_speck_is_none) {
  const Frames frames = track_through(40, [](Tracker& tracker, int number) {
    Detections boxes{{0.5 + 2.25 * number, 10, 20, 40.5, 0.9}};
    if (number >= 20 && number < 23) boxes.push_back({300, 200, 20, 40, 0.9});
    if (number >= 10 && number < 15) boxes.clear();
    return tracker.update(boxes);
  });
  for (const auto& [number, boxes, ended] : frames) {
    BOOST_TEST_REQUIRE(boxes.size() == 1U);
    BOOST_TEST(boxes[0].id == 1);
    BOOST_TEST(std::abs(boxes[0].x - (0.5 + 2.25 * number)) < 1e-9);
    BOOST_TEST(std::abs(boxes[0].height - 40.5) < 1e-9);
    BOOST_TEST(boxes[0].is_seen == (number < 10 || number >= 15));
  }
}

BOOST_AUTO_TEST_CASE(a_track_ends_where_it_was_last_seen) {
  const auto walk = [](Tracker& tracker, int number) {
    return tracker.update(number < 20 ? Detections{{2.0 * number, 10, 20, 40}} : Detections{});
  };
  const Frames frames = track_through(60, walk);
  BOOST_TEST(frames[19].boxes.size() == 1U);
  BOOST_TEST(frames[20].boxes.empty());
  BOOST_TEST(frames[20].ended == std::vector<std::int64_t>{1});
  const Frames at_once = track_through(60, walk, {.delay_frames = 0});
  BOOST_TEST(at_once[3].boxes.empty());
  BOOST_TEST(at_once[4].boxes.size() == 1U);
}

BOOST_AUTO_TEST_CASE(the_scale_of_the_scores_does_not_matter) {
  const auto with = [](double scale) {
    return track_through(30, [=](Tracker& tracker, int number) {
      return tracker.update(
          Detections{{2.0 * number, 10, 20, 40, scale}, {300, 10, 20, 40, scale / 16}});
    });
  };
  BOOST_TEST(ids_in(with(1)) == 1U);
  BOOST_TEST((with(1) == with(128)));
}

BOOST_AUTO_TEST_CASE(two_who_meet_and_turn_back_keep_their_ids_and_their_boxes) {
  const Frames frames = track_through(
      80, [](Tracker& tracker, int number) { return show(tracker, meeting(number)); });
  BOOST_TEST(ids_in(frames) == 2U);
  for (const auto& [number, boxes, ended] : frames) {
    BOOST_TEST_INFO_SCOPE("frame " << number);
    BOOST_TEST_REQUIRE(boxes.size() == 2U);
    for (const int i : {0, 1}) {
      BOOST_TEST(std::abs(boxes[i].x - meeting(number)[i].box.x) < 5);
      BOOST_TEST(std::abs(boxes[i].width - 16) < 3);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_post_neither_splits_nor_ends_what_passes_behind_it) {
  for (const Size object : {Size{16, 40}, Size{50, 20}}) {
    for (const int post : {4, 24}) {
      const Frames frames = track_through(80, [&](Tracker& tracker, int number) {
        return show(tracker, {{{10 + 2 * number, 30, object.width, object.height}, red}},
                    {110, 0, post, 100});
      });
      BOOST_TEST_INFO_SCOPE(object << " behind " << post);
      BOOST_TEST(ids_in(frames) == 1U);
      BOOST_TEST(
          std::ranges::all_of(frames, [](const auto& one) { return one.boxes.size() == 1; }));
    }
  }
}

BOOST_AUTO_TEST_CASE(what_only_flutters_is_no_track) {
  BOOST_TEST(ids_in(track_through(80, [](Tracker& tracker, int number) {
               return show(tracker, {{{50 + number % 3, 30, 20 + number % 7, 20}, red}});
             })) == 0U);
}

BOOST_AUTO_TEST_CASE(a_saved_or_copied_tracker_goes_on_the_same) {
  Tracker unbroken, resumed;
  for (int number = 0; number < 39; ++number) show(unbroken, meeting(number));
  resumed.load(unbroken.save());
  Tracker copy = unbroken;
  for (int number = 39; number < 60; ++number) {
    const Frames expected = show(unbroken, meeting(number));
    BOOST_TEST((show(resumed, meeting(number)) == expected));
    BOOST_TEST((show(copy, meeting(number)) == expected));
  }
  BOOST_TEST((resumed.save() == unbroken.save()));
}

BOOST_AUTO_TEST_CASE(frames_go_on_counting_from_a_state_that_only_followed) {
  Tracker before, after;
  for (int number = 0; number < 7; ++number) before.follow({});
  after.load(before.save());
  BOOST_TEST(after.update(Detections{}).at(0).number == 7);
}

BOOST_AUTO_TEST_CASE(a_huge_gap_takes_no_time_and_bad_boxes_change_nothing) {
  Tracker tracker;
  for (int number = 0; number < 9; ++number) tracker.update(Detections{{0, 0, 9, 9}});
  BOOST_TEST(tracker.update(Detections{}, std::int64_t{1} << 50).size() < 50U);
  const std::string saved = tracker.save();
  for (const Detection bad :
       {Detection{0, 0, 0, 9}, {NAN, 0, 9, 9}, {0, NAN, 9, 9}, {0, 0, 1e30, 9}, {0, 0, 9, 9, NAN}})
    BOOST_TEST(fails_with<ParameterError>([&] { tracker.update(Detections{bad}); }, {"finite"}));
  BOOST_TEST(fails_with<ParameterError>([&] { tracker.update(Detections{}, 5); }, {"number"}));
  BOOST_TEST((tracker.save() == saved));
}

BOOST_AUTO_TEST_CASE(thousands_of_small_boxes_and_a_long_one_each_keep_an_id) {
  Tracker tracker;
  for (int number = 0; number < 3; ++number) {
    std::vector<Component> objects{{{number, 1050, 1900, 20}}};
    for (int i = 0; i < 5000; ++i) objects.push_back({{i % 100 * 19 + number, i / 100 * 20, 4, 4}});
    const auto ids = tracker.follow(objects);
    BOOST_TEST((std::ranges::is_sorted(ids) && ids.back() == 5001));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test

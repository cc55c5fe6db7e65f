#include <bifovea/tracker.hpp>
#include <set>

#include "tests/support/checks.hpp"

namespace bifovea::test {
namespace {

using Ids = std::vector<std::int64_t>;

Ids follow(Tracker& tracker, const std::vector<Rect>& boxes) {
  std::vector<Component> objects;
  objects.reserve(boxes.size());
  for (const Rect& box : boxes) objects.push_back({box, box.width * box.height});
  return tracker.follow(objects);
}

/// Two walkers who meet in frame 30, and are one box while they overlap.
std::vector<Rect> crossing(int frame, int speed) {
  const Rect first{500 + speed * (frame - 30), 50, 20, 40};
  const Rect second{500 - speed * (frame - 30), 52, 20, 40};
  if (std::abs(first.x - second.x) > 20) return {first, second};
  const int left = std::min(first.x, second.x);
  return {{left, 50, std::max(first.right(), second.right()) - left, 42}};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(motion_tracker)

BOOST_AUTO_TEST_CASE(ids_follow_objects_not_their_order) {
  Tracker tracker;
  BOOST_TEST(follow(tracker, {{0, 0, 10, 10}, {300, 90, 10, 10}}) == (Ids{1, 2}));
  for (int frame = 1; frame < 20; ++frame) {  // The first moves further than its own width.
    BOOST_TEST(follow(tracker, {{300 - 3 * frame, 90, 10, 10}, {15 * frame, 0, 10, 10}}) ==
               (Ids{2, 1}));
  }
}

BOOST_AUTO_TEST_CASE(two_that_cross_keep_their_ids) {
  for (const int speed : {1, 2, 5, 12}) {
    Tracker tracker;
    for (int frame = 0; frame < 60; ++frame) {
      const Ids ids = follow(tracker, crossing(frame, speed));
      BOOST_TEST_INFO("speed " << speed << ", frame " << frame);
      BOOST_TEST((ids == Ids{1, 2} || ids == Ids{1} || ids == Ids{2}));
    }
  }
}

BOOST_AUTO_TEST_CASE(an_id_lasts_behind_a_pillar_but_not_for_ever) {
  for (const auto& [pillar, expected] : {std::pair{70, 1}, {400, 2}}) {
    Tracker tracker;
    std::set<std::int64_t> ids;
    for (int x = 0; x < 700; x += 3) {
      const int left = x + 20 > 100 + pillar ? std::max(x, 100 + pillar) : x;
      const int right = x < 100 ? std::min(x + 20, 100) : x + 20;
      const bool hidden = x >= 100 && x + 20 <= 100 + pillar;
      for (const auto id : follow(tracker, hidden ? std::vector<Rect>{}
                                                  : std::vector<Rect>{{left, 9, right - left, 40}}))
        ids.insert(id);
    }
    BOOST_TEST(std::ssize(ids) == expected);
  }
}

BOOST_AUTO_TEST_CASE(a_far_object_gets_a_new_id) {
  Tracker tracker;
  for (int frame = 0; frame < 9; ++frame) follow(tracker, {{frame, 0, 10, 10}});
  BOOST_TEST(follow(tracker, {{200, 200, 10, 10}}) == Ids{2});
}

BOOST_AUTO_TEST_CASE(a_saved_tracker_goes_on_the_same) {
  Tracker unbroken;
  for (int frame = 0; frame < 30; ++frame) follow(unbroken, crossing(frame, 2));
  Tracker resumed;
  resumed.load(unbroken.save());
  for (int frame = 30; frame < 50; ++frame)
    BOOST_TEST(follow(resumed, crossing(frame, 2)) == follow(unbroken, crossing(frame, 2)));
  BOOST_TEST(resumed.frames_seen() == 50);
  BOOST_TEST(
      fails_with<FileError>([&] { resumed.load(unbroken.save().substr(0, 70)); }, {"truncated"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test

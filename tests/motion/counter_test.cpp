#include <bifovea/track_counter.hpp>
#include <cmath>

#include "tests/support/checks.hpp"

namespace bifovea::test {
namespace {

const CountingLine upright_line{{100, 0}, {100, 200}};
const CountingZone notched_zone{{0, 0},   {90, 0},  {90, 90}, {60, 90},
                                {60, 30}, {30, 30}, {30, 90}, {0, 90}};

/// The events of a box of 20x20 whose centre takes these places, as "frame what" in a row.
std::string events_along(TrackCounter& counter, const std::vector<Corner>& way, bool ends = false) {
  std::string text;
  for (std::int64_t frame = 0; frame < std::ssize(way) + (ends ? 1 : 0); ++frame) {
    const TrackedFrame tracked =
        frame < std::ssize(way)
            ? TrackedFrame{frame, {{7, way[frame].x - 10, way[frame].y - 10, 20, 20}}}
            : TrackedFrame{frame, {}, {7}};
    for (const TrackEvent& event : counter.count(tracked)) {
      text += detail::concat(
          event.frame, ' ',
          event.kind == TrackEvent::cross ? name_of(event.direction) : name_of(event.kind), ';');
    }
  }
  return text;
}

std::string events_at(const CountingLine& line, const std::vector<Corner>& way) {
  TrackCounter counter({line});
  return events_along(counter, way);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(motion_counter)

BOOST_AUTO_TEST_CASE(directions_do_not_depend_on_the_order_of_the_ends) {
  const std::vector<Corner> there_and_back{{50, 50}, {150, 150}, {50, 50}};
  BOOST_TEST(events_at(upright_line, there_and_back) == "1 right;2 left;");
  BOOST_TEST(events_at({upright_line.to, upright_line.from}, there_and_back) == "1 right;2 left;");
  BOOST_TEST(events_at({{0, 90}, {200, 110}}, there_and_back) == "1 down;2 up;");
  BOOST_TEST(events_at({{200, 110}, {0, 90}}, there_and_back) == "1 down;2 up;");
}

BOOST_AUTO_TEST_CASE(someone_who_stands_on_a_line_is_counted_once) {
  std::vector<Corner> way{{80, 50}};
  for (int i = 0; i < 20; ++i) way.push_back({i % 2 == 0 ? 103.0 : 97.0, 50});
  BOOST_TEST(events_at(upright_line, way) == "1 right;");
  way.push_back({120, 50});
  BOOST_TEST(events_at(upright_line, way) == "1 right;");
  way.back() = {80, 50};
  BOOST_TEST(events_at(upright_line, way) == "1 right;21 left;");
}

BOOST_AUTO_TEST_CASE(going_round_a_line_is_no_crossing) {
  BOOST_TEST(events_at(upright_line, {{80, 50}, {80, 230}, {120, 230}, {120, 50}, {80, 50}}) ==
             "4 left;");
}

BOOST_AUTO_TEST_CASE(a_zone_is_entered_and_left_by_its_true_outline) {
  TrackCounter counter({}, {notched_zone});
  BOOST_TEST(events_along(counter, {{15, 60}, {45, 60}, {75, 60}}, true) ==
             "0 enter;1 leave;2 enter;3 leave;");
  BOOST_TEST(events_along(counter, {{120, 15}, {89, 15}, {91, 15}, {89, 15}}) == "1 enter;");
  BOOST_TEST(counter.counts().zones[0].entered == 3);
  BOOST_TEST(counter.counts().zones[0].inside() == 1);
}

BOOST_AUTO_TEST_CASE(saved_counts_go_on_for_the_lines_that_stay) {
  TrackCounter before({upright_line});
  events_along(before, {{80, 50}, {102, 50}});
  TrackCounter after({{{99, 0}, {99, 200}}, upright_line});
  after.load(before.save());
  BOOST_TEST(events_along(after, {{99.5, 50}}).empty());
  BOOST_TEST(after.counts().lines[0][1] == 0);
  BOOST_TEST(after.counts().lines[1][1] == 1);
}

BOOST_AUTO_TEST_CASE(a_line_or_a_zone_that_is_none_is_refused) {
  const auto refuses = [](std::vector<CountingLine> lines, std::vector<CountingZone> zones,
                          const char* why) {
    return fails_with<ParameterError>([&] { TrackCounter(std::move(lines), std::move(zones)); },
                                      {why});
  };
  BOOST_TEST(refuses({{{5, 5}, {5, 5}}}, {}, "differ"));
  BOOST_TEST(refuses({{{5, NAN}, {5, 5}}}, {}, "finite"));
  BOOST_TEST(refuses({}, {{{0, 0}, {5, 5}}}, "corners"));
  BOOST_TEST(refuses({}, {{{0, 0}, {5, 5}, {9, 9}}}, "one line"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test

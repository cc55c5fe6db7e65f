#include <bifovea/drawing.hpp>

#include <cmath>
#include <utility>

#include "drawing/tags.hpp"

namespace bifovea {
namespace {

constexpr Rgb line_colour{255, 230, 0}, zone_colour{0, 230, 255};

/// Far enough out to be beyond any frame, and no further.
int pixel_of(double place) {
  constexpr double limit = 1 << 20;
  return std::isnan(place) ? 0 : static_cast<int>(std::lround(std::clamp(place, -limit, limit)));
}

Corner kept_in(Corner corner, Size frame) {
  return {std::clamp<double>(corner.x, 0, frame.width),
          std::clamp<double>(corner.y, 0, frame.height)};
}

/// It steps along the frame's own rows or columns, however far the ends lie beyond them.
void draw_edge(HostView<Rgb> frame, Corner a, Corner b, int width, Rgb colour) {
  const bool is_steep = std::abs(b.y - a.y) > std::abs(b.x - a.x);
  if (is_steep) {
    std::swap(a.x, a.y);
    std::swap(b.x, b.y);
  }
  if (a.x == b.x) return;
  const int last =
      std::min(pixel_of(std::max(a.x, b.x)), is_steep ? frame.size().height : frame.size().width);
  for (int along = std::max(pixel_of(std::min(a.x, b.x)), 0); along <= last; ++along) {
    const int across = pixel_of(a.y + (along - a.x) * (b.y - a.y) / (b.x - a.x)) - width / 2;
    drawing::fill(frame, is_steep ? Rect{across, along, width, 1} : Rect{along, across, 1, width},
                  colour);
  }
}

/// Two numbers that meet at a place, side by side or one above the other.
void draw_pair(HostView<Rgb> frame, Corner place, std::array<std::int64_t, 2> numbers,
               bool side_by_side, int dot, Rgb colour) {
  const int x = pixel_of(place.x), y = pixel_of(place.y), height = drawing::tag_rows * dot;
  for (const int i : {0, 1}) {
    const int width = drawing::tag_width(numbers[i], dot), gap = 2 * dot;
    drawing::draw_number(frame, side_by_side ? (i == 0 ? x - gap - width : x + gap) : x - width / 2,
                         side_by_side ? y - height / 2 : (i == 0 ? y - gap - height : y + gap),
                         numbers[i], dot, colour);
  }
}

}  // namespace

void draw_tracks(HostView<Rgb> frame, std::span<const TrackedBox> tracks) {
  std::vector<Component> objects;
  std::vector<std::int64_t> ids;
  for (const TrackedBox& track : tracks) {
    objects.push_back(
        {{pixel_of(track.x), pixel_of(track.y), pixel_of(track.width), pixel_of(track.height)}});
    ids.push_back(track.id);
  }
  drawing::draw_numbered_boxes(frame, objects, ids);
}

void draw_counts(HostView<Rgb> frame, const TrackCounter& counter) {
  const int width = 2 + frame.size().height / 500, dot = width + 1;
  const TrackCounts counts = counter.counts();
  for (std::size_t i = 0; i < counts.zones.size(); ++i) {
    const CountingZone& zone = counter.zones()[i];
    Corner middle, last = zone.back();
    for (const Corner corner : zone) {
      draw_edge(frame, std::exchange(last, corner), corner, width, zone_colour);
      middle.x += kept_in(corner, frame.size()).x / static_cast<double>(zone.size());
      middle.y += kept_in(corner, frame.size()).y / static_cast<double>(zone.size());
    }
    draw_pair(frame, middle, {counts.zones[i].entered, counts.zones[i].inside()}, false, dot,
              zone_colour);
  }
  for (std::size_t i = 0; i < counts.lines.size(); ++i) {
    const CountingLine& line = counter.lines()[i];
    draw_edge(frame, line.from, line.to, width, line_colour);
    // Near an end, where it hides fewer of those who cross.
    const Corner from = kept_in(line.from, frame.size()), to = kept_in(line.to, frame.size());
    draw_pair(frame, {from.x + (to.x - from.x) / 8, from.y + (to.y - from.y) / 8}, counts.lines[i],
              line.directions()[0] == Heading::left, dot, line_colour);
  }
}

}  // namespace bifovea

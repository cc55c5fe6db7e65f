// A TrackKeeper's part of a saved state: its Progress, and then the living tracks and the ended
// ones. Each list has its length first, and each track is its TrackState and then its Path.
#include <bifovea/internal/saved_state.hpp>

#include "tracking/track_keeper.hpp"

namespace bifovea::tracking {
namespace {

constexpr std::string_view paths_kind = "paths";
constexpr int paths_version = 1;
/// More than any parameters let a track go unseen, or a frame be held back.
constexpr std::int64_t longest_wait = 1 << 19;

bool is_moderate(double value) {
  return std::abs(value) < 1e40;
}

bool is_sound(const Course::Axis& axis) {
  return std::ranges::all_of(std::array{axis.centre, axis.speed, axis.centre_variance,
                                        axis.covariance, axis.speed_variance},
                             is_moderate) &&
         axis.extent >= least_extent && axis.extent <= 8 * farthest_place &&
         axis.centre_variance >= 0;
}

bool is_sound(const Look& look) {
  const auto is_level = [](float value) { return value >= 0 && value < 256; };
  return std::ranges::all_of(look.cover, is_level) &&
         std::ranges::all_of(look.colour, [&](const Look::Plane& plane) {
           return std::ranges::all_of(plane, is_level);
         });
}

bool is_sound(const Track& track, std::int64_t frame, std::int64_t next_id) {
  const auto is_finite = [](const Box& box) {
    return std::ranges::all_of(std::array{box.low[0], box.low[1], box.high[0], box.high[1]},
                               is_moderate) &&
           box.extent(0) > 0 && box.extent(1) > 0;
  };
  const auto is_recent = [&](std::int64_t number) {
    return number <= frame + 1 && number > frame - longest_wait;
  };
  return std::ranges::all_of(std::array{track.id, track.born, track.last_seen, track.sightings,
                                        track.frames_covered, track.path.start},
                             is_saved_count) &&
         track.id < next_id && track.sightings > 0 && track.born <= track.last_seen &&
         is_recent(track.last_seen + 1) && is_recent(track.path.end()) &&
         track.frames_covered <= frame - track.last_seen && is_moderate(track.evidence) &&
         is_sound(track.course.along[0]) && is_sound(track.course.along[1]) &&
         is_sound(track.look) && is_finite(track.first_box) && is_finite(track.last_outline) &&
         is_finite(track.last_box) &&
         std::ranges::all_of(track.path.steps, is_finite, &Path::Step::box);
}

}  // namespace

std::string TrackKeeper::save() const {
  if (!was_updated_) return {};
  std::string payload(bytes_of(now_));
  for (const std::vector<Track>* list : {&tracks_, &ended_}) {
    payload += bytes_of(std::uint64_t{list->size()});
    for (const Track& track : *list) {
      payload.append(bytes_of<TrackState>(track)).append(bytes_of(track.path.start));
      payload += bytes_of_list(track.path.steps);
    }
  }
  return seal(paths_kind, paths_version, payload);
}

void TrackKeeper::load(std::string_view saved, std::int64_t first_frame) {
  was_updated_ = has_section(saved, paths_kind);
  if (was_updated_) {
    std::string_view payload = unseal(saved, paths_kind, paths_version);
    now_ = take_value<Progress>(payload);
    bool sound = is_saved_count(now_.frame) && is_saved_count(now_.next_id) && now_.next_id > 0 &&
                 now_.next_released <= frames_seen() && now_.next_released >= 0 &&
                 now_.next_released > now_.frame - longest_wait && is_moderate(now_.usual_score) &&
                 now_.scores_seen >= 0 && now_.sizes.is_sound();
    for (std::vector<Track>* list : {&tracks_, &ended_}) {
      for (auto left = take_value<std::uint64_t>(payload); sound && left > 0; --left) {
        list->push_back({take_value<TrackState>(payload),
                         {take_value<std::int64_t>(payload), take_list<Path::Step>(payload)}});
        sound = is_sound(list->back(), now_.frame, now_.next_id);
      }
    }
    if (!sound || !payload.empty()) throw FileError("the saved tracks are damaged");
  }
  if (frames_seen() >= first_frame) return;
  // Frames went by that only follow() saw. The tracks cannot have waited.
  end_tracks();
  now_.frame = first_frame - 1;
  now_.next_released = first_frame;
  for (Track& track : ended_) {
    track.last_seen = now_.frame;
    track.path = {first_frame, {}};
    track.frames_covered = 0;
  }
}

}  // namespace bifovea::tracking

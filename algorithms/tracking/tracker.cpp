#include <bifovea/tracker.hpp>

#include <bifovea/internal/parameter_tables.hpp>
#include <bifovea/internal/saved_state.hpp>

#include "tracking/blob_follower.hpp"
#include "tracking/track_keeper.hpp"

namespace bifovea {

int Foreground::cell_side_for(Size frame) {
  constexpr std::size_t most_cells = 32768;
  int side = 1;
  while (Size{detail::divide_up(frame.width, side), detail::divide_up(frame.height, side)}.area() >
         most_cells)
    ++side;
  return side;
}

struct Tracker::State {
  TrackerParameters parameters;
  tracking::BlobFollower follower{parameters.most_missed_frames};
  tracking::TrackKeeper keeper{parameters};
};

Tracker::Tracker(const TrackerParameters& parameters)
    : state_(std::make_unique<State>(State{parameters})) {
  check_fields(parameters);
}

Tracker::Tracker(const Tracker& other) : state_(std::make_unique<State>(*other.state_)) {}

Tracker& Tracker::operator=(const Tracker& other) {
  return *this = Tracker(other);
}

Tracker::Tracker(Tracker&& other) noexcept = default;
Tracker& Tracker::operator=(Tracker&& other) noexcept = default;
Tracker::~Tracker() = default;

std::vector<TrackedFrame> Tracker::update(const Observation& observation) {
  const auto& [frame, cell_side, cells] = observation.foreground;
  detail::require_range("the side of a foreground's cell", cell_side, 1, 1 << 15);
  detail::checked_image_size(frame);
  detail::require_size(
      "the foreground", cells.size(),
      {detail::divide_up(frame.width, cell_side), detail::divide_up(frame.height, cell_side)});
  for (const Component& object : observation.objects) {
    if (!tracking::Box::of(object.box).is_sound() || object.area < 1)
      throw ParameterError("an object is empty, or far outside any image");
  }
  return state_->keeper.update(observation);
}

std::vector<TrackedFrame> Tracker::update(std::span<const Detection> detections,
                                          std::optional<std::int64_t> number) {
  constexpr double highest_score = 1e30;
  for (const Detection& detection : detections) {
    if (!tracking::Box::of(detection).is_sound())
      throw ParameterError("a detection's box is empty, not finite, or far outside any image");
    if (!(std::abs(detection.score) < highest_score))
      throw ParameterError("a detection's score is not finite");
  }
  const std::int64_t next = state_->keeper.frames_seen();
  detail::require_range("the frame's number", number.value_or(next), next, std::int64_t{1} << 53);
  std::vector<TrackedFrame> settled = state_->keeper.skip_to(number.value_or(next));
  std::ranges::move(state_->keeper.update(detections), std::back_inserter(settled));
  return settled;
}

std::vector<TrackedFrame> Tracker::flush() {
  return state_->keeper.flush();
}

std::vector<std::int64_t> Tracker::follow(std::span<const Component> objects) {
  return state_->follower.follow(objects);
}

void Tracker::end_tracks() {
  state_->follower.end_tracks();
  state_->keeper.end_tracks();
}

std::int64_t Tracker::frames_seen() const {
  return std::max(state_->follower.frames_seen(), state_->keeper.frames_seen());
}

std::string Tracker::save() const {
  return state_->follower.save() + state_->keeper.save();
}

void Tracker::load(std::string_view saved) {
  State loaded{state_->parameters};
  loaded.follower.load(saved);
  loaded.keeper.load(saved, loaded.follower.frames_seen());
  *state_ = std::move(loaded);
}

}  // namespace bifovea

#include "cli/motion/track_outputs.hpp"

#include <bifovea/drawing.hpp>

#include "io/mot_file.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {

TrackOutputs::TrackOutputs(Outputs& files, const MotionJob& job, const MotionFiles& own,
                           RowFile& events, Overlay* overlay)
    : names_input_(job.inputs.size() > 1),
      mot_(files, "--mot", own.mot),
      events_(events),
      overlay_(overlay),
      counter_(job.counting.counter()) {}

void TrackOutputs::start(const VideoInfo& input) {
  input_ = input;
  mot_.add({});
  events_.add({});
}

void TrackOutputs::add(const AnalysedFrame& frame) {
  Waiting& newest = waiting_.emplace_back(Waiting{frame.number, frame.time, {}});
  if (overlay_ != nullptr) {
    newest.drawn = io::to_rgb(*frame.picture, frame.picture->bits);
    draw_objects(*newest.drawn, *frame.result.mask, {}, {});
  }
  for (const TrackedFrame& settled : frame.settled) write(settled);
}

void TrackOutputs::finish(const std::vector<TrackedFrame>& last, bool are_kept) {
  for (const TrackedFrame& frame : last) are_kept ? draw(frame) : write(frame);
}

void TrackOutputs::write(const TrackedFrame& frame) {
  // A frame that a saved state held back came before this run's first.
  const Waiting& oldest = waiting_.at(0);
  const double time =
      oldest.time - static_cast<double>(oldest.number - frame.number) / input_.rate.per_second();
  if (!frame.boxes.empty()) last_id_ = std::max(last_id_, frame.boxes.back().id);
  if (mot_) mot_.add(io::mot_rows(frame, 1));
  events_.add(event_rows(counter_.count(frame), time,
                         names_input_ ? std::optional(input_.name) : std::nullopt));
  draw(frame);
}

void TrackOutputs::draw(const TrackedFrame& frame) {
  if (waiting_.empty() || waiting_[0].number != frame.number) return;
  if (auto& drawn = waiting_[0].drawn) {
    draw_tracks(*drawn, frame.boxes);
    draw_counts(*drawn, counter_);
    overlay_->write(frame.number, *drawn);
  }
  waiting_.pop_front();
}

}  // namespace bifovea::cli

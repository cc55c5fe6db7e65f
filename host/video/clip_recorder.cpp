#include <bifovea/clip_recorder.hpp>

#include <chrono>
#include <cmath>
#include <deque>
#include <iomanip>
#include <utility>

#include "io/file_kinds.hpp"
#include "io/picture_frames.hpp"
#include "video/frame_sink.hpp"

namespace bifovea {
namespace {

constexpr int frames_to_start_a_clip = 3;
constexpr double longest_lead = 60;
/// Motion that never ends still gives clips.
constexpr double longest_clip = 600;
/// For a source whose times stand still.
constexpr std::size_t most_waiting_frames = 4096;
/// A frame that is just as old as the lead is within it, however its time was rounded.
constexpr double time_slack = 1e-6;

std::string padded(std::int64_t number, int digits) {
  return detail::concat(std::setfill('0'), std::setw(digits), number);
}

/// Such as 01-05-09.400.
std::string time_of_day(std::chrono::milliseconds time) {
  const std::chrono::hh_mm_ss parts(time);
  return detail::concat(padded(parts.hours().count(), 2), '-', padded(parts.minutes().count(), 2),
                        '-', padded(parts.seconds().count(), 2), '.',
                        padded(parts.subseconds().count(), 3));
}

std::chrono::milliseconds milliseconds_in(double seconds) {
  return std::chrono::milliseconds(std::llround(1000 * seconds));
}

std::string clock_time(double seconds_ago) {
  namespace chrono = std::chrono;
  const auto then = chrono::floor<chrono::milliseconds>(chrono::system_clock::now()) -
                    milliseconds_in(seconds_ago);
  const auto day = chrono::floor<chrono::days>(then);
  const chrono::year_month_day date(day);
  return detail::concat(
      static_cast<int>(date.year()), '-', padded(static_cast<unsigned>(date.month()), 2), '-',
      padded(static_cast<unsigned>(date.day()), 2), 'T', time_of_day(then - day), 'Z');
}

}  // namespace

void ClipOptions::validate() const {
  if (!(lead_seconds >= 0 && lead_seconds <= longest_lead))
    throw ParameterError(
        detail::concat("a clip's lead must be from 0 to 60 seconds, not ", lead_seconds));
  if (!(tail_seconds >= 0 && tail_seconds <= longest_clip))
    throw ParameterError(
        detail::concat("a clip's tail must be from 0 to 600 seconds, not ", tail_seconds));
  if (io::ending_of("clip" + ending).size() != ending.size() ||
      !io::has_video_ending("clip" + ending) || !io::names_one_video("clip" + ending))
    throw ParameterError("a clip's ending must be a video's, such as .mp4 or .y4m, not " + ending);
}

struct ClipRecorder::State {
  struct Clip {
    Clip(const std::filesystem::path& path, Size size, FrameRate rate, double time)
        : file(path), sink(video::create_video(file, size, rate)), start(time) {}

    system::PendingFile file;
    std::unique_ptr<video::FrameSink> sink;
    double start;
  };

  [[nodiscard]] std::filesystem::path free_name(double now) const {
    const std::string stem =
        options.is_live ? clock_time(now - onset) : time_of_day(milliseconds_in(onset));
    std::filesystem::path path = folder / (stem + options.ending);
    std::error_code ignored;
    for (int copy = 2; exists(symlink_status(path, ignored)); ++copy)
      path = folder / detail::concat(stem, '-', copy, options.ending);
    return path;
  }

  void write_waiting(double now) {
    std::unique_ptr<Clip> open = std::move(clip);  // So that a failure drops it.
    if (!open) open = std::make_unique<Clip>(free_name(now), waiting[0].image.size, rate, now);
    for (; !waiting.empty(); waiting.pop_front())
      open->sink->write(io::to_rgb(waiting[0].image, waiting[0].image.bits));
    clip = std::move(open);
  }

  std::filesystem::path folder;
  FrameRate rate;
  ClipOptions options;
  std::deque<VideoFrame<Picture>> waiting = {};
  std::unique_ptr<Clip> clip = {};
  int moving_frames = 0;  ///< In a row.
  double onset = 0, last_motion = 0;
};

ClipRecorder::ClipRecorder(const std::filesystem::path& folder, FrameRate rate,
                           const ClipOptions& options)
    : state_(std::make_unique<State>(State{folder, rate, options})) {
  options.validate();
  if (rate.frames < 1 || rate.seconds < 1) throw ParameterError("a clip's rate must be above 0");
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw FileError(
        detail::concat("cannot make the folder ", folder.string(), ": ", error.message()));
  // A format that cannot be written should not wait for the first motion to say so.
  const State::Clip trial(state_->free_name(0), {64, 64}, rate, 0);
}

ClipRecorder::ClipRecorder(ClipRecorder&& other) noexcept = default;
ClipRecorder& ClipRecorder::operator=(ClipRecorder&& other) noexcept = default;
ClipRecorder::~ClipRecorder() = default;

std::optional<std::filesystem::path> ClipRecorder::add(Picture frame, double time,
                                                       bool has_motion) {
  io::require_consistent(frame);
  if (!(time >= 0 && time < 1e12))
    throw ParameterError(detail::concat("a frame's time must be 0 or more seconds, not ", time));
  State& state = *state_;
  std::optional<std::filesystem::path> completed;
  if (state.clip && !has_motion &&
      time - state.last_motion > state.options.tail_seconds + time_slack)
    completed = close();
  if (state.clip && time - state.clip->start >= longest_clip) {
    completed = close();
    state.onset = time;
  }

  if (state.moving_frames == 0) state.onset = time;
  state.moving_frames = has_motion ? std::min(state.moving_frames + 1, frames_to_start_a_clip) : 0;
  if (has_motion) state.last_motion = time;
  state.waiting.push_back({std::move(frame), time});
  while (state.waiting.size() > most_waiting_frames ||
         (state.waiting.size() > 1 &&
          state.waiting[0].time < state.onset - state.options.lead_seconds - time_slack))
    state.waiting.pop_front();
  if (state.clip || state.moving_frames == frames_to_start_a_clip) state.write_waiting(time);
  return completed;
}

std::optional<std::filesystem::path> ClipRecorder::close() {
  const std::unique_ptr<State::Clip> clip = std::move(state_->clip);
  if (!clip) return std::nullopt;
  clip->sink->finish();
  clip->file.commit();
  return clip->file.name();
}

}  // namespace bifovea

#include "cli/motion/input_run.hpp"

#include <bifovea/platform/interrupts.hpp>

#include "cli/outputs/frame_writer.hpp"
#include "io/file_kinds.hpp"
#include "io/saved_state_file.hpp"
#include "video/source_names.hpp"
#include "video/with_ffmpeg.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

void note_about(const MotionJob& job, FrameFormat format) {
  if (format.bits == 8) return;
  if (std::holds_alternative<Mog2Parameters>(job.model)) {
    note(
        "mog2 takes 16-bit values as they are, as OpenCV does; raise --var-init, --var-min and "
        "--var-max to suit their noise");
  } else if (std::holds_alternative<GmmParameters>(job.model)) {
    note(concat("the frames are read as ", format.bits,
                "-bit, and thresholds count in the top 8 bits",
                job.bits ? "" : " (if a camera fills only the low 12, give --bits 12)"));
  }
}

/// Does a step that reads the input, and says whether that worked.
bool attempt(InputOutcome& outcome, const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const Cancelled&) {
    // Whoever stopped us says why.
  } catch (const std::exception&) {
    outcome.failure = std::current_exception();
  }
  return false;
}

std::optional<video::FedFrame> next_frame(video::Feed& feed, const MotionJob& job, Size size) {
  std::optional<video::FedFrame> frame = feed.next();
  if (frame && frame->format.size != size && (job.files.ignore || job.counting.has_borders())) {
    throw FileError(concat("the frames change from ", size, " to ", frame->format.size,
                           ", which --line, --zone and --ignore no longer fit; give --size ",
                           size));
  }
  return frame;
}

/// Lines and zones are in pixels, so one that was meant for larger frames would count nothing.
void note_borders_beyond(const TrackCounter& counter, Size frame) {
  const auto check = [&](const char* flag, std::size_t index, const std::vector<Corner>& corners) {
    const auto [left, right] = std::ranges::minmax(corners, {}, &Corner::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Corner::y);
    if (right.x < 0 || bottom.y < 0 || left.x > frame.width || top.y > frame.height)
      note(concat(flag, ' ', index, " lies outside the frames of ", frame));
  };
  for (std::size_t i = 0; i < counter.lines().size(); ++i)
    check("line", i, {counter.lines()[i].from, counter.lines()[i].to});
  for (std::size_t i = 0; i < counter.zones().size(); ++i) check("zone", i, counter.zones()[i]);
}

void finish_outputs(MotionOutputs& outputs, MotionAnalysis& analysis) {
  const MotionFiles& paths = outputs.paths();
  const std::vector<TrackedFrame> last = analysis.last_frames();
  if (paths.save_state &&
      std::ranges::any_of(last, [](const auto& one) { return !one.boxes.empty(); })) {
    note(concat("the tracks of the last ", counted(std::ssize(last), "frame"), " wait in ",
                *paths.save_state, ", and the run that loads it reports them"));
  }
  outputs.finish_frames(last);
  if (paths.background) outputs.write_background(analysis.background());
  if (paths.save_state) outputs.write_state(analysis.saved_state());
}

bool is_compressed_file(const std::string& input) {
  return video::kind_of_source(input) == video::SourceKind::file && io::has_video_ending(input) &&
         io::ending_of(input) != ".y4m";
}

}  // namespace

MotionSession::MotionSession(const MotionJob& job, const CommonOptions& common, Timings& timings,
                             std::size_t at_once)
    : job_(job), common_(common), timings_(timings), at_once_(at_once) {
  // Such a file takes half as long to give its first frame as a GPU's driver takes to start.
  if (std::ranges::any_of(job.inputs, is_compressed_file))
    early_device_ =
        std::async(std::launch::async, [&common] { return Device::open(common.device); });
}

void MotionSession::open_device() {
  const std::lock_guard lock(device_mutex_);
  if (device_) return;
  timings_.end_step("open");
  const Device plain = early_device_.valid() ? early_device_.get() : Device::open(common_.device);
  device_ = job_.video.decode == "software" ? plain : video::sharing_decoded_frames(plain);
  cameras_.emplace(
      *device_, at_once_, [this](FrameFormat format) { return parameters_of(job_, format); },
      job_.confirms_tracks());
  timings_.end_step("device_start");
}

std::unique_ptr<MotionAnalysis> MotionSession::join(video::Feed& feed) {
  const VideoInfo video = feed.info();
  std::unique_lock lock(mutex_);
  unseated_.push_back(video.format);
  expected_frames_ += video.estimated_frames.value_or(0);
  lock.unlock();

  open_device();
  feed.start({device_, job_.files.overlay || job_.files.clips ? video::Wanted::on_both
                                                              : video::Wanted::on_device});
  lock.lock();
  const std::size_t alike = std::ranges::count(unseated_, video.format);
  lock.unlock();
  auto analysis = std::make_unique<MotionAnalysis>(*cameras_, *device_, job_, video.format, alike);
  // PoCL's compiler installs signal handlers of its own.
  system::stop_on_interrupt();

  lock.lock();
  unseated_.erase(std::ranges::find(unseated_, video.format));
  if (!progress_) {
    timings_.end_step("build");
    progress_.emplace(job_.inputs.size() <= at_once_ ? expected_frames_ : 0);
    running_.restart();
  }
  return analysis;
}

void MotionSession::count_frame() {
  constexpr double milliseconds_between_updates = 100;
  const std::lock_guard lock(mutex_);
  frames_per_second_ = 1000.0 * static_cast<double>(++frames_) / running_.milliseconds();
  if (since_shown_.milliseconds() < milliseconds_between_updates) return;
  since_shown_.restart();
  progress_->show(frames_, concat(frames_, " frames, ", fixed(frames_per_second_, 1), " a second"));
}

InputOutcome follow_input(const std::string& input, const video::FeedOptions& options,
                          MotionSession& session, MotionOutputs& outputs, system::StopFlag& stop) {
  InputOutcome outcome;
  const MotionFiles& paths = outputs.paths();
  video::Feed feed(input, options);
  outcome.video = feed.info();
  std::string saved;
  if (paths.load_state &&
      !attempt(outcome, [&] { saved = io::read_saved_state(*paths.load_state); }))
    return outcome;
  if (!attempt(outcome, [&] { feed.await_first_frame(); })) return outcome;
  note_about(session.job(), feed.info().format);

  const std::unique_ptr<MotionAnalysis> analysis = session.join(feed);
  const auto prepare = [&] {
    if (paths.ignore) analysis->ignore(*paths.ignore);
    if (!paths.load_state) return;
    analysis->load_state(*paths.load_state, saved);
    if (outputs.tracks()) outputs.tracks()->counter().load(saved);
    std::string().swap(saved);
  };
  if (!attempt(outcome, prepare)) return outcome;
  std::optional<video::FedFrame> frame;
  const auto read = [&] { frame = next_frame(feed, session.job(), analysis->format().size); };
  if (!attempt(outcome, read)) return outcome;

  if (outputs.tracks()) note_borders_beyond(outputs.tracks()->counter(), analysis->format().size);
  outputs.start(feed.info());
  FrameWriter<MotionOutputs, AnalysedFrame> writer(outputs, stop);
  while (frame) {
    if (frame->format != analysis->format()) {
      note(concat(outcome.video.name, " changes to ", frame->format, " at frame ",
                  analysis->next_number(), ", so its background is learnt anew"));
    }
    AnalysedFrame analysed = analysis->run(*std::exchange(frame, std::nullopt));
    ++outcome.frames;
    outcome.objects += std::ssize(analysed.ids);
    for (const std::int64_t id : analysed.ids) outcome.last_id = std::max(outcome.last_id, id);
    writer.write(std::move(analysed));
    session.count_frame();
    outcome.has_ended = !stop && attempt(outcome, read) && !frame;
  }
  outcome.video = feed.info();
  outcome.next_number = analysis->next_number();

  if (const auto failure = writer.finish()) throw FileError(*failure);
  finish_outputs(outputs, *analysis);
  return outcome;
}

}  // namespace bifovea::cli

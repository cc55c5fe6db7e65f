#include "cli/motion/job.hpp"

#include "cli/common/stream_ending.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "cli/motion/report.hpp"
#include "video/source_names.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

/// The inputs in lanes that run side by side. Whatever may stall has a lane to itself, and the
/// files share the rest, so that memory does not grow with their number.
class Lanes {
 public:
  explicit Lanes(const MotionJob& job) {
    for (std::size_t i = 0; i < job.inputs.size(); ++i) {
      const video::SourceKind kind = video::kind_of_source(job.inputs[i]);
      (kind == video::SourceKind::file || kind == video::SourceKind::folder ? files_ : streams_)
          .push_back(i);
    }
    file_lanes_ = std::min<std::size_t>(
        files_.size(), job.files_at_once.value_or(std::max(video::decoding_threads(), 4)));
  }

  [[nodiscard]] std::size_t count() const { return streams_.size() + file_lanes_; }

  /// The first exception sets `stop`, and is thrown once all have ended.
  void run(system::StopFlag& stop, const std::function<void(std::size_t input)>& follow) const {
    std::atomic<std::size_t> next_file{0};
    std::mutex mutex;
    std::exception_ptr failure;
    const auto guarded = [&](const auto& work) {
      try {
        work();
      } catch (...) {
        const std::lock_guard lock(mutex);
        if (!failure) failure = std::current_exception();
        stop = true;
      }
    };
    const auto run_lane = [&](std::size_t lane) {
      if (lane < streams_.size()) return follow(streams_[lane]);
      for (std::size_t file = 0; !stop && (file = next_file++) < files_.size();)
        follow(files_[file]);
    };
    std::vector<std::jthread> threads;
    guarded([&] {
      for (std::size_t lane = 1; lane < count(); ++lane)
        threads.emplace_back([&, lane] { guarded([&] { run_lane(lane); }); });
      run_lane(0);
    });
    threads.clear();
    if (failure) std::rethrow_exception(failure);
  }

 private:
  std::vector<std::size_t> streams_, files_;
  std::size_t file_lanes_ = 0;
};

/// For a run with no frame to show. A ParameterError keeps its exit status.
[[noreturn]] void throw_cause(const InputOutcome& outcome) {
  if (!outcome.failure) throw Cancelled("interrupted");
  try {
    std::rethrow_exception(outcome.failure);
  } catch (const FileError& error) {
    throw FileError(concat("frame 0: ", error.what()));
  }
}

ExitStatus end_of(const std::vector<InputOutcome>& outcomes, bool was_interrupted) {
  if (std::ranges::all_of(outcomes, &InputOutcome::has_ended)) return done;
  if (const InputOutcome& only = outcomes[0]; outcomes.size() == 1)
    return end_early(only.next_number,
                     only.failure ? std::optional(failure_of(only)) : std::nullopt,
                     counted(only.frames, "frame"));
  const auto ended = std::ranges::count_if(outcomes, &InputOutcome::has_ended);
  report_error(concat(was_interrupted ? "interrupted; " : "", ended, " of ", outcomes.size(),
                      " inputs were read to their end. The outputs hold what came of the others."));
  return was_interrupted ? interrupted : failed;
}

ExitStatus run_until_stopped(const MotionJob& job, const CommonOptions& common,
                             system::StopFlag& stop) {
  Timings timings;
  Outputs files(common);
  const std::vector<MotionFiles> paths = files_of_inputs(job);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    files.add_input(job.inputs[i]);
    // The state that was loaded may be replaced, but only by the one that is saved.
    const auto& [load, save] = std::tie(paths[i].load_state, paths[i].save_state);
    if (load && !(save && place_of(*save) == place_of(*load))) files.add_input(*load);
    if (paths[i].ignore) files.add_input(*paths[i].ignore);
  }
  ObjectListing objects(files, job);
  RowFile events(files, "--events", job.counting.events);
  std::deque<MotionOutputs> outputs;
  for (const MotionFiles& own : paths) outputs.emplace_back(files, objects, events, job, own);
  const Lanes lanes(job);
  video::FeedOptions options = job.video.options_for(job.inputs, job.bits, stop);
  options.threads =
      static_cast<int>(detail::divide_up<std::size_t>(options.threads, lanes.count()));
  std::vector<bool> lack_frames;
  std::vector<InputOutcome> outcomes;
  for (const std::string& input : job.inputs) {
    lack_frames.push_back(names_input_folder(input) &&
                          remark_on_folder(input, Order::matters).lacks_pictures);
    outcomes.emplace_back().video.name = video::without_password(input);
  }

  MotionSession session(job, common, timings, lanes.count());
  lanes.run(stop, [&](std::size_t i) {
    const InputOutcome& outcome = outcomes[i] =
        follow_input(job.inputs[i], options, session, outputs[i], stop);
    if (outcome.failure && outcomes.size() > 1)
      report_error(
          concat(outcome.video.name, ", frame ", outcome.next_number, ": ", failure_of(outcome)));
  });
  const bool was_interrupted = stop;
  if (outcomes.size() == 1 && outcomes[0].frames == 0) throw_cause(outcomes[0]);
  timings.end_step("frames");
  if (std::ranges::any_of(outcomes, &InputOutcome::frames)) files.commit();
  timings.end_step("write");
  report_motion(session, common, outcomes, lack_frames, outputs, timings);
  return end_of(outcomes, was_interrupted);
}

}  // namespace

ExitStatus run_motion(const MotionJob& job, const CommonOptions& common) {
  return run_stream([&](system::StopFlag& stop) { return run_until_stopped(job, common, stop); });
}

}  // namespace bifovea::cli

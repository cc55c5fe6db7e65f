#include "cli/motion/job.hpp"

#include <utility>

#include <bifovea/platform/files.hpp>
#include <bifovea/platform/processes.hpp>

#include "cli/common/console.hpp"
#include "cli/common/stream_ending.hpp"
#include "cli/common/timings.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "cli/inputs/frame_feed.hpp"
#include "cli/motion/analysis.hpp"
#include "cli/motion/outputs.hpp"
#include "cli/outputs/frame_writer.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/saved_state_file.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;
using MotionWriter = FrameWriter<MotionOutputs, AnalysedFrame>;

struct Totals {
  std::int64_t frames = 0;
  std::int64_t objects = 0;
  std::int64_t last_id = 0;
  double frames_per_second = 0;
};

Totals analyse_all(FrameFeed& feed, MotionAnalysis& analysis, MotionWriter& writer,
                   const system::StopFlag& stop) {
  constexpr double milliseconds_between_updates = 100;
  Totals totals;
  const ProgressBar progress(feed.count());
  const detail::Stopwatch running;
  detail::Stopwatch since_update;
  const auto collect = [&] {
    AnalysedFrame frame = analysis.collect();
    totals.objects += std::ssize(frame.ids);
    for (const std::int64_t id : frame.ids) totals.last_id = std::max(totals.last_id, id);
    totals.frames_per_second =
        1000.0 * static_cast<double>(++totals.frames) / running.milliseconds();
    writer.write(std::move(frame));
    if (since_update.milliseconds() < milliseconds_between_updates) return;
    since_update.restart();
    progress.show(totals.frames, concat(totals.frames, " frames, ",
                                        fixed(totals.frames_per_second, 1), " a second"));
  };

  while (auto picture = feed.next()) {
    analysis.submit(std::move(*picture));
    // A live input must not hold results back until more frames come.
    while (analysis.pending() == MotionStream::depth ||
           (analysis.pending() > 0 && feed.would_wait()))
      collect();
    if (stop) break;
  }
  while (analysis.pending() > 0) collect();
  return totals;
}

void note_about(const MotionJob& job, FrameFormat format) {
  if (format.bits == 8) return;
  if (std::holds_alternative<Mog2Parameters>(job.model)) {
    note(
        "mog2 takes 16-bit values as they are, as OpenCV does; raise --var-init, --var-min and "
        "--var-max to suit their noise");
  } else {
    note(concat("the frames are read as ", format.bits,
                "-bit, and thresholds count in the top 8 bits",
                job.bits ? "" : " (if a camera fills only the low 12, give --bits 12)"));
  }
}

void report(const MotionJob& job, const CommonOptions& common, const DeviceInfo& device,
            FrameFormat format, const Totals& totals, bool complete, const Timings& timings) {
  if (!common.json) {
    print(concat(totals.frames, " frames of ", format, " at ", fixed(totals.frames_per_second, 1),
                 " a second, ", totals.objects, " objects with ids up to ", totals.last_id, ", on ",
                 device.id, " (", device.name, ")\n"));
    return;
  }
  print_json({{"device", device.id},
              {"model", model_name(job.model)},
              {"width", format.size.width},
              {"height", format.size.height},
              {"frames", totals.frames},
              {"objects", totals.objects},
              {"last_id", totals.last_id},
              {"complete", complete},
              {"frames_per_second", totals.frames_per_second},
              {"timings_ms", timings.with_total()}});
}

ExitStatus run_until_stopped(const MotionJob& job, const CommonOptions& common,
                             system::StopFlag& stop) {
  Timings timings;
  Outputs files(common);
  MotionOutputs outputs(files, job);
  const bool lacks_frames =
      names_input_folder(job.input) && read_input_folder(job.input, Order::matters).lacks_pictures;
  std::string saved = job.load_state ? io::read_saved_state(*job.load_state) : "";
  FrameFeed feed(job.input, job.bits, stop);
  note_about(job, feed.format());
  timings.end_step("open");
  const Device device = Device::open(common.device);
  timings.end_step("device_start");
  MotionAnalysis analysis(device, job, feed.format());
  if (job.load_state) analysis.load_state(*job.load_state, std::exchange(saved, {}));
  // PoCL's compiler installs signal handlers of its own.
  system::stop_on_interrupt();
  outputs.start(feed.format(), feed.rate());
  MotionWriter writer(outputs, stop);
  timings.end_step("build");

  const Totals totals = analyse_all(feed, analysis, writer, stop);
  const bool stopped = stop;
  if (const auto failure = writer.finish()) throw FileError(*failure);
  timings.end_step("frames");

  outputs.finish();
  if (job.background) files.write(*job.background, analysis.background_png());
  if (job.save_state) files.write(*job.save_state, analysis.saved_state());
  files.commit();
  timings.end_step("write");

  const bool has_ended = !stopped && !feed.failure();
  report(job, common, device.info(), feed.format(), totals, has_ended && !lacks_frames, timings);
  if (has_ended) return done;
  return end_early(analysis.next_number(), stopped ? std::nullopt : feed.failure(),
                   counted(totals.frames, "frame"));
}

}  // namespace

ExitStatus run_motion(const MotionJob& job, const CommonOptions& common) {
  return run_stream([&](system::StopFlag& stop) { return run_until_stopped(job, common, stop); });
}

}  // namespace bifovea::cli

// `bifovea stereo` on two folders or two videos. Each input is decoded, and the outputs are
// written, on a thread of its own.
#include <set>

#include <bifovea/platform/files.hpp>
#include <bifovea/platform/processes.hpp>

#include "cli/common/console.hpp"
#include "cli/common/stream_ending.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "cli/inputs/frame_feed.hpp"
#include "cli/outputs/frame_writer.hpp"
#include "cli/stereo/outputs.hpp"
#include "cli/stereo/report.hpp"
#include "video/frame_order.hpp"

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using StereoWriter = FrameWriter<StereoStreamOutputs, StereoResult>;

/// No images for a video.
InputFolder images_of(const fs::path& input) {
  return names_input_folder(input) ? read_input_folder(input, Order::is_free) : InputFolder();
}

/// Where both are folders, their names show whether they pair up. Beside a video, only the order
/// can.
void note_doubts(const std::vector<fs::path>& left, const std::vector<fs::path>& right) {
  if (left.empty() == right.empty()) {
    if (const auto doubt = left.empty() ? std::nullopt : video::doubt_about_pairs(left, right))
      note(*doubt);
  } else {
    note("a folder's images are paired with a video's frames in order");
  }
  if (const auto doubt = video::doubt_about_order(left.empty() ? right : left)) note(*doubt);
}

/// Those of the left images, if they have one each. Folders of unequal length are refused, since
/// one lost image would spoil every pair after it.
std::vector<std::string> stems_of_pairs(const StereoJob& job, const std::vector<fs::path>& left,
                                        const std::vector<fs::path>& right) {
  if (!left.empty() && !right.empty() && left.size() != right.size()) {
    throw FileError(concat(job.left.string(), " has ", counted(std::ssize(left), "image"), " and ",
                           job.right.string(), " has ", right.size(),
                           "; they are paired in order, so each needs its partner"));
  }
  note_doubts(left, right);
  std::vector<std::string> stems(left.size());
  std::ranges::transform(left, stems.begin(), [](const fs::path& file) { return file.stem(); });
  if (std::set(stems.begin(), stems.end()).size() < stems.size()) stems.clear();
  return stems;
}

class PairFeed {
 public:
  PairFeed(const StereoJob& job, system::StopFlag& stop)
      : left(job.left, job.bits, stop), right(job.right, job.bits, stop), job_(job) {
    require_one_size(job, left.format().size, right.format().size);
    const video::FrameRate a = left.rate();
    const video::FrameRate b = right.rate();
    const double ratio = 1.0 * a.frames * b.seconds / a.seconds / b.frames;
    if (std::abs(ratio - 1) > 0.01 && !fs::is_directory(job.left) && !fs::is_directory(job.right)) {
      note("the videos differ in frame rate, but their frames are paired in order");
    }
  }

  /// Nothing once either input has ended, failed or been stopped.
  std::optional<PicturePair> next() {
    const auto first = left.next();
    const auto second = right.next();
    if (first && second) {
      if (!std::exchange(has_begun_, true)) note_depths(*first, *second);
      return PicturePair{std::move(*first), std::move(*second)};
    }
    if (!first) failure = left.failure();
    if (!second && !failure) failure = right.failure();
    if (!failure && (first || second)) {
      failure = concat((first ? job_.right : job_.left).string(), " has ended, but ",
                       (first ? job_.left : job_.right).string(), " goes on");
    }
    return std::nullopt;
  }

  FrameFeed left;
  FrameFeed right;
  std::optional<std::string> failure;

 private:
  void note_depths(const Picture& first, const Picture& second) const {
    if (const auto* deep = std::get_if<1>(&first.samples)) {
      note_deep_input(job_, job_.left, left.format().bits, std::ranges::max(*deep));
    }
    if (const auto* deep = std::get_if<1>(&second.samples)) {
      note_deep_input(job_, job_.right, right.format().bits, std::ranges::max(*deep));
    }
  }

  const StereoJob& job_;
  bool has_begun_ = false;
};

StereoTotals match_all(PairFeed& feed, StereoAnalysis& analysis, StereoWriter& writer,
                       const system::StopFlag& stop) {
  StereoTotals totals;
  const ProgressBar progress(feed.left.count());
  const detail::Stopwatch running;
  while (!stop) {
    std::optional<PicturePair> pair = feed.next();
    if (!pair) break;
    StereoResult result = analysis.run(std::move(*pair));
    result.number = totals.frames;
    totals.add(result);
    writer.write(std::move(result));
    totals.frames_per_second = 1000.0 * static_cast<double>(totals.frames) / running.milliseconds();
    progress.show(totals.frames, concat(counted(totals.frames, "pair"), ", ",
                                        fixed(totals.frames_per_second, 1), " a second"));
  }
  return totals;
}

ExitStatus run_until_stopped(const StereoJob& job, const CommonOptions& common,
                             system::StopFlag& stop) {
  Timings timings;
  const InputFolder left = images_of(job.left);
  const InputFolder right = images_of(job.right);
  Outputs files(common);
  StereoStreamOutputs outputs(files, job, stems_of_pairs(job, left.images, right.images));
  PairFeed feed(job, stop);
  const StereoPlan plan = plan_stereo(job, feed.left.format(), feed.right.format());
  timings.end_step("open");
  const Device device = Device::open(common.device);
  timings.end_step("device_start");
  StereoAnalysis analysis(device, job, plan);
  // PoCL's compiler installs signal handlers of its own.
  system::stop_on_interrupt();
  outputs.start(plan, feed.left.rate());
  StereoWriter writer(outputs, stop);
  timings.end_step("build");

  StereoTotals totals = match_all(feed, analysis, writer, stop);
  const bool stopped = stop;
  if (const auto failure = writer.finish()) throw FileError(*failure);
  timings.end_step("frames");
  outputs.finish();
  files.commit();
  timings.end_step("write");

  const bool has_ended = !stopped && !feed.failure;
  totals.complete = has_ended && !left.lacks_pictures && !right.lacks_pictures;
  report_stereo(job, common, device.info(), plan, totals, timings);
  if (has_ended) return done;
  return end_early(totals.frames, stopped ? std::nullopt : feed.failure,
                   counted(totals.frames, "pair"));
}

}  // namespace

ExitStatus run_stereo_stream(const StereoJob& job, const CommonOptions& common) {
  return run_stream([&](system::StopFlag& stop) { return run_until_stopped(job, common, stop); });
}

}  // namespace bifovea::cli

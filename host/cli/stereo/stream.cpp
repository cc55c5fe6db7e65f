// `bifovea stereo` on two folders or two videos. Each input is decoded, and the outputs are
// written, on a thread of its own.
#include <set>

#include <bifovea/platform/files.hpp>
#include <bifovea/platform/interrupts.hpp>

#include "cli/common/console.hpp"
#include "cli/common/stream_ending.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "cli/outputs/frame_writer.hpp"
#include "cli/stereo/outputs.hpp"
#include "cli/stereo/report.hpp"
#include "video/folders.hpp"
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
  if (std::ranges::any_of(left, video::holds_several_pictures) ||
      std::ranges::any_of(right, video::holds_several_pictures))
    return {};
  if (!left.empty() && !right.empty() && left.size() != right.size()) {
    throw FileError(concat(job.left.string(), " has ", counted(std::ssize(left), "image"), " and ",
                           job.right.string(), " has ", right.size(),
                           "; they are paired in order, so each needs its partner"));
  }
  note_doubts(left, right);
  std::vector<std::string> stems(left.size());
  std::ranges::transform(left, stems.begin(),
                         [](const fs::path& file) { return file.stem().string(); });
  if (std::set(stems.begin(), stems.end()).size() < stems.size()) stems.clear();
  return stems;
}

/// Frames pair up by their order, so none may be dropped.
video::FeedOptions options_for_a_pair(const StereoJob& job, const system::StopFlag& stop) {
  video::FeedOptions options =
      job.video.options_for({job.left.string(), job.right.string()}, job.bits, stop);
  options.dropping = video::Dropping::never;
  options.conformity.live_may_change_size = false;
  options.threads = detail::divide_up(options.threads, 2);
  return options;
}

class PairFeed {
 public:
  PairFeed(const StereoJob& job, const video::FeedOptions& options)
      : left(job.left.string(), options), right(job.right.string(), options), job_(job) {
    try {
      left.await_first_frame();
      right.await_first_frame();
    } catch (const FileError& error) {
      throw FileError(concat("frame 0: ", error.what()));
    }
    require_one_size(job, left.info().format.size, right.info().format.size);
    const double ratio = left.info().rate.per_second() / right.info().rate.per_second();
    if (std::abs(ratio - 1) > 0.01 && !fs::is_directory(job.left) && !fs::is_directory(job.right)) {
      note("the videos differ in frame rate, but their frames are paired in order");
    }
  }

  void start(const Device& device) {
    for (video::Feed* feed : {&left, &right}) feed->start({device});
    for (video::Feed* feed : {&left, &right}) feed->await_decoder();
  }

  /// Nothing once either input has ended, failed or been stopped.
  std::optional<PicturePair> next() {
    try {
      auto first = left.next();
      auto second = right.next();
      if (first && second) {
        if (!std::exchange(has_begun_, true)) note_depths(*first->picture, *second->picture);
        return PicturePair{std::move(*first->picture), std::move(*second->picture)};
      }
      if (first || second) {
        failure = concat((first ? job_.right : job_.left).string(), " has ended, but ",
                         (first ? job_.left : job_.right).string(), " goes on");
      }
    } catch (const Cancelled&) {
      // Whoever stopped us says why.
    } catch (const std::exception& error) {
      failure = error.what();
    }
    return std::nullopt;
  }

  video::Feed left;
  video::Feed right;
  std::optional<std::string> failure;

 private:
  void note_depths(const Picture& first, const Picture& second) const {
    if (const auto* deep = std::get_if<1>(&first.samples)) {
      note_deep_input(job_, job_.left, first.bits, std::ranges::max(*deep));
    }
    if (const auto* deep = std::get_if<1>(&second.samples)) {
      note_deep_input(job_, job_.right, second.bits, std::ranges::max(*deep));
    }
  }

  const StereoJob& job_;
  bool has_begun_ = false;
};

StereoTotals match_all(PairFeed& feed, StereoAnalysis& analysis, StereoWriter& writer,
                       const system::StopFlag& stop) {
  StereoTotals totals;
  const ProgressBar progress(feed.left.info().estimated_frames.value_or(0));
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
  PairFeed feed(job, options_for_a_pair(job, stop));
  const StereoPlan plan = plan_stereo(job, feed.left.info().format, feed.right.info().format);
  timings.end_step("open");
  const Device device = Device::open(common.device);
  timings.end_step("device_start");
  feed.start(device);
  StereoAnalysis analysis(device, job, plan);
  // PoCL's compiler installs signal handlers of its own.
  system::stop_on_interrupt();
  outputs.start(plan, feed.left.info().rate);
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
  totals.videos.add(feed.left.info());
  totals.videos.add(feed.right.info());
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

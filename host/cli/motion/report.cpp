#include "cli/motion/report.hpp"

#include "cli/inputs/video_log.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

void add_tracking(nlohmann::ordered_json& result, MotionOutputs& outputs) {
  if (outputs.paths().clips) result["clips"] = outputs.clips();
  if (!outputs.tracks()) return;
  result["tracks"] = outputs.tracks()->last_id();
  add_totals(result, outputs.tracks()->counter());
}

std::string tracking_text(MotionOutputs& outputs, const std::string& lead) {
  std::string text;
  if (const auto& tracks = outputs.tracks()) {
    text = concat(lead, counted(tracks->last_id(), "confirmed track"), '\n',
                  totals_text(tracks->counter(), lead));
  }
  if (const auto& folder = outputs.paths().clips)
    text += concat(lead, counted(std::ssize(outputs.clips()), "clip"), " in ", *folder, '\n');
  return text;
}

}  // namespace

std::string failure_of(const InputOutcome& outcome) {
  try {
    std::rethrow_exception(outcome.failure);
  } catch (const std::exception& error) {
    return error.what();
  }
}

void report_motion(const MotionSession& session, const CommonOptions& common,
                   const std::vector<InputOutcome>& outcomes, const std::vector<bool>& lack_frames,
                   std::deque<MotionOutputs>& outputs, const Timings& timings) {
  VideoLog log;
  std::string totals;
  InputOutcome all;
  bool is_complete = true;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const InputOutcome& one = outcomes[i];
    all.frames += one.frames;
    all.objects += one.objects;
    all.last_id = std::max(all.last_id, one.last_id);
    is_complete = is_complete && one.has_ended && !lack_frames[i];
    nlohmann::ordered_json& entry = log.add(one.video);
    entry.update({{"width", one.video.format.size.width},
                  {"height", one.video.format.size.height},
                  {"frames", one.frames},
                  {"objects", one.objects},
                  {"last_id", one.last_id},
                  {"complete", one.has_ended && !lack_frames[i]}});
    add_tracking(entry, outputs[i]);
    totals += tracking_text(outputs[i], outcomes.size() > 1 ? one.video.name + ", " : "");
    if (one.failure) entry["error"] = failure_of(one);
  }
  const DeviceInfo device =
      session.device() ? session.device()->info() : find_device(common.device);
  const FrameFormat format = outcomes[0].video.format;
  if (!common.json) {
    print(concat(all.frames, " frames of ",
                 outcomes.size() == 1 ? concat(format) : counted(std::ssize(outcomes), "input"),
                 " at ", fixed(session.frames_per_second(), 1), " a second, ", all.objects,
                 " objects with ids up to ", all.last_id, ", on ", device.id, " (", device.name,
                 ")", log.remark(), '\n', totals));
    return;
  }
  nlohmann::ordered_json result{{"device", device.id}, {"model", model_name(session.job().model)}};
  if (outcomes.size() == 1)
    result.update({{"width", format.size.width}, {"height", format.size.height}});
  result.update({{"frames", all.frames},
                 {"objects", all.objects},
                 {"last_id", all.last_id},
                 {"complete", is_complete},
                 {"frames_per_second", session.frames_per_second()},
                 {"timings_ms", timings.with_total()}});
  if (outcomes.size() == 1) add_tracking(result, outputs[0]);
  print_json(log.added_to(std::move(result)));
}

}  // namespace bifovea::cli

#include <bifovea/io.hpp>
#include <bifovea/platform/files.hpp>
#include <bifovea/platform/interrupts.hpp>

#include "cli/common/console.hpp"
#include "cli/common/late_device.hpp"
#include "cli/common/timings.hpp"
#include "cli/saliency/analysis.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;
using Json = nlohmann::ordered_json;

/// Prints each picture's fixations as they come, or keeps them for the JSON object.
class Listing {
 public:
  Listing(const SaliencyJob& job, bool json)
      : json_(json),
        prints_frames_(job.crop ? !job.thumbnail : !job.map && !job.overlay && !job.conspicuity) {}

  void add(const MediaFrame& frame, const Attention& attention) {
    ++images;
    Json result{{"image", frame.input.name}, {"fixations", Json::array()}};
    if (frame.number) result["frame"] = *frame.number;
    std::string line =
        concat(frame.input.name, frame.number ? concat('#', *frame.number) : "", ": fixations");
    for (const auto [x, y] : attention.fixations) {
      result["fixations"].push_back({x, y});
      line += concat(' ', x, ',', y);
    }
    if (attention.fixations.empty()) line += " none";
    if (const auto& crop = attention.crop) {
      result["crop"] = {crop->x, crop->y, crop->width, crop->height};
      line += concat("; crop ", *crop);
    }
    if (json_) {
      results.push_back(std::move(result));
    } else if (!frame.number || prints_frames_) {
      print(line + '\n');
    }
  }

  void add_failure(const std::string& name, const std::string& reason) {
    report_error(reason);
    failures.push_back({{"image", name}, {"reason", reason}});
  }

  std::int64_t images = 0;
  Json results = Json::array();
  Json failures = Json::array();

 private:
  bool json_;
  bool prints_frames_;
};

void report(const SaliencyJob& job, LateDevice& device, const Listing& listing,
            const VideoLog& videos, bool complete, const Timings& timings) {
  Json all{{"device", device.id()},
           {"model", job.parameters.model == SaliencyModel::tuned ? "tuned" : "itti98"},
           {"images", listing.images}};
  for (const char* key : {"fixations", "crop"}) {
    if (listing.images == 1 && listing.results[0].contains(key)) all[key] = listing.results[0][key];
  }
  all["results"] = listing.results;
  all["failures"] = listing.failures;
  all["complete"] = complete;
  all["timings_ms"] = timings.with_total();
  print_json(videos.added_to(all));
}

}  // namespace

ExitStatus run_saliency(const SaliencyJob& job, const CommonOptions& common) {
  Timings timings;
  const MediaInputs inputs =
      list_inputs(job.inputs, job.parameters.weights.flicker > 0 ? Order::matters : Order::is_free);
  if (job.parameters.weights.flicker > 0 && inputs.folders.empty() &&
      std::ranges::none_of(inputs.all, &MediaInput::is_video)) {
    throw ParameterError("flicker needs a video or a folder of frames");
  }
  Outputs files(common);
  add_inputs(files, inputs, job.cascade);
  SaliencyOutputs outputs(files, job, inputs);
  std::optional<Cascade> cascade;
  if (job.parameters.weights.faces > 0)
    cascade = job.cascade ? read_cascade(*job.cascade) : built_in_cascade();
  LateDevice device(common, timings);
  std::optional<SaliencyAnalysis> analysis;
  const auto build = [&](Queue& queue) { analysis.emplace(job, queue, cascade); };
  const system::StopFlag& stop = system::stop_on_interrupt();

  Listing listing(job, common.json);
  Attention attention;
  const VideoLog videos = walk_media(
      inputs, {job.video, job.bits}, device, stop,
      {.build = build,
       .analyse = [&](const MediaFrame& frame) { attention = analysis->run(frame, outputs); },
       .record = [&](const MediaFrame& frame) { listing.add(frame, attention); },
       .end_video = [&] { outputs.end_video(); },
       .fail = [&](const std::string& name,
                   const std::string& reason) { listing.add_failure(name, reason); }});
  if (listing.images > 0) files.commit();
  timings.end_step("images");

  const bool stopped = stop;
  const bool has_worked = !stopped && listing.failures.empty();
  if (common.json) {
    report(job, device, listing, videos, has_worked && !inputs.lacks_pictures, timings);
  } else {
    print(concat(counted(listing.images, "image"),
                 listing.failures.empty()
                     ? ""
                     : ", with " + counted(std::ssize(listing.failures), "failure"),
                 device.remark(), videos.remark(), '\n'));
  }
  if (!stopped) return has_worked ? done : failed;
  report_error(concat("interrupted; the outputs hold ", counted(listing.images, "image")));
  return interrupted;
}

}  // namespace bifovea::cli

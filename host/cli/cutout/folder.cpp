#include <bifovea/platform/interrupts.hpp>

#include "cli/common/console.hpp"
#include "cli/common/timings.hpp"
#include "cli/cutout/photo_cutter.hpp"
#include "cli/outputs/picture_output.hpp"

namespace bifovea::cli {
namespace {

using Json = nlohmann::ordered_json;

class FolderRun {
 public:
  FolderRun(const CutoutJob& job, const MediaInputs& inputs, Outputs& outputs)
      : job_(job),
        masks_(outputs, inputs, "-o", job.mask, io::lossless_endings),
        pictures_(outputs, inputs, "--rgba", job.rgba, io::lossless_endings) {}

  /// A photo that fails does not stop the others, but an output that fails does.
  void take(const MediaInput& input, PhotoCutter& cutter) {
    std::optional<HostImage<std::uint8_t>> mask;
    Picture picture;
    try {
      if (input.is_video) throw FileError("it holds several pictures");
      const HintedPhoto photo = read_hinted_photo(job_, input.path);
      mask = cutter.mask_of(photo);
      if (pictures_) picture = cutter.transparent(photo, *mask);
    } catch (const Error& error) {
      return fail(input.name, error.what());
    }
    if (masks_) masks_.write({input, picture, 8}, *mask);
    if (pictures_) pictures_.write({input, picture, 8}, to_array(picture));
    if (const auto doubt = doubt_about(job_, *mask)) note(input.name + ": " + *doubt);
    results.push_back(
        {{"image", input.name}, {"object_pixels", std::ranges::count(mask->pixels(), 255)}});
  }

  void fail(const std::string& name, const std::string& reason) {
    report_error(name + ": " + reason);
    failures.push_back({{"image", name}, {"reason", reason}});
  }

  Json results = Json::array();
  Json failures = Json::array();

 private:
  const CutoutJob& job_;
  PictureOutput masks_, pictures_;
};

}  // namespace

ExitStatus cut_out_folder(const CutoutJob& job, const CommonOptions& common) {
  Timings timings;
  const MediaInputs inputs = list_inputs({job.photo}, Order::is_free);
  Outputs outputs(common);
  add_inputs(outputs, inputs);
  if (job.scribbles) outputs.add_input(*job.scribbles);
  FolderRun run(job, inputs, outputs);
  for (const auto& [folder, reason] : inputs.unlisted) run.fail(folder, reason);
  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  PhotoCutter cutter(job, queue);
  timings.end_step("build");
  const system::StopFlag& stop = system::stop_on_interrupt();
  {
    ProgressBar bar(inputs.all.size());
    for (auto input = inputs.all.begin(); input != inputs.all.end() && !stop; ++input) {
      bar.start_step(input->name);
      run.take(*input, cutter);
    }
  }
  if (!run.results.empty()) outputs.commit();
  timings.end_step("images");

  const bool stopped = stop;
  const bool has_worked = !stopped && run.failures.empty();
  const DeviceInfo& device = queue.device().info();
  const std::string count = counted(std::ssize(run.results), "image");
  if (common.json) {
    print_json({{"device", device.id},
                {"images", run.results.size()},
                {"results", run.results},
                {"failures", run.failures},
                {"complete", has_worked && !inputs.lacks_pictures},
                {"timings_ms", timings.with_total()}});
  } else {
    print(detail::concat(
        count, run.failures.empty() ? "" : ", with " + counted(std::ssize(run.failures), "failure"),
        ", on ", device.id, " (", device.name, ")\n"));
  }
  if (!stopped) return has_worked ? done : failed;
  report_error("interrupted; the outputs hold " + count);
  return interrupted;
}

}  // namespace bifovea::cli

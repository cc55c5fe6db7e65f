#include "cli/common/console.hpp"
#include "cli/common/timings.hpp"
#include "cli/cutout/photo_cutter.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/picture_frames.hpp"
#include "io/picture_writing.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

void name_files(const CutoutJob& job, Outputs& outputs) {
  outputs.add_input(job.photo);
  if (job.scribbles) outputs.add_input(*job.scribbles);
  for (const auto& [option, path] : {std::pair{"-o", job.mask}, {"--rgba", job.rgba}}) {
    if (!path) continue;
    ending_among(option, *path, io::lossless_endings);
    outputs.add_file(option, *path, Content::picture);
  }
}

}  // namespace

ExitStatus cut_out_photo(const CutoutJob& job, const CommonOptions& common) {
  Timings timings;
  Outputs outputs(common);
  name_files(job, outputs);
  const HintedPhoto input = read_hinted_photo(job, job.photo);
  const Size size = input.photo.size();
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  PhotoCutter cutter(job, queue);
  cutter.prepare(size);
  timings.end_step("build");
  const HostImage<std::uint8_t> mask = cutter.mask_of(input);
  const Picture transparent = job.rgba ? cutter.transparent(input, mask) : Picture();
  timings.end_step("cut");
  const auto write = [&](const std::string& path, const Picture& picture) {
    outputs.write(path,
                  io::encode_picture(picture_ending("-o", path, io::lossless_endings), picture));
  };
  if (job.mask) write(*job.mask, io::picture_of(mask));
  if (job.rgba) write(*job.rgba, transparent);
  outputs.commit();
  timings.end_step("write");

  const auto object_pixels = std::ranges::count(mask.pixels(), 255);
  if (const auto doubt = doubt_about(job, mask)) note(*doubt);
  const DeviceInfo& device = queue.device().info();
  const std::string output = job.mask.value_or(job.rgba.value_or(""));
  if (common.json) {
    print_json({{"device", device.id},
                {"output", output},
                {"width", size.width},
                {"height", size.height},
                {"iterations", job.parameters.iterations},
                {"object_pixels", object_pixels},
                {"object_marks", input.scribbles ? input.scribbles->object_pixels : 0},
                {"background_marks", input.scribbles ? input.scribbles->background_pixels : 0},
                {"timings_ms", timings.with_total()}});
  } else {
    print(concat(output, ": an object of ", object_pixels, " pixels in ", size, ", on ", device.id,
                 " (", device.name, ")\n"));
  }
  return done;
}

}  // namespace bifovea::cli

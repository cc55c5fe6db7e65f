#include <bifovea/drawing.hpp>
#include <bifovea/io.hpp>

#include "cli/common/console.hpp"
#include "cli/common/timings.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "cli/label/job.hpp"
#include "cli/outputs/component_text.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/picture_frames.hpp"
#include "io/picture_writing.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

/// Not through grey, which would lose a dark colour or a small 16-bit value.
HostImage<std::uint8_t> nonzero_pixels(const Picture& picture) {
  HostImage<std::uint8_t> mask(picture.size);
  const int colours = picture.channels < 3 ? 1 : 3;
  const auto mark = [&](const auto& samples) {
    for (std::size_t i = 0; i < picture.size.area(); ++i) {
      const auto* pixel = &samples[i * picture.channels];
      mask.data()[i] = std::any_of(pixel, pixel + colours, [](int sample) { return sample != 0; });
    }
  };
  std::visit(mark, picture.samples);
  if (picture.channels != colours)
    note("the mask has alpha: any pixel is set that is neither black nor wholly transparent");
  return mask;
}

HostImage<std::uint8_t> pixels_above(Queue& queue, const Picture& picture, const Value& level) {
  const DeviceArray grey = queue.upload(to_array(io::with_channels(picture, 1)));
  return queue.download(
      run_operation(queue, "threshold", {grey}, {{"level", level}})[0].image<std::uint8_t>());
}

std::string stats_csv(const std::vector<Component>& components) {
  std::string text = concat("label,", component_columns, '\n');
  for (std::size_t i = 0; i < components.size(); ++i) {
    text.append(std::to_string(i + 1)).append(",").append(component_csv(components[i])) += '\n';
  }
  return text;
}

}  // namespace

ExitStatus label_picture(const LabelJob& job, const CommonOptions& common) {
  Timings timings;
  job.parameters.validate();
  const std::string ending =
      job.output ? picture_ending("-o", *job.output,
                                  {".npy", ".tif", ".tiff", ".png", ".webp", ".jpg", ".jpeg"})
                 : "";
  Outputs outputs(common);
  outputs.add_input(job.mask);
  if (job.output) outputs.add_file("-o", *job.output, Content::picture);
  if (job.stats) outputs.add_file("--stats", *job.stats, Content::other);
  const Picture picture = with_backdrop(read_one_picture(job.mask), 0);
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  Labeler labeler(queue.device(), picture.size, job.parameters);
  timings.end_step("build");
  const HostImage<std::uint8_t> mask =
      job.level.has_value() ? pixels_above(queue, picture, job.level) : nonzero_pixels(picture);
  const auto [labels, components] = labeler.run(queue, mask);
  timings.end_step("label");

  if (job.output) {
    const bool holds_numbers = io::can_hold(ending, pixel_type_of<std::int32_t>());
    outputs.write(*job.output,
                  io::encode_array(ending, holds_numbers ? HostArray(labels)
                                                         : HostArray(label_preview(labels))));
  }
  if (job.stats) outputs.write(*job.stats, stats_csv(components));
  outputs.commit();
  timings.end_step("write");

  const DeviceInfo& device = queue.device().info();
  const std::string written = job.output.value_or(job.stats.value_or(""));
  if (common.json) {
    print_json({{"device", device.id},
                {"output", written},
                {"width", mask.size().width},
                {"height", mask.size().height},
                {"connectivity", job.parameters.connectivity},
                {"components", components.size()},
                {"timings_ms", timings.with_total()}});
  } else {
    print(concat(written, ": ", components.size(), " components in ", mask.size(), ", on ",
                 device.id, " (", device.name, ")\n"));
  }
  return done;
}

}  // namespace bifovea::cli

#include <bifovea/io.hpp>
#include <bifovea/per_pixel.hpp>

#include "cli/common/console.hpp"
#include "cli/common/timings.hpp"
#include "cli/label/job.hpp"
#include "cli/outputs/component_text.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/picture_writing.hpp"
#include "io/volume_file.hpp"

namespace bifovea::cli {
namespace {

DeviceArray set_voxels(Queue& queue, const HostArray& volume, const Value& level) {
  DeviceArray voxels = queue.upload(volume);
  if (level.has_value()) return run_operation(queue, "threshold", {voxels}, {{"level", level}})[0];
  if (volume.shape().pixel.element == ElementType::u8) return voxels;
  return PerPixel("a != 0", ElementType::u8).run(queue, {{"a", voxels}});
}

std::string volume_csv(const std::vector<VolumeComponent>& components) {
  std::string text = detail::concat("label,", volume_component_columns, '\n');
  for (std::size_t i = 0; i < components.size(); ++i)
    text.append(std::to_string(i + 1)).append(",").append(component_csv(components[i])) += '\n';
  return text;
}

}  // namespace

ExitStatus label_volume(const LabelJob& job, const CommonOptions& common) {
  Timings timings;
  const VolumeLabelParameters parameters{job.parameters.connectivity, job.parameters.min_area};
  parameters.validate();
  if (job.level.has_value() && job.level.text() == "otsu")
    throw ParameterError(
        "for a volume, --threshold must be a number; otsu would choose one for each slice");
  const std::string ending =
      job.output ? picture_ending("-o", *job.output, io::volume_endings) : "";
  Outputs outputs(common);
  outputs.add_input(job.mask);
  if (job.output) outputs.add_file("-o", *job.output, Content::picture);
  if (job.stats) outputs.add_file("--stats", *job.stats, Content::other);
  const HostArray volume = read_volume(job.mask);
  const ArrayShape shape = volume.shape();
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  VolumeLabeler labeler(queue.device(), shape.size, shape.depth, parameters);
  const DeviceArray labels(queue.device(), shape.of(ElementType::i32));
  timings.end_step("build");
  const int count = labeler.run(queue, set_voxels(queue, volume, job.level), labels);
  timings.end_step("label");
  if (job.output) outputs.write(*job.output, io::encode_array(ending, queue.download(labels)));
  if (job.stats) outputs.write(*job.stats, volume_csv(labeler.components(queue)));
  outputs.commit();
  timings.end_step("write");

  const DeviceInfo& device = queue.device().info();
  const std::string written = job.output.value_or(job.stats.value_or(""));
  if (common.json) {
    print_json({{"device", device.id},
                {"output", written},
                {"width", shape.size.width},
                {"height", shape.size.height},
                {"depth", shape.depth},
                {"connectivity", parameters.connectivity},
                {"components", count},
                {"timings_ms", timings.with_total()}});
  } else {
    print(detail::concat(written, ": ", counted(count, "component"), " in ", shape.size, 'x',
                         shape.depth, ", on ", device.id, " (", device.name, ")\n"));
  }
  return done;
}

}  // namespace bifovea::cli

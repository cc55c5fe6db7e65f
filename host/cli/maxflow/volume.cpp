#include "cli/maxflow/volume.hpp"

#include <bifovea/volumes.hpp>

#include "cli/common/console.hpp"
#include "cli/common/timings.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/picture_writing.hpp"
#include "io/volume_file.hpp"

namespace bifovea::cli {
namespace {

/// The host holds one at a time. A file that serves twice is read once.
std::vector<DeviceArray> upload_planes(Queue& queue, const PlaneFiles& files, HostArray first) {
  const ArrayShape shape = first.shape();
  std::vector<DeviceArray> planes{queue.upload(std::exchange(first, HostArray({{}, {1, 1}})))};
  for (const std::optional<std::string>& file : std::span(files).subspan(1)) {
    const std::size_t earliest = std::ranges::find(files, file) - files.begin();
    if (!file || earliest < planes.size()) {
      planes.push_back(planes[file ? earliest : 0]);
      continue;
    }
    const HostArray plane = io::read_integer_volume(*file);
    if (plane.shape() != shape)
      throw FileError(detail::concat(*file, " is ", plane.shape(), ", but --source is ", shape));
    planes.push_back(queue.upload(plane));
  }
  return planes;
}

}  // namespace

ExitStatus cut_volume(const PlaneFiles& files, const std::string& output,
                      const CommonOptions& common) {
  Timings timings;
  const std::string ending = picture_ending("-o", output, io::volume_endings);
  Outputs outputs(common);
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (const auto& file = files[i]) outputs.add_input(*file);
    if (!files[i] && i + 1 < files.size())
      throw ParameterError(
          detail::concat("give a FILE, or else ", plane_options[i], " with the other planes"));
  }
  outputs.add_file("-o", output, Content::picture);
  HostArray source = io::read_integer_volume(files[0].value_or(""));
  const ArrayShape shape = source.shape();
  if (shape.depth > 1 && !files.back())
    throw ParameterError(detail::concat("a volume of ", shape.depth, " slices needs --behind"));
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  constexpr std::size_t bytes_for_each_voxel = 39;
  queue.device().require_memory(bytes_for_each_voxel * shape.size.area() * shape.depth,
                                detail::concat("a graph cut of ", shape.size, 'x', shape.depth));
  VolumeCut solver(queue.device(), shape.size, shape.depth);
  const DeviceArray labels(queue.device(), shape.of(ElementType::u8));
  timings.end_step("build");
  const std::vector<DeviceArray> planes = upload_planes(queue, files, std::move(source));
  timings.end_step("planes");
  const Cut cut = [&] {
    const ProgressBar bar(0);
    return solver.solve(queue, {planes[0], planes[1], planes[2], planes[3], planes[4]}, labels,
                        {.progress = [&](std::int64_t launches) {
                          bar.show(0, detail::concat(launches, " launches"));
                        }});
  }();
  timings.end_step("solve");
  const HostArray sides = queue.download(labels);
  outputs.write(output, io::encode_array(ending, sides));
  outputs.commit();
  timings.end_step("write");

  const DeviceInfo& device = queue.device().info();
  const auto ones = std::ranges::count(sides.bytes(), std::byte{255});
  if (common.json) {
    print_json({{"device", device.id},
                {"output", output},
                {"width", shape.size.width},
                {"height", shape.size.height},
                {"depth", shape.depth},
                {"flow", cut.flow},
                {"label_0_pixels", std::ssize(sides.bytes()) - ones},
                {"label_1_pixels", ones},
                {"device_bytes", queue.device().allocated_bytes()},
                {"timings_ms", timings.with_total()}});
  } else {
    print(detail::concat(output, ": flow ", cut.flow, ", label 1 for ", ones, " of ", shape.size,
                         'x', shape.depth, " voxels, on ", device.id, " (", device.name, ")\n"));
  }
  return done;
}

}  // namespace bifovea::cli

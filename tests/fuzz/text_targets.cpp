#include <bifovea/bench/csv.hpp>
#include <bifovea/bench/figures.hpp>
#include <bifovea/bench/html.hpp>
#include <bifovea/bench/merge.hpp>
#include <bifovea/bench/results_json.hpp>
#include <bifovea/depth_files.hpp>
#include <bifovea/grid_file.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/stereo_pipeline.hpp>
#include <bifovea/tracker.hpp>

#include "host/diagnostics/bench/files.hpp"
#include "host/io/mot_file.hpp"
#include "tests/fuzz/targets.hpp"

namespace bifovea::fuzz {
namespace {

/// A form feed parts the bytes into two files.
std::vector<std::filesystem::path> files_of(std::string_view bytes) {
  const std::size_t feed = bytes.find('\f');
  if (feed == std::string_view::npos) return {file_of(bytes)};
  return {file_of(bytes.substr(0, feed)), file_of(bytes.substr(feed + 1), 1)};
}

void use(const StereoRig& rig) {
  constexpr Size sampled{8, 6};
  rig.validate();
  rectification_map(rig.left, sampled);
  rectification_map(rig.right, sampled);
  static_cast<void>(rig.needs_remapping());
  point_cloud(HostImage<float>(sampled), HostImage<Rgb>(sampled), rig.geometry());
  const DepthConverter converter(mock_queue().device(), rig.geometry(), -16);
}

}  // namespace

void grid(std::string_view bytes) {
  const auto [cost0, cost1, right, down] = read_grid_energy(file_of(bytes));
  const Size size = cost0.size();
  expect(cost1.size() == size && right.size() == size && down.size() == size, "the sizes agree");
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      expect(right(x, y) >= 0 && down(x, y) >= 0, "no weight is negative");
    }
  }
}

void detections(std::string_view bytes) {
  io::Reader file(file_of(bytes));
  Tracker tracker;
  const io::DetectionFile read = io::read_detections(file);
  for (const auto& [number, boxes] : read.frames) {
    for (const TrackedFrame& frame : tracker.update(boxes, number))
      expect(!detail::contains(io::mot_rows(frame, 0), "n"), "every number is finite");
  }
}

void calibration(std::string_view bytes) {
  try {
    const Calibration read = read_calibration(files_of(bytes), {.fisheye = bytes.ends_with('#')});
    const Size size = read.size.value_or(Size{64, 48});
    use(read.rig(size));
    if (read.pose) use(read.rig(size, 0.5));
  } catch (const ParameterError& error) {
    // Only files that do not go together are the caller's fault.
    if (!detail::contains(error.what(), "is Middlebury's")) throw;
  }
}

void bench_json(std::string_view bytes) {
  std::vector<bench::StoredRun> runs;
  for (const auto& file : files_of(bytes)) runs.push_back({file, diagnostics::read_results(file)});
  const bench::Results results = bench::merge(std::move(runs)).results;
  expect(!detail::contains(bench::to_html(results), "<script"), "text cannot become a script");
  bench::to_csv(results);
  bench::describe_mismatches(results);
  bench::to_json(results);
}

}  // namespace bifovea::fuzz

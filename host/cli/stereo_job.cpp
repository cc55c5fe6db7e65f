#include "host/cli/stereo_job.hpp"

#include <cmath>
#include <future>
#include <nlohmann/json.hpp>

#include <bifovea/drawing.hpp>

#include "host/cli/console.hpp"
#include "host/cli/grey_input.hpp"
#include "host/cli/outputs.hpp"
#include "host/cli/stereo_search.hpp"
#include "host/cli/timings.hpp"
#include "host/io/disparity_file.hpp"
#include "host/io/formats.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;
using nlohmann::ordered_json;

struct Pair {
  HostImage<std::uint8_t> left;
  HostImage<std::uint8_t> right;
};

void check_files(const StereoJob& job) {
  std::vector<std::filesystem::path> outputs{job.output};
  if (job.preview) {
    ending_among("--preview", *job.preview, {".png"});
    outputs.push_back(*job.preview);
  }
  check_outputs(outputs, {job.left, job.right});
}

Pair read_pair(const StereoJob& job) {
  auto reading_right = std::async(read_grey_input, job.right, job.bits);
  GreyInput left = read_grey_input(job.left, job.bits);
  GreyInput right = reading_right.get();
  if (left.image.size() != right.image.size()) {
    throw FileError(concat("the images differ in size: ", job.left.string(), " is ",
                           left.image.size(), " and ", job.right.string(), " is ",
                           right.image.size(), "; a rectified pair has one size"));
  }
  if (left.depth_note) note(*left.depth_note);
  if (right.depth_note) note(*right.depth_note);
  if (job.bits && !left.depth_note && !right.depth_note) {
    note("--bits has no effect: both images are 8-bit");
  }
  return {std::move(left.image), std::move(right.image)};
}

HostImage<float> match(Queue& queue, const Pair& pair, const BlockMatchParameters& parameters,
                       Timings& timings) {
  note_if_nothing_matches(parameters, pair.left.size());
  BlockMatcher matcher(queue.device(), pair.left.size(), parameters);
  timings.end_step("build");
  return to_pixels(matcher.run(queue, pair.left, pair.right), parameters.invalid());
}

HostImage<float> match(Queue& queue, const Pair& pair, const TileMatchParameters& parameters,
                       Timings& timings) {
  TileMatcher matcher(queue.device(), pair.left.size(), parameters);
  timings.end_step("build");
  return to_pixels(matcher.run(queue, pair.left, pair.right));
}

void write_results(const StereoJob& job, const HostImage<float>& disparity, Search search) {
  std::vector<Output> outputs{{job.output, io::encode_disparity(job.output, disparity)}};
  if (job.preview) {
    outputs.push_back({*job.preview, io::encode_png(disparity_preview(
                                         disparity, search.min_disparity, search.disparities))});
  }
  write_together(outputs);
}

void report(const StereoJob& job, const CommonOptions& common, const DeviceInfo& device,
            const HostImage<float>& disparity, Search search, const Timings& timings) {
  const auto valid = std::count_if(disparity.pixels().begin(), disparity.pixels().end(),
                                   [](float value) { return std::isfinite(value); });
  const double valid_share =
      static_cast<double>(valid) / static_cast<double>(disparity.size().area());
  if (!common.json) {
    print(concat(job.output.string(), ": ", disparity.size(), ", disparities ",
                 search.min_disparity, " to ", search.min_disparity + search.disparities - 1, ", ",
                 fixed(100 * valid_share, 1), "% valid, on ", device.id, " (", device.name, ")\n"));
    return;
  }
  ordered_json object{
      {"device", device.id},
      {"method", std::holds_alternative<TileMatchParameters>(job.method) ? "tile" : "bm"},
      {"output", job.output.string()},
      {"width", disparity.size().width},
      {"height", disparity.size().height},
      {"min_disparity", search.min_disparity},
      {"disparities", search.disparities},
      {"valid_pixels", valid},
      {"valid_share", valid_share},
      {"timings_ms", timings.with_total()}};
  if (job.preview) object["preview"] = job.preview->string();
  print(json_text(object));
}

}  // namespace

ExitStatus run_stereo(const StereoJob& job, const CommonOptions& common) {
  Timings timings;
  check_search(job);
  check_files(job);
  const Pair pair = read_pair(job);
  const Search search = choose_search(job, pair.left.size());
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");

  const HostImage<float> disparity = std::visit(
      [&](auto parameters) {
        parameters.disparities = search.disparities;
        return match(queue, pair, parameters, timings);
      },
      job.method);
  timings.end_step("match");

  write_results(job, disparity, search);
  timings.end_step("write");
  report(job, common, queue.device().info(), disparity, search, timings);
  return done;
}

}  // namespace bifovea::cli

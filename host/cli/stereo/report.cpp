#include "cli/stereo/report.hpp"

#include <cmath>

#include "cli/common/console.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;
using nlohmann::ordered_json;

double valid_share(const StereoTotals& totals) {
  const auto pixels = static_cast<std::int64_t>(totals.size.area()) * totals.frames;
  return pixels == 0 ? 0 : static_cast<double>(totals.valid_pixels) / static_cast<double>(pixels);
}

std::string summary(const StereoJob& job, const DeviceInfo& device, Search search,
                    const StereoTotals& totals) {
  std::string text = job.outputs.front().path.string() + ": ";
  if (job.is_stream) {
    text += concat(counted(totals.frames, "pair"), " at ", fixed(totals.frames_per_second, 1),
                   " a second, ");
  }
  text += concat(totals.size, ", disparities ", search.min_disparity, " to ",
                 search.min_disparity + search.disparities - 1, ", ",
                 fixed(100 * valid_share(totals), 1), "% valid, ");
  if (totals.depth_pixels > 0) {
    text += concat("depths ", fixed(totals.nearest, 3), " to ", fixed(totals.farthest, 3), " m, ");
  }
  return concat(text, "on ", device.id, " (", device.name, ")", totals.videos.remark(), '\n');
}

ordered_json rig_json(const StereoPlan& plan) {
  constexpr std::array sides{"right", "left", "below", "above"};
  const DepthGeometry& geometry = plan.geometry;
  return {{"focal_x", geometry.focal_x},
          {"focal_y", geometry.focal_y},
          {"centre_x", geometry.centre_x},
          {"centre_y", geometry.centre_y},
          {"baseline_m", geometry.baseline},
          {"disparity_offset", geometry.offset},
          {"second_camera", sides[static_cast<int>(geometry.side)]},
          {"metres_per_unit", plan.metres_per_unit}};
}

}  // namespace

void StereoTotals::add(const StereoResult& result) {
  size = result.disparity.size();
  ++frames;
  valid_pixels += std::ranges::count_if(result.disparity.pixels(),
                                        [](float value) { return std::isfinite(value); });
  if (!result.metres) return;
  for (std::size_t i = 0; i < size.area(); ++i) {
    const float metres = result.metres->pixels()[i];
    if (!std::isfinite(metres)) continue;
    ++depth_pixels;
    nearest = std::min(nearest, metres);
    farthest = std::max(farthest, metres);
    if (result.millimetres && result.millimetres->pixels()[i] == 0) ++beyond_png;
  }
}

void report_stereo(const StereoJob& job, const CommonOptions& common, const DeviceInfo& device,
                   const StereoPlan& plan, const StereoTotals& totals, const Timings& timings) {
  if (totals.beyond_png > 0) {
    note(concat("a 16-bit PNG holds depths up to 65.535 m, so it has 0 for ",
                counted(totals.beyond_png, "pixel"), " beyond that; .pfm and .npy hold any depth"));
  }
  if (!common.json) return print(summary(job, device, plan.search, totals));

  constexpr std::array methods{"bm", "tile", "sgm"};
  constexpr std::array keys{"output", "preview",        "depth",
                            "cloud",  "rectified_left", "rectified_right"};
  ordered_json object{{"device", device.id}, {"method", methods[job.method.index()]}};
  for (const StereoOutput& output : job.outputs) {
    object[keys[static_cast<int>(output.product)]] = output.path.string();
  }
  object.update({{"width", totals.size.width},
                 {"height", totals.size.height},
                 {"min_disparity", plan.search.min_disparity},
                 {"disparities", plan.search.disparities},
                 {"valid_pixels", totals.valid_pixels},
                 {"valid_share", valid_share(totals)}});
  if (plan.rig) object["rig"] = rig_json(plan);
  if (job.is_metric()) object["depth_pixels"] = totals.depth_pixels;
  if (totals.depth_pixels > 0) {
    object.update({{"nearest_m", totals.nearest}, {"farthest_m", totals.farthest}});
  }
  if (job.is_stream) {
    object.update({{"frames", totals.frames},
                   {"complete", totals.complete},
                   {"frames_per_second", totals.frames_per_second}});
  }
  object["timings_ms"] = timings.with_total();
  print_json(totals.videos.added_to(object));
}

}  // namespace bifovea::cli

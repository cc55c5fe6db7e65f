#include <bifovea/bench/stereo_workloads.hpp>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/reference/refining.hpp>

#include "image_job.hpp"

namespace bifovea::bench {
namespace {

using reference::Grey;

struct Matcher {
  Job (*job)(StereoPair pair, int disparities);
  bool skips_left_margin;  ///< Whether it leaves out the columns whose search is cut short.
};

Job block_job_with(StereoPair pair, const BlockMatchParameters& parameters) {
  const Size size = pair.left.size();
  return image_job<std::int16_t>(
      size, [=](const Device& device) { return BlockMatcher(device, size, parameters); },
      [=](const Grey& left, const Grey& right) {
        return reference::block_match(left, right, parameters);
      },
      std::move(pair.left), std::move(pair.right));
}

Job block_job(StereoPair pair, int disparities) {
  return block_job_with(std::move(pair), {.disparities = disparities, .block = benchmark_block});
}

Job filtered_block_job(StereoPair pair, int disparities) {
  return block_job_with(std::move(pair), {.disparities = disparities,
                                          .prefilter = Prefilter::normalized,
                                          .left_right_check = 1,
                                          .speckle_size = 50,
                                          .speckle_range = disparity_scale});
}

Job semi_global_job(StereoPair pair, int disparities) {
  const SemiGlobalParameters parameters{.disparities = disparities, .speckle_size = 0};
  const Size size = pair.left.size();
  return image_job<std::int16_t>(
      size, [=](const Device& device) { return SemiGlobalMatcher(device, size, parameters); },
      [=](const Grey& left, const Grey& right) {
        return reference::semi_global_match(left, right, parameters);
      },
      std::move(pair.left), std::move(pair.right));
}

/// The threshold brings the confidence into the checksum.
Job refining_job(StereoPair pair, int disparities) {
  const StereoPipelineParameters parameters{
      .method = SemiGlobalParameters{.disparities = disparities},
      .fill = true,
      .min_confidence = 0.5F};
  const FrameFormat format{pair.left.size(), 1, 8};
  return image_job<std::int16_t>(
      format.size,
      [=](const Device& device) { return StereoPipeline(device, format, format, parameters); },
      [=](const Grey& left, const Grey& right) {
        return reference::match_and_refine(reference::in_colour(left), reference::in_colour(right),
                                           parameters)
            .disparities;
      },
      std::move(pair.left), std::move(pair.right));
}

Job tile_job(StereoPair pair, int disparities) {
  constexpr Size tile{benchmark_block, benchmark_block};
  const Size size = pair.left.size();
  return image_job<std::uint16_t>(
      {size.width / tile.width, size.height / tile.height},
      [=](const Device& device) {
        return TileMatcher(device, size, {tile, disparities});
      },
      [=](const Grey& left, const Grey& right) {
        return reference::tile_match(left, right, tile, disparities);
      },
      std::move(pair.left), std::move(pair.right));
}

constexpr Matcher blocks{block_job, true};
constexpr Matcher filtered_blocks{filtered_block_job, true};
constexpr Matcher semi_global{semi_global_job, false};
constexpr Matcher refining{refining_job, false};
constexpr Matcher tiles{tile_job, false};

Workload workload(const char* name, Matcher matcher, const StereoSample& sample, int disparities) {
  const int columns = sample.size.width - (matcher.skips_left_margin ? disparities - 1 : 0);
  return {name,
          sample.size,
          {sample.left_file, sample.right_file},
          [=](const DataFolder& data) {
            Job job = matcher.job(sample.load(data), disparities);
            job.shared.numbers = {{"disparities", disparities}, {"block", benchmark_block}};
            return job;
          },
          static_cast<double>(columns) * sample.size.height * disparities};
}

Workload rendered_full_hd() {
  constexpr int disparities = 128;
  Workload made =
      workload("stereo-bm-1080p", blocks, {"", "", {1920, 1080}, disparities}, disparities);
  made.files.clear();
  return made;
}

/// The disparities are the same at every size, so that the time follows the pixels.
std::function<Workload(Size)> at_any_size(Matcher matcher) {
  return [=](Size size) {
    return workload("", matcher, {"", "", size, cones.disparities}, cones.disparities);
  };
}

}  // namespace

StereoPair StereoSample::load(const DataFolder& data) const {
  if (!data || *left_file == 0) return render_stereo_scene(size, disparities);
  return {data->picture(data->read_grey, left_file, size),
          data->picture(data->read_grey, right_file, size)};
}

std::vector<Algorithm> stereo_algorithms() {
  return {{"stereo-bm",
           4,
           photo_sizes,
           at_any_size(blocks),
           {workload("stereo-bm-aloe", blocks, aloe, aloe.disparities),
            workload("stereo-bm-cones", blocks, cones, cones.disparities), rendered_full_hd()}},
          {"stereo-bm-filters", 4, {}, at_any_size(filtered_blocks)},
          {"stereo-tile",
           2,
           photo_sizes,
           at_any_size(tiles),
           {workload("stereo-tile-aloe", tiles, aloe, benchmark_tile_disparities)}},
          {"stereo-sgm",
           4,
           photo_sizes,
           at_any_size(semi_global),
           {workload("stereo-sgm-aloe", semi_global, aloe, aloe.disparities),
            workload("stereo-sgm-cones", semi_global, cones, cones.disparities)}},
          {"stereo-refined", 4, {{160, 120}, {640, 480}}, at_any_size(refining)}};
}

}  // namespace bifovea::bench

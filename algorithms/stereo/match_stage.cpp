#include "stereo/match_stage.hpp"

#include <algorithm>

#include "core/variants/cpu_shapes.hpp"

namespace bifovea::stereo {
namespace {

using detail::divide_up;

bool needs_wide_costs(const BlockMatchParameters& parameters) {
  // The largest 16-bit value is kept for "no cost".
  return 2 * parameters.prefilter_cap * parameters.block * parameters.block >= 0xffff;
}

Kernel build_kernel(const Device& device, const BlockMatchParameters& parameters,
                    const tuning::MatchProblem& problem, const tuning::MatchShape& shape) {
  Defines defines{
      {"BLOCK", parameters.block},
      {"STRIP", shape.strip},
      {"STRIPS", shape.strips},
      {"LANES", shape.lanes},
      {"DEPTH", shape.depth},
      {"WIDE_COSTS", problem.wide_costs},
      {"SPARE_CANDIDATES", shape.lanes * shape.depth > parameters.disparities},
      {"CLAMPED", problem.clamped},
      {"KEEP_COSTS", parameters.left_right_check >= 0},
  };
  if (shape.variant.kind == tuning::Variant::portable) {
    defines["SEGMENT_QUADS"] = shape.segment_quads;
  } else {
    defines["SMALL_DIFFERENCES"] = 2 * parameters.prefilter_cap < 64 ? 1 : 0;
  }
  const double cost_of_a_row =
      10.0 * shape.depth * (shape.strip + parameters.block) + 3 * parameters.disparities;
  return Program::built_in(device, shape.variant.file, defines)
      .kernel(shape.variant.kernel)
      .with_cost(cost_of_a_row * (shape.band_rows + (parameters.block + 1) / 2.0));
}

Kernel build_kernel(const Device& device, const BlockMatchParameters& parameters,
                    const tuning::CpuMatchShape& shape) {
  return Program::built_in(device, shape.variant.file,
                           {{"BLOCK", parameters.block},
                            {"STRIP", shape.strip},
                            {"VECTORS", shape.vectors},
                            {"WIDE_COSTS", needs_wide_costs(parameters)},
                            {"KEEP_COSTS", parameters.left_right_check >= 0}})
      .kernel(shape.variant.kernel);
}

}  // namespace

MatchStage::MatchStage(const Device& device, const PlaneLayout& layout,
                       const BlockMatchParameters& parameters,
                       const std::optional<tuning::MatchShape>& shape)
    : rules_{parameters.disparities, parameters.max_disparity(), parameters.prefilter_cap,
             parameters.texture,     parameters.uniqueness,      parameters.invalid()} {
  const Rect matched = layout.matched;
  if (matched.empty()) return;
  const tuning::MatchProblem whole{matched.size(), parameters.disparities, parameters.block,
                                   needs_wide_costs(parameters), true};
  if (const auto cpu = shape ? std::nullopt : tuning::cpu_match_shape(device, whole)) {
    passes_.push_back(pass_for(build_kernel(device, parameters, *cpu), layout, matched,
                               {cpu->strip, cpu->band_rows}));
    return;
  }

  const auto add_pass = [&](int first_column, int end_column, bool clamped) {
    if (end_column <= first_column) return;
    const Rect pixels{matched.x + first_column, matched.y, end_column - first_column,
                      matched.height};
    const tuning::MatchProblem problem{pixels.size(), parameters.disparities, parameters.block,
                                       needs_wide_costs(parameters), clamped};
    const tuning::MatchShape chosen =
        shape && !clamped ? *shape : tuning::match_shape(device, problem);
    passes_.push_back(pass_for(build_kernel(device, parameters, problem, chosen), layout, pixels,
                               {chosen.strip * chosen.strips, chosen.band_rows}));
    if (chosen.variant.kind != tuning::Variant::portable) return;
    if (!spread_) spread_.emplace(device, layout, parameters);
    Pass& pass = passes_.back();
    pass.reads_spread = true;
    pass.area.row_words = SpreadPlanes::row_words(layout);
    pass.area.left_words *= 2;
  };

  // The edges overwrite what the main launch wrote there. A pass starts on a whole word.
  const int left_edge_end = std::clamp(layout.first_free, 0, matched.width);
  const int right_edge = std::max(layout.last_free - parameters.block + 2, 0);
  add_pass(0, matched.width, false);
  add_pass(0, left_edge_end, true);
  if (right_edge < matched.width) add_pass(right_edge / 4 * 4, matched.width, true);
}

MatchStage::Pass MatchStage::pass_for(Kernel kernel, const PlaneLayout& layout, Rect pixels,
                                      Size band) {
  return {std::move(kernel),
          {divide_up(pixels.width, band.width), divide_up(pixels.height, band.height)},
          {pixels, band.height, pixels.x - layout.matched.x, layout.row_words(), layout.left_words,
           layout.size.height, layout.first_free, layout.last_free}};
}

void MatchStage::run(Queue& queue, const Buffer<std::uint32_t>& planes,
                     const Image<std::int16_t>& disparity,
                     const Image<std::uint32_t>& costs) const {
  if (spread_) spread_->run(queue, planes);
  for (const Pass& pass : passes_) {
    queue.launch(pass.kernel, pass.grid, pass.reads_spread ? spread_->words() : planes, pass.area,
                 rules_, disparity, costs);
  }
}

}  // namespace bifovea::stereo

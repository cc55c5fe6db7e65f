#include <bifovea/internal/queue_turns.hpp>
#include <bifovea/stereo.hpp>

#include "stereo/host_pair.hpp"
#include "stereo/left_right_check.hpp"
#include "stereo/match_stage.hpp"
#include "stereo/prefilter_stage.hpp"
#include "stereo/speckle_filter.hpp"

namespace bifovea {
namespace {

using namespace stereo;

bool checks_left_right(const PlaneLayout& layout, const BlockMatchParameters& parameters) {
  return parameters.left_right_check >= 0 && !layout.valid.empty();
}

bool removes_speckles(const PlaneLayout& layout, const BlockMatchParameters& parameters) {
  return parameters.speckle_size > 0 && !layout.valid.empty();
}

PlaneLayout layout_that_fits(const Device& device, Size size,
                             const BlockMatchParameters& parameters) {
  const PlaneLayout layout(size, parameters);
  std::size_t bytes_per_pixel = 0;
  if (checks_left_right(layout, parameters)) {
    bytes_per_pixel += sizeof(std::uint32_t) + LeftRightCheck::scratch_bytes_per_pixel;
  }
  if (removes_speckles(layout, parameters)) {
    bytes_per_pixel += labeling::Components::scratch_bytes_per_pixel;
  }
  device.require_memory(layout.words() * sizeof(std::uint32_t) + bytes_per_pixel * size.area(),
                        detail::concat("block matching at ", size));
  return layout;
}

}  // namespace

struct BlockMatcher::State {
  State(const Device& on, Size size, const BlockMatchParameters& parameters)
      : device(on),
        layout(layout_that_fits(device, size, parameters)),
        planes(device, layout.words()),
        costs(device, checks_left_right(layout, parameters) ? size : Size{1, 1}),
        prefilter(device, layout, parameters),
        match(device, layout, parameters) {
    if (checks_left_right(layout, parameters)) {
      left_right.emplace(device, size, layout.matched, layout.valid, parameters.left_right_check,
                         parameters.invalid());
    }
    if (removes_speckles(layout, parameters)) {
      speckles.emplace(device, size, parameters.speckle_size, parameters.speckle_range,
                       parameters.invalid());
    }
  }

  Device device;
  PlaneLayout layout;
  Buffer<std::uint32_t> planes;
  Image<std::uint32_t> costs;
  PrefilterStage prefilter;
  MatchStage match;
  std::optional<LeftRightCheck> left_right;
  std::optional<SpeckleFilter> speckles;
  std::optional<HostPair<std::int16_t>> host;
  detail::QueueTurns turns = {};
};

BlockMatcher::BlockMatcher(const Device& device, Size size, const BlockMatchParameters& parameters)
    : state_(std::make_unique<State>(device, size, parameters)) {}

BlockMatcher::BlockMatcher(BlockMatcher&& other) noexcept = default;
BlockMatcher& BlockMatcher::operator=(BlockMatcher&& other) noexcept = default;
BlockMatcher::~BlockMatcher() = default;

void BlockMatcher::run(Queue& queue, const Image<std::uint8_t>& left,
                       const Image<std::uint8_t>& right, const Image<std::int16_t>& disparity) {
  const State& state = *state_;
  detail::require_size("the left image", left.size(), state.layout.size);
  detail::require_size("the right image", right.size(), state.layout.size);
  detail::require_size("the disparity image", disparity.size(), state.layout.size);

  const auto turn = state.turns.take(queue);
  state.prefilter.run(queue, left, right, state.planes, disparity);
  state.match.run(queue, state.planes, disparity, state.costs);
  if (state.left_right) state.left_right->run(queue, disparity, state.costs);
  if (state.speckles) state.speckles->run(queue, disparity);
}

HostImage<std::int16_t> BlockMatcher::run(Queue& queue, HostView<const std::uint8_t> left,
                                          HostView<const std::uint8_t> right) {
  State& state = *state_;
  if (!state.host) state.host.emplace(state.device, state.layout.size, state.layout.size);
  return state.host->run(*this, queue, left, right);
}

}  // namespace bifovea

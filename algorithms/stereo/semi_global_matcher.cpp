#include <bifovea/internal/queue_turns.hpp>
#include <bifovea/stereo.hpp>

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"
#include "stereo/host_pair.hpp"
#include "stereo/path_stage.hpp"
#include "stereo/speckle_filter.hpp"

namespace bifovea {
namespace {

using namespace stereo;

/// The kernel's Checks.
struct Checks {
  int median, tolerance, invalid;
};

SemiGlobalParameters validated(Size size, const SemiGlobalParameters& parameters) {
  detail::checked_image_size(size);
  parameters.validate();
  return parameters;
}

std::size_t speckle_bytes(Size size, const SemiGlobalParameters& parameters) {
  if (parameters.speckle_size == 0) return 0;
  return labeling::Components::scratch_bytes_per_pixel * size.area();
}

Program pixel_program(const Device& device, const char* file) {
  return Program::built_in(device, file, {{"GROUP_SIZE", tuning::model_group_size}});
}

}  // namespace

struct SemiGlobalMatcher::State {
  State(const Device& on, Size of, const SemiGlobalParameters& wanted)
      : device(on),
        size(of),
        parameters(validated(size, wanted)),
        shape(tuning::path_shape(device, size, parameters)),
        memory(device, size, parameters, shape, speckle_bytes(size, parameters)),
        describers(pixel_program(device, "stereo/sgm_describe.cl")),
        describe_bytes(describers.kernel("describe_bytes")),
        describe_shorts(describers.kernel("describe_shorts")),
        paths(device, size, parameters, shape),

        check(pixel_program(device, "stereo/sgm_finish.cl").kernel("check_winners")) {
    if (parameters.speckle_size > 0) {
      speckles.emplace(device, size, parameters.speckle_size, parameters.speckle_range,
                       parameters.invalid());
    }
  }

  template <class Sample>
  void run(Queue& queue, const Image<Sample>& left, const Image<Sample>& right,
           const Image<std::int16_t>& disparity) const {
    detail::require_size("the left image", left.size(), size);
    detail::require_size("the right image", right.size(), size);
    detail::require_size("the disparity image", disparity.size(), size);
    const auto turn = turns.take(queue);
    const Search& search = memory.search;

    constexpr bool deep = sizeof(Sample) == 2;
    const Kernel& describe = deep ? describe_shorts : describe_bytes;
    const int both_views = detail::round_up(size.width, describe.group_size()) + search.copy_length;
    queue.launch(describe, pixel_grid(describe, {both_views, size.height}), left, right, search,
                 deep ? parameters.bits - 8 : 0, memory.left_descriptors, memory.greys,
                 memory.right_descriptors, memory.claims);
    paths.run(queue, memory);

    queue.launch(check, pixel_grid(check, size), search,
                 Checks{parameters.median, parameters.left_right_check, parameters.invalid()},
                 memory.winners(), memory.claims, disparity);
    if (speckles) speckles->run(queue, disparity);
  }

  Device device;
  Size size;
  SemiGlobalParameters parameters;
  tuning::PathShape shape;
  SemiGlobalMemory memory;
  Program describers;
  Kernel describe_bytes;
  Kernel describe_shorts;
  PathStage paths;

  Kernel check;
  std::optional<SpeckleFilter> speckles;
  std::optional<HostPair<std::int16_t>> host_bytes;
  std::optional<HostPair<std::int16_t, std::uint16_t>> host_shorts;
  detail::QueueTurns turns = {};
};

SemiGlobalMatcher::SemiGlobalMatcher(const Device& device, Size size,
                                     const SemiGlobalParameters& parameters)
    : state_(std::make_unique<State>(device, size, parameters)) {}

SemiGlobalMatcher::SemiGlobalMatcher(SemiGlobalMatcher&& other) noexcept = default;
SemiGlobalMatcher& SemiGlobalMatcher::operator=(SemiGlobalMatcher&& other) noexcept = default;
SemiGlobalMatcher::~SemiGlobalMatcher() = default;

void SemiGlobalMatcher::run(Queue& queue, const Image<std::uint8_t>& left,
                            const Image<std::uint8_t>& right,
                            const Image<std::int16_t>& disparity) {
  state_->run(queue, left, right, disparity);
}

void SemiGlobalMatcher::run(Queue& queue, const Image<std::uint16_t>& left,
                            const Image<std::uint16_t>& right,
                            const Image<std::int16_t>& disparity) {
  state_->run(queue, left, right, disparity);
}

HostImage<std::int16_t> SemiGlobalMatcher::run(Queue& queue, HostView<const std::uint8_t> left,
                                               HostView<const std::uint8_t> right) {
  State& state = *state_;
  if (!state.host_bytes) state.host_bytes.emplace(state.device, state.size, state.size);
  return state.host_bytes->run(*this, queue, left, right);
}

HostImage<std::int16_t> SemiGlobalMatcher::run(Queue& queue, HostView<const std::uint16_t> left,
                                               HostView<const std::uint16_t> right) {
  State& state = *state_;
  if (!state.host_shorts) state.host_shorts.emplace(state.device, state.size, state.size);
  return state.host_shorts->run(*this, queue, left, right);
}

}  // namespace bifovea

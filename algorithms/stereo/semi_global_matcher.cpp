#include <bifovea/internal/queue_turns.hpp>

#include "stereo/host_pair.hpp"
#include "stereo/semi_global_stages.hpp"

namespace bifovea {

struct SemiGlobalMatcher::State {
  State(const Device& on, Size of, const SemiGlobalParameters& parameters)
      : device(on), size(of), stages(on, of, parameters) {}

  template <class Sample>
  void run(Queue& queue, const Image<Sample>& left, const Image<Sample>& right,
           const Image<std::int16_t>& disparity) const {
    const auto turn = turns.take(queue);
    stages.run(queue, left, right, disparity);
  }

  Device device;
  Size size;
  stereo::SemiGlobalStages stages;
  std::optional<stereo::HostPair<std::int16_t>> host_bytes;
  std::optional<stereo::HostPair<std::int16_t, std::uint16_t>> host_shorts;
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

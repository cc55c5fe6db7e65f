#include <bifovea/internal/trace.hpp>

#include "queues/stand_ins.hpp"

namespace bifovea {

struct Pipeline::State {
  Steps steps;
  std::mutex mutex;
  std::map<detail::DeviceState*, detail::ByLayout<detail::Trace>> traces;
};

Pipeline::Pipeline(Steps steps) : state_(std::make_unique<State>()) {
  state_->steps = std::move(steps);
}

Pipeline::Pipeline(Pipeline&& other) noexcept = default;
Pipeline& Pipeline::operator=(Pipeline&& other) noexcept = default;
Pipeline::~Pipeline() = default;

Pipeline::Arrays Pipeline::run(Queue& queue, const Arrays& inputs) {
  if (queue.is_recording()) return state_->steps(queue, inputs);
  const Device& device = queue.device();
  const std::lock_guard lock(state_->mutex);
  const detail::Trace& trace = state_->traces[&device.state()].get(
      detail::Placing(device, inputs),
      [&] { return detail::Trace(device, inputs, state_->steps); });
  if (!trace.clashes_with(inputs)) return trace.replay(queue, inputs);
  Arrays results;
  for (const DeviceArray& result : state_->steps(queue, inputs))
    queue.copy(result, results.emplace_back(device, result.shape()));
  return results;
}

}  // namespace bifovea

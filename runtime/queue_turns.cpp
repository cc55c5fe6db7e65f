#include <bifovea/internal/queue_turns.hpp>

#include "device_state.hpp"

namespace bifovea::detail {

std::unique_lock<std::recursive_mutex> QueueTurns::take(Queue& queue) const {
  std::unique_lock turn(state_->mutex);
  queue.whenever_it_runs([state = state_](Queue& running) {
    const std::lock_guard held(state->mutex);
    if (state->last == running.link_) return;
    backend::Queue& next = running.live("launch");
    if (const auto& last = state->last) {
      const std::lock_guard alive(last->mutex);
      // A queue that is gone has waited for its work, and one of another device was refused.
      if (last->queue != nullptr && last->device == &running.device().state())
        next.wait_for(*last->queue->mark());
    }
    state->last = running.link_;
  });
  return turn;
}

}  // namespace bifovea::detail

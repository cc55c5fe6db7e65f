#include <bifovea/internal/queue_turns.hpp>

#include "device_state.hpp"

namespace bifovea::detail {

std::unique_lock<std::recursive_mutex> QueueTurns::take(Queue& queue) const {
  std::unique_lock turn(state_->mutex);
  queue.whenever_it_runs([state = state_](Queue& running) {
    const std::lock_guard held(state->mutex);
    if (state->last == running.link_) return;
    backend::Queue& next = running.live("launch");
    // A queue of another device was refused, and so ran nothing.
    if (state->last && state->last->device == &running.device().state()) {
      if (const auto done = state->last->mark()) next.wait_for(*done);
    }
    state->last = running.link_;
  });
  return turn;
}

}  // namespace bifovea::detail

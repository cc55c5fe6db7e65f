#include <bifovea/internal/failed_waits.hpp>

#include "device_state.hpp"

namespace bifovea::detail {
namespace {

std::exception_ptr failure_of_finish(Queue& queue) noexcept {
  try {
    queue.finish();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

std::uint64_t failed_waits(const Device& device) {
  return device.state().failed_waits;
}

void drain(Queue& queue) noexcept {
  failure_of_finish(queue);
}

void finish_and_report_later(Queue& queue) noexcept {
  try {
    if (auto failure = failure_of_finish(queue)) queue.live("finish").unreported = failure;
  } catch (...) {
    // The queue was moved from or is recording, and so has nothing running.
  }
}

}  // namespace bifovea::detail

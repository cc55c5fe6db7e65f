// A queue's life and its ordering. Transfers, launches and recordings have a file each.
#include <utility>

#include <bifovea/internal/queue_turns.hpp>

#include "device_state.hpp"
#include "queues/recording.hpp"

namespace bifovea {

Queue::Queue(const Device& device, Timing timing)
    : Queue(device, device.state().backend->create_queue(timing), timing) {}

Queue::Queue(Device device, std::unique_ptr<backend::Queue> queue, Timing timing)
    : device_(std::move(device)),
      timing_(timing),
      queue_(std::move(queue)),
      link_(std::make_shared<detail::QueueLink>()) {
  link_->queue = queue_.get();
  link_->device = &device_.state();
}

Queue::Queue(Queue&& other) noexcept = default;

Queue& Queue::operator=(Queue&& other) noexcept {
  if (this == &other) return *this;
  close();
  queue_ = std::move(other.queue_);
  link_ = std::move(other.link_);
  pending_ = std::move(other.pending_);
  recording_ = std::move(other.recording_);
  timing_ = other.timing_;
  device_ = std::move(other.device_);
  return *this;
}

Queue::~Queue() {
  close();
}

// The back end's destructor waits, so the pinned memory in pending_ outlives its transfers.
void Queue::close() noexcept {
  if (!link_) return;
  const std::lock_guard lock(link_->mutex);
  link_->queue = nullptr;
  queue_.reset();
  ++link_->epoch;
}

backend::Queue& Queue::live(const char* action) const {
  if (!queue_)
    throw ParameterError(detail::concat("cannot ", action, ": the queue was moved from"));
  if (recording_) {
    throw ParameterError(detail::concat(
        "cannot ", action,
        recording_->is_trace
            ? " in a pipeline: it is traced once and replayed with no host in between, so it holds"
              " only launches and copies on the device"
            : " while recording: a recording holds only launches and copies on the device"));
  }
  if (queue_->unreported) std::rethrow_exception(std::exchange(queue_->unreported, nullptr));
  return *queue_;
}

void Queue::require_own(const detail::Allocation* allocation, const char* what) const {
  if (allocation == nullptr) throw ParameterError(detail::concat(what, " was moved from"));
  if (allocation->device() != device_) {
    throw ParameterError(detail::concat(what, " was made on another Device (",
                                        allocation->device().info().id, ") than the queue (",
                                        device_.info().id, "); open a device once and share it"));
  }
  if (allocation->is_stand_in() && !recording_) {
    throw ParameterError(detail::concat(
        what, " stood for an argument while a pipeline was traced, and has no pixels of its own"));
  }
}

void Queue::use(detail::Allocation* allocation, const char* what) const {
  require_own(allocation, what);
  allocation->use_on(link_);
}

Event Queue::mark() {
  std::ignore = live("mark an event");
  return {device_, link_->mark(), timing_ == Timing::on};
}

void Queue::wait_for(const Event& event) {
  if (event.device_ != device_) throw ParameterError("the event is from another Device");
  live("wait for an event").wait_for(*event.event_);
}

void Queue::finish() {
  backend::Queue& queue = live("finish");
  device_.state().await([&] { detail::insist_on([&] { queue.finish(); }); });
  ++link_->epoch;
  pending_.clear();
}

}  // namespace bifovea

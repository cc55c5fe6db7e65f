#include "device_state.hpp"

namespace bifovea {

void Event::wait() const {
  device_.state().await([&] { event_->wait(); });
}

bool Event::passed() const {
  return event_->passed();
}

double Event::milliseconds_since(const Event& earlier) const {
  if (!timed_ || !earlier.timed_) {
    throw ParameterError("only the events of a queue made with Timing::on have a time");
  }
  if (device_ != earlier.device_) throw ParameterError("the two events are from different devices");
  earlier.wait();
  wait();
  return event_->milliseconds_since(*earlier.event_);
}

}  // namespace bifovea

#pragma once

#include <memory>
#include <mutex>

#include <bifovea/queue.hpp>

namespace bifovea::detail {

/// Orders the runs of an object that has scratch memory. A run on another queue than the last one
/// waits, on the device, for what that queue has been given so far. With one queue nothing is
/// added to its work.
///
///     const auto turn = turns.take(queue);
///     queue.launch(...);
class QueueTurns {
 public:
  /// Other threads wait until the result is dropped. A recording takes its turn at each replay.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> take(Queue& queue) const;

 private:
  struct State {
    std::recursive_mutex mutex;
    std::shared_ptr<QueueLink> last;
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace bifovea::detail

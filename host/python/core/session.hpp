// What each algorithm object has besides its algorithm: a queue, a lock, and the work in flight.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <thread>

#include "python/core/staging.hpp"

namespace bifovea::python {

/// Drivers do not survive a fork. If it had any, require_same_process() then throws a DeviceError.
void note_fork(bool had_drivers);
void require_same_process();

/// Lets one thread at a time use an object. It is taken and dropped with the GIL held, and waits
/// without it.
class Turn {
 public:
  void lock();
  void unlock();

 private:
  std::timed_mutex mutex_;
  std::atomic<std::thread::id> holder_;
};

class Session {
 public:
  explicit Session(const Device& device);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Waits for the work in flight.
  ~Session();

  [[nodiscard]] const Device& device() const { return queue_.device(); }

 private:
  friend class Call;

  /// A call that has returned while its kernels may still be reading the caller's arrays.
  struct Flight {
    Event done;
    std::vector<nb::object> arrays;
  };

  Queue queue_;
  CUstream_st* own_stream_ = nullptr;
  int card_ = Home::host;
  Turn turn_;
  std::deque<Staging> staging_;
  std::deque<Flight> flights_;     ///< Oldest first; each is ordered after the one before.
  Home home_;                      ///< Of the last call that took an array.
  SharedQueue* shared_ = nullptr;  ///< Set once some of its work has gone there.
};

/// For an algorithm's `cancelled`: runs Python's signal handlers now and then, and throws what they
/// raise. It is called without the GIL.
std::function<bool()> signal_check();

/// Does the work on another thread, and sets `stop` if a signal handler raises meanwhile. It is
/// called without the GIL.
void run_until_signal(std::atomic<bool>& stop, const std::function<void()>& work);

}  // namespace bifovea::python

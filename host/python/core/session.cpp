#include "python/core/session.hpp"

#include <bifovea/cuda_interop.hpp>
#include <future>

namespace bifovea::python {
namespace {

/// Taking the GIL from a busy thread costs 5 ms, so it is not done more often than this.
constexpr std::chrono::milliseconds between_looks{50};

std::atomic<bool> forked{false};

}  // namespace

void note_fork(bool had_drivers) {
  if (had_drivers) forked = true;
  forget_other_threads();
}

void require_same_process() {
  if (!forked) return;
  throw DeviceError(
      "this process was forked after bifovea had started the device drivers, which do not survive "
      "that; start workers with multiprocessing's \"spawn\" or \"forkserver\" method");
}

void Turn::lock() {
  if (holder_ == std::this_thread::get_id()) {
    throw ParameterError("the object is in the middle of a call on this very thread");
  }
  if (!mutex_.try_lock()) {
    const WithoutGil released(Busy::on_the_host);
    while (!mutex_.try_lock_for(between_looks)) heed_interruptions();
  }
  holder_ = std::this_thread::get_id();
}

void Turn::unlock() {
  holder_ = std::thread::id();
  mutex_.unlock();
}

Session::Session(const Device& device) : queue_((require_same_process(), device)) {
  card_ = card_of(device);
  if (card_ != Home::host) own_stream_ = cuda::stream_of(queue_);
}

Session::~Session() {
  try {
    if (!flights_.empty()) flights_.back().done.wait();
  } catch (const Error&) {
    // A device that has failed reads no more.
  }
}

std::function<bool()> signal_check() {
  using Clock = std::chrono::steady_clock;
  return [last = Clock::now()]() mutable {
    if (Clock::now() - last < between_looks) return false;
    heed_interruptions();
    last = Clock::now();
    return false;
  };
}

void run_until_signal(std::atomic<bool>& stop, const std::function<void()>& work) {
  stop = false;
  std::future<void> done = std::async(std::launch::async, work);
  try {
    while (done.wait_for(between_looks) != std::future_status::ready) heed_interruptions();
  } catch (...) {
    stop = true;
    throw;
  }
  done.get();
}

}  // namespace bifovea::python

#include "python/core/copy_helpers.hpp"

#include <atomic>
#include <chrono>
#include <thread>

namespace bifovea::python {
namespace {

constexpr std::size_t piece_bytes = std::size_t{64} << 10;
constexpr std::size_t least_shared_bytes = 8 * piece_bytes;
constexpr unsigned most_helpers = 5;
/// Waking takes as long as a copy, so they stay awake from a call's uploads to its download.
constexpr std::chrono::microseconds stays_awake{600};

/// The caller takes pieces too, so it never waits for a helper to wake, or for one that a fork has
/// left behind.
class CopyHelpers {
 public:
  CopyHelpers() {
    try {
      for (unsigned i = 0; i < std::min(std::thread::hardware_concurrency() / 2, most_helpers); ++i)
        std::thread([this] { help(); }).detach();
    } catch (const std::system_error&) {
      // Fewer will do.
    }
  }

  void copy(const detail::HostRegion& from, const detail::HostRegion& to) {
    if (is_taken_.exchange(true)) return detail::copy_rows(from, to);
    from_ = from;
    to_ = to;
    piece_rows_ = detail::divide_up(piece_bytes, from.row_bytes);
    unfinished_ = static_cast<int>(detail::divide_up(from.rows, piece_rows_));
    unclaimed_ = unfinished_.load();
    unclaimed_.notify_all();
    while (copy_a_piece()) continue;
    while (unfinished_ > 0) std::this_thread::yield();
    is_taken_ = false;
  }

 private:
  bool copy_a_piece() {
    int left = unclaimed_;
    while (left > 0 && !unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    if (left == 0) return false;
    const std::size_t first = (left - 1) * piece_rows_;
    const auto piece_of = [&](detail::HostRegion rows) {
      rows.data += first * rows.pitch;
      rows.rows = std::min(piece_rows_, rows.rows - first);
      return rows;
    };
    detail::copy_rows(piece_of(from_), piece_of(to_));
    --unfinished_;
    return true;
  }

  [[noreturn]] void help() {
    using Clock = std::chrono::steady_clock;
    while (true) {
      unclaimed_.wait(0);
      for (auto last = Clock::now(); Clock::now() - last < stays_awake;) {
        if (copy_a_piece()) last = Clock::now();
      }
    }
  }

  std::atomic<bool> is_taken_{false};
  std::atomic<int> unclaimed_{0}, unfinished_{0};
  detail::HostRegion from_{}, to_{};
  std::size_t piece_rows_ = 1;
};

}  // namespace

void copy_rows_with_help(const detail::HostRegion& from, const detail::HostRegion& to) {
  if (from.row_bytes * from.rows < least_shared_bytes) return detail::copy_rows(from, to);
  // Never destroyed, since its threads never end.
  static auto& helpers = *new CopyHelpers;
  helpers.copy(from, to);
}

}  // namespace bifovea::python

#pragma once

#include <bifovea/runtime.hpp>
#include <functional>

namespace bifovea::faces {

/// A window that passed every stage. The kernels' Candidate.
struct Candidate {
  std::uint16_t x, y;  ///< Its top-left pixel in the level.
  std::uint16_t level;
  std::uint16_t view;  ///< Which of a model's cascades took it.
  std::int32_t score;
  friend bool operator==(const Candidate&, const Candidate&) = default;
};

/// By level, view, y and x.
std::vector<Candidate> in_reading_order(std::span<const Candidate> candidates);

/// What kernels fill through add_candidate() of faces/candidates.h. It loses none.
class CandidateList {
 public:
  explicit CandidateList(const Device& device);

  /// The two arguments of add_candidate(). They change when the list grows.
  [[nodiscard]] const Buffer<Candidate>& entries() const { return entries_; }
  [[nodiscard]] int capacity() const { return static_cast<int>(entries_.size() - 1); }

  /// Empties the list, calls `scan` to enqueue what fills it, and waits. If the list was too
  /// short, it grows and all that happens again. The order is not fixed.
  std::vector<Candidate> gather(Queue& queue, const std::function<void()>& scan);

  /// The two ends of that, for a caller that downloads the first entries itself. The second gives
  /// nothing if there are more than those.
  void clear(Queue& queue) const;
  static std::optional<std::vector<Candidate>> candidates_in(std::span<const Candidate> entries);

 private:
  /// The number of candidates, of which the first are then in `prefetched_`.
  std::size_t fill(Queue& queue, const std::function<void()>& scan);

  Kernel clear_;
  Buffer<Candidate> entries_;
  std::optional<PinnedImage<Candidate>> prefetched_;
  std::size_t last_count_ = 0;
};

}  // namespace bifovea::faces

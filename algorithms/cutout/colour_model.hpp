#pragma once

#include "cutout/level.hpp"

namespace bifovea::cutout {

/// The mixtures of the background's and the object's colours, learnt from a level's sides.
class ColourModel {
 public:
  explicit ColourModel(const Device& device);

  /// Learns the background beyond `inner`, guesses sides from that, and learns both from those.
  void start_from_box(Queue& queue, const Level& level, Rect inner) const;
  /// Waits, and throws a ParameterError unless there are marks of both kinds. The rim is a sample
  /// of background too.
  void start_from_marks(Queue& queue, const Level& level) const;
  void update(Queue& queue, const Level& level) const;

  [[nodiscard]] const Buffer<float>& mixtures() const { return mixtures_; }

 private:
  void start(Queue& queue, const Level& level, Rect inner) const;
  void guess_by_rank(Queue& queue, const Level& level, const Kernel& guess) const;
  void grow(Queue& queue, const Level& level) const;
  void fit(Queue& queue, const Level& level, int components) const;

  Program program_;
  Kernel clear_, tally_, fit_, guess_from_box_, rank_, guess_from_ranks_, guess_from_outliers_;
  Buffer<float> mixtures_;
  Buffer<std::int64_t> sums_;
  Buffer<std::uint32_t> histogram_, counts_;
};

}  // namespace bifovea::cutout

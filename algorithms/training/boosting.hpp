// Real AdaBoost in integers, so that its results do not depend on a library of mathematics.
#pragma once

#include <span>

#include <bifovea/internal/sparse_model.hpp>

namespace bifovea::training {

using Votes = std::array<std::int8_t, sparse::bin_count>;
using BinShares = std::array<double, sparse::bin_count>;

/// The samples of one class, with their scores and weights.
class WeightedClass {
 public:
  /// `sign` is 1 for positives and -1 for negatives. `scores` are of the samples from `first` on;
  /// those that are rejected take no part.
  WeightedClass(int sign, std::uint32_t first, std::span<const int> scores);

  [[nodiscard]] bool empty() const { return samples_.empty(); }

  /// The score that parts the hardest `share` of the samples from the rest.
  [[nodiscard]] int score_of_hardest(double share) const;

  /// Appends `count` samples, each as often as its weight deserves.
  void pick(int count, std::uint32_t random, std::vector<std::uint32_t>& picks) const;
  /// The share of the weight in each bin. `bins` are of all samples.
  [[nodiscard]] BinShares shares(std::span<const std::uint8_t> bins) const;
  void add_votes(std::span<const std::uint8_t> bins, const Votes& votes);

 private:
  void weigh();

  int sign_;
  std::vector<std::uint32_t> samples_;
  std::vector<int> margins_;  ///< Scores times the sign: low ones are hard.
  std::vector<std::uint32_t> weights_;
  std::uint64_t total_ = 0;
};

/// `rate` times half the log of the odds in each bin.
Votes fit_votes(const BinShares& positives, const BinShares& negatives, double rate);

}  // namespace bifovea::training

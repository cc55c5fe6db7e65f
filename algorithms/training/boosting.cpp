#include "training/boosting.hpp"

#include <algorithm>
#include <cmath>

#include "training/sampler.hpp"

namespace bifovea::training {
namespace {

constexpr int table_before_knee = 8 * sparse::votes_per_bit;
constexpr int table_length = 28 * sparse::votes_per_bit;

/// A weight halves with each bit of margin, but levels off before the knee, so that a few
/// mislabelled samples cannot take all the weight.
constexpr std::array<std::uint32_t, table_length> weight_table = [] {
  constexpr double step = 1.0218971486541166;  // 2^(1/32)
  std::array<std::uint32_t, table_length> table{};
  double power = 1.0 / 256;
  for (std::uint32_t& weight : table) {
    weight = static_cast<std::uint32_t>((1 << 20) / (1 + power));
    power *= step;
  }
  return table;
}();

/// Bit by bit, by squaring.
double log2_of(double value) {
  double result = std::ilogb(value);
  value = std::scalbn(value, -std::ilogb(value));
  for (int bit = 1; bit <= 12; ++bit) {
    value *= value;
    if (value < 2) continue;
    value /= 2;
    result += 1.0 / (1 << bit);
  }
  return result;
}

}  // namespace

WeightedClass::WeightedClass(int sign, std::uint32_t first, std::span<const int> scores)
    : sign_(sign) {
  for (std::uint32_t i = 0; i < scores.size(); ++i) {
    if (scores[i] == rejected) continue;
    samples_.push_back(first + i);
    margins_.push_back(sign * scores[i]);
  }
  weights_.resize(samples_.size());
  if (!empty()) weigh();
}

int WeightedClass::score_of_hardest(double share) const {
  constexpr std::size_t looked_at = 4096;
  std::vector<int> some;
  for (std::size_t i = 0; i < margins_.size(); i += margins_.size() / looked_at + 1) {
    some.push_back(margins_[i]);
  }
  const auto place = some.begin() + static_cast<int>(share * some.size());
  std::ranges::nth_element(some, place);
  return sign_ * *place;
}

void WeightedClass::weigh() {
  // More positives than negatives are spoilt, by their distortion.
  const int knee = sign_ * score_of_hardest(sign_ > 0 ? 0.05 : 0.02);
  const int origin = knee - table_before_knee;
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < margins_.size(); ++i) {
    total += weights_[i] = weight_table[std::clamp(margins_[i] - origin, 0, table_length - 1)];
  }
  total_ = total;
}

void WeightedClass::pick(int count, std::uint32_t random, std::vector<std::uint32_t>& picks) const {
  // Evenly spaced along the running total, which has less noise than independent picks.
  const std::uint64_t spacing = total_ / count;
  std::uint64_t target = random % spacing;
  std::uint64_t reached = 0;
  for (std::size_t next = 0; count > 0; --count, target += spacing) {
    while (reached <= target) reached += weights_[next++];
    picks.push_back(samples_[next - 1]);
  }
}

BinShares WeightedClass::shares(std::span<const std::uint8_t> bins) const {
  std::array<std::uint64_t, sparse::bin_count> sums{};
  for (std::size_t i = 0; i < samples_.size(); ++i) sums[bins[samples_[i]]] += weights_[i];
  BinShares result;
  std::ranges::transform(sums, result.begin(), [&](double sum) { return sum / total_; });
  return result;
}

void WeightedClass::add_votes(std::span<const std::uint8_t> bins, const Votes& votes) {
  const int sign = sign_;
  for (std::size_t i = 0; i < samples_.size(); ++i) margins_[i] += sign * votes[bins[samples_[i]]];
  weigh();
}

Votes fit_votes(const BinShares& positives, const BinShares& negatives, double rate) {
  constexpr double prior = 0.001;
  // A bin borrows from its neighbours, and a nearly empty one votes little.
  const auto smoothed = [](const BinShares& shares, int bin) {
    const double around =
        shares[std::max(bin - 1, 0)] + shares[std::min(bin + 1, sparse::bin_count - 1)];
    return shares[bin] + around / 8 + prior;
  };
  Votes votes;
  for (int bin = 0; bin < sparse::bin_count; ++bin) {
    const double bits = log2_of(smoothed(positives, bin) / smoothed(negatives, bin));
    votes[bin] = static_cast<std::int8_t>(
        std::clamp(std::lrint(rate * bits * sparse::votes_per_bit / 2), -127L, 127L));
  }
  return votes;
}

}  // namespace bifovea::training

#include "training/feature_search.hpp"

#include <utility>

#include "faces/growing_buffer.hpp"

namespace bifovea::training {
namespace {

constexpr int bytes_gathered_by_an_item = 32;
/// Fresh climbers get this many times the rounds.
constexpr int head_start = 5;

}  // namespace

FeatureSearch::FeatureSearch(const Device& device, SearchEffort effort, std::size_t capacity)
    : effort_(effort),
      program_(Program::built_in(device, "training/search.cl")),
      gather_(program_.kernel("gather_picks")),
      try_changes_(program_.kernel("try_changes")),
      keep_best_(program_.kernel("keep_best")),
      bin_samples_(program_.kernel("bin_samples")),
      device_climbers_(device, effort.climbers),
      tried_(device, effort.climbers * effort.changes),
      picks_(device, 2 * effort.picks),
      rows_(device, picks_.size() * sample_bytes),
      bins_(device, capacity),
      pick_gains_(device, picks_.size()) {}

void FeatureSearch::restart(Size field) {
  field_ = field;
  calls_ = 0;
  climbers_.assign(effort_.climbers, {});
}

Feature FeatureSearch::next(Queue& queue, const Sampler& sampler,
                            const std::vector<std::uint32_t>& picks, std::uint32_t seed) {
  const int quads = effort_.picks / 2;
  queue.upload(picks, picks_);
  queue.upload(climbers_, device_climbers_);
  queue.launch(
      gather_,
      {detail::divide_up(quads, gather_.group_size()), sample_bytes / bytes_gathered_by_an_item},
      sampler.samples(), sampler.gains(), picks_, quads, rows_, pick_gains_);
  const int rounds = effort_.rounds * (calls_ == 0 ? head_start : 1);
  for (int round = 0; round < rounds; ++round) {
    queue.launch(try_changes_, {effort_.changes, effort_.climbers}, device_climbers_, seed + round,
                 field_, rows_, pick_gains_, quads, tried_);
    queue.launch(keep_best_, {effort_.climbers, 1}, tried_, effort_.changes, device_climbers_);
  }
  queue.download(device_climbers_, climbers_);

  const Feature best = std::exchange(*std::ranges::max_element(climbers_, {}, &Feature::merit), {});
  // One more starts afresh in turn, so that none stays on a low hill for ever.
  climbers_[calls_++ % effort_.climbers] = {};
  return best;
}

std::vector<std::uint8_t> FeatureSearch::bins(Queue& queue, const Sampler& sampler, int count,
                                              const Feature& feature) {
  queue.launch(bin_samples_, {detail::divide_up(count, bin_samples_.group_size()), 1},
               sampler.samples(), sampler.gains(), count, feature, bins_);
  return queue.download(Buffer<std::uint8_t>(faces::first_of(bins_, count)));
}

}  // namespace bifovea::training

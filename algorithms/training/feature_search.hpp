#pragma once

#include "training/sampler.hpp"

namespace bifovea::training {

/// The kernels' Feature.
struct Feature {
  std::array<std::uint32_t, 4> pairs{};
  std::int32_t coarseness = 1;
  std::uint32_t merit = 0;
};

struct SearchEffort {
  int picks;  ///< Of each class: a multiple of 4, up to 16384.
  int climbers;
  int changes;  ///< That a climber tries in a round: up to 1024.
  int rounds;
};

/// Finds features by hill climbing; kernels_cl/training/search.cl has the idea. The climbers go on
/// from one call to the next, so most have had many rounds by the time they win.
class FeatureSearch {
 public:
  FeatureSearch(const Device& device, SearchEffort effort, std::size_t capacity);

  [[nodiscard]] int picks_per_class() const { return effort_.picks; }
  /// Forgets the climbers. Granules will keep within `field`, in the middle of the window.
  void restart(Size field);

  /// `picks` are samples: the positives, then as many negatives.
  Feature next(Queue& queue, const Sampler& sampler, const std::vector<std::uint32_t>& picks,
               std::uint32_t seed);

  /// The bin of each of the first `count` samples.
  std::vector<std::uint8_t> bins(Queue& queue, const Sampler& sampler, int count,
                                 const Feature& feature);

 private:
  SearchEffort effort_;
  Program program_;
  Kernel gather_, try_changes_, keep_best_, bin_samples_;
  Size field_;
  int calls_ = 0;
  std::vector<Feature> climbers_;
  Buffer<Feature> device_climbers_, tried_;
  Buffer<std::uint32_t> picks_;
  Buffer<std::uint8_t> rows_, bins_;
  Buffer<std::uint16_t> pick_gains_;
};

}  // namespace bifovea::training

#pragma once

#include "training/example_store.hpp"

namespace bifovea::training {

inline constexpr int sample_bytes =
    sparse::plane_count * sparse::window_cells * sparse::window_cells;
inline constexpr int windows_in_a_tile = sparse::tile_across * sparse::tile_across;
inline constexpr int rejected = -0x40000000;  ///< The score of a sample that fails a stage.

/// The kernels' Draw: all that is needed to paint a sample.
struct Draw {
  std::uint32_t patch;
  std::int32_t window = -1;  ///< In the tile of a negative patch; -1 for a positive.
};

/// The kernels' Find.
struct Find {
  std::int32_t window;  ///< -1 if there is none.
  std::int32_t score;
  std::int32_t passed;  ///< How many windows of the tile passed every stage.
};

std::vector<Draw> positive_draws(std::uint32_t first, int count);

/// How many tiles to mine in one launch, so that none runs for long on a small device.
inline int tiles_in_a_batch(int samples) {
  return std::min(samples / 2, 32768);
}

/// Paints samples into device memory, and mines scenes.
class Sampler {
 public:
  Sampler(const Device& device, std::size_t capacity);

  /// The cascade that the calls below apply.
  void use(Queue& queue, const sparse::Pose& pose);

  /// Replaces the samples, and returns their scores.
  std::vector<int> paint(Queue& queue, const ExampleStore& store, const Recipe& recipe,
                         const std::vector<Draw>& draws);

  /// For each of `count` tiles, one of the windows that pass with at least `least_score`.
  std::vector<Find> mine(Queue& queue, const ExampleStore& store, const Recipe& recipe,
                         std::uint32_t first_patch, int count, int least_score);

  [[nodiscard]] const Buffer<std::uint8_t>& samples() const { return samples_; }
  [[nodiscard]] const Buffer<std::int32_t>& gains() const { return gains_; }

 private:
  Program program_;
  Kernel paint_;
  Kernel mine_;
  sparse::Tables for_windows_;
  sparse::Tables for_tiles_;
  Buffer<Draw> draws_;
  Buffer<std::uint8_t> samples_;
  Buffer<std::int32_t> gains_;
  Buffer<std::int32_t> scores_;
  Buffer<Find> finds_;
};

}  // namespace bifovea::training

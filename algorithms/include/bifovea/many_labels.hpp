// Graph cuts with many labels: any energy on a grid, and the seams of a panorama.
// docs/guide/many-labels.md has the details.
//
//     LabelMinimiser minimiser(device, size, 16);
//     std::int64_t energy = minimiser.run(queue, {costs, pairwise}, labels).energy;
#pragma once

#include <span>

#include <bifovea/graphcut.hpp>

namespace bifovea {

/// Each pixel's cost for its label, plus a cost for each pair of neighbours. All are int32.
struct LabelEnergy {
  DeviceArray costs;  ///< A slice for each label.
  /// Row a, column b is what it costs if a pixel has label a, and the one to its right or below it
  /// has b.
  Image<std::int32_t> pairwise;
  /// Edge weights, which multiply the pairwise cost. Each is stored at the left or upper pixel, and
  /// is 0 or more, and 1 if absent.
  std::optional<Image<std::int32_t>> right = {};
  std::optional<Image<std::int32_t>> down = {};
};

struct MinimiseOptions {
  /// Rounds of tree-reweighted message passing, which find the starting labels for the expansion
  /// moves. With 0, each pixel starts at its cheapest label.
  int passes = 32;
  /// The most times that each label is tried. A solve ends sooner if no move lowers the energy.
  int cycles = 100;
  /// Labels to start from. If they are given, no messages are passed.
  std::optional<Image<std::int32_t>> start = {};
  /// Called with the cycle, from 1, and the energy, after each set of expansion moves. Cycle 0 is
  /// the start.
  std::function<void(int cycle, std::int64_t energy)> progress = {};
  /// Polled during the solve. If it returns true, the solve throws Cancelled and writes no labels.
  std::function<bool()> cancelled = {};
};

struct Minimum {
  std::int64_t energy = 0;  ///< The energy of the labels that were written.
  int cycles = 0;
  bool is_settled = false;  ///< No move lowered the energy any more.
};

/// Each call waits for its result. A value out of range is a ParameterError that names it.
class LabelMinimiser {
 public:
  static constexpr int most_labels = 256;

  LabelMinimiser(const Device& device, Size size, int labels);
  LabelMinimiser(LabelMinimiser&& other) noexcept;
  LabelMinimiser& operator=(LabelMinimiser&& other) noexcept;
  ~LabelMinimiser();

  Minimum run(Queue& queue, const LabelEnergy& energy, const Image<std::int32_t>& labels,
              const MinimiseOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A picture on a panorama's canvas. It is present where its mask is not 0.
struct AlignedPicture {
  Image<Rgb> colours;
  Image<std::uint8_t> mask;
};

/// Chooses a picture for each pixel, so that neighbours change picture where the two look alike.
/// Each call waits for its result. `passes` has no effect: each pixel starts with the first picture
/// that is present there.
class SeamFinder {
 public:
  SeamFinder(const Device& device, Size size, int pictures);
  SeamFinder(SeamFinder&& other) noexcept;
  SeamFinder& operator=(SeamFinder&& other) noexcept;
  ~SeamFinder();

  Minimum run(Queue& queue, std::span<const AlignedPicture> pictures,
              const Image<std::int32_t>& labels, const MinimiseOptions& options = {});

  /// Enqueues the last run's panorama: red, green, blue, and an alpha of 0 where no picture is.
  void compose(Queue& queue, const DeviceArray& panorama) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea

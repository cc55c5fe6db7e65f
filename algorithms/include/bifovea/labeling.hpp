// Connected components of a mask, with their statistics. docs/guide/labeling.md has the details.
//
//     Labeler labeler(device, mask.size(), {.connectivity = 4, .min_area = 20});
//     labeler.run(queue, mask, labels);
//     for (const Component& blob : labeler.components(queue)) ...
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <bifovea/runtime.hpp>

namespace bifovea {

struct LabelParameters {
  int connectivity = 8;  ///< 4 or 8.
  int min_area = 1;      ///< A smaller component gets no label and no entry.

  /// Throws a ParameterError that names the first parameter out of range.
  void validate() const;
};

struct Component {
  Rect box;
  int area = 0;
  double centre_x = 0;  ///< The mean of its pixels' coordinates.
  double centre_y = 0;
  friend bool operator==(const Component&, const Component&) = default;
};

struct Labeling {
  HostImage<std::int32_t> labels;
  std::vector<Component> components;  ///< Entry i has label i + 1.
};

/// Any pixel but 0 is foreground. Labels run from 1 with no gaps, in raster order of each
/// component's first pixel, and the background is 0.
class Labeler {
 public:
  Labeler(const Device& device, Size size, const LabelParameters& parameters = {});
  Labeler(Labeler&& other) noexcept;
  Labeler& operator=(Labeler&& other) noexcept;
  ~Labeler();

  /// Enqueues the labels and the statistics, and returns at once.
  void run(Queue& queue, const Image<std::uint8_t>& mask, const Image<std::int32_t>& labels);
  /// The statistics alone.
  void run(Queue& queue, const Image<std::uint8_t>& mask);

  /// Waits for the last run, and returns all its components; entry i has label i + 1. If they are
  /// more than its list held, the list grows and they are measured again.
  std::vector<Component> components(Queue& queue);

  /// Uploads, labels, waits and downloads. The first call allocates the images for that.
  Labeling run(Queue& queue, HostView<const std::uint8_t> mask);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea

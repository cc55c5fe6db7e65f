// Erosion, dilation, medians and hole filling, with OpenCV's rules at the image's edge.
//
//     Morphology opening(device, size, Morphology::open, ellipse_element({5, 5}));
//     opening.run(queue, image, opened);
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <bifovea/runtime.hpp>

namespace bifovea {

namespace imaging {
class FilterStages;
}

/// What every filter here offers. It is built once for a size. Runs on different queues or threads
/// wait for one another.
class Filter {
 public:
  Filter(Filter&& other) noexcept;
  Filter& operator=(Filter&& other) noexcept;
  ~Filter();

  /// Enqueues the work, and returns at once. The two images must not overlap.
  void run(Queue& queue, const Image<std::uint8_t>& input, const Image<std::uint8_t>& output);

  /// Uploads, filters, waits and downloads. The first call allocates the images for that.
  HostImage<std::uint8_t> run(Queue& queue, HostView<const std::uint8_t> input);

 protected:
  Filter(const Device& device, Size size, std::unique_ptr<imaging::FilterStages> stages);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A structuring element: the pixels that are not 0, around the anchor (width / 2, height / 2).
using Element = HostImage<std::uint8_t>;

/// As cv::getStructuringElement makes them.
Element rectangle_element(Size size);
Element cross_element(Size size);
Element ellipse_element(Size size);

/// Grey morphology, as cv::morphologyEx. Pixels beyond the image are ignored, and the element,
/// of at most 255 on a side, is never mirrored.
class Morphology : public Filter {
 public:
  enum Operation { erode, dilate, open, close };

  Morphology(const Device& device, Size size, Operation operation,
             const Element& element = rectangle_element({3, 3}));
};

/// The median of a square of odd side, 3 to 31, as cv::medianBlur. Edge pixels repeat outward.
class MedianFilter : public Filter {
 public:
  MedianFilter(const Device& device, Size size, int side = 3);
};

/// Steps with square elements on a mask. They give what the filters above would, in one launch.
struct CleanUp {
  enum Operation { erode, dilate, median };
  struct Step {
    Operation operation;
    int side;  ///< Of a median: 3, 5, 7 or 9.
    friend bool operator==(Step, Step) = default;
  };
  static constexpr int most_steps = 12;
  static constexpr int most_reach = 31;  ///< The sum of side / 2 over the steps.

  std::vector<Step> steps;
  bool fill_holes = false;  ///< After the steps; see HoleFiller.

  /// Erode, median, and dilate twice, all 3x3.
  static CleanUp classic();

  /// Throws a ParameterError that names what is out of range.
  void validate() const;
};

/// Any input pixel but 0 is set. The output is 0 or 255.
class MaskCleaner : public Filter {
 public:
  MaskCleaner(const Device& device, Size size, const CleanUp& clean_up);
};

/// Sets every clear pixel that no 4-connected path of clear pixels joins to the image's edge.
class HoleFiller : public MaskCleaner {
 public:
  HoleFiller(const Device& device, Size size) : MaskCleaner(device, size, {{}, true}) {}
};

}  // namespace bifovea

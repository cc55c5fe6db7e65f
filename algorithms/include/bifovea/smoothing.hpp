// Gaussian pyramids and separable filters. Both mirror the image at its edges without repeating
// them, as OpenCV does by default. Each `run` enqueues its work and returns at once.
// Runs on different queues or threads wait for one another.
//
//     const std::vector<float> taps = gaussian_taps(2.5);
//     SeparableFilter(device, size, taps, taps).run(queue, image, blurred);
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <bifovea/runtime.hpp>

namespace bifovea {

/// Level 0 is the image, in floats. Each next one is blurred by [1 4 6 4 1] / 16 both ways, and
/// sampled at half the size, rounded up.
class GaussianPyramid {
 public:
  enum Sampling {
    even,     ///< Every second pixel, as cv::pyrDown. Small levels drift toward the top left.
    centred,  ///< Bilinearly, so that every level spans the whole image, as with cv::resize.
  };

  /// 1 to 16 levels.
  GaussianPyramid(const Device& device, Size size, int levels, Sampling sampling = even);
  GaussianPyramid(GaussianPyramid&& other) noexcept;
  GaussianPyramid& operator=(GaussianPyramid&& other) noexcept;
  ~GaussianPyramid();

  void run(Queue& queue, const Image<float>& image) const;
  void run(Queue& queue, const Image<std::uint8_t>& image) const;

  /// A view of the pyramid's own memory, which the next run overwrites.
  [[nodiscard]] Image<float> level(int number) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// They sum to 1, and reach three times `sigma` each way. `sigma` is from 0.01 to 1000.
std::vector<float> gaussian_taps(double sigma);
/// An odd number of them, as cv::getGaussianKernel makes them, also where no `sigma` is given.
std::vector<float> gaussian_taps_of_side(int side, std::optional<double> sigma = {});

/// Correlates the rows and then the columns, in floats, as cv::sepFilter2D. Bytes are rounded to
/// the nearest, and held within 0 to 255. The output may be the input.
class SeparableFilter {
 public:
  /// Each has an odd number of taps, up to 8191.
  SeparableFilter(const Device& device, Size size, std::vector<float> row_taps,
                  std::vector<float> column_taps);
  SeparableFilter(SeparableFilter&& other) noexcept;
  SeparableFilter& operator=(SeparableFilter&& other) noexcept;
  ~SeparableFilter();

  void run(Queue& queue, const Image<float>& input, const Image<float>& output) const;
  void run(Queue& queue, const Image<std::uint8_t>& input, const Image<std::uint8_t>& output) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea

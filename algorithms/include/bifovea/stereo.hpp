// Disparity from a rectified pair of grey images. docs/reference/stereo-rules.md has the exact
// rules.
//
//     Device device = Device::open();
//     Queue queue(device);
//     BlockMatcher matcher(device, left.size(), {.disparities = 128, .block = 11});
//     HostImage<std::int16_t> disparity = matcher.run(queue, left, right);
//
// A matcher is built once for a size and owns its scratch memory, so runs on different queues or
// threads wait for one another.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <bifovea/runtime.hpp>

namespace bifovea {

/// Dense disparities count sixteenths of a pixel.
inline constexpr int disparity_scale = 16;

enum class Prefilter { x_sobel, normalized };

/// The defaults are those of cv::StereoBM.
struct BlockMatchParameters {
  static constexpr int most_disparities = 1024;
  static constexpr int disparity_limit = 2047;  ///< Every disparity searched lies within +- this.

  int disparities = 64;  ///< How many to search, from 1 to most_disparities.
  int min_disparity = 0;
  int block = 21;  ///< The window's side; odd, from 5 to 255.
  Prefilter prefilter = Prefilter::x_sobel;
  int prefilter_size = 9;  ///< The normalized prefilter's window; odd, from 5 to 255.
  int prefilter_cap = 31;  ///< From 1 to 63.
  int texture = 10;        ///< The least sum of |prefilter response| in a valid window.
  int uniqueness = 15;     ///< The percentage by which the winner must beat its rivals; 0 is off.
  int left_right_check = -1;  ///< The disagreement allowed, in pixels; negative is off.
  int speckle_size = 0;       ///< Patches of at most this many pixels are removed; 0 is off.
  int speckle_range = 0;      ///< The largest step within a patch, in sixteenths of a pixel.
  /// The parts of each image that rectification left valid; by default all of it.
  std::optional<Rect> left_region = std::nullopt;
  std::optional<Rect> right_region = std::nullopt;

  [[nodiscard]] int max_disparity() const { return min_disparity + disparities - 1; }

  /// The value of a pixel with no disparity: one pixel below the least that is searched.
  [[nodiscard]] std::int16_t invalid() const {
    return static_cast<std::int16_t>((min_disparity - 1) * disparity_scale);
  }

  /// Throws a ParameterError that names the first parameter out of range.
  void validate() const;

  /// The pixels that can get a disparity in images of this size. It may be empty.
  [[nodiscard]] Rect valid_region(Size size) const;
};

/// A number of disparities that suits most rigs: about a fifth of the width.
int suggested_disparities(int width);

/// Dense block matching, equal to cv::StereoBM. Left pixel (x, y) matches right pixel (x - d, y).
/// Device memory grows with the pixels alone, not with the disparities.
class BlockMatcher {
 public:
  BlockMatcher(const Device& device, Size size, const BlockMatchParameters& parameters = {});
  BlockMatcher(BlockMatcher&& other) noexcept;
  BlockMatcher& operator=(BlockMatcher&& other) noexcept;
  ~BlockMatcher();

  /// Enqueues the work, and returns at once. It allocates nothing, and writes every pixel.
  void run(Queue& queue, const Image<std::uint8_t>& left, const Image<std::uint8_t>& right,
           const Image<std::int16_t>& disparity);

  /// Uploads, matches, waits and downloads. The first call allocates the images for that.
  HostImage<std::int16_t> run(Queue& queue, HostView<const std::uint8_t> left,
                              HostView<const std::uint8_t> right);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct SemiGlobalParameters {
  static constexpr int most_disparities = 512;
  static constexpr int highest_penalty = 4000;

  int disparities = 64;   ///< How many to search, from 1 to most_disparities.
  int min_disparity = 0;  ///< The whole search lies within BlockMatchParameters::disparity_limit.
  int paths = 8;          ///< 4 or 8.
  /// What a step of one disparity between neighbours costs. A match costs from 0 to 32.
  int p1 = 12;
  /// What a larger step costs, from p1 to highest_penalty. It falls toward p1 where the intensity
  /// changes sharply. Above 55 with 8 paths, or 111 with 4, matching takes more time or memory.
  int p2 = 55;
  /// The percentage by which the winner must beat its rivals, up to 1000; 0 is off.
  int uniqueness = 10;
  bool sub_pixel = true;
  bool median = true;        ///< Whether a 3x3 median filters the disparities.
  int left_right_check = 1;  ///< The disagreement allowed, in pixels; negative is off.
  int speckle_size = 100;    ///< Patches of at most this many pixels are removed; 0 is off.
  int speckle_range = 16;    ///< The largest step within a patch, in sixteenths of a pixel.
  int bits = 16;  ///< How many low bits a 16-bit input uses, from 8: 12 for some cameras.

  [[nodiscard]] int max_disparity() const { return min_disparity + disparities - 1; }

  /// The value of a pixel with no disparity: one pixel below the least that is searched.
  [[nodiscard]] std::int16_t invalid() const {
    return static_cast<std::int16_t>((min_disparity - 1) * disparity_scale);
  }

  /// Throws a ParameterError that names the first parameter out of range.
  void validate() const;
};

/// Semi-global matching on a census cost. Left pixel (x, y) matches right pixel (x - d, y).
/// It takes about 2 bytes of device memory for each pixel and disparity, and throws a DeviceError
/// that states the need if they are not there.
class SemiGlobalMatcher {
 public:
  SemiGlobalMatcher(const Device& device, Size size, const SemiGlobalParameters& parameters = {});
  SemiGlobalMatcher(SemiGlobalMatcher&& other) noexcept;
  SemiGlobalMatcher& operator=(SemiGlobalMatcher&& other) noexcept;
  ~SemiGlobalMatcher();

  /// These work as BlockMatcher::run does, on images of 8 or 16 bits.
  void run(Queue& queue, const Image<std::uint8_t>& left, const Image<std::uint8_t>& right,
           const Image<std::int16_t>& disparity);
  void run(Queue& queue, const Image<std::uint16_t>& left, const Image<std::uint16_t>& right,
           const Image<std::int16_t>& disparity);
  HostImage<std::int16_t> run(Queue& queue, HostView<const std::uint8_t> left,
                              HostView<const std::uint8_t> right);
  HostImage<std::int16_t> run(Queue& queue, HostView<const std::uint16_t> left,
                              HostView<const std::uint16_t> right);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Gives every invalid pixel of a dense matcher's result a value, and changes no other. Occlusions
/// are filled from the background side, and wider gaps by interpolation. It sees no picture, so
/// StereoPipeline's `fill` does better.
class DisparityFiller {
 public:
  /// `invalid` is that of the matcher's parameters.
  DisparityFiller(const Device& device, Size size, std::int16_t invalid);
  DisparityFiller(DisparityFiller&& other) noexcept;
  DisparityFiller& operator=(DisparityFiller&& other) noexcept;
  ~DisparityFiller();

  /// Enqueues the work in place, and returns at once.
  void run(Queue& queue, const Image<std::int16_t>& disparity);
  /// The same into `filled`, which must not overlap `disparity`.
  void run(Queue& queue, const Image<std::int16_t>& disparity, const Image<std::int16_t>& filled);

  /// Fills, waits and downloads. Where memory is unified, `disparity` is read in place. The first
  /// call allocates the image of the result.
  HostImage<std::int16_t> run(Queue& queue, HostView<const std::int16_t> disparity);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct TileMatchParameters {
  static constexpr int largest_side = 256;

  Size tile{11, 11};  ///< Odd or even sides, from 1 to largest_side.
  /// Disparities from 0 to one less than this are searched; by default a quarter of the width.
  std::optional<int> disparities = std::nullopt;

  /// Throws a ParameterError that names the first parameter out of range.
  void validate() const;

  [[nodiscard]] int disparities_for(int width) const;
};

/// One disparity, in whole pixels, for each whole tile of the right image: the least d that
/// minimises the tile's sum of |left(x + d, y) - right(x, y)|.
class TileMatcher {
 public:
  /// Throws a ParameterError if not even one tile fits.
  TileMatcher(const Device& device, Size size, const TileMatchParameters& parameters = {});
  TileMatcher(TileMatcher&& other) noexcept;
  TileMatcher& operator=(TileMatcher&& other) noexcept;
  ~TileMatcher();

  [[nodiscard]] Size output_size() const;

  /// These work as BlockMatcher::run does.
  void run(Queue& queue, const Image<std::uint8_t>& left, const Image<std::uint8_t>& right,
           const Image<std::uint16_t>& disparity);
  HostImage<std::uint16_t> run(Queue& queue, HostView<const std::uint8_t> left,
                               HostView<const std::uint8_t> right);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Disparities in pixels, with +infinity where they are invalid.
HostImage<float> to_pixels(HostView<const std::int16_t> disparity, std::int16_t invalid);
HostImage<float> to_pixels(HostView<const std::uint16_t> tile_disparity);

}  // namespace bifovea

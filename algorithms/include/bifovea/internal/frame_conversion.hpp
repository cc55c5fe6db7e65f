// From a frame as a decoder stores it to upright grey or RGB, at any size. The host and every
// device give the same bits. docs/internals/decoding.md says why.
#pragma once

#include <bifovea/frame.hpp>

namespace bifovea::imaging {

/// Those after rgb are the matrices of YUV.
enum class Colours { grey, rgb, bt601, bt709, bt2020, smpte240, fcc };

/// Which stored pixel an upright one shows: x and y are exchanged, then counted from the far side.
struct Turn {
  bool transposed = false;
  bool from_right = false;
  bool from_bottom = false;
  friend bool operator==(Turn, Turn) = default;
};

/// Covers planar, semi-planar and packed layouts, with samples of one byte or two.
struct StoredFormat {
  Size size;
  Colours colours = Colours::bt601;
  bool full_range = false;
  int bits = 8;
  int padding_bits = 0;  ///< Below those, as in P010.
  int result_bits = 8;   ///< The same as `bits`; or, for YUV of more than 8, 16 to stretch it.
  int luma_step = 1;     ///< Samples from one to the next in a row.
  int chroma_step = 1;
  int chroma_shift_x = 0;
  int chroma_shift_y = 0;
  Turn turn = {};

  [[nodiscard]] Size upright_size() const {
    return turn.transposed ? Size{size.height, size.width} : size;
  }
  [[nodiscard]] FrameFormat result(std::optional<Size> scaled_to = {}) const {
    return {scaled_to.value_or(upright_size()), colours == Colours::grey ? 1 : 3, result_bits};
  }
  friend bool operator==(const StoredFormat&, const StoredFormat&) = default;
};

/// Y, U and V, or R, G and B, each starting at its first sample. Grey has one three times.
template <class Region>
using Components = std::array<Region, 3>;

/// `result` has the samples of format.result(size), with no padding.
void convert_on_host(const StoredFormat& format, const Components<detail::HostRegion>& stored,
                     Size size, void* result);

class FrameConverter {
 public:
  FrameConverter(const Device& device, const StoredFormat& format, Size size);

  [[nodiscard]] bool suits(const StoredFormat& format, Size size) const {
    return format == format_ && size == size_;
  }
  [[nodiscard]] DeviceArray run(Queue& queue, const Components<detail::Region>& stored) const;

 private:
  StoredFormat format_;
  Size size_;
  Kernel convert_;
};

}  // namespace bifovea::imaging

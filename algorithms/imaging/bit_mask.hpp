#pragma once

#include <bifovea/runtime.hpp>
#include <cstdint>

namespace bifovea::imaging {

/// A mask of one bit a pixel, as kernels_cl/imaging/bit_mask.h lays it out. Copies share it.
struct BitMask {
  BitMask(const Device& device, Size pixels)
      : size(detail::checked_image_size(pixels)),
        words(device, static_cast<std::size_t>(words_across()) * size.height) {}

  [[nodiscard]] int words_across() const { return detail::divide_up(size.width, 32); }

  Size size;
  Buffer<std::uint32_t> words;
};

}  // namespace bifovea::imaging

#pragma once

#include <bifovea/memory.hpp>

namespace bifovea::imaging {

/// Whether two views of one image, of any sizes, have a pixel in common.
inline bool share_memory(const detail::Region& a, const detail::Region& b) {
  if (a.allocation != b.allocation) return false;
  if (a.offset > b.offset) return share_memory(b, a);
  const std::size_t down = (b.offset - a.offset) / a.pitch;
  const std::size_t across = (b.offset - a.offset) % a.pitch;
  return (down < a.rows && across < a.row_bytes) ||
         (down + 1 < a.rows && a.pitch - across < b.row_bytes);
}

}  // namespace bifovea::imaging

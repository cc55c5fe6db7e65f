// Bilinear samples in fixed point. A tap is a position in 256ths of a pixel, from the host.

INLINE uint pixel_before(uint tap) {
  return tap >> 8;
}

// The same pixel if the tap lies on it, so that the last one has no neighbour to read.
INLINE uint pixel_after(uint tap) {
  return (tap + 255) >> 8;
}

INLINE uint blend(uint before, uint after, uint tap) {
  return 256 * before + (tap & 255) * (after - before);
}

// `upper` and `lower` are the rows before and after `y_tap`.
INLINE uint sample_rows(GLOBAL const uchar* upper, GLOBAL const uchar* lower, uint x_tap,
                        uint y_tap) {
  const uint left = pixel_before(x_tap);
  const uint right = pixel_after(x_tap);
  const uint above = blend(upper[left], upper[right], x_tap);
  const uint below = blend(lower[left], lower[right], x_tap);
  return (blend(above, below, y_tap) + 32768) >> 16;
}

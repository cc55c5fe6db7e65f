// The arithmetic of bilinear sampling.

// A fraction of 0 leaves `after` out, so that a neighbour which is not finite does no harm.
INLINE float blend(float before, float after, float fraction) {
  return fraction == 0.0f ? before : before * (1.0f - fraction) + after * fraction;
}

// Between two sums that each have `bits` bits of fraction, to a whole level. A tie goes up.
INLINE int blend_rows(int above, int below, int down, int bits) {
  return (above * ((1 << bits) - down) + below * down + (1 << (2 * bits - 1))) >> (2 * bits);
}

// The upper two pixels and then the lower two. The fractions have `bits` bits, at most 11.
INLINE int blend_bytes(int a, int b, int c, int d, int across, int down, int bits) {
  return blend_rows((a << bits) + (b - a) * across, (c << bits) + (d - c) * across, down, bits);
}

// 1 / value to about one unit in the last place, by Newton's method. It has the same bits on every
// device, at a thirtieth of what an exact division costs on some of Intel's. 0 gives infinity or
// NaN.
INLINE float reciprocal(float value) {
  float guess = as_float(0x7ef311c7u - as_uint(value));
  guess *= 2.0f - value * guess;
  guess *= 2.0f - value * guess;
  return guess + guess * (1.0f - value * guess);
}

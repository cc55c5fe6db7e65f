// How the two passes of a resampling round their sums of bytes. The weights across have 22 bits.
// Pillow rounds and clips to a byte after each pass, and its weights down have 22 bits too.
// Otherwise the first pass keeps its overshoot and 6 bits of fraction, and the weights down
// have 15.

INLINE int after_first_pass(int sum, int as_pillow) {
  return as_pillow ? clamp((sum + (1 << 21)) >> 22, 0, 255) : (sum + (1 << 15)) >> 16;
}

// It is not yet saturated.
INLINE int after_second_pass(int sum, int as_pillow) {
  return (sum + (1 << (20 + as_pillow))) >> (21 + as_pillow);
}

// Masks of one bit a pixel. Bit i of a word is its i-th pixel from the left, each row starts a new
// word, and the bits beyond the right edge are 0.

INLINE int words_across(Size size) {
  return (size.width + 31) >> 5;
}

// The bits of the word in this column that lie in the image.
INLINE uint bits_inside(Size size, int column) {
  const int pixels = size.width - 32 * column;
  return column < 0 || pixels <= 0 ? 0 : pixels >= 32 ? 0xffffffffu : (1u << pixels) - 1;
}

// The place of the lowest set bit.
INLINE int lowest_bit(uint bits) {
  return 31 - (int)clz(bits & (0u - bits));
}

// Which of a word's bytes are not 0, as four bits.
INLINE uint set_bytes(uint word) {
  const uint tops = (((word & 0x7f7f7f7fu) + 0x7f7f7f7fu) | word) & 0x80808080u;
  return tops * 0x00204081u >> 28;
}

INLINE uint pack_quad(uint4 quad, uint flip) {
  return set_bytes(quad.x ^ flip) | set_bytes(quad.y ^ flip) << 4 | set_bytes(quad.z ^ flip) << 8 |
         set_bytes(quad.w ^ flip) << 12;
}

// The word in `column` of the row that starts at byte `row`. A pixel is set if it is not 0, or
// with `only_full` if it is 255.
INLINE uint pack_word(GLOBAL const uchar* image, uint row, int column, int width, bool only_full) {
  const uint start = row + 32 * column;
  const int pixels = min(width - 32 * column, 32);
  if (pixels == 32 && start % 16 == 0) {
    GLOBAL const uint4* quads = (GLOBAL const uint4*)(image + start);
    const uint flip = only_full ? 0xffffffffu : 0;
    return (pack_quad(quads[0], flip) | pack_quad(quads[1], flip) << 16) ^ flip;
  }
  uint bits = 0;
  SPARING_LOOP
  for (int i = 0; i < pixels; ++i) {
    bits |= (uint)(only_full ? image[start + i] == 255 : image[start + i] != 0) << i;
  }
  return bits;
}

// Arithmetic on the four bytes, or the two 16-bit halves, of a word. Byte 0 is the lowest.

// Written this way, Intel's compiler addresses the byte within its register, with no shift or mask.
INLINE uint byte_at(uint word, int index) {
  const uchar4 bytes = as_uchar4(word);
  return index == 0 ? bytes.x : index == 1 ? bytes.y : index == 2 ? bytes.z : bytes.w;
}

// |a - b| for each byte.
INLINE uint byte_distances(uint a, uint b) {
  return as_uint(abs_diff(as_uchar4(a), as_uchar4(b)));
}

// The same, for bytes below 128. Whole words take far fewer registers than separate bytes.
INLINE uint small_byte_distances(uint a, uint b) {
  const uint raised = (a | 0x80808080u) - b;
  const uint not_negative = raised & 0x80808080u;
  const uint flip = not_negative - (not_negative >> 7);
  return 0x80808080u - ((raised ^ flip) - flip);
}

INLINE uint sum_of_bytes(uint word) {
  return byte_at(word, 0) + byte_at(word, 1) + byte_at(word, 2) + byte_at(word, 3);
}

// sum + the four distances.
INLINE uint add_byte_distances(uint sum, uint a, uint b) {
  UNROLLED
  for (int i = 0; i < 4; ++i) sum += abs((int)byte_at(a, i) - (int)byte_at(b, i));
  return sum;
}

INLINE uint add_small_byte_distances(uint sum, uint a, uint b) {
  return sum + sum_of_bytes(small_byte_distances(a, b));
}

// The word that starts `offset` bytes (0 to 3) into `low` and runs on into `high`.
INLINE uint word_at_byte(uint low, uint high, uint offset) {
  // Two shifts, because a shift by 32 would wrap round to a shift by 0.
  return (low >> (8 * offset)) | (high << (31 - 8 * offset) << 1);
}

// Byte `index` of a in the low half, and of b in the high half.
INLINE uint pair_bytes(uint a, uint b, int index) {
  return ((a >> (8 * index)) & 0xffu) | (((b >> (8 * index)) & 0xffu) << 16);
}

// The same, for bytes below 128.
INLINE uint pair_small_bytes(uint a, uint b, int index) {
  return pair_bytes(a, b, index);
}

// The least of three, for each half.
INLINE uint min3_halves(uint a, uint b, uint c) {
  return as_uint(min(min(as_ushort2(a), as_ushort2(b)), as_ushort2(c)));
}

// The lesser of a + b and c, for each half. The sums must fit.
INLINE uint add_min_halves(uint a, uint b, uint c) {
  return min3_halves(a + b, c, c);
}

// Two values below 65536 as the halves of a word.
INLINE uint join_halves(uint low, uint high) {
  return high << 16 | low;
}

// The lesser half, in both halves.
INLINE uint least_half_twice(uint word) {
  return min(word & 0xffffu, word >> 16) * 0x10001u;
}

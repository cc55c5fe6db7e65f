// packed_portable.h for NVIDIA cards, mostly one instruction each. It is inline PTX, which CUDA
// and NVIDIA's OpenCL both take.

INLINE uint permute_bytes(uint a, uint b, uint selector) {
  uint result;
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(selector));
  return result;
}

INLINE uint byte_at(uint word, int index) {
  return word >> (8 * index) & 0xffu;
}

INLINE uint byte_distances(uint a, uint b) {
  uint result;
  asm("vabsdiff4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(0u));
  return result;
}

INLINE uint small_byte_distances(uint a, uint b) {
  return byte_distances(a, b);
}

INLINE uint add_byte_distances(uint sum, uint a, uint b) {
  uint result;
  asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(sum));
  return result;
}

INLINE uint sum_of_bytes(uint word) {
  return add_byte_distances(0, word, 0);
}

INLINE uint add_small_byte_distances(uint sum, uint a, uint b) {
  return add_byte_distances(sum, a, b);
}

INLINE uint word_at_byte(uint low, uint high, uint offset) {
  return permute_bytes(low, high, 0x3210u + 0x1111u * offset);
}

// In prmt, a selector of 8 or more replicates a byte's sign bit. For bytes below 128 that gives the
// zero padding.
INLINE uint pair_small_bytes(uint a, uint b, int index) {
  return permute_bytes(a, b, 0xc480u + 0x1111u * index);
}

INLINE uint pair_bytes(uint a, uint b, int index) {
  return pair_small_bytes(a, b, index) & 0x00ff00ffu;
}

INLINE uint min3_halves(uint a, uint b, uint c) {
#if NVIDIA_SM >= 90
  uint result;
  asm("{ .reg .b32 t; min.u16x2 t, %1, %2; min.u16x2 %0, t, %3; }"
      : "=r"(result)
      : "r"(a), "r"(b), "r"(c));
  return result;
#else
  const uint low = min(min(a << 16, b << 16), c << 16);
  return permute_bytes(low, min(min(a, b), c), 0x7632u);
#endif
}

INLINE uint add_min_halves(uint a, uint b, uint c) {
#if NVIDIA_SM >= 90
  uint result;
  asm("{ .reg .b32 t; add.u16x2 t, %1, %2; min.u16x2 %0, t, %3; }"
      : "=r"(result)
      : "r"(a), "r"(b), "r"(c));
  return result;
#else
  return min3_halves(a + b, c, c);
#endif
}

// This multiplies and does not shift: in our kernels the ALU is the bottleneck, while the
// multiplier's pipeline is idle.
INLINE uint join_halves(uint low, uint high) {
  uint result;
  asm("mad.lo.u32 %0, %1, 65536, %2;" : "=r"(result) : "r"(high), "r"(low));
  return result;
}

INLINE uint least_half_twice(uint word) {
  return min3_halves(word, word, word_at_byte(word, word, 2));
}

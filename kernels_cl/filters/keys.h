// Rank filters compare *keys*: unsigned integers of the element's size that sort as its values do.
// NaN is the greatest float, and -0 is below 0. `flip` is XORed into a key: the sign bit for int16,
// and all bits to turn a minimum into a maximum.
//
// Defines: ELEMENT_BYTES; LANES, the number of keys in a word, which is 1 or 2.

INLINE uint key_of(uint stored, uint flip) {
  if (ELEMENT_BYTES < 4) return stored ^ flip;
  const uint bits = (stored & 0x7fffffffu) > 0x7f800000u ? 0x7fc00000u : stored;
  return bits ^ ((uint)((int)bits >> 31) | 0x80000000u) ^ flip;
}

INLINE uint stored_of_key(uint key, uint flip) {
  const uint bits = key ^ flip;
  return ELEMENT_BYTES < 4 ? bits : bits ^ ((uint)((int)~bits >> 31) | 0x80000000u);
}

// The keys of a word, as the device holds them best.
#if LANES == 2 && !defined(NVIDIA_SM)
typedef ushort2 Keys;
#define keys_in(word) as_ushort2(word)
#define word_of(keys) as_uint(keys)
#else
typedef uint Keys;
#define keys_in(word) (word)
#define word_of(keys) (keys)
#endif

INLINE Keys lesser_keys(Keys a, Keys b) {
#if LANES == 1 || !defined(NVIDIA_SM)
  return min(a, b);
#elif NVIDIA_SM >= 90
  asm("min.u16x2 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
#else
  return min3_halves(a, b, b);
#endif
}

INLINE Keys greater_keys(Keys a, Keys b) {
#if LANES == 1 || !defined(NVIDIA_SM)
  return max(a, b);
#elif NVIDIA_SM >= 90
  asm("max.u16x2 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
#else
  return a ^ b ^ lesser_keys(a, b);
#endif
}

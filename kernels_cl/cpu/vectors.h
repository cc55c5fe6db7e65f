// What the kernels for CPUs share. Each has groups of one item and no barriers, and works on
// OpenCL's vectors of 16, which the compiler maps to the processor's own.

// Without AVX-512, Clang warns that a wide vector would be passed another way. All is inlined.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wpsabi"
#endif

#define WIDTH 16
#define LANE_NUMBERS(type) ((type)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))

// A vector at any address. PoCL's vload16 and vstore16 move it in pieces.
#define DECLARE_LOOSE(type)                \
  typedef struct __attribute__((packed)) { \
    type vector;                           \
  } loose_##type
DECLARE_LOOSE(uchar16);
DECLARE_LOOSE(ushort16);
DECLARE_LOOSE(uint16);
DECLARE_LOOSE(float16);
#define VECTOR_IN(space, type, address) (((space loose_##type*)(address))->vector)
#define VECTOR_AT(type, address) VECTOR_IN(GLOBAL, type, address)

// These become one instruction each, where the built-in functions may not.
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

INLINE uchar16 distances(uchar16 a, uchar16 b) {
  return GREATER(a, b) - LESSER(a, b);
}

#define DEFINE_LEAST_LANE(name, type)                     \
  INLINE type name(type##16 sixteen) {                    \
    const type##8 eight = LESSER(sixteen.lo, sixteen.hi); \
    const type##4 four = LESSER(eight.lo, eight.hi);      \
    const type##2 two = LESSER(four.lo, four.hi);         \
    return LESSER(two.x, two.y);                          \
  }
DEFINE_LEAST_LANE(least_ushort, ushort)
DEFINE_LEAST_LANE(least_uint, uint)

// A bit for each lane of a comparison that is true.
INLINE uint lane_bits(int16 truths) {
  const int16 sixteen = truths & ((int16)1 << LANE_NUMBERS(int16));
  const int8 eight = sixteen.lo | sixteen.hi;
  const int4 four = eight.lo | eight.hi;
  const int2 two = four.lo | four.hi;
  return two.x | two.y;
}

INLINE int lowest_bit(uint bits) {
  return 31 - clz(bits & -bits);
}

// The entries of a table of 16 at the low four bits of each index.
INLINE uchar16 look_up(uchar16 table, uchar16 indices) {
#ifdef __SSSE3__  // The compiler does not find this instruction by itself.
  return as_uchar16(__builtin_ia32_pshufb128(as_char16(table), as_char16(indices & (uchar)15)));
#else
  return shuffle(table, indices);
#endif
}

// A key is a cost with an index below it, so that one minimum finds both.
#if WIDE_COSTS
typedef uint Cost;
#define INDEX_BITS 8
#else
typedef ushort Cost;
#define INDEX_BITS 16
#endif
#define NO_COST (0xffffffffu >> INDEX_BITS)
#define KEY_INDEX(key) ((int)((key) & ((1u << INDEX_BITS) - 1)))

INLINE uint least_key(uint word, uint low_index, uint high_index) {
#if WIDE_COSTS
  return (word << INDEX_BITS) + low_index;
#else
  return min((word << 16) + low_index, (word & 0xffff0000u) | high_index);
#endif
}

INLINE uint least_costs(uint least, uint4 quad) {
#if WIDE_COSTS
  return min(least, min(min(quad.x, quad.y), min(quad.z, quad.w)));
#else
  return min3_halves(min3_halves(least, quad.x, quad.y), quad.z, quad.w);
#endif
}

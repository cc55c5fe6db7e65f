// How match.cl keeps a pixel's costs in local memory: in the order of the items that made them.
// Four items make a segment.

#define SEGMENT (4 * DEPTH)
#define SEGMENTS (LANES / 4)
#define SEGMENT_QUADS ITEM_WORDS
// Odd, so that the items of a search, a pixel each, read from different banks.
#define PIXEL_QUADS (SEGMENTS * SEGMENT_QUADS | 1)

typedef union {
  uint4 quads[PIXEL_QUADS];
  uint2 pairs[PIXEL_QUADS * 2];
  uint words[PIXEL_QUADS * 4];
  Cost costs[PIXEL_QUADS * 4 * COSTS_PER_WORD];
} PixelCosts;

INLINE void store_costs(LOCAL PixelCosts* pixel, int lane, const uint* words) {
#if ITEM_WORDS == 4
  pixel->quads[lane] = make_uint4(words[0], words[1], words[2], words[3]);
#elif ITEM_WORDS == 2
  pixel->pairs[lane] = make_uint2(words[0], words[1]);
#else
  pixel->words[lane] = words[0];
#endif
}

INLINE int slot_of(int x, int candidate) {
  return (candidate & -SEGMENT) + (candidate & 3) * DEPTH + ((candidate >> 2) & (DEPTH - 1));
}

// The segment's least cost, indexed by the segment.
INLINE uint segment_key(LOCAL const PixelCosts* pixel, int segment) {
  uint least = 0xffffffffu;
  UNROLLED
  for (int i = 0; i < SEGMENT_QUADS; ++i) {
    least = least_costs(least, pixel->quads[segment * SEGMENT_QUADS + i]);
  }
  return least_key(least, segment, segment);
}

INLINE int best_candidate_in(LOCAL const PixelCosts* pixel, int x, int segment) {
  uint best = 0xffffffffu;
  UNROLLED
  for (int i = 0; i < SEGMENT_QUADS; ++i) {
    const uint4 quad = pixel->quads[segment * SEGMENT_QUADS + i];
    const uint words[4] = {quad.x, quad.y, quad.z, quad.w};
    UNROLLED
    for (int j = 0; j < 4; ++j) {
      const int slot = (4 * i + j) * COSTS_PER_WORD;
      const uint index = slot / DEPTH + 4 * (slot % DEPTH);
      best = min(best, least_key(words[j], index, index + 4));
    }
  }
  return segment * SEGMENT + KEY_INDEX(best);
}

INLINE uint untouched_segment_key(LOCAL const PixelCosts* pixel, int segment) {
  return segment_key(pixel, segment);
}

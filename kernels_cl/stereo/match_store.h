// How match.cl keeps a pixel's costs in local memory: in the order of the candidates.
//
// Defines: SEGMENT_QUADS, which divides a pixel's LANES * ITEM_WORDS / 4 quads.

#define SEGMENT (4 * SEGMENT_QUADS * COSTS_PER_WORD)
#define SEGMENTS (LANES * DEPTH / SEGMENT)
// Odd, so that the items of a search, a pixel each, read from different banks.
#define PIXEL_QUADS (SEGMENTS * SEGMENT_QUADS | 1)

typedef union {
  uint4 quads[PIXEL_QUADS];
  uint words[PIXEL_QUADS * 4];
  Cost costs[PIXEL_QUADS * 4 * COSTS_PER_WORD];
} PixelCosts;

INLINE int slot_of(int x, int candidate) {
  return candidate;
}

INLINE void load_segment(uint* words, LOCAL const PixelCosts* pixel, int segment) {
  UNROLLED
  for (int i = 0; i < SEGMENT_QUADS; ++i) {
    const uint4 quad = pixel->quads[segment * SEGMENT_QUADS + i];
    words[4 * i] = quad.x, words[4 * i + 1] = quad.y;
    words[4 * i + 2] = quad.z, words[4 * i + 3] = quad.w;
  }
}

// The segment's least cost, indexed by the segment. The least word has the least high half, and a
// low half costs nothing to take, so that is one instruction for each cost.
INLINE uint segment_key(LOCAL const PixelCosts* pixel, int segment) {
  uint words[4 * SEGMENT_QUADS];
  load_segment(words, pixel, segment);
  uint least = words[0];
  ushort least_low = (ushort)words[0];
  UNROLLED
  for (int i = 1; i < 4 * SEGMENT_QUADS; ++i) {
    least = min(least, words[i]);
    least_low = min(least_low, (ushort)words[i]);
  }
  if (WIDE_COSTS) return least << INDEX_BITS | segment;
  return (min(least, (uint)least_low << 16) & 0xffff0000u) | segment;
}

INLINE int best_candidate_in(LOCAL const PixelCosts* pixel, int x, int segment) {
  uint words[4 * SEGMENT_QUADS];
  load_segment(words, pixel, segment);
  uint best = 0xffffffffu;
  UNROLLED
  for (int i = 0; i < 4 * SEGMENT_QUADS; ++i)
    best = min(best, least_key(words[i], i * COSTS_PER_WORD, 2 * i + 1));
  return segment * SEGMENT + KEY_INDEX(best);
}

INLINE uint untouched_segment_key(LOCAL const PixelCosts* pixel, int segment) {
  return segment_key(pixel, segment);
}

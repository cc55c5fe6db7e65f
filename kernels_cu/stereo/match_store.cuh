// How match.cu keeps a pixel's costs in shared memory.
//
// Each of four lanes holds a quarter of the candidates, which is two segments. It stores four
// consecutive candidates at a time, as 8 bytes in the order 0, 2, 1, 3. The quarters interleave
// every 16 bytes, and every other pair of pixels swaps the halves of those 16, so that neither the
// stores nor the search meet in a bank.

#define SEGMENTS 8
#define SEGMENT (QUARTER / 2)
#define SEGMENT_QUADS (SEGMENT / 8)
#define COST_QUADS (SEGMENTS * SEGMENT_QUADS)

union PixelCosts {
  uint4 quads[COST_QUADS + 1];  // The last holds each segment's least cost.
  uint2 pairs[2 * (COST_QUADS + 1)];
  uint words[4 * (COST_QUADS + 1)];
  Cost costs[8 * (COST_QUADS + 1)];
};

INLINE int swaps_halves(int x) {
  return (x >> 1) & 1;
}

// Where a quarter's candidates 4 * step to 4 * step + 3 lie in `pairs`.
INLINE int pair_of(int x, int quarter, int step) {
  return (step >> 1) * 8 + quarter * 2 + ((step & 1) ^ swaps_halves(x));
}

INLINE int slot_of(int x, int candidate) {
  const int pair = pair_of(x, (uint)candidate / QUARTER, (uint)candidate % QUARTER / 4);
  return 4 * pair + 2 * (candidate & 1) + ((candidate >> 1) & 1);
}

INLINE uint4 segment_quad(const PixelCosts* pixel, int segment, int i) {
  return pixel->quads[((segment & 1) * SEGMENT_QUADS + i) * 4 + (segment >> 1)];
}

INLINE uint segment_key(const PixelCosts* pixel, int segment) {
  uint least = 0xffffffffu;
  UNROLLED
  for (int i = 0; i < SEGMENT_QUADS; ++i)
    least = least_costs(least, segment_quad(pixel, segment, i));
  return least_key(least, segment, segment);
}

INLINE uint untouched_segment_key(const PixelCosts* pixel, int segment) {
  const uint4 quad = pixel->quads[COST_QUADS];
  const uint words[4] = {quad.x, quad.y, quad.z, quad.w};
  const uint word = words[segment / 2];
  return segment % 2 == 0 ? (word << 16) + segment : (word & 0xffff0000u) | segment;
}

INLINE int best_candidate_in(const PixelCosts* pixel, int x, int segment) {
  uint front = 0xffffffffu, back = 0xffffffffu;
  UNROLLED
  for (int i = 0; i < SEGMENT_QUADS; ++i) {
    const uint4 quad = segment_quad(pixel, segment, i);
    front = min(min(front, least_key(quad.x, 8 * i, 8 * i + 2)),
                least_key(quad.y, 8 * i + 1, 8 * i + 3));
    back = min(min(back, least_key(quad.z, 8 * i, 8 * i + 2)),
               least_key(quad.w, 8 * i + 1, 8 * i + 3));
  }
  const uint swap = 4 * swaps_halves(x);
  return segment * SEGMENT + KEY_INDEX(min(front + swap, back + 4 - swap));
}

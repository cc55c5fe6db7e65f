// How a team holds a pixel's candidates, and how their sums over the paths lie in memory.
//
// Each of the first LANES lanes has WORDS words of two candidates: word k of lane l has candidate
// l * WORDS + k in its low half, and the one HALF further in its high half. So a word's neighbours
// in disparity are whole words. Spare lanes shadow the last and write nothing.
//
// Beyond the cost, which is counted once, a path adds at most P2 to a sum. Where the sum of a few
// paths fits a byte, there are 2, 4 or 8 VOLUMES of bytes, among which the paths are shared out.
// Otherwise there is one volume of 16-bit sums. A pixel's word j of lane l is at
// j * LANES + l, so that a team's accesses are contiguous.
//
// Defines: WORDS (1, 2 or a multiple of 4), LANES, VOLUMES (over 1 needs even WORDS), PADDED (fewer
// than 2 * HALF candidates are searched).

#define BYTE_SUMS (VOLUMES > 1)
#define HALF (LANES * WORDS)
#define SUM_WORDS (BYTE_SUMS ? WORDS / 2 : WORDS)
#define PIXEL_WORDS (LANES * SUM_WORDS)

#define TWICE(value) ((uint)(value)*0x10001u)

INLINE int lane_slot() {
  return min(lane_id(), LANES - 1);
}

// `mark` in the high half of word k, if the candidate there is not searched.
INLINE uint padding(Search search, int k, uint mark) {
  return PADDED && HALF + lane_slot() * WORDS + k >= search.candidates ? mark << 16 : 0u;
}

// Word k of a lane, whose first word of the pixel's sums is `own`.
INLINE uint read_sums(GLOBAL const uint* own, Size size, int k) {
  if (!BYTE_SUMS) return own[k * LANES];
  const ulong volume_words = (ulong)(size.width * size.height) * PIXEL_WORDS;
  uint sums = 0;
  UNROLLED
  for (int volume = 0; volume < VOLUMES; ++volume)
    sums += own[volume * volume_words + k / 2 * LANES] >> 8 * (k & 1) & 0x00ff00ffu;
  return sums;
}

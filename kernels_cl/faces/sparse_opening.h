// The first stage of a sparse cascade, which every window of a tile meets. An item takes four
// windows side by side: their granules are the bytes of one word, which halves the reads.

INLINE uint four_granules(LOCAL const uint* words, uint distance) {
  return word_at_byte(words[distance / 4], words[distance / 4 + 1], distance % 4);
}

INLINE void add_four_votes(GLOBAL const Weak* weak, LOCAL const uint* words, const int* gains,
                           int* scores) {
  const uint4 loaded = weak->pairs;
  const uint pairs[4] = {loaded.x, loaded.y, loaded.z, loaded.w};
  // Whole words carry from byte to byte, which the sum of their odd bytes undoes.
  uint whole = 0, odd = 0;
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    const uint added = four_granules(words, pairs[i] & 0xffffu);
    const uint taken = four_granules(words, pairs[i] >> 16);
    whole += added - taken;
    odd += (added >> 8 & 0x00ff00ffu) - (taken >> 8 & 0x00ff00ffu);
  }
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    const uint halves = i % 2 == 0 ? whole - (odd << 8) : odd;
    const int feature = i < 2 ? (short)halves : (int)(halves + 0x8000u) >> 16;
    scores[i] += weak->votes[bin_of(feature, gains[i], weak->bin_shift)];
  }
}

// Lists the windows that pass, and returns how many.
INLINE int open_cascade(LOCAL SparseTile* tile, GLOBAL const Weak* weaks, Stage stage) {
  // 32 items take every other row, which lie in different banks.
  const int item = item_id(), row = item / 8 % 4 * 2 + item / 32 % 2 + item / 64 * 8;
  const int first = row * TILE_ACROSS + item % 8 * 4;
  if (item == 0) tile->alive_count = 0;
  local_barrier();

  int gains[4], scores[4];
  UNROLLED
  for (int i = 0; i < 4; ++i) gains[i] = tile->gains[first + i], scores[i] = 0;
  const int weak_count = (gains[0] | gains[1] | gains[2] | gains[3]) != 0 ? stage.weak_count : 0;
  SPARING_LOOP
  for (int i = 0; i < weak_count; ++i) {
    add_four_votes(weaks + stage.first_weak + i, (LOCAL const uint*)window_granules(tile, first),
                   gains, scores);
  }

  uint passing = 0;
  UNROLLED
  for (int i = 0; i < 4; ++i) passing |= gains[i] != 0 && scores[i] >= stage.threshold ? 1 << i : 0;
  uint place = passing != 0 ? atomic_add(&tile->alive_count, (uint)popcount(passing)) : 0;
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    if (passing >> i & 1) tile->alive[place++] = (uint)scores[i] * TILE_WINDOWS + first + i;
  }
  local_barrier();
  return tile->alive_count;
}

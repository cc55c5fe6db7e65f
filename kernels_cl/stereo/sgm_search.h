// What the stages of semi-global matching share: the search, and how the right view's descriptors
// and the right view's claims are laid out.
//
// A candidate is a disparity less the minimum. The right descriptors of a row are stored from right
// to left, so that a left pixel's candidates are consecutive, and RUN times over, each copy shifted
// by one more, so that for any pixel one copy has them at an aligned address.

// The host's stereo::Search.
typedef struct {
  Size size;
  int min_disparity, candidates;
  int run;          // RUN, which is 1, 2 or 4.
  int copy_length;  // A multiple of it.
} Search;

// A claim is a pixel's least sum above its candidate.
#define UNCLAIMED 0xffffffffu

// Where in a row left pixel x finds candidate 0.
INLINE int first_place(Search search, int x) {
  return search.size.width - 1 - x;
}

INLINE uint copy_start(Search search, int y, int copy) {
  return (uint)(y * search.run + copy) * search.copy_length;
}

// A winner, before the median and the checks: its refined disparity, its candidate, and a flag.
#define AMBIGUOUS 0x80000000u

INLINE uint pack_winner(int disparity, int candidate, bool ambiguous) {
  return (uint)(ushort)disparity | (uint)candidate << 16 | (ambiguous ? AMBIGUOUS : 0u);
}

INLINE int winner_disparity(uint winner) {
  return (short)(winner & 0xffffu);
}

INLINE int winner_candidate(uint winner) {
  return (int)((winner & ~AMBIGUOUS) >> 16);
}

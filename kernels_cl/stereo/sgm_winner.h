// From a pixel's least sum to its refined disparity, and its claim on the right view.
//
// No rival is searched for. The caller counts the sums within the uniqueness margin, and the winner
// and its two neighbours are taken off that count.

// No sum is as high.
#define NO_SUM 0x7fffu

// The host's stereo::WinnerRules.
typedef struct {
  int uniqueness, sub_pixel;
} WinnerRules;

typedef struct {
  uint key;    // The least sum above its candidate, so that the smallest candidate wins a tie.
  uint close;  // How many sums are at most highest_rival().
  uint before, after;  // The neighbours' sums, or NO_SUM.
} Best;

INLINE uint highest_rival(uint least, WinnerRules rules) {
  return min(least + least * rules.uniqueness / 100u, NO_SUM - 1);
}

// Where two lines of opposite slope through the three sums cross, in sixteenths, rounded away from
// zero. The sum before a winner is always higher.
INLINE int refinement(int before, int least, int after) {
  const int rise = max(before, after) - least;
  const int sixteenths = (16 * (max(before, after) - min(before, after)) + rise) / (2 * rise);
  return before > after ? sixteenths : -sixteenths;
}

INLINE void declare_winner(Search search, WinnerRules rules, int pixel, Best best,
                           GLOBAL uint* winners, GLOBAL uint* claims) {
  const int candidate = best.key & 0xffffu;
  const int disparity = search.min_disparity + candidate;
  const uint least = best.key >> 16;
  const uint highest = highest_rival(least, rules);
  const uint harmless = 1u + (best.before <= highest) + (best.after <= highest);
  const bool refines = rules.sub_pixel && max(best.before, best.after) != NO_SUM;
  winners[pixel] =
      pack_winner(16 * disparity + (refines ? refinement(best.before, least, best.after) : 0),
                  candidate, rules.uniqueness > 0 && best.close > harmless);
  const int column = pixel % search.size.width - disparity;
  if ((uint)column < (uint)search.size.width) atomic_min(&claims[pixel - disparity], best.key);
}

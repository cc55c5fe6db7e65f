// From winners to disparities: the checks and the median. An item makes one pixel.
//
// Defines: GROUP_SIZE.

#include "stereo/median_of_nine.h"
#include "stereo/sgm_search.h"

// A match this near the right view's edge rests on repeated pixels.
#define MARGIN 2

typedef struct {
  int median, tolerance, invalid;
} Checks;

INLINE int median_around(GLOBAL const uint* winners, Size size, int x, int y) {
  int values[9];
  UNROLLED
  for (int i = 0; i < 9; ++i) {
    const int row = clamp(y + i / 3 - 1, 0, size.height - 1);
    values[i] =
        winner_disparity(winners[row * size.width + clamp(x + i % 3 - 1, 0, size.width - 1)]);
  }
  return median_of_nine(values);
}

KERNEL(GROUP_SIZE)
check_winners(Search search, Checks checks, GLOBAL const uint* winners, GLOBAL const uint* claims,
              IMAGE(short, disparity)) {
  const Size size = search.size;
  const int x = group_x() * GROUP_SIZE + item_id(), y = group_y();
  if (x >= size.width) return;
  const uint winner = winners[y * size.width + x];
  const int column = x - search.min_disparity - winner_candidate(winner);
  bool valid = !(winner & AMBIGUOUS) && column >= MARGIN && column < size.width - MARGIN;
  if (valid && checks.tolerance >= 0) {
    const int gap = (int)(claims[y * size.width + column] & 0xffffu) - winner_candidate(winner);
    valid = max(gap, -gap) <= checks.tolerance;
  }
  const int value = checks.median ? median_around(winners, size, x, y) : winner_disparity(winner);
  ROW(disparity, y)[x] = (short)(valid ? value : checks.invalid);
}

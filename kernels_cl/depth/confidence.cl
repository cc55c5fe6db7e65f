// The chance that a disparity is right to within a pixel, by logistic regression on five signs. The
// weights were fitted on six Middlebury pairs. An item owns a pixel, and its loads bound it.
//
// Defines: GROUP_SIZE.

#include "depth/turn.h"
#include "imaging/functions.h"

#define AT(image, x, y) ROW(image, clamp(y, 0, size.height - 1))[clamp(x, 0, size.width - 1)]

// How far 5x3 pixels differ from their match, but for a difference in brightness.
INLINE float log_misfit(IMAGE(const ushort, left), IMAGE(const ushort, right), Size size, int x,
                        int y, int disparity) {
  const int column = x + (-disparity >> 4), share = -disparity & 15;
  int sum = 0, spread = 0;
  ROLLED
  for (int pass = 0; pass < hidden_count(2); ++pass) {
    const int mean = sum / 15;
    sum = spread = 0;
    SPARING_LOOP
    for (int i = 0; i < 15; ++i) {
      const int across = i % 5 - 2, row = y + i / 5 - 1;
      const int match = (AT(right, column + across, row) * (16 - share) +
                         AT(right, column + across + 1, row) * share) >>
                        4;
      sum += AT(left, x + across, row) - match;
      spread += abs(AT(left, x + across, row) - match - mean);
    }
  }
  return logarithm((float)(spread + 15 * 128));
}

// `known` is the map before filling and `whole` after, both of `size`, in the matcher's layout.
// The other two are upright, and of `upright`.
KERNEL(GROUP_SIZE)
weigh_disparities(IMAGE(const short, known), IMAGE(const short, whole), IMAGE(const ushort, left),
                  IMAGE(const ushort, right), Size size, int invalid, int side, Size upright,
                  IMAGE(const short, disparity), IMAGE(float, confidence)) {
  const int column = group_x() * GROUP_SIZE + item_id();
  if (column >= upright.width) return;
  const int own = ROW(disparity, group_y())[column];
  float chance = 0.0f;
  if (own != invalid) {
    const Place at = turned(column, group_y(), upright, side);
    int holes = 0, wide_spread = 0, near_spread = 0;
    SPARING_LOOP
    for (int i = 0; i < 49 + 9; ++i) {
      const bool is_wide = i < 49;
      const int x = at.x + (is_wide ? 3 * (i % 7 - 3) : 2 * ((i - 49) % 3 - 1));
      const int y = at.y + (is_wide ? 3 * (i / 7 - 3) : 2 * ((i - 49) / 3 - 1));
      const int other = AT(whole, x, y),
                apart = other == invalid ? 0 : min((int)abs(other - own), 32);
      holes += is_wide && AT(known, x, y) == invalid;
      wide_spread += is_wide ? apart : 0;
      near_spread += is_wide ? 0 : apart;
    }
    float misfit = 0.0f, rival = 1000.0f;
    ROLLED
    for (int step = -24; step <= 24; step += hidden_count(24)) {
      const float found = log_misfit(left, left_offset, left_pitch, right, right_offset,
                                     right_pitch, size, at.x, at.y, own + step);
      misfit = step == 0 ? found : misfit;
      rival = step != 0 && found < rival ? found : rival;
    }
    const float odds = 6.65f - (float)holes * (2.7f / 49) -
                       (float)wide_spread * (4.8f / (49 * 32)) -
                       (float)near_spread * (1.3f / (9 * 32)) - 1.02f * misfit + 0.76f * rival;
    const float lesser = decay(fabs(odds));
    chance = divide_exactly(odds > 0.0f ? 1.0f : lesser, 1.0f + lesser);
  }
  ROW(confidence, group_y())[column] = chance;
}

KERNEL(GROUP_SIZE)
drop_doubtful(IMAGE(const float, confidence), int width, float least, int invalid,
              IMAGE(short, disparity)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x < width && ROW(confidence, group_y())[x] < least)
    ROW(disparity, group_y())[x] = (short)invalid;
}

// Gives every invalid disparity a value. A group owns a row.
//
// The first kernel bridges each gap from its two ends. The second takes out the streaks that rows
// filled one by one leave, and serves the rows that had no value at all.
//
// Defines: GROUP_SIZE; MOST_WORDS, enough bits for the widest row.

#include "stereo/median_of_nine.h"

// The gap between two ends at these columns. An occlusion is about as wide as the step in disparity
// across it, and belongs to the farther end. A gap three times as wide is a surface without
// texture.
INLINE int bridge(int x, int start, int end, int at_start, int at_end) {
  const int rise = at_end - at_start;
  const bool occlusion = 16 * (end - start - 1) <= 3 * max(rise, -rise);
  return occlusion ? min(at_start, at_end) : at_start + rise * (x - start) / (end - start);
}

INLINE int highest_bit(uint bits) {
  return 31 - (int)clz(bits);
}

INLINE int lowest_bit(uint bits) {
  return highest_bit(bits & (0u - bits));
}

KERNEL(GROUP_SIZE)
bridge_gaps(IMAGE(const short, disparity), int width, int invalid, IMAGE(short, bridged)) {
  // For each 32 pixels: which are valid, and the nearest valid ones before and after them.
  LOCAL_ARRAY uint valid[MOST_WORDS];
  LOCAL_ARRAY int before[MOST_WORDS], after[MOST_WORDS];
  GLOBAL const short* row = ROW(disparity, group_y());
  const int words = DIVIDE_UP(width, 32);

  for (int word = item_id(); word < words; word += GROUP_SIZE) valid[word] = 0;
  local_barrier();
  for (int x = item_id(); x < width; x += GROUP_SIZE) {
    if (row[x] != invalid) atomic_or(&valid[x / 32], 1u << (x % 32));
  }
  local_barrier();
  for (int word = item_id(); word < words; word += GROUP_SIZE) {
    int earlier = word - 1, later = word + 1;
    while (earlier >= 0 && valid[earlier] == 0) --earlier;
    while (later < words && valid[later] == 0) ++later;
    before[word] = earlier < 0 ? -1 : 32 * earlier + highest_bit(valid[earlier]);
    after[word] = later == words ? -1 : 32 * later + lowest_bit(valid[later]);
  }
  local_barrier();

  for (int x = item_id(); x < width; x += GROUP_SIZE) {
    int value = row[x];
    if (value == invalid) {
      const uint lower = valid[x / 32] << (31 - x % 32), higher = valid[x / 32] >> (x % 32);
      const int start = lower != 0 ? x - (int)clz(lower) : before[x / 32];
      const int end = higher != 0 ? x + lowest_bit(higher) : after[x / 32];
      if (start >= 0 && end >= 0) {
        value = bridge(x, start, end, row[start], row[end]);
      } else if (start >= 0 || end >= 0) {
        value = row[max(start, end)];
      }
    }
    ROW(bridged, group_y())[x] = (short)value;
  }
}

// Only a row that had no value is still invalid after bridging. With `in_place`, `filled` is
// `disparity` itself, so the valid pixels need not be written.
KERNEL(GROUP_SIZE)
smooth_bridges(IMAGE(const short, disparity), IMAGE(const short, bridged), Size size, int invalid,
               int farthest, int in_place, IMAGE(short, filled)) {
  // Its distance above its number, so that the upper of two equally near rows wins.
  LOCAL_ARRAY uint nearest_row[1];
  const int y = group_y();
  const bool empty = ROW(bridged, y)[0] == invalid;
  if (item_id() == 0) nearest_row[0] = empty ? 0xffffffffu : (uint)y;
  local_barrier();
  for (int other = item_id(); other < (empty ? size.height : 0); other += GROUP_SIZE) {
    if (ROW(bridged, other)[0] == invalid) continue;
    atomic_min(&nearest_row[0], (uint)max(other - y, y - other) << 16 | (uint)other);
  }
  local_barrier();

  const int centre = min((int)(nearest_row[0] & 0xffffu), size.height - 1);
  for (int x = item_id(); x < size.width; x += GROUP_SIZE) {
    const short given = ROW(disparity, y)[x];
    if (given != invalid) {
      if (!in_place) ROW(filled, y)[x] = given;
      continue;
    }
    const int own = nearest_row[0] == 0xffffffffu ? farthest : ROW(bridged, centre)[x];
    int values[9];
    UNROLLED
    for (int i = 0; i < 9; ++i) {
      const int value = ROW(bridged, clamp(centre + i - 4, 0, size.height - 1))[x];
      values[i] = value == invalid ? own : value;
    }
    ROW(filled, y)[x] = (short)median_of_nine(values);
  }
}

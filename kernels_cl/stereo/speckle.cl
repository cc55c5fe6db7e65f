// The speckle filter: small patches of like disparity become invalid.

typedef short Sample;

typedef struct {
  int invalid, range;
} Rule;

INLINE bool is_member(Sample value, Rule rule) {
  return value != rule.invalid;
}

INLINE bool joins(Sample a, Sample b, Rule rule) {
  return (int)abs(a - b) <= rule.range;
}

#include "labeling/components.h"

KERNEL(GROUP_SIZE)
remove_speckles(IMAGE(short, disparity), int width, int invalid, uint largest_speckle,
                GLOBAL const uint* parents, GLOBAL const uint* areas) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  if (areas[component_of(parents, group_y() * width + x)] <= largest_speckle) {
    ROW(disparity, group_y())[x] = (short)invalid;
  }
}

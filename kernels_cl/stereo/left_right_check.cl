// Removes disparities that the right image contradicts, without matching a second time.
//
// A group owns a row. Each pixel claims the right column that it matched; the least cost takes the
// column, and then the least x. Cost and x together need more than 32 bits, hence two rounds.
//
// Defines: GROUP_SIZE.

#define UNCLAIMED 0xffffffffu

typedef struct {
  Rect voters;  // The pixels that claim columns; a superset of `kept`.
  Rect kept;
  int width, tolerance, invalid;
} LeftRightCheck;

INLINE int claimed_column(int x, int value) {
  return x - ((value + 8) >> 4);
}

// A claim is the pixel's x above its disparity.
INLINE bool contradicts(GLOBAL const uint* claims, int column, int value, LeftRightCheck check) {
  if (column < 0 || column >= check.width) return false;
  const uint claim = claims[column];
  return claim != UNCLAIMED && (int)abs((short)(claim & 0xffffu) - value) > check.tolerance;
}

KERNEL(GROUP_SIZE)
check_left_right(IMAGE(short, disparity), IMAGE(const uint, costs), IMAGE(uint, least_costs),
                 IMAGE(uint, claims), LeftRightCheck check) {
  const int y = check.voters.y + group_y();
  const int first = check.voters.x + item_id();
  const int end = check.voters.x + check.voters.width;
  GLOBAL short* values = ROW(disparity, y);
  GLOBAL const uint* cost = ROW(costs, y);
  GLOBAL uint* least = ROW(least_costs, y);
  GLOBAL uint* claim = ROW(claims, y);

  for (int x = item_id(); x < check.width; x += GROUP_SIZE) least[x] = claim[x] = UNCLAIMED;
  global_barrier();

  for (int x = first; x < end; x += GROUP_SIZE) {
    if (values[x] != check.invalid) atomic_min(&least[claimed_column(x, values[x])], cost[x]);
  }
  global_barrier();

  for (int x = first; x < end; x += GROUP_SIZE) {
    if (values[x] == check.invalid) continue;
    const int column = claimed_column(x, values[x]);
    if (least[column] == cost[x]) atomic_min(&claim[column], (uint)x << 16 | (ushort)values[x]);
  }
  global_barrier();

  for (int x = first; x < end; x += GROUP_SIZE) {
    const int value = values[x];
    const bool contradicted = contradicts(claim, x - (value >> 4), value, check) &&
                              contradicts(claim, x - ((value + 15) >> 4), value, check);
    if (contradicted || !rect_contains(check.kept, x, y)) values[x] = (short)check.invalid;
  }
}

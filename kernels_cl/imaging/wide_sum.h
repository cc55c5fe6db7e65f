// 64-bit sums from 32-bit atomics: whoever wraps the low word, sum[0], carries into the high.

INLINE void add_wide(GLOBAL uint* sum, uint value) {
  if (atomic_add(&sum[0], value) + value < value) atomic_add(&sum[1], 1u);
}

// Sums are modulo 2^64, so a negative value works too.
INLINE void add_long(GLOBAL uint* sum, long value) {
  add_wide(sum, (uint)value);
  if (value >> 32 != 0) atomic_add(&sum[1], (uint)(value >> 32));
}

#define GROUP_TOTAL_SCRATCH(name, items) \
  LOCAL_ARRAY long name[SUB_GROUP_TEAMS ? (items) / LANE_COUNT : (items)]

// Adds the values of all the group's `items`, a multiple of 32. Only for a LANE_KERNEL.
INLINE void add_group_total(GLOBAL uint* sum, LOCAL long* scratch, int items, long value) {
#if SUB_GROUP_TEAMS
  const int parts = items / LANE_COUNT;
  value = sub_group_reduce_add(value);
  if (lane_id() == 0) scratch[team_id()] = value;
#else
  const int parts = 16;
  scratch[item_id()] = value;
  local_barrier();
  if (item_id() < parts) {
    for (int item = item_id() + parts; item < items; item += parts)
      scratch[item_id()] += scratch[item];
  }
#endif
  local_barrier();
  if (item_id() == 0) {
    long total = 0;
    for (int part = 0; part < parts; ++part) total += scratch[part];
    add_long(sum, total);
  }
}

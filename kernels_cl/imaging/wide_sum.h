// 64-bit sums from 32-bit atomics: whoever wraps the low word, sum[0], carries into the high.

INLINE void add_wide(GLOBAL uint* sum, uint value) {
  if (atomic_add(&sum[0], value) + value < value) atomic_add(&sum[1], 1u);
}

// Sums are modulo 2^64, so a negative value works too.
INLINE void add_long(GLOBAL uint* sum, long value) {
  add_wide(sum, (uint)value);
  if (value >> 32 != 0) atomic_add(&sum[1], (uint)(value >> 32));
}

// Adds the values of all the group's `items`, a multiple of 16. `scratch` has room for each.
INLINE void add_group_total(GLOBAL uint* sum, LOCAL long* scratch, int items, long value) {
  scratch[item_id()] = value;
  local_barrier();
  if (item_id() < 16) {
    for (int item = item_id() + 16; item < items; item += 16) scratch[item_id()] += scratch[item];
  }
  local_barrier();
  if (item_id() == 0) {
    long total = 0;
    for (int item = 0; item < 16; ++item) total += scratch[item];
    add_long(sum, total);
  }
}

// The sum of the values of the group's items up to and including this one. `scratch` has a word
// for each of the `items`.
INLINE uint group_running_sum(LOCAL uint* scratch, int items, uint value) {
  for (int distance = 1; distance < items; distance *= 2) {
    scratch[item_id()] = value;
    local_barrier();
    if (item_id() >= distance) value += scratch[item_id() - distance];
    local_barrier();
  }
  return value;
}

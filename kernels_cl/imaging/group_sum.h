// The sum of the values of the group's items up to and including this one. `scratch` has a word
// for each of the `items`. Only for a LANE_KERNEL.
INLINE uint group_running_sum(LOCAL uint* scratch, int items, uint value) {
#if SUB_GROUP_TEAMS
  value = sub_group_scan_inclusive_add(value);
  if (lane_id() == LANE_COUNT - 1) scratch[team_id()] = value;
  local_barrier();
  uint earlier = 0;
  for (int team = lane_id(); team < team_id(); team += LANE_COUNT) earlier += scratch[team];
  value += sub_group_reduce_add(earlier);
  local_barrier();
#else
  for (int distance = 1; distance < items; distance *= 2) {
    scratch[item_id()] = value;
    local_barrier();
    if (item_id() >= distance) value += scratch[item_id() - distance];
    local_barrier();
  }
#endif
  return value;
}

// Intel's sub-group functions on an NVIDIA card that stands in for an iGPU. A sub-group is
// LANE_COUNT neighbouring lanes of a warp, and waits for no other.

INLINE uint own_lanes() {
  return (0xffffffffu >> (32 - LANE_COUNT)) << (get_local_id(0) & (32 - LANE_COUNT));
}

INLINE uint shuffle_in_part(uint value, uint source) {
  __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, %2, %3;"
                   : "+r"(value)
                   : "r"(source), "r"((32u - LANE_COUNT) << 8 | 31u), "r"(own_lanes()));
  return value;
}

INLINE void barrier_in_part() {
  __asm__ volatile("bar.warp.sync %0;" ::"r"(own_lanes()) : "memory");
}

#define IN_PART(type) static inline __attribute__((always_inline, overloadable)) type

IN_PART(uint) from_lane(uint value, uint source) {
  return shuffle_in_part(value, source);
}

IN_PART(int) from_lane(int value, uint source) {
  return (int)shuffle_in_part((uint)value, source);
}

IN_PART(long) from_lane(long value, uint source) {
  return upsample(from_lane((int)(value >> 32), source), from_lane((uint)value, source));
}

#define SUM_OF(a, b) ((a) + (b))
#define FOLD_IN_PART(type, name, join)                                         \
  IN_PART(type) name(type value) {                                             \
    for (uint distance = LANE_COUNT / 2; distance > 0; distance /= 2)          \
      value = join(value, from_lane(value, (uint)get_local_id(0) ^ distance)); \
    return value;                                                              \
  }
FOLD_IN_PART(uint, sum_in_part, SUM_OF)
FOLD_IN_PART(long, sum_in_part, SUM_OF)
FOLD_IN_PART(uint, least_in_part, min)
FOLD_IN_PART(int, least_in_part, min)
FOLD_IN_PART(uint, most_in_part, max)

INLINE uint running_sum_in_part(uint value) {
  const uint lane = get_local_id(0) % LANE_COUNT;
  for (uint distance = 1; distance < LANE_COUNT; distance *= 2) {
    const uint earlier = from_lane(value, lane - distance);
    if (lane >= distance) value += earlier;
  }
  return value;
}

#define intel_sub_group_shuffle shuffle_in_part
#define sub_group_barrier(fence) barrier_in_part()
#define sub_group_reduce_add sum_in_part
#define sub_group_reduce_min least_in_part
#define sub_group_reduce_max most_in_part
#define sub_group_scan_inclusive_add running_sum_in_part

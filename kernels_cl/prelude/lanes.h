// Shuffles, ballots and reductions within a team. A team is LANE_COUNT (8, 16 or 32) consecutive
// work-items, its lanes: a warp on NVIDIA, a sub-group on Intel, and elsewhere emulated in local
// memory.
//
// Declare the kernel with LANE_KERNEL and a multiple of 32 items, and start it with LANE_SCRATCH.
// Every item of the group must make each call, because the emulation contains barriers.

#if defined(NVIDIA_SM) || defined(INTEL_SUB_GROUPS) || defined(WHOLE_TEAMS)
#define LANE_SCRATCH(name, items) LOCAL uint* const name = 0
#define TEAMS_SHUFFLE 1
#else
#define LANE_SCRATCH(name, items) LOCAL_ARRAY uint name[items]
#ifdef KHRONOS_SUB_GROUPS
// With cl_khr_subgroups the compiler picks the sub-group size. It is usable if it is a multiple of
// LANE_COUNT.
#define TEAMS_SHUFFLE (get_max_sub_group_size() % LANE_COUNT == 0)
#else
#define TEAMS_SHUFFLE 0
#endif
#endif

#define lane_id() (item_id() & (LANE_COUNT - 1))
#define team_id() (item_id() / LANE_COUNT)

// 1 if teams are Intel's sub-groups, whose calls contain no barrier and need no local memory. Teams
// may then diverge from one another, with the built-in sub_group_ functions.
#ifdef INTEL_SUB_GROUPS
#define SUB_GROUP_TEAMS 1
#else
#define SUB_GROUP_TEAMS 0
#endif

// A barrier for local memory that only one team uses. It is cheaper than local_barrier() where
// teams are sub-groups. Every item of the group must reach it.
#if SUB_GROUP_TEAMS
#define team_barrier() sub_group_barrier(CLK_LOCAL_MEM_FENCE)
#else
#define team_barrier() local_barrier()
#endif

// Call this only if TEAMS_SHUFFLE is true.
INLINE uint shuffle_in_hardware(uint value, int source) {
#if defined(NVIDIA_SM)
  asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(value) : "r"(source));
#elif defined(INTEL_SUB_GROUPS)
  value = intel_sub_group_shuffle(value, (uint)source);
#elif defined(KHRONOS_SUB_GROUPS)
  value = sub_group_shuffle(value, get_sub_group_local_id() - lane_id() + source);
#endif
  return value;
}

// The value that lane `source` of the team passes.
INLINE uint lane_shuffle(LOCAL uint* scratch, uint value, int source) {
  if (TEAMS_SHUFFLE) return shuffle_in_hardware(value, source);
  scratch[item_id()] = value;
  local_barrier();
  const uint result = scratch[item_id() - lane_id() + source];
  local_barrier();
  return result;
}

// Reduces a value over the team, to its sum or its minimum, on devices with no instruction for
// that.
INLINE uint fold_team(LOCAL uint* scratch, uint value, bool sum) {
  if (TEAMS_SHUFFLE) {
    for (int distance = LANE_COUNT / 2; distance > 0; distance /= 2) {
      const uint other = shuffle_in_hardware(value, lane_id() ^ distance);
      value = sum ? value + other : min(value, other);
    }
    return value;
  }
  scratch[item_id()] = value;
  local_barrier();
  for (int distance = 1; distance < LANE_COUNT; ++distance) {
    const uint other = scratch[item_id() ^ distance];
    value = sum ? value + other : min(value, other);
  }
  local_barrier();
  return value;
}

// The team's least value, in every lane.
INLINE uint lane_min(LOCAL uint* scratch, uint value) {
#if defined(NVIDIA_SM) && NVIDIA_SM >= 80
  asm volatile("redux.sync.min.u32 %0, %0, -1;" : "+r"(value));
#elif defined(INTEL_SUB_GROUPS)
  value = sub_group_reduce_min(value);
#else
  value = fold_team(scratch, value, false);
#endif
  return value;
}

// The team's sum, in every lane.
INLINE uint lane_sum(LOCAL uint* scratch, uint value) {
#if defined(NVIDIA_SM) && NVIDIA_SM >= 80
  asm volatile("redux.sync.add.u32 %0, %0, -1;" : "+r"(value));
#elif defined(INTEL_SUB_GROUPS)
  value = sub_group_reduce_add(value);
#else
  value = fold_team(scratch, value, true);
#endif
  return value;
}

// Bit i is set if lane i votes true.
INLINE uint lane_ballot(LOCAL uint* scratch, bool vote) {
#if defined(NVIDIA_SM)
  uint result;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
               : "=r"(result)
               : "r"((uint)vote));
  return result;
#else
  return lane_sum(scratch, (uint)vote << lane_id());
#endif
}

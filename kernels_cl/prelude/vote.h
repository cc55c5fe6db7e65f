// A barrier that also tells whether any item of the group voted true.
//
// Start the kernel with GROUP_VOTES, and pass its name to each call. Between two calls there must
// be another barrier.

typedef struct {
  LOCAL uint* latest;  // The last vote in which any item said true.
  uint held;
} Votes;

#ifdef NVIDIA_SM
#define GROUP_VOTES(name) Votes name = {0, 0}
#else
#define GROUP_VOTES(name)                   \
  LOCAL_ARRAY uint name##_latest[1];        \
  Votes name = {name##_latest, 0};          \
  if (item_id() == 0) name##_latest[0] = 0; \
  local_barrier()
#endif

INLINE bool group_any(Votes* votes, bool vote) {
#ifdef NVIDIA_SM
  uint any;
  asm volatile(
      "{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.or.pred p, 0, p; selp.u32 %0, 1, 0, p; }"
      : "=r"(any)
      : "r"((uint)vote)
      : "memory");
  return any != 0;
#else
  ++votes->held;
  if (vote) *votes->latest = votes->held;
  local_barrier();
  return *votes->latest == votes->held;
#endif
}

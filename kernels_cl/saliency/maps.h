// Every map is a run of floats in one arena. A launch works on many: each group takes its
// job from a table, which names a map and which SHARE pixels of it.

#define PIXELS_PER_ITEM 2
#define SHARE (PIXELS_PER_ITEM * GROUP_SIZE)
#define MOST_ROUNDS 10

typedef struct {
  uint offset;
  int width, height;
  int number;  // Of its statistics.
} Map;

// Each kernel says what it takes the fields for.
typedef struct {
  Map out, a, b;
  int first, count;
  int share;
} Job;

// No map with statistics goes below 0, so the bits of its values sort as they do. All start at 0.
typedef struct {
  uint inverted_least, most;
  uint peak_count, peak_sum[2];
  uint most_after_round[MOST_ROUNDS + 1];
} Statistics;

#define STATISTICS_WORDS 16

#define EACH_PIXEL(pixel, map, share)                                                           \
  for (int pixel = (share)*SHARE + item_id(); pixel < min(((share) + 1) * SHARE, area_of(map)); \
       pixel += GROUP_SIZE)

INLINE int area_of(Map map) {
  return map.width * map.height;
}

typedef struct {
  uint inverted_least, most;
} Range;

INLINE void widen(Range* range, float value) {
  range->inverted_least = max(range->inverted_least, ~as_uint(value));
  range->most = max(range->most, as_uint(value));
}

#define TEAMS (GROUP_SIZE / LANE_COUNT)

// Two words for the group or, with sub-groups, for each team.
#define PAIR_SCRATCH(name) LOCAL_ARRAY uint name[SUB_GROUP_TEAMS ? 2 * TEAMS : 2]

// Shows the whole group two values of each team.
INLINE void publish_pair(LOCAL uint* scratch, uint first, uint second) {
  if (lane_id() == 0) {
    scratch[2 * team_id()] = first;
    scratch[2 * team_id() + 1] = second;
  }
  local_barrier();
}

// Every item of a LANE_KERNEL must call it.
INLINE void note_range(GLOBAL uint* inverted_least, GLOBAL uint* most, LOCAL uint* scratch,
                       Range range) {
#if SUB_GROUP_TEAMS
  publish_pair(scratch, sub_group_reduce_max(range.inverted_least),
               sub_group_reduce_max(range.most));
  if (item_id() < 2 && (item_id() == 1 || inverted_least)) {
    uint greatest = 0;
    for (int team = 0; team < TEAMS; ++team)
      greatest = max(greatest, scratch[2 * team + item_id()]);
    atomic_max(item_id() == 0 ? inverted_least : most, greatest);
  }
#else
  if (item_id() < 2) scratch[item_id()] = 0;
  local_barrier();
  atomic_max(&scratch[0], range.inverted_least);
  atomic_max(&scratch[1], range.most);
  local_barrier();
  if (item_id() == 0 && inverted_least) atomic_max(inverted_least, scratch[0]);
  if (item_id() == 0) atomic_max(most, scratch[1]);
#endif
}

INLINE float absolute(float value) {
  return as_float(as_uint(value) & 0x7fffffffu);
}

// Also drops what is so small that it could become denormal.
INLINE float positive_part(float value) {
  return value > 1.0e-20f ? value : 0.0f;
}

// Bilinear; beyond the map, its edge repeats.
INLINE float sample_at(GLOBAL const float* arena, Map map, float x, float y) {
  x = x > 0.0f ? x : 0.0f;
  y = y > 0.0f ? y : 0.0f;
  const int left = min((int)x, map.width - 1), right = min(left + 1, map.width - 1);
  const int top = min((int)y, map.height - 1), bottom = min(top + 1, map.height - 1);
  GLOBAL const float* above = arena + map.offset + top * map.width;
  GLOBAL const float* below = arena + map.offset + bottom * map.width;
  const float upper = above[left] + (above[right] - above[left]) * (x - (float)left);
  const float lower = below[left] + (below[right] - below[left]) * (x - (float)left);
  return upper + (lower - upper) * (y - (float)top);
}

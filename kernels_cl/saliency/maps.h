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

// Every item of the group must call it. `scratch` has two words.
INLINE void note_range(GLOBAL uint* inverted_least, GLOBAL uint* most, LOCAL uint* scratch,
                       Range range) {
  if (item_id() < 2) scratch[item_id()] = 0;
  local_barrier();
  atomic_max(&scratch[0], range.inverted_least);
  atomic_max(&scratch[1], range.most);
  local_barrier();
  if (item_id() == 0 && inverted_least) atomic_max(inverted_least, scratch[0]);
  if (item_id() == 0) atomic_max(most, scratch[1]);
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

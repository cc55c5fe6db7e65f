// A component's statistics, and the share of them that lies in one tile.

#include "imaging/wide_sum.h"

typedef struct {
  uint left, top, right, bottom;  // Inclusive.
  uint area;
  uint sum_x[2], sum_y[2];  // The low word, then the high.
} Record;

INLINE void empty_record(GLOBAL Record* record, uint area) {
  record->left = record->top = 0xffffffffu;
  record->right = record->bottom = 0;
  record->area = area;
  record->sum_x[0] = record->sum_x[1] = record->sum_y[0] = record->sum_y[1] = 0;
}

// In the tile's own coordinates. The far edges count back from the tile's, so all four are minima.
typedef struct {
  uint area_and_sum_y, sum_x;
  uint left, top, right, bottom;
} Tally;

#define AREA_BITS 14
#define AREA_OF(tally) ((tally).area_and_sum_y & ((1u << AREA_BITS) - 1))

// Of some pixels of this item's word, which may be none.
INLINE Tally tally_of(uint bits) {
  const uint x = item_id() % TILE_WORDS * 32, y = item_id() / TILE_WORDS;
  const uint area = popcount(bits);
  const uint places = popcount(bits & 0xaaaaaaaau) + 2 * popcount(bits & 0xccccccccu) +
                      4 * popcount(bits & 0xf0f0f0f0u) + 8 * popcount(bits & 0xff00ff00u) +
                      16 * popcount(bits & 0xffff0000u);
  const uint none = bits == 0 ? 0xffffffffu : 0;
  const Tally tally = {area + (area * y << AREA_BITS),
                       area * x + places,
                       (x + lowest_bit(bits)) | none,
                       y | none,
                       (TILE_WIDTH - 32 - x + clz(bits)) | none,
                       (TILE_ROWS - 1 - y) | none};
  return tally;
}

INLINE Tally team_tally(LOCAL uint* scratch, Tally own) {
  Tally team;
  team.area_and_sum_y = lane_sum(scratch, own.area_and_sum_y);
  team.sum_x = lane_sum(scratch, own.sum_x);
  team.left = lane_min(scratch, own.left);
  team.top = lane_min(scratch, own.top);
  team.right = lane_min(scratch, own.right);
  team.bottom = lane_min(scratch, own.bottom);
  return team;
}

INLINE void add_to_tally(LOCAL Tally* total, Tally part) {
  atomic_add(&total->area_and_sum_y, part.area_and_sum_y);
  atomic_add(&total->sum_x, part.sum_x);
  atomic_min(&total->left, part.left);
  atomic_min(&total->top, part.top);
  atomic_min(&total->right, part.right);
  atomic_min(&total->bottom, part.bottom);
}

INLINE void add_to_record(GLOBAL Record* record, Tally tally) {
  const uint x = group_x() * TILE_WIDTH, y = group_y() * TILE_ROWS;
  const uint right = x + TILE_WIDTH - 1 - tally.right, bottom = y + TILE_ROWS - 1 - tally.bottom;
  // Every tile adds to a large component's record, but few widen its box.
  const uint4 box = make_uint4(read_lagging(&record->left), read_lagging(&record->top),
                               read_lagging(&record->right), read_lagging(&record->bottom));
  if (x + tally.left < box.x) atomic_min(&record->left, x + tally.left);
  if (y + tally.top < box.y) atomic_min(&record->top, y + tally.top);
  if (right > box.z) atomic_max(&record->right, right);
  if (bottom > box.w) atomic_max(&record->bottom, bottom);
  atomic_add(&record->area, AREA_OF(tally));
  add_wide(record->sum_x, AREA_OF(tally) * x + tally.sum_x);
  add_wide(record->sum_y, AREA_OF(tally) * y + (tally.area_and_sum_y >> AREA_BITS));
}

// A watershed whose result does not depend on the order of the work.
//
// Each pixel gets a key, which says when the flood reaches it: the level to which the water must
// rise, and then the steps that it has run since it rose to that. Keys only fall, and settle at one
// answer. Then each pixel links to the neighbour that was reached first, and the links are followed
// to the markers.
//
// A group floods a tile in local memory. An item sweeps a whole line of it, forth and back, so the
// water crosses a tile in a few sweeps. A tile wakes those whose surround it has changed. Tiles
// that touch are never in the same launch. The latency of local memory bounds it.

#include "measuring/ranks.h"

#define TILE 32
#define HELD_PITCH (TILE + 3)  // Odd, to keep the rows in different banks.
#define HELD ((TILE + 2) * HELD_PITCH)
#define MOST_SWEEPS 8

// Both are above every key, and so is what they would give a neighbour.
#define DRY ((ulong)0xffffffffu << 32 | 0x80000000u)
#define MASKED (DRY + 1)

// NaN is higher than everything.
INLINE uint ground_at(GLOBAL const uchar* image, uint row, Layout layout, int x) {
  const int rank = rank_at(image, row, layout, x, 0);
  const bool is_nan = holds_floats(layout) && max(rank, -rank) > RANK_OF_INFINITY;
  return unsigned_rank(is_nan ? RANK_OF_INFINITY + 1 : rank);
}

// A marker has run no steps. `last_waking` is the latest round in which a tile was woken.
KERNEL(256)
place_markers(ARRAY(const uchar, image), Layout layout, ARRAY(const uchar, markers),
              Layout marker_layout, int has_mask, ARRAY(const uchar, mask), GLOBAL ulong* keys,
              GLOBAL uint* awake, GLOBAL uint* last_waking) {
  const int x = group_x() * 256 + item_id(), y = group_y();
  if (x >= layout.width) return;
  ulong key = DRY;
  if (rank_at(markers, ROW_START(markers, 0, y), marker_layout, x, 0) != 0)
    key = (ulong)ground_at(image, ROW_START(image, 0, y), layout, x) << 32;
  if (has_mask && mask[ROW_START(mask, 0, y) + x] == 0) key = MASKED;
  keys[y * layout.width + x] = key;
  const int across = DIVIDE_UP(layout.width, TILE);
  if (x % TILE == 0 && y % TILE == 0) awake[y / TILE * across + x / TILE] = 1;
  if (x == 0 && y == 0) *last_waking = 0;
}

INLINE int held_at(int x, int y) {
  return (y + 1) * HELD_PITCH + x + 1;
}

// Lets the water run into `count` pixels from `at`, and says whether any key fell.
INLINE bool sweep(LOCAL ulong* keys, LOCAL const uint* grounds, int at, int step, int count) {
  bool fell = false;
  ulong before = keys[at - step];
  for (int i = 0; i < count; ++i, at += step) {
    const ulong risen = (ulong)grounds[at] << 32 | 1;
    const ulong offered = before + 1 > risen ? before + 1 : risen;
    before = keys[at];
    if (offered < before && before != MASKED) {
      keys[at] = before = offered;
      fell = true;
    }
  }
  return fell;
}

INLINE bool sweep_both_ways(LOCAL ulong* keys, LOCAL const uint* grounds, int at, int step,
                            int count) {
  if (count == 0) return false;
  const bool fell = sweep(keys, grounds, at, step, count);
  return sweep(keys, grounds, at + (count - 1) * step, -step, count) || fell;
}

// The item's row, column, or two diagonals that are a tile long together.
INLINE bool sweep_lines(LOCAL ulong* keys, LOCAL const uint* grounds, int direction) {
  const int item = item_id();
  const bool is_row = direction == 0, is_diagonal = direction >= 2;
  const int slant = direction == 2 ? 1 : direction == 3 ? -1 : 0;
  const int step = is_row ? 1 : HELD_PITCH + slant;
  const int count = !is_diagonal ? TILE : slant > 0 ? TILE - item : item + 1;
  const bool fell =
      sweep_both_ways(keys, grounds, is_row ? held_at(0, item) : held_at(item, 0), step, count);
  return sweep_both_ways(keys, grounds, held_at(slant > 0 ? 0 : TILE - 1, count), step,
                         TILE - count) ||
         fell;
}

INLINE void wake(GLOBAL uint* awake, GLOBAL uint* last_waking, Size tiles, int x, int y,
                 uint this_round) {
  if ((uint)x >= (uint)tiles.width || (uint)y >= (uint)tiles.height) return;
  atomic_or(&awake[y * tiles.width + x], 1u);
  atomic_max(last_waking, this_round);
}

// Takes every second tile each way; `quarter` says which. `directions` is 2, or with diagonals 4.
KERNEL(TILE)
flood_tiles(ARRAY(const uchar, image), Layout layout, int directions, int quarter, uint this_round,
            GLOBAL ulong* keys, GLOBAL uint* awake, GLOBAL uint* last_waking) {
  LOCAL_ARRAY ulong held[HELD];
  LOCAL_ARRAY uint grounds[HELD];
  LOCAL_ARRAY uint woken[1];  // A bit for each of the 3x3 tiles round this one.
  GROUP_VOTES(votes);
  const Size tiles = {DIVIDE_UP(layout.width, TILE), DIVIDE_UP(layout.height, TILE)};
  const int tile_x = 2 * group_x() + quarter % 2, tile_y = 2 * group_y() + quarter / 2;
  if (tile_x >= tiles.width || tile_y >= tiles.height) return;
  if (awake[tile_y * tiles.width + tile_x] == 0) return;

  const int item = item_id(), left = tile_x * TILE, top = tile_y * TILE;
  SPARING_LOOP
  for (int i = item; i < (TILE + 2) * (TILE + 2); i += TILE) {
    const int x = left + i % (TILE + 2) - 1, y = top + i / (TILE + 2) - 1;
    const bool is_inside = (uint)x < (uint)layout.width && (uint)y < (uint)layout.height;
    const int at = held_at(x - left, y - top);
    held[at] = is_inside ? keys[y * layout.width + x] : MASKED;
    grounds[at] = is_inside ? ground_at(image, ROW_START(image, 0, y), layout, x) : 0;
  }
  if (item == 0) woken[0] = 0;
  global_barrier();

  bool is_unsettled = true;
  for (int sweeps = 0; sweeps < MOST_SWEEPS && is_unsettled; ++sweeps) {
    bool fell = false;
    for (int direction = 0; direction < directions; ++direction) {
      fell = sweep_lines(held, grounds, direction) || fell;
      local_barrier();
    }
    is_unsettled = group_any(&votes, fell);
  }

  const int x = left + item;
  const uint columns = item == 0 ? 3u : item == TILE - 1 ? 6u : 2u;
  uint touched = 0;
  for (int row = 0; row < (x < layout.width ? min(layout.height - top, TILE) : 0); ++row) {
    GLOBAL ulong* key = keys + ((top + row) * layout.width + x);
    if (*key == held[held_at(item, row)]) continue;
    *key = held[held_at(item, row)];
    touched |= columns << 3 | (row == 0 ? columns : 0u) | (row == TILE - 1 ? columns << 6 : 0u);
  }
  if (touched != 0) atomic_or(woken, touched);
  local_barrier();
  if (item == 4) awake[tile_y * tiles.width + tile_x] = 0;
  if (item < 9 && (item == 4 ? is_unsettled : (woken[0] >> item & 1) != 0))
    wake(awake, last_waking, tiles, tile_x + item % 3 - 1, tile_y + item / 3 - 1, this_round);
  closing_barrier();
}

#define NO_LINK 0xffffffffu

// Neighbour i of 8: up, left, right, down, and then the diagonals in raster order.
INLINE int neighbour_dx(int i) {
  return (0x8861 >> (2 * i) & 3) - 1;
}

INLINE int neighbour_dy(int i) {
  return (0xa094 >> (2 * i) & 3) - 1;
}

// A marker links to itself. Of neighbours with equal keys the first wins.
KERNEL(256)
link_to_sources(GLOBAL const ulong* keys, Size size, int neighbours, GLOBAL uint* links) {
  const int x = group_x() * 256 + item_id(), y = group_y();
  if (x >= size.width) return;
  const uint own = y * size.width + x;
  ulong least = keys[own];
  uint link = least >= DRY ? NO_LINK : own;
  for (int i = 0; i < (least >= DRY || (uint)keys[own] == 0 ? 0 : neighbours); ++i) {
    const int other_x = x + neighbour_dx(i), other_y = y + neighbour_dy(i);
    if ((uint)other_x >= (uint)size.width || (uint)other_y >= (uint)size.height) continue;
    const uint other = other_y * size.width + other_x;
    if (keys[other] < least) {
      least = keys[other];
      link = other;
    }
  }
  links[own] = link;
}

#define HOPS 16

INLINE uint followed(GLOBAL const uint* links, uint pixel) {
  for (int hop = 0; hop < HOPS && pixel != NO_LINK; ++hop) {
    const uint next = links[pixel];
    if (next == pixel) break;
    pixel = next;
  }
  return pixel;
}

// Makes every path HOPS times shorter.
KERNEL(256) shorten_links(GLOBAL const uint* links, Size size, GLOBAL uint* shorter) {
  const int x = group_x() * 256 + item_id();
  if (x < size.width)
    shorter[group_y() * size.width + x] = followed(links, group_y() * size.width + x);
}

KERNEL(256)
take_markers(GLOBAL const uint* links, ARRAY(const uchar, markers), Layout layout,
             IMAGE(int, labels)) {
  const int x = group_x() * 256 + item_id();
  if (x >= layout.width) return;
  const uint source = followed(links, group_y() * layout.width + x);
  int label = 0;
  if (source != NO_LINK)
    label = rank_at(markers, ROW_START(markers, 0, source / layout.width), layout,
                    source % layout.width, 0);
  ROW(labels, group_y())[x] = label;
}

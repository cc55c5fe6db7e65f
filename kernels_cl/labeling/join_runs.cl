// Joins the runs of a mask into components: within each tile, and then across the tiles' edges.
//
// An item holds one word. Bit operations on it and the word above find every place where two runs
// touch. A run's first contact is a plain store; only the others need union-find. Afterwards every
// run points to the root of its piece, the part of its component within the tile, and `pieces`
// marks those roots. Instruction issue bounds the first launch, since a team walks as far as its
// farthest item; the latency of global memory bounds the second.
//
// Defines: DIAGONALS (8-connected), BACKGROUND (join the clear pixels, and those on the image's
// edge to OUTSIDE).

#include "labeling/runs.h"

// In local memory, run k of item i is node LOCAL_RUNS i + k. Odd, to keep items in different banks.
#define LOCAL_RUNS (MOST_RUNS + 1)

#define FOREST LOCAL uint*
#define FOREST_PARENT(forest, node) (forest + node)
#define FOREST_READ(pointer) read_contended_local(pointer)
#define FOREST_NAME(function) local_##function
#include "labeling/union_find.h"

// A word and the three that touch its pixels from the left and from above.
typedef struct {
  uint own, above, left, above_left;
} Corner;

INLINE uint members(uint bits, Size size, int column) {
  return BACKGROUND ? ~bits & bits_inside(size, column) : bits;
}

// Bit x is pixel x - 1. With a plain shift this would become an instruction that Oclgrind lacks.
INLINE uint pixels_before(uint bits, uint left) {
  return bits << 1 | min(left & 0x80000000u, 1u);
}

// Bit x is set where a run of this row first touches one above, in columns x - 1 and x. Each of
// the two runs holds pixel x, or else x - 1.
INLINE uint contacts_in(Corner corner) {
  const uint own = corner.own, above = corner.above;
  const uint own_before = pixels_before(own, corner.left);
  const uint above_before = pixels_before(above, corner.above_left);
  uint contacts = own & above & ~(own_before & above_before);
  if (DIAGONALS) contacts |= (own ^ above) & (own ^ own_before) & (above ^ above_before);
  return contacts;
}

// The run at a contact. `first` is the word's first node, and `stride` the nodes of a word.
INLINE uint node_at(uint first, uint stride, uint bits, uint left, int x) {
  if (x == 0 && (bits & 1) == 0) return first - stride + run_at(left, 31);
  return first + run_at(bits, x);
}

INLINE uint local_own_node(Corner corner, int x) {
  return node_at(item_id() * LOCAL_RUNS, LOCAL_RUNS, corner.own, corner.left, x);
}

INLINE uint local_above_node(Corner corner, int x) {
  return node_at((item_id() - TILE_WORDS) * LOCAL_RUNS, LOCAL_RUNS, corner.above, corner.above_left,
                 x);
}

// Moves each of the item's runs three steps up its tree. All items do the same work, so this
// shortens paths far more cheaply than walking them does.
INLINE void jump(LOCAL uint* forest, int runs) {
  for (int k = 0; k < runs; ++k) {
    LOCAL uint* parent = forest + item_id() * LOCAL_RUNS + k;
    uint ancestor = read_contended_local(parent);
    UNROLLED
    for (int step = 0; step < 3; ++step) ancestor = read_contended_local(forest + ancestor);
    atomic_min(parent, ancestor);
  }
  local_barrier();
}

INLINE void join_tile(uint bits, LOCAL uint* tile_words, LOCAL uint* forest) {
  const int item = item_id();
  const int runs = popcount(run_starts(bits));
  const uint first = item * LOCAL_RUNS;
  tile_words[item] = bits;
  for (int k = 0; k < runs; ++k) forest[first + k] = first + k;
  local_barrier();

  const bool has_left = item % TILE_WORDS > 0, has_above = item >= TILE_WORDS;
  const Corner corner = {bits, has_above ? tile_words[item - TILE_WORDS] : 0,
                         has_left ? tile_words[item - 1] : 0,
                         has_left && has_above ? tile_words[item - TILE_WORDS - 1] : 0};
  const uint left_node = first - LOCAL_RUNS + run_at(corner.left, 31);
  const bool runs_on = (bits & corner.left >> 31) != 0;
  if (runs_on) forest[first] = left_node;
  int linked = runs_on ? 0 : -1;
  uint later_contacts = 0;
  for (uint contacts = contacts_in(corner); contacts != 0; contacts &= contacts - 1) {
    const int x = lowest_bit(contacts);
    const int k = run_at(bits, x);
    if (k > linked) {
      forest[first + k] = local_above_node(corner, x);
      linked = k;
    } else {
      later_contacts |= 1u << x;
    }
  }
  local_barrier();
  jump(forest, runs);
  jump(forest, runs);

  for (; later_contacts != 0; later_contacts &= later_contacts - 1) {
    const int x = lowest_bit(later_contacts);
    local_unite(forest, local_own_node(corner, x), local_above_node(corner, x));
  }
  local_barrier();
  jump(forest, runs);
}

INLINE uint global_node(uint local_node, Size size) {
  const uint tile_start = (group_y() * TILE_ROWS) * words_across(size) + group_x() * TILE_WORDS;
  const uint holder = local_node / LOCAL_RUNS;
  return first_node_of(tile_start + holder / TILE_WORDS * words_across(size) +
                       holder % TILE_WORDS) +
         local_node % LOCAL_RUNS;
}

INLINE void store_pieces(uint bits, LOCAL uint* forest, Size size, GLOBAL uint* parents,
                         GLOBAL uint* pieces, bool has_areas, GLOBAL uint* areas) {
  const uint word = own_word(size);
  const int runs = popcount(run_starts(bits));
  uint roots = 0;
  for (int k = 0; k < runs; ++k) {
    const uint node = item_id() * LOCAL_RUNS + k;
    const uint root = local_find_root(forest, node);
    parents[slot_of(forest_of(parents, size), first_node_of(word) + k)] = global_node(root, size);
    roots |= (uint)(root == node) << k;
  }
  pieces[word] = roots;
  for (uint rest = has_areas ? roots : 0; rest != 0; rest &= rest - 1)
    areas[slot_of(forest_of(areas, size), first_node_of(word) + lowest_bit(rest))] = 0;
  if (word == 0) parents[OUTSIDE] = OUTSIDE;
}

// With `packs`, the mask comes from an image, and `words` receives it. With `has_areas`, each
// piece's area is cleared for measure_areas.
KERNEL(TILE_ITEMS)
join_runs_within_tiles(IMAGE(const uchar, mask), int packs, GLOBAL uint* words, Size size,
                       GLOBAL uint* parents, GLOBAL uint* pieces, int has_areas,
                       GLOBAL uint* areas) {
  LOCAL_ARRAY uint tile_words[TILE_ITEMS];
  LOCAL_ARRAY uint forest[TILE_ITEMS * LOCAL_RUNS];
  uint bits = 0;
  if (has_word(size)) {
    GLOBAL uint* word = words + own_word(size);
    if (packs) {
      *word = bits =
          pack_word(mask, mask_offset + tile_row() * mask_pitch, tile_column(), size.width, false);
    } else {
      bits = *word;
    }
    bits = members(bits, size, tile_column());
  }
  join_tile(bits, tile_words, forest);
  if (has_word(size)) store_pieces(bits, forest, size, parents, pieces, has_areas, areas);
}

// The same, but each piece that holds a seed points to OUTSIDE, which so becomes the root of its
// whole component.
KERNEL(TILE_ITEMS)
join_seeded_runs_within_tiles(GLOBAL const uint* words, GLOBAL const uint* seeds, Size size,
                              GLOBAL uint* parents) {
  LOCAL_ARRAY uint tile_words[TILE_ITEMS];
  LOCAL_ARRAY uint forest[TILE_ITEMS * LOCAL_RUNS];
  LOCAL_ARRAY uint seeded_roots[TILE_ITEMS];
  const uint word = has_word(size) ? own_word(size) : 0;
  const uint bits = has_word(size) ? words[word] : 0, own_seeds = seeds[word];
  seeded_roots[item_id()] = 0;
  join_tile(bits, tile_words, forest);

  uint node = item_id() * LOCAL_RUNS;
  for (uint rest = bits; (rest & own_seeds) != 0; rest ^= first_run(rest), ++node) {
    if ((first_run(rest) & own_seeds) == 0) continue;
    const uint root = local_find_root(forest, node);
    atomic_or(&seeded_roots[root / LOCAL_RUNS], 1u << root % LOCAL_RUNS);
  }
  local_barrier();
  for (int k = 0; k < (int)popcount(run_starts(bits)); ++k) {
    const uint root = local_find_root(forest, item_id() * LOCAL_RUNS + k);
    const bool is_seeded = (seeded_roots[root / LOCAL_RUNS] >> root % LOCAL_RUNS & 1) != 0;
    parents[slot_of(forest_of(parents, size), first_node_of(word) + k)] =
        is_seeded ? OUTSIDE : global_node(root, size);
  }
  if (has_word(size) && word == 0) parents[OUTSIDE] = OUTSIDE;
}

INLINE uint word_at(GLOBAL const uint* words, Size size, int column, int y) {
  if (column < 0 || y < 0) return 0;
  return members(words[y * words_across(size) + column], size, column);
}

INLINE Corner corner_at(GLOBAL const uint* words, Size size, int column, int y) {
  const Corner corner = {word_at(words, size, column, y), word_at(words, size, column, y - 1),
                         word_at(words, size, column - 1, y),
                         word_at(words, size, column - 1, y - 1)};
  return corner;
}

// The two runs that touch across the tile's edge at (x, y), or the same node twice if none do.
INLINE uint2 link_across(Corner corner, Size size, int x, int y, bool on_top) {
  const int column = x / 32, bit = x % 32;
  const uint first = first_node_of(y * words_across(size) + column);
  if (!on_top && (corner.own & corner.left >> 31) != 0) {
    return make_uint2(first, node_at(first, MOST_RUNS, 0, corner.left, 0));
  }
  // Below the top row, only a diagonal crosses the edge.
  const bool crosses = on_top || (y % TILE_ROWS > 0 && ((corner.own ^ corner.above) & 1) != 0);
  if (!crosses || (contacts_in(corner) >> bit & 1) == 0) return make_uint2(OUTSIDE, OUTSIDE);
  return make_uint2(node_at(first, MOST_RUNS, corner.own, corner.left, bit),
                    node_at(first - words_across(size) * MOST_RUNS, MOST_RUNS, corner.above,
                            corner.above_left, bit));
}

// Once for each run along the top and the bottom, and for each pixel down the sides.
INLINE void join_to_outside(GLOBAL const uint* words, Forest forest, Size size, int x, int y,
                            bool along_row) {
  const uint bits = word_at(words, size, x / 32, y);
  if (((along_row ? run_starts(bits) : bits) >> (x % 32) & 1) == 0) return;
  unite(forest, OUTSIDE, first_node_of(y * words_across(size) + x / 32) + run_at(bits, x % 32));
}

#define TOP_ITEMS (TILE_WIDTH / 2)
#define EDGE_ITEMS (TOP_ITEMS + TILE_ROWS)
#define NOBODY 0xffffffffu

// An item takes two pixels of a tile's top row, which seldom both have a link, or one of its left
// column. Most links join the same two large pieces, so a small table lets only the first of them
// through.
KERNEL(EDGE_ITEMS)
join_runs_across_tiles(GLOBAL const uint* words, Size size, GLOBAL uint* parents) {
  LOCAL_ARRAY uint2 links[EDGE_ITEMS];
  LOCAL_ARRAY uint first_with_hash[EDGE_ITEMS];
  const bool on_top = item_id() < TOP_ITEMS;
  const int left = group_x() * TILE_WIDTH, top = group_y() * TILE_ROWS;
  const int x = left + (on_top ? 2 * item_id() : 0), y = top + (on_top ? 0 : item_id() - TOP_ITEMS);
  const bool inside = x < size.width && y < size.height, has_second = on_top && x + 1 < size.width;
  const Forest forest = forest_of(parents, size);

  const uint2 none = make_uint2(OUTSIDE, OUTSIDE);
  const Corner corner = corner_at(words, size, inside ? x / 32 : -1, y);
  const uint2 first = link_across(corner, size, x, y, on_top);
  const uint2 second = has_second ? link_across(corner, size, x + 1, y, true) : none;
  uint2 link = first.x != first.y ? first : second;
  if (link.x != link.y) {
    link = make_uint2(read_contended(&parents[slot_of(forest, link.x)]),
                      read_contended(&parents[slot_of(forest, link.y)]));
  }
  links[item_id()] = link;
  first_with_hash[item_id()] = NOBODY;
  local_barrier();
  if (link.x != link.y) {
    const uint hash = ((link.x * 0x9e3779b1u + link.y) * 0x85ebca77u >> 16) % EDGE_ITEMS;
    const uint other = atomic_cmpxchg(&first_with_hash[hash], NOBODY, (uint)item_id());
    if (other == NOBODY || links[other].x != link.x || links[other].y != link.y)
      unite(forest, link.x, link.y);
  }
  if (first.x != first.y && second.x != second.y) unite(forest, second.x, second.y);

  if (!BACKGROUND) return;
  if (!inside) return;
  for (int along = x; along <= x + has_second; ++along) {
    if ((on_top ? top : left) == 0) join_to_outside(words, forest, size, along, y, on_top);
    if (on_top && top + TILE_ROWS >= size.height)
      join_to_outside(words, forest, size, along, size.height - 1, true);
  }
  if (!on_top && left + TILE_WIDTH >= size.width)
    join_to_outside(words, forest, size, size.width - 1, y, false);
}

// Sets the clear pixels that were not joined to OUTSIDE.
KERNEL(TILE_ITEMS)
fill_holes(GLOBAL uint* words, Size size, GLOBAL uint* parents) {
  if (!has_word(size)) return;
  const uint word = own_word(size);
  uint bits = words[word];
  uint node = first_node_of(word);
  for (uint rest = members(bits, size, tile_column()); rest != 0; rest ^= first_run(rest), ++node) {
    if (find_root(forest_of(parents, size), node) != OUTSIDE) bits |= first_run(rest);
  }
  words[word] = bits;
}

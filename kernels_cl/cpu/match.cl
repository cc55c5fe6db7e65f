// Block matching on a CPU; a variant of stereo/match.cl.
//
// An item walks down a band of STRIP pixels, with the candidates along its vectors. It keeps each
// column's sum over the window's height, small enough for the cache, and slides the window's
// costs along those. Each lane remembers its best two costs, so one pass finds the winner and its
// rival. Vector arithmetic bounds it.
//
// Defines: BLOCK, STRIP, VECTORS (that hold all candidates), WIDE_COSTS, KEEP_COSTS.

#include "cpu/vectors.h"
#include "stereo/match_job.h"

#if WIDE_COSTS
typedef uint Cost;
typedef uint16 Costs;
#define widened convert_uint16
#define least_cost least_uint
#else
typedef ushort Cost;
typedef ushort16 Costs;
#define widened(sums) (sums)
#define least_cost least_ushort
#endif
#define NO_COST ((Cost)0xffffffffu)

typedef struct {
  ushort16 sums[VECTORS];
  uint texture;
} Column;

typedef struct {
  union {
    Costs vectors[VECTORS];
    Cost each[VECTORS * WIDTH];
  } costs;
  uint texture;
} Window;

// One column of one row of the planes.
typedef struct {
  uchar left;
  GLOBAL const uchar* right;  // What candidate 0 meets.
} Spot;

INLINE Spot spot_at(GLOBAL const uint* row, MatchArea area, int column) {
  GLOBAL const uchar* right = (GLOBAL const uchar*)(row + area.left_words);
  const Spot spot = {((GLOBAL const uchar*)row)[column],
                     right + min(max(column, area.first_free), area.last_free)};
  return spot;
}

INLINE ushort16 costs_at(Spot spot, int vector) {
  const uchar16 right = VECTOR_AT(uchar16, spot.right + vector * WIDTH);
  return convert_ushort16(distances((uchar16)spot.left, right));
}

INLINE uint texture_at(Spot spot, int cap) {
  return max(spot.left - cap, cap - spot.left);
}

// The first row of the turn enters the column, and the second leaves it.
INLINE void move_down(Column* column, Turn turn, MatchArea area, int place, int cap) {
  const Spot entering = spot_at(turn.first, area, place);
  const Spot leaving = spot_at(turn.second, area, place);
  for (int v = 0; v < VECTORS; ++v) column->sums[v] += costs_at(entering, v) - costs_at(leaving, v);
  column->texture += texture_at(entering, cap) - texture_at(leaving, cap);
}

// Moves the window right by a pixel, and finds that pixel's winner. `spare` is all ones in the
// lanes of the last vector that hold no candidate.
INLINE Winner move_right(Window* window, const Column* entering, const Column* leaving,
                         Costs spare) {
  Costs best = NO_COST, second = NO_COST, best_vector = 0;
  UNROLLED
  for (int v = 0; v < VECTORS; ++v) {
    Costs costs = window->costs.vectors[v] +=
        widened(entering->sums[v]) - widened(leaving->sums[v]);
    if (v == VECTORS - 1) costs |= spare;
    const Costs loser = GREATER(best, costs);
    second = LESSER(second, loser);
    best_vector = costs < best ? (Costs)v : best_vector;
    best = LESSER(best, costs);
  }
  window->texture += entering->texture - leaving->texture;

  const Costs candidates = best_vector * (Cost)WIDTH + LANE_NUMBERS(Costs);
  const Cost cost = least_cost(best);
  const Cost candidate = least_cost(best == cost ? candidates : (Costs)NO_COST);
  // The winner and its two neighbours lie in three different lanes.
  const Cost rival = least_cost(candidates - (Cost)(candidate - 1) <= (Cost)2 ? second : best);
  const Winner winner = {candidate, cost, window->costs.each[max((int)candidate - 1, 0)],
                         window->costs.each[min((int)candidate + 1, VECTORS * WIDTH - 1)],
                         rival == NO_COST ? NO_RIVAL : rival};
  return winner;
}

KERNEL(1)
match_blocks_on_cpu(GLOBAL const uint* planes, MatchArea area, MatchRules rules,
                    IMAGE(short, disparity), IMAGE(uint, winning_costs)) {
  const int left = group_x() * STRIP;
  const int width = min(area.pixels.width - left, STRIP);
  const int first = area.first_column + left;
  const int top = area.pixels.y + group_y() * area.band_rows;
  const int bottom = min(top + area.band_rows, area.pixels.y + area.pixels.height);
  const Costs last_candidates = LANE_NUMBERS(Costs) + (Cost)((VECTORS - 1) * WIDTH);
  const Costs spare = last_candidates < (Cost)rules.candidates ? (Costs)0 : (Costs)NO_COST;

  // Entry 0 stays empty: it is what leaves the window of the first pixel.
  Column columns[STRIP + BLOCK];
  for (int u = 0; u < width + BLOCK; ++u) {
    for (int v = 0; v < VECTORS; ++v) columns[u].sums[v] = 0;
    columns[u].texture = 0;
  }
  for (int y = top - 2 * RADIUS; y < bottom; ++y) {
    const Turn turn =
        turn_of_rows(planes, area, y + RADIUS, y > top ? y - RADIUS - 1 : area.null_row);
    const bool filling = y < top;
    for (int u = 1; u < (filling ? width : 0) + BLOCK; ++u) {
      move_down(&columns[u], turn, area, first + u - 1, rules.cap);
    }
    if (filling) continue;

    Window window;
    for (int v = 0; v < VECTORS; ++v) window.costs.vectors[v] = 0;
    window.texture = 0;
    for (int u = 1; u < BLOCK; ++u) {
      for (int v = 0; v < VECTORS; ++v) window.costs.vectors[v] += widened(columns[u].sums[v]);
      window.texture += columns[u].texture;
    }
    for (int x = 0; x < width; ++x) {
      move_down(&columns[x + BLOCK], turn, area, first + x + BLOCK - 1, rules.cap);
      const Winner winner = move_right(&window, &columns[x + BLOCK], &columns[x], spare);
      ROW(disparity, y)[area.pixels.x + left + x] = judge(winner, window.texture, rules);
      if (KEEP_COSTS) ROW(winning_costs, y)[area.pixels.x + left + x] = winner.cost;
    }
  }
}

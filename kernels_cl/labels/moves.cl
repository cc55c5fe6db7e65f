// Expansion moves. A move offers one label to every pixel of a window, and a cut decides which take
// it. A small grid leaves a GPU idle, so the moves of many labels are stacked as the layers of one
// tall graph, with an empty row between them. Each connected part of a layer's cut lowers the
// energy by itself, so all are taken that touch no part of an earlier layer.
//
// An item owns a pixel of a layer, and memory bounds each kernel.
//
// Defines: GROUP_SIZE, SEAMS.

#if SEAMS
#include "labels/seam_energy.h"
#else
#include "labels/table_energy.h"
#endif
#include "imaging/wide_sum.h"

#define column_id() (group_x() * GROUP_SIZE + item_id())
#define TAKES_IT 0  // The sink's side of a cut, which is the smallest of all the best.
#define NO_LAYER 0x7fff

typedef struct {
  Rect window;
  int first_label, layers;
  int label_count;  // Layers beyond the last label are idle.
} Moves;

INLINE int stacked_row(Moves moves, int layer, int y) {
  return layer * (moves.window.height + 1) + y;
}

// What taking the label costs each of two neighbours, and what it costs if only one of them does.
typedef struct {
  int first, second;
  int forward, backward;
} Term;

// Where the costs are no metric, a cut cannot stand for them. The two mixed cases are then
// made dearer, so that a move may be missed but never costs more than it seems to.
INLINE Term term_of(const Energy* energy, int x, int y, int axis, int a, int b, int offered) {
  const int neither = pair_cost(energy, x, y, axis, a, b);
  const int both = pair_cost(energy, x, y, axis, offered, offered) - neither;
  const int second_only = pair_cost(energy, x, y, axis, a, offered) - neither;
  const int first_only = pair_cost(energy, x, y, axis, offered, b) - neither;
  const int both_ways = second_only + first_only - both;
  Term term;
  term.forward = clamp(second_only - (both >> 1), 0, max(both_ways, 0));
  term.backward = max(both_ways, 0) - term.forward;
  term.second = both_ways >= 0 ? second_only - term.forward
                               : clamp(both >> 1, second_only, both - first_only);
  term.first = both - term.second;
  return term;
}

KERNEL(GROUP_SIZE)
build_moves(ENERGY_PARAMETERS, IMAGE(const int, labels), Moves moves, IMAGE(int, source),
            IMAGE(int, sink), IMAGE(int, right_forward), IMAGE(int, right_backward),
            IMAGE(int, down_forward), IMAGE(int, down_backward)) {
  const Energy energy = ENERGY_OF_PARAMETERS;
  const Rect window = moves.window;
  const int column = column_id(), row = stacked_row(moves, group_z(), group_y());
  if (column >= window.width || (group_y() == window.height && group_z() + 1 == moves.layers))
    return;
  const int x = window.x + column, y = window.y + group_y(),
            offered = moves.first_label + group_z();
  long price = 0;
  int capacities[4] = {0, 0, 0, 0};
  if (group_y() < window.height && offered < moves.label_count) {
    const int own = ROW(labels, y)[x];
    price = (long)cost_of(&energy, x, y, offered) - cost_of(&energy, x, y, own);
    UNROLLED
    for (int direction = 0; direction < 4; ++direction) {
      const int axis = direction / 2, step = direction % 2 == 0 ? 1 : -1;
      const int other_x = x + step * (1 - axis), other_y = y + step * axis;
      if ((uint)other_x >= (uint)size.width || (uint)other_y >= (uint)size.height) continue;
      const int other = ROW(labels, other_y)[other_x], a = step > 0 ? own : other,
                b = step > 0 ? other : own;
      const int edge_x = min(x, other_x), edge_y = min(y, other_y);
      if (!rect_contains(window, other_x, other_y)) {
        price += pair_cost(&energy, edge_x, edge_y, axis, step > 0 ? offered : a,
                           step > 0 ? b : offered) -
                 pair_cost(&energy, edge_x, edge_y, axis, a, b);
        continue;
      }
      const Term term = term_of(&energy, edge_x, edge_y, axis, a, b, offered);
      price += step > 0 ? term.first : term.second;
      if (step < 0) continue;
      capacities[direction] = term.forward;
      capacities[direction + 1] = term.backward;
    }
  }
  // A price that outweighs all of a pixel's edges decides as a higher one would.
  const int most = 0x7fffffff, pull = price > most ? most : price < -most ? -most : (int)price;
  ROW(source, row)[column] = max(pull, 0);
  ROW(sink, row)[column] = max(-pull, 0);
  ROW(right_forward, row)[column] = capacities[0];
  ROW(right_backward, row)[column] = capacities[1];
  ROW(down_forward, row)[column] = capacities[2];
  ROW(down_backward, row)[column] = capacities[3];
}

// Turns the cut into a mask of those that take their label, and notes each pixel's earliest layer.
KERNEL(GROUP_SIZE)
gather_claims(Moves moves, IMAGE(uchar, sides), IMAGE(short, claims), GLOBAL uchar* yields) {
  const int x = column_id(), y = group_y();
  if (x >= moves.window.width) return;
  int earliest = NO_LAYER;
  SPARING_LOOP
  for (int layer = moves.layers - (y < moves.window.height ? 1 : 2); layer >= 0; --layer) {
    const int row = stacked_row(moves, layer, y);
    const bool takes_it = ROW(sides, row)[x] == TAKES_IT;
    ROW(sides, row)[x] = takes_it;
    yields[row * moves.window.width + x] = 0;
    earliest = takes_it ? layer : earliest;
  }
  if (y < moves.window.height) ROW(claims, y)[x] = (short)earliest;
}

// `parts` numbers the connected parts of that mask, from 1.
KERNEL(GROUP_SIZE)
mark_yielding(Moves moves, IMAGE(const int, parts), IMAGE(const short, claims),
              GLOBAL uint* yields) {
  const int x = column_id(), y = group_y(), layer = group_z();
  if (x >= moves.window.width) return;
  const int part = ROW(parts, stacked_row(moves, layer, y))[x] - 1;
  if (part < 0) return;
  const int earliest = min(min(min((int)ROW(claims, y)[max(x - 1, 0)],
                                   (int)ROW(claims, y)[min(x + 1, moves.window.width - 1)]),
                               min((int)ROW(claims, max(y - 1, 0))[x],
                                   (int)ROW(claims, min(y + 1, moves.window.height - 1))[x])),
                           (int)ROW(claims, y)[x]);
  if (earliest < layer) atomic_or(yields + part / 4, 1u << part % 4 * 8);
}

KERNEL(GROUP_SIZE)
take_parts(Moves moves, IMAGE(const int, parts), IMAGE(const short, claims),
           GLOBAL const uchar* yields, IMAGE(int, labels)) {
  const int x = column_id(), y = group_y();
  if (x >= moves.window.width) return;
  const int layer = ROW(claims, y)[x];
  if (layer == NO_LAYER || yields[ROW(parts, stacked_row(moves, layer, y))[x] - 1] != 0) return;
  ROW(labels, moves.window.y + y)[moves.window.x + x] = moves.first_label + layer;
}

// For a single layer, whose parts cannot clash.
KERNEL(GROUP_SIZE) take_move(Moves moves, IMAGE(const uchar, sides), IMAGE(int, labels)) {
  const int x = column_id(), y = group_y();
  if (x < moves.window.width && ROW(sides, y)[x] == TAKES_IT)
    ROW(labels, moves.window.y + y)[moves.window.x + x] = moves.first_label;
}

// Adds the energy to the first two words of `total`. The third is set if a label is out of range.
LANE_KERNEL(GROUP_SIZE)
sum_energy(ENERGY_PARAMETERS, IMAGE(const int, labels), int label_count, GLOBAL uint* total) {
  GROUP_TOTAL_SCRATCH(scratch, GROUP_SIZE);
  const Energy energy = ENERGY_OF_PARAMETERS;
  const int x = column_id(), y = group_y(), last = label_count - 1;
  long sum = 0;
  if (x < size.width) {
    const int own = clamp(ROW(labels, y)[x], 0, last);
    if (own != ROW(labels, y)[x]) atomic_or(total + 2, 1u);
    sum = cost_of(&energy, x, y, own);
    if (x + 1 < size.width)
      sum += pair_cost(&energy, x, y, 0, own, clamp(ROW(labels, y)[x + 1], 0, last));
    if (y + 1 < size.height)
      sum += pair_cost(&energy, x, y, 1, own, clamp(ROW(labels, y + 1)[x], 0, last));
  }
  add_group_total(total, scratch, GROUP_SIZE, sum);
}

// Finds for each unknown pixel a known background and a known object colour that would blend to its
// own, after He and others (2011). Jump flooding gives the nearest two, and rounds of borrowing
// from neighbours and of random tries improve on them. An item owns a pixel; scattered loads bound
// it.

#include "matting/canvas.h"
#include "prelude/exact.h"

#define TRIES 6
#define COST_OF_DISTANCE 3.0f  // In levels of misfit, for being as far again as the nearest sample.

typedef struct {
  uint tiles, unknown, kinds;
} Census;

// Lists the corners of the tiles that hold unknown pixels, in any order.
KERNEL(TILE_PIXELS)
fill_canvas_of_matte(IMAGE(const uchar, photo), IMAGE(const uchar, trimap), Size size,
                     GLOBAL uint* canvas, GLOBAL Pair* nearest, GLOBAL float* alphas,
                     GLOBAL float* directions, GLOBAL uint* tiles, GLOBAL Census* census) {
  LOCAL_ARRAY uint counts[3];
  if (item_id() < 3) counts[item_id()] = 0;
  local_barrier();
  const uint place = own_place();
  if (is_within(size, place)) {
    const uint number = number_of(size, place), given = ROW(trimap, y_of(place))[x_of(place)];
    const uint kind = given == 0 ? BACKGROUND : given == 255 ? OBJECT : UNKNOWN;
    uint word = kind << 24;
    UNROLLED
    for (int c = 0; c < 3; ++c) word |= (uint)ROW(photo, y_of(place))[3 * x_of(place) + c] << 8 * c;
    canvas[number] = word;
    nearest[number] =
        make_uint2(kind == BACKGROUND ? place : NOWHERE, kind == OBJECT ? place : NOWHERE);
    alphas[number] = kind == OBJECT ? 1.0f : 0.0f;
    directions[number] = 0.0f;
    atomic_add(&counts[kind], 1u);
  }
  local_barrier();
  if (item_id() != 0) return;
  atomic_or(&census->kinds, (counts[BACKGROUND] != 0 ? 1u : 0u) | (counts[OBJECT] != 0 ? 2u : 0u));
  if (counts[UNKNOWN] == 0) return;
  atomic_add(&census->unknown, counts[UNKNOWN]);
  tiles[atomic_add(&census->tiles, 1u)] = place;
}

KERNEL(TILE_PIXELS) flood_nearest(GLOBAL const Pair* from, Size size, int jump, GLOBAL Pair* to) {
  const uint place = own_place();
  if (!is_within(size, place)) return;
  Pair best = make_uint2(NOWHERE, NOWHERE);
  SPARING_LOOP
  for (int i = 0; i < 9; ++i) {
    const Pair theirs = from[number_near(size, place, (i % 3 - 1) * jump, (i / 3 - 1) * jump)];
    if (squared_distance(place, theirs.x) < squared_distance(place, best.x)) best.x = theirs.x;
    if (squared_distance(place, theirs.y) < squared_distance(place, best.y)) best.y = theirs.y;
  }
  to[number_of(size, place)] = best;
}

INLINE uint scrambled(uint value) {
  value *= 0x9e3779b1u;
  value = (value ^ value >> 15) * 0x85ebca6bu;
  return value ^ value >> 13;
}

INLINE float distance_between(uint from, uint to) {
  return exact_sqrt((float)squared_distance(from, to));
}

// Candidate 0 is the pixel's own pair, and 1 to 4 are its neighbours'. Each of the rest moves one
// side of the best so far, by less each time, and takes the known pixel nearest to where it lands.
KERNEL(TILE_PIXELS)
improve_pairs(GLOBAL const uint* tiles, GLOBAL const uint* canvas, Size size,
              GLOBAL const Pair* nearest, GLOBAL const Pair* from, int turn, GLOBAL Pair* to) {
  const uint place = place_in_tile(tiles[group_x()]);
  if (!is_unknown(canvas, size, place)) return;
  const uint number = number_of(size, place), colour = canvas[number];
  const float to_background = distance_between(place, nearest[number].x);
  const float to_object = distance_between(place, nearest[number].y);
  const float per_background = divide_exactly(COST_OF_DISTANCE, to_background);
  const float per_object = divide_exactly(COST_OF_DISTANCE, to_object);
  Pair best = from[number];
  float least = EXACT_INFINITY;
  ROLLED
  for (int candidate = 0; candidate < hidden_count(5 + TRIES); ++candidate) {
    Pair pair = best;
    if (candidate >= 5) {
      const int attempt = candidate - 5, moves_object = attempt % 2;
      const uint chance = scrambled(scrambled(number) + 16 * turn + attempt);
      const int reach =
          min((int)(moves_object ? to_object : to_background) * 4 + 16, 0x7fff) >> attempt / 2 * 2;
      const Pair there =
          nearest[number_near(size, moves_object ? best.y : best.x,
                              (int)((chance & 0xffff) * (2 * reach + 1) >> 16) - reach,
                              (int)((chance >> 16) * (2 * reach + 1) >> 16) - reach)];
      pair = make_uint2(moves_object ? best.x : there.x, moves_object ? there.y : best.y);
    } else if (candidate > 0) {
      const int jump = (candidate % 2 == 0 ? -1 : 1) * (8 >> turn % 4);
      const uint other =
          number_near(size, place, candidate < 3 ? jump : 0, candidate < 3 ? 0 : jump);
      if (canvas[other] >> 24 == UNKNOWN) pair = from[other];
    }
    const Blend blend =
        blend_of(colour, canvas[number_of(size, pair.x)], canvas[number_of(size, pair.y)]);
    const float cost = exact_sqrt(blend.misfit) + per_background * distance_between(place, pair.x) +
                       per_object * distance_between(place, pair.y);
    if (cost < least) {
      least = cost;
      best = pair;
    }
  }
  to[number] = best;
}

// Starts from the mean samples of 5x5 pixels, and moves the two colours as little as makes them
// blend to the pixel's own.
KERNEL(TILE_PIXELS)
write_foreground(GLOBAL const uint* canvas, Size size, GLOBAL const Pair* nearest,
                 GLOBAL const Pair* pairs, GLOBAL const float* alphas, IMAGE(uchar, rgba)) {
  const uint place = own_place();
  if (!is_within(size, place)) return;
  const uint number = number_of(size, place), colour = canvas[number];
  const int alpha = (int)(alphas[number] * 255.0f + 0.5f), rest = 255 - alpha;
  GLOBAL uchar* result = ROW(rgba, y_of(place)) + 4 * x_of(place);
  result[3] = (uchar)alpha;
  const bool is_blend = colour >> 24 == UNKNOWN;
  int backgrounds[3] = {0, 0, 0}, objects[3] = {0, 0, 0};
  ROLLED
  for (int i = 0; i < (is_blend ? 25 : 0); i += hidden_count(1)) {
    const uint other = number_near(size, place, i % 5 - 2, i / 5 - 2);
    const Pair pair = canvas[other] >> 24 == UNKNOWN ? pairs[other] : nearest[other];
    const uint background = canvas[number_of(size, pair.x)],
               object = canvas[number_of(size, pair.y)];
    UNROLLED
    for (int c = 0; c < 3; ++c) {
      backgrounds[c] += channel_of(background, c);
      objects[c] += channel_of(object, c);
    }
  }
  UNROLLED
  for (int c = 0; c < 3; ++c) {
    const int left_over =
        25 * 255 * channel_of(colour, c) - alpha * objects[c] - rest * backgrounds[c];
    const int level = (objects[c] + alpha * left_over / (alpha * alpha + rest * rest) + 12) / 25;
    result[c] = (uchar)(is_blend ? clamp(level, 0, 255) : channel_of(colour, c));
  }
}

KERNEL(TILE_PIXELS) start_from_mask(IMAGE(const uchar, mask), Size size, GLOBAL Pair* nearest) {
  const uint place = own_place();
  if (!is_within(size, place)) return;
  const bool is_object = ROW(mask, y_of(place))[x_of(place)] != 0;
  nearest[number_of(size, place)] =
      make_uint2(is_object ? NOWHERE : place, is_object ? place : NOWHERE);
}

// A pixel stays known if it is deep within its side, or if no neighbour is deeper.
KERNEL(TILE_PIXELS)
write_trimap(GLOBAL const Pair* nearest, Size size, int radius, IMAGE(uchar, trimap)) {
  const uint place = own_place();
  if (!is_within(size, place)) return;
  const Pair own = nearest[number_of(size, place)];
  const bool is_object = own.y == place;
  const uint depth = squared_distance(place, is_object ? own.x : own.y);
  bool is_ridge = true;
  SPARING_LOOP
  for (int i = 0; i < 9; ++i) {
    const uint there = place_at(clamp(x_of(place) + i % 3 - 1, 0, size.width - 1),
                                clamp(y_of(place) + i / 3 - 1, 0, size.height - 1));
    const Pair theirs = nearest[number_of(size, there)];
    is_ridge &= squared_distance(there, is_object ? theirs.x : theirs.y) <= depth;
  }
  ROW(trimap, y_of(place))
  [x_of(place)] = depth <= (uint)(radius * radius) && !is_ridge ? 128 : is_object ? 255 : 0;
}

// Chooses which values of a deep frame become the adaptive model's 256 levels. One group reads a
// fixed grid of points. Mostly it only sees that they still lie in the range; on the first frame,
// and when they have left it, it finds their quantiles bit by bit. Latency bounds it.
//
// Defines: those of frame.h.

#include "motion/adaptive_state.h"

#define ITEMS 256
#define POINTS (MEDIAN_GRID * MEDIAN_GRID)
#define OUTLIERS (POINTS / 100)
#define LEAST_ZOOM 2  // For less, the top bits serve.

enum { DARKEST, BRIGHTEST, STEP };

// A point's darkest channel, its brightest, or its largest difference from its neighbour.
INLINE int measure(const Scene* scene, int point, int what) {
  const Size size = scene->model.size;
  const int x = grid_point(point % MEDIAN_GRID, MEDIAN_GRID, size.width);
  const int y = grid_point(point / MEDIAN_GRID, MEDIAN_GRID, size.height);
  GLOBAL const Sample* pixel = pixel_at(scene, x, y);
  GLOBAL const Sample* beside = pixel_at(scene, min(x + 1, size.width - 1), y);
  int result = what == DARKEST ? 0xffff : 0;
  EACH_CHANNEL(c) {
    const int value = what == STEP ? (int)abs((int)pixel[c] - (int)beside[c]) : (int)pixel[c];
    result = what == DARKEST ? min(result, value) : max(result, value);
  }
  return result;
}

INLINE int group_count(LOCAL int* total, int own) {
  if (item_id() == 0) *total = 0;
  local_barrier();
  atomic_add(total, own);
  local_barrier();
  const int all = *total;
  local_barrier();
  return all;
}

INLINE int count_below(const Scene* scene, LOCAL int* total, int what, int limit, bool is_due) {
  int own = 0;
  ROLLED
  for (int point = item_id(); is_due && point < POINTS; point += hidden_count(ITEMS))
    own += measure(scene, point, what) < limit;
  return group_count(total, own);
}

// The value that has `rank` points before it, in sorted order.
INLINE int ranked(const Scene* scene, LOCAL int* total, int what, int rank, bool is_due) {
  int value = 0;
  for (int bit = is_due ? 1 << 15 : 0; bit > 0; bit >>= 1) {
    if (count_below(scene, total, what, value + bit, true) <= rank) value += bit;
  }
  return value;
}

INLINE bool is_at_a_limit(uint colour) {
  return set_bytes(colour) != 7 || set_bytes(~colour) != 15;
}

INLINE int bits_in(int value) {
  return 32 - (int)clz(value);
}

KERNEL(ITEMS)
find_range(IMAGE(const Sample, frame), GLOBAL uint* state, Adaptive model) {
  LOCAL_ARRAY int total;
  const Scene scene = scene_of(ROW(frame, 0), frame_pitch, state, model);
  const int lowest = scene.steadying.lowest, beyond = lowest + (256 << level_shift(&scene));
  int own = 0;  // Those outside, and above them those where the background has got there too.
  ROLLED
  for (int point = item_id(); point < POINTS; point += hidden_count(ITEMS)) {
    const int x = grid_point(point % MEDIAN_GRID, MEDIAN_GRID, model.size.width);
    const int y = grid_point(point / MEDIAN_GRID, MEDIAN_GRID, model.size.height);
    if (measure(&scene, point, DARKEST) < lowest || measure(&scene, point, BRIGHTEST) >= beyond)
      own += is_at_a_limit(load_estimate(scene.cells, cell_under(&scene, x, y)).background)
                 ? 0x10001
                 : 1;
  }
  const int outside = group_count(&total, own);
  const bool is_lost =
      scene.steadying.zoom > 0 && ((outside & 0xffff) > POINTS / 2 || outside >> 16 > POINTS / 16);
  const bool is_due = is_lost || model.frame_number == 0;

  const int low = ranked(&scene, &total, DARKEST, OUTLIERS, is_due);
  const int high = ranked(&scene, &total, BRIGHTEST, POINTS - 1 - OUTLIERS, is_due);
  const int noise = ranked(&scene, &total, STEP, POINTS / 4, is_due);
  const int flat = count_below(&scene, &total, STEP, 1, is_due);
  const int quantum = ranked(&scene, &total, STEP, flat, is_due);
  global_barrier();
  if (item_id() != 0) return;
  scene.cells.steadying->starts_over = is_lost;
  if (!is_due) return;

  // A level is no finer than the data's own steps, nor than the noise of its flat parts. The scene
  // gets the middle half of the levels, unless it fits from 0 up at little loss, as a picture of
  // light does. What looks like noise in such a picture is mostly texture, and may span four
  // levels.
  const int step = flat < POINTS ? quantum : 1;
  const int centred = bits_in(max((high - low) >> 7, max(noise, step) - 1));
  const int from_zero = bits_in(max(high >> 8, max(noise / 4, step) - 1));
  const int shift = from_zero <= centred + 1 ? from_zero : centred;
  const bool zooms = model.low_bits - shift >= LEAST_ZOOM;
  scene.cells.steadying->zoom = zooms ? model.low_bits - shift : 0;
  scene.cells.steadying->lowest =
      zooms && shift != from_zero
          ? clamp((low + high) / 2 - (128 << shift), 0, 0x10000 - (256 << shift))
          : 0;
}

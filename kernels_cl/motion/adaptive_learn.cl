// The adaptive model learns from a classified and cleaned frame. An item owns a cell, and reads its
// neighbours only through their views. Memory bandwidth bounds the kernel.
//
// Defines: GROUP_SIZE, and those of frame.h.

#include "motion/adaptive_state.h"

#define SAMPLE_PERIOD 8  // Frames between new samples, on average.
#define NOISE_FRAMES 32
#define MOST_NOISE 32  // Grey levels.
#define MOST_SEEN 1024
#define YOUNG_FRAMES 64  // The time at rest that overturns a background seen only once.
#define GHOST_REST 4     // Frames at rest before the ghost test starts.
#define GHOST_REACH 8
#define GHOST_VOTES 8

// One pixel of the frame, and its cell.
typedef struct {
  Adaptive model;
  Cells cells;
  GLOBAL const uint2* views;
  GLOBAL const uint* clean;
  int x, y, cell;
  View view;
  uint random;
} Lesson;

INLINE uint hash(uint x, uint y, uint frame) {
  uint value = x * 0x9e3779b1u + y * 0x85ebca77u + frame * 0xc2b2ae3du;
  value = (value ^ value >> 16) * 0x7feb352du;
  value = (value ^ value >> 15) * 0x846ca68bu;
  return value ^ value >> 16;
}

// -1, 0 or 1, by what is left of the low six bits after dividing by 3.
INLINE int step_from(uint random) {
  const int bits = random & 63;
  return bits - 3 * (bits * 21846 >> 16) - 1;
}

INLINE View view_in(uint2 stored) {
  const View view = {stored.x & 0xffffffu, stored.y};
  return view;
}

// Whether the neighbour is background. If so, `view` receives its view.
INLINE bool still_neighbour(const Lesson* lesson, int dx, int dy, View* view) {
  const Size size = lesson->model.size;
  const int x = clamp(lesson->x + dx, 0, size.width - 1),
            y = clamp(lesson->y + dy, 0, size.height - 1);
  if (was_moving(lesson->clean, lesson->model, x, y)) return false;
  *view = view_in(lesson->views[y * size.width + x]);
  return true;
}

// Noise belongs to the place, not to its colour, so it stays.
INLINE void restart(const Lesson* lesson, Estimate* estimate) {
  const uint feature = feature_of(lesson->view.colour);
  for (int plane = 0; plane < SAMPLE_QUADS; ++plane) {
    lesson->cells.samples[plane * lesson->cells.plane + lesson->cell] =
        make_uint4(feature, feature, feature, feature);
  }
  lesson->cells.stays[lesson->cell].y = 0;
  estimate->background = lesson->view.colour;
  estimate->seen = 1;
  estimate->ghost = 0;
}

INLINE void learn_background(const Lesson* lesson, Estimate* estimate, int apart, bool shadow) {
  const uint stay = lesson->cells.stays[lesson->cell].y;
  if (stay != 0) lesson->cells.stays[lesson->cell].y = (stay & 0xffffu) / 2;
  estimate->seen = min(estimate->seen + 1, MOST_SEEN);
  estimate->ghost = 0;
  if (!shadow) {
    estimate->noise +=
        (min(apart, MOST_NOISE) * FINE - estimate->noise) / min(estimate->seen, NOISE_FRAMES);
  }

  // A young cell learns faster. Half of the samples come from the neighbours, which forgives the
  // shake that a whole-pixel shift leaves.
  const uint random = lesson->random;
  if ((random & 255) * min(1 + estimate->seen / 8, SAMPLE_PERIOD) < 256) {
    View source = lesson->view;
    if ((random >> 8 & 1) != 0) {
      still_neighbour(lesson, step_from(random >> 9), step_from(random >> 15), &source);
    }
    const uint sample = random >> 24 & 15;
    GLOBAL uint* quad =
        (GLOBAL uint*)(lesson->cells.samples + (sample / 4 * lesson->cells.plane + lesson->cell));
    quad[sample % 4] = feature_of(source.colour);
  }

  uint stepped = 0;
  UNROLLED
  for (int c = 0; c < 3; ++c) {
    const int old = byte_of(estimate->background, c);
    stepped |= (uint)clamp(byte_of(lesson->view.colour, c), old - 1, old + 1) << (8 * c);
  }
  estimate->background = stepped;
}

// The outline of an object is in the frame; the outline of a ghost is only in the model.
INLINE int ghost_votes(const Lesson* lesson) {
  const int reach = 1 + lesson->random % GHOST_REACH;
  int votes = 0;
  SPARING_LOOP
  for (int i = 0; i < 9; ++i) {
    View near;
    if (!still_neighbour(lesson, (i % 3 - 1) * reach, (i / 3 - 1) * reach, &near)) continue;
    const int in_frame = distance_between(lesson->view.colour, near.colour);
    const int in_model = distance_between(lesson->view.background, near.background);
    votes += in_model > 2 * in_frame ? 1 : in_frame > in_model ? -2 : 0;
  }
  return votes;
}

// Foreground is never blended in: it replaces the background at once or not at all. The longer a
// background has been seen, the more evidence that takes.
INLINE void learn_foreground(const Lesson* lesson, Estimate* estimate, int residual) {
  const uint2 stay = lesson->cells.stays[lesson->cell];
  const int age = (int)(stay.y & 0xffffu) + 1;
  const bool rests = stay.y >> 16 != 0 && distance_between(lesson->view.colour, stay.x) <
                                              3 * (lesson->model.threshold + residual);
  const int rest = rests ? min((int)(stay.y >> 16) + 1, age) : 1;
  lesson->cells.stays[lesson->cell] =
      make_uint2(rests ? stay.x : lesson->view.colour, (uint)rest << 16 | age);
  estimate->ghost = rest > GHOST_REST ? max(estimate->ghost + ghost_votes(lesson), 0) : 0;
  if (estimate->ghost >= GHOST_VOTES + estimate->seen / 4 ||
      rest > YOUNG_FRAMES + 2 * estimate->seen || age >= lesson->model.absorb_frames) {
    restart(lesson, estimate);
  }
}

INLINE void rebase(Cells cells, int cell, Estimate* estimate, int gain) {
  ROLLED
  for (int i = 0; i < 4 * SAMPLE_QUADS; ++i) {
    GLOBAL uint* sample = (GLOBAL uint*)(cells.samples + (i / 4 * cells.plane + cell)) + i % 4;
    uint colour = 0;
    UNROLLED
    for (int c = 0; c < 3; ++c)
      colour |= (uint)clamp(byte_of(*sample, c) + byte_of(*sample, 3) - 128, 0, 255) << (8 * c);
    *sample = feature_of(amplified(colour, gain));
  }
  estimate->background = amplified(estimate->background, gain);
  cells.stays[cell].x = amplified(cells.stays[cell].x, gain);
}

KERNEL(GROUP_SIZE)
learn_cells(GLOBAL uint* state, Adaptive model, GLOBAL const uint2* views, IMAGE(const uchar, mask),
            GLOBAL const uint* clean) {
  const int column = group_x() * GROUP_SIZE + item_id();
  if (column >= cells_across(model)) return;
  const Cells cells = cells_of(state, model);
  const Steadying steadying = load_steadying(cells, model);
  const int cell = group_y() * cells_across(model) + column;
  const int x = column - model.margin_x - steadying.dx,
            y = group_y() - model.margin_y - steadying.dy;
  const Rect frame = {0, 0, model.size.width, model.size.height};

  Estimate estimate = load_estimate(cells, cell);
  if (steadying.starts_over)
    estimate.background = estimate.seen = estimate.noise = estimate.ghost = 0;
  if (rect_contains(frame, x, y)) {
    const uint2 stored = views[y * frame.width + x];
    const Lesson lesson = {
        model, cells, views, clean, x, y, cell, view_in(stored), hash(x, y, model.frame_number)};
    if (estimate.seen == 0) {
      restart(&lesson, &estimate);
    } else if (was_moving(clean, model, x, y)) {
      learn_foreground(&lesson, &estimate, steadying.residual);
    } else {
      learn_background(&lesson, &estimate, stored.x >> 24, ROW(mask, y)[x] == SHADOW);
    }
  }
  if (rebases(steadying.gain)) rebase(cells, cell, &estimate, inverse_gain(steadying.gain));
  store_estimate(cells, cell, estimate);
}

// The adaptive model's state, and its arithmetic on colours packed in a word's low three bytes.
//
// The model is a grid of cells, larger than the frame by a margin. It stays still when the camera
// shakes, and keeps its own exposure when the camera's changes; Steadying relates a frame to it.

#include "imaging/bit_mask.h"
#include "motion/frame.h"

#define UNIT_GAIN 256
#define CLIPPED 250  // A channel this high may really be brighter.
#define SAMPLE_QUADS 4
#define MEDIAN_GRID 64  // The points along each side from which the whole frame is judged.
#define FINE 64         // Noise counts in this fraction of a grey level.

typedef struct {
  Size size;
  int margin_x, margin_y;
  uint plane;    // The cells, rounded up.
  int low_bits;  // To drop from a sample.
  int threshold, absorb_frames, shadows;
  uint frame_number;
} Adaptive;

typedef struct {
  int gain;          // From the frame's exposure to the model's.
  int dx, dy;        // From a pixel to its cell.
  int residual;      // The typical error that those leave.
  int starts_over;   // The model has no bearing on this frame.
  int lowest, zoom;  // A deep frame's level 0, and how many fewer of its bits are dropped.
} Steadying;

// What classifying a pixel needs of its cell, besides the samples.
typedef struct {
  uint background;  // The running median colour.
  int seen;         // Frames that confirmed it; 0 if the cell was never in view.
  int noise;        // The mean distance to the samples.
  int ghost;        // Votes that the foreground is a ghost.
} Estimate;

typedef struct {
  GLOBAL Steadying* steadying;
  GLOBAL uint4* samples;  // SAMPLE_QUADS planes.
  GLOBAL uint2* estimates;
  GLOBAL uint2* stays;  // The foreground's colour; its age, and above that its frames at rest.
  ulong plane;
} Cells;

#define STEADYING_WORDS 32

INLINE Cells cells_of(GLOBAL uint* state, Adaptive model) {
  GLOBAL uint4* samples = (GLOBAL uint4*)(state + STEADYING_WORDS);
  GLOBAL uint2* estimates = (GLOBAL uint2*)(samples + (ulong)SAMPLE_QUADS * model.plane);
  const Cells cells = {(GLOBAL Steadying*)state, samples, estimates, estimates + model.plane,
                       model.plane};
  return cells;
}

INLINE Steadying load_steadying(Cells cells, Adaptive model) {
  Steadying steadying = *cells.steadying;
  // It may come from a file.
  steadying.gain = max(steadying.gain, 1);
  steadying.dx = clamp(steadying.dx, -model.margin_x, model.margin_x);
  steadying.dy = clamp(steadying.dy, -model.margin_y, model.margin_y);
  steadying.lowest &= 0xffff;
  steadying.zoom = clamp(steadying.zoom, 0, model.low_bits);
  return steadying;
}

INLINE int grid_point(int index, int points, int extent) {
  return (2 * index + 1) * extent / (2 * points);
}

INLINE int cells_across(Adaptive model) {
  return model.size.width + 2 * model.margin_x;
}

INLINE int cell_at(Adaptive model, int x, int y) {
  return (y + model.margin_y) * cells_across(model) + x + model.margin_x;
}

INLINE Estimate load_estimate(Cells cells, int cell) {
  const uint2 stored = cells.estimates[cell];
  const Estimate estimate = {stored.x, (int)(stored.y & 0x7ffu), (int)(stored.y >> 11 & 0xfffu),
                             (int)(stored.y >> 23)};
  return estimate;
}

INLINE void store_estimate(Cells cells, int cell, Estimate e) {
  cells.estimates[cell] =
      make_uint2(e.background, (uint)e.seen | (uint)e.noise << 11 | (uint)e.ghost << 23);
}

INLINE int byte_of(uint word, int index) {
  return (int)(word >> (8 * index) & 255);
}

INLINE int distance_between(uint a, uint b) {
  return (int)add_byte_distances(0, a, b);
}

INLINE int brightness(uint colour) {
  return distance_between(colour, 0);
}

INLINE int amplified_byte(int value, int gain) {
  return min((value * gain + UNIT_GAIN / 2) >> 8, 255);
}

INLINE uint amplified(uint colour, int gain) {
  uint result = 0;
  UNROLLED
  for (int c = 0; c < 3; ++c) result |= (uint)amplified_byte(byte_of(colour, c), gain) << (8 * c);
  return result;
}

// Grey in the top byte, and each channel's offset from it below. A distance between two of these
// weighs tint above brightness, which is what shadows, ripples and blur mostly change.
INLINE uint feature_of(uint colour) {
  const int grey = (brightness(colour) + 1) * 21846 >> 16;  // A third, with no long product.
  uint feature = (uint)grey << 24;
  UNROLLED
  for (int c = 0; c < 3; ++c)
    feature |= (uint)clamp(128 + byte_of(colour, c) - grey, 0, 255) << (8 * c);
  return feature;
}

// When the exposure has moved this far, the model follows it, so that thresholds keep their
// meaning from dawn to dusk.
INLINE bool rebases(int gain) {
  return 3 * gain < 2 * UNIT_GAIN || 2 * gain > 3 * UNIT_GAIN;
}

INLINE int inverse_gain(int gain) {
  return (UNIT_GAIN * UNIT_GAIN + gain / 2) / gain;
}

INLINE bool was_moving(GLOBAL const uint* clean, Adaptive model, int x, int y) {
  return (clean[y * words_across(model.size) + (x >> 5)] >> (x & 31) & 1) != 0;
}

// A frame, and how it lies on the cells.
typedef struct {
  GLOBAL const Sample* samples;
  uint pitch;
  Adaptive model;
  Cells cells;
  Steadying steadying;
} Scene;

INLINE Scene scene_of(GLOBAL const Sample* samples, uint pitch, GLOBAL uint* state,
                      Adaptive model) {
  const Cells cells = cells_of(state, model);
  const Scene scene = {samples, pitch, model, cells, load_steadying(cells, model)};
  return scene;
}

INLINE int cell_under(const Scene* scene, int x, int y) {
  return cell_at(scene->model, x + scene->steadying.dx, y + scene->steadying.dy);
}

INLINE GLOBAL const Sample* pixel_at(const Scene* scene, int x, int y) {
  return scene->samples + ((uint)y * scene->pitch + CHANNELS * x);
}

INLINE int level_shift(const Scene* scene) {
  return scene->model.low_bits - scene->steadying.zoom;
}

INLINE uint colour_at(const Scene* scene, int x, int y) {
  GLOBAL const Sample* pixel = pixel_at(scene, x, y);
  uint colour = 0;
  EACH_CHANNEL(c) {
    const int level =
        DEEP ? min(max((int)pixel[c] - scene->steadying.lowest, 0) >> level_shift(scene), 255)
             : pixel[c];
    colour |= (uint)level << (8 * c);
  }
  return CHANNELS == 1 ? colour * 0x010101u : colour;
}

// A pixel at the model's exposure, and the background behind it.
typedef struct {
  uint colour, background;
} View;

INLINE View view_at(const Scene* scene, int x, int y) {
  const Estimate estimate = load_estimate(scene->cells, cell_under(scene, x, y));
  const uint given = colour_at(scene, x, y);
  const int gain = scene->steadying.gain;
  uint colour = 0;
  UNROLLED
  for (int c = 0; c < 3; ++c) {
    int value = amplified_byte(byte_of(given, c), gain);
    // Dimming a clipped highlight must not make it darker than its background.
    if (gain < UNIT_GAIN && byte_of(given, c) >= CLIPPED)
      value = max(value, byte_of(estimate.background, c));
    colour |= (uint)value << (8 * c);
  }
  const View view = {colour, estimate.seen != 0 ? estimate.background : colour};
  return view;
}

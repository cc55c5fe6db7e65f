// A pixel is background if two of its cell's 16 samples lie near it. An item owns a pixel, and
// reading the samples bounds the kernel.
//
// It leaves each pixel's View for the learning, with the distance in the colour's top byte.
//
// Defines: GROUP_SIZE, and those of frame.h.

#include "motion/adaptive_state.h"

#define DARKEST_SHADOW 10  // Sixteenths of the background's brightness.
#define SHADOW_TINT 12     // Summed over the channels.
#define SHADOW_TEXTURE 32  // The mean over eight neighbours.
#define SHADOW_REACH 2

INLINE int second_least_distance(Cells cells, int cell, uint feature) {
  int first = 255, second = 255;
  UNROLLED
  for (int plane = 0; plane < SAMPLE_QUADS; ++plane) {
    const uint4 quad = cells.samples[plane * cells.plane + cell];
    const uint samples[4] = {quad.x, quad.y, quad.z, quad.w};
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      const int apart = distance_between(feature, samples[i]);
      second = min(second, max(first, apart));
      first = min(first, apart);
    }
  }
  return second;
}

// A shadow is somewhat darker, keeps the tint, and dims its neighbours by the same factor.
INLINE bool is_shadow(const Scene* scene, int x, int y, View view) {
  const int now = brightness(view.colour), before = brightness(view.background);
  if (now >= before || 16 * now <= DARKEST_SHADOW * before) return false;
  int tint = 0;
  UNROLLED
  for (int c = 0; c < 3; ++c)
    tint += abs(byte_of(view.colour, c) * before - byte_of(view.background, c) * now);
  if (tint >= (SHADOW_TINT + scene->steadying.residual) * before) return false;

  const Size size = scene->model.size;
  int texture = 0;
  SPARING_LOOP
  for (int i = 0; i < 9; ++i) {
    const View near = view_at(scene, clamp(x + (i % 3 - 1) * SHADOW_REACH, 0, size.width - 1),
                              clamp(y + (i / 3 - 1) * SHADOW_REACH, 0, size.height - 1));
    texture += abs(brightness(near.colour) * before - brightness(near.background) * now);
  }
  return texture < 8 * SHADOW_TEXTURE * before;
}

KERNEL(GROUP_SIZE)
classify_pixels(IMAGE(const Sample, frame), GLOBAL uint* state, Adaptive model, GLOBAL uint2* views,
                IMAGE(uchar, mask)) {
  const int x = group_x() * GROUP_SIZE + item_id(), y = group_y();
  if (x >= model.size.width) return;
  const Scene scene = scene_of(ROW(frame, 0), frame_pitch, state, model);
  const int cell = cell_under(&scene, x, y);
  const Estimate estimate = load_estimate(scene.cells, cell);
  const View view = view_at(&scene, x, y);
  const int second = second_least_distance(scene.cells, cell, feature_of(view.colour));
  const int apart = estimate.seen != 0 && !scene.steadying.starts_over ? second : 0;

  const int slack = 2 * max(estimate.noise, scene.steadying.residual * FINE);
  int verdict = BACKGROUND;
  if (apart * FINE > model.threshold * FINE + slack) {
    // Levels that do not start at black say nothing of shade.
    const bool has_shadows = model.shadows && scene.steadying.lowest == 0;
    verdict = has_shadows && is_shadow(&scene, x, y, view) ? SHADOW : MOVING;
  }
  views[y * model.size.width + x] = make_uint2(view.colour | (uint)apart << 24, view.background);
  ROW(mask, y)[x] = (uchar)verdict;
}

// At the position and the exposure of the last frame.
KERNEL(GROUP_SIZE)
draw_adaptive_background(GLOBAL uint* state, Adaptive model, IMAGE(Sample, image)) {
  const int x = group_x() * GROUP_SIZE + item_id(), y = group_y();
  if (x >= model.size.width) return;
  const Scene scene = scene_of(0, 0, state, model);
  const int gain = rebases(scene.steadying.gain) ? UNIT_GAIN : inverse_gain(scene.steadying.gain);
  const uint colour =
      amplified(load_estimate(scene.cells, cell_under(&scene, x, y)).background, gain);
  EACH_CHANNEL(c) ROW(image, y)
  [CHANNELS * x + c] =
      (Sample)(scene.steadying.lowest + (byte_of(colour, c) << level_shift(&scene)));
}

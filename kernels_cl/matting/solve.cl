// Closed-form matting (Levin, Lischinski and Weiss, 2008), drawn toward the alpha of each pixel's
// samples as far as those can be trusted, and solved by conjugate gradients.
//
// A group owns a tile that has unknown pixels, and an item one pixel's row of the matrix. Reading
// those rows bounds it. Dot products are summed in fixed point, so their order does not matter.

#include "imaging/functions.h"
#include "imaging/wide_sum.h"
#include "matting/canvas.h"

#define NOISE 2.5f  // 81 times the variance below which a window counts as flat.
#define MOST_TRUST 0.03f
#define LEAST_TRUST 1.0e-4f  // Keeps the matrix definite.
#define SHARPENING 1.3f      // Sampled alphas fall short of 0 and 1, by the samples' own noise.
#define SETTLED 430          // A pixel's share of the residual, 1e-7, in fixed point.

typedef struct {
  float weights[25][TILE_PIXELS];  // To the pixels within two steps. Its own place has the trust.
  float scale[TILE_PIXELS], residual[TILE_PIXELS], product[TILE_PIXELS];
} Rows;

#define OWN 12

// Of each step: the scaled residual's dot product, and the direction's.
typedef struct {
  uint residual[2], direction[2];
} Dots;

// Values die away far from their cause, and devices differ on denormal numbers.
INLINE float flushed(float value) {
  return fabs(value) < 1.0e-12f ? 0.0f : value;
}

INLINE float between(float value, float least, float most) {
  return value > most ? most : value > least ? value : least;
}

INLINE long fixed_point(float term) {
  return (long)(between(term, -0x1p20f, 0x1p20f) * 0x1p32f);
}

INLINE long whole_of(GLOBAL const uint* dot) {
  return (long)((ulong)dot[1] << 32 | dot[0]);
}

INLINE float ratio_of(GLOBAL const uint* a, GLOBAL const uint* b) {
  return divide_exactly((float)a[1] * 0x1p32f + (float)a[0], (float)b[1] * 0x1p32f + (float)b[0]);
}

KERNEL(TILE_PIXELS)
guess_alphas(GLOBAL const uint* tiles, GLOBAL const uint* canvas, Size size,
             GLOBAL const Pair* pairs, GLOBAL float* alphas, GLOBAL Rows* rows) {
  const uint place = place_in_tile(tiles[group_x()]);
  if (!is_unknown(canvas, size, place)) return;
  const uint number = number_of(size, place);
  const Pair pair = pairs[number];
  const Blend blend =
      blend_of(canvas[number], canvas[number_of(size, pair.x)], canvas[number_of(size, pair.y)]);
  alphas[number] = between((blend.alpha - 0.5f) * SHARPENING + 0.5f, 0.0f, 1.0f);
  // Trust falls with the misfit, with samples that look alike, and halfway between them.
  const float contrast = blend.contrast * blend.contrast;
  rows[group_x()].weights[OWN][item_id()] =
      LEAST_TRUST + MOST_TRUST * decay(blend.misfit * 0.03125f) *
                        divide_exactly(contrast, contrast + 400.0f) *
                        (1.0f - 3.6f * blend.alpha * (1.0f - blend.alpha));
}

// The colours of 3x3 pixels. Their covariance is L D L', as in cutout/mixture.h.
typedef struct {
  int sums[3];
  float below[3], inverse[3];
} Window;

INLINE Window window_at(GLOBAL const uint* corner, int width) {
  int sums[3] = {0, 0, 0}, products[6] = {0, 0, 0, 0, 0, 0};
  SPARING_LOOP
  for (int i = 0; i < 9; ++i) {
    const uint colour = corner[i / 3 * width + i % 3];
    UNROLLED
    for (int a = 0; a < 3; ++a) {
      sums[a] += channel_of(colour, a);
      UNROLLED
      for (int b = 0; b <= a; ++b)
        products[a * (a + 1) / 2 + b] += channel_of(colour, a) * channel_of(colour, b);
    }
  }
#define SPREAD(a, b) ((float)(9 * products[a * (a + 1) / 2 + b] - sums[a] * sums[b]))
  Window window = {{sums[0], sums[1], sums[2]}, {0, 0, 0}, {0, 0, 0}};
  window.inverse[0] = divide_exactly(1.0f, SPREAD(0, 0) + NOISE);
  window.below[0] = SPREAD(1, 0) * window.inverse[0];
  window.below[1] = SPREAD(2, 0) * window.inverse[0];
  window.inverse[1] = divide_exactly(1.0f, SPREAD(1, 1) + NOISE - window.below[0] * SPREAD(1, 0));
  const float blue_on_green = SPREAD(2, 1) - window.below[1] * SPREAD(1, 0);
  window.below[2] = blue_on_green * window.inverse[1];
  window.inverse[2] = divide_exactly(1.0f, SPREAD(2, 2) + NOISE - window.below[1] * SPREAD(2, 0) -
                                               window.below[2] * blue_on_green);
  return window;
}

typedef struct {
  float red, green, blue;
} Offset;

INLINE Offset offset_in(const Window* window, uint colour) {
  Offset offset;
  offset.red = (float)(9 * channel_of(colour, 0) - window->sums[0]);
  offset.green =
      (float)(9 * channel_of(colour, 1) - window->sums[1]) - window->below[0] * offset.red;
  offset.blue = (float)(9 * channel_of(colour, 2) - window->sums[2]) -
                window->below[1] * offset.red - window->below[2] * offset.green;
  return offset;
}

KERNEL(TILE_PIXELS)
weigh_neighbours(GLOBAL const uint* tiles, GLOBAL const uint* canvas, Size size,
                 GLOBAL Rows* rows) {
  const uint place = place_in_tile(tiles[group_x()]);
  if (!is_unknown(canvas, size, place)) return;
  GLOBAL float* weights = rows[group_x()].weights[0] + item_id();
  SPARING_LOOP
  for (int i = 0; i < 25; ++i) {
    if (i != OWN) weights[i * TILE_PIXELS] = 0.0f;
  }
  ROLLED
  for (int k = 0; k < hidden_count(9); ++k) {
    const int left = x_of(place) + k % 3 - 2, top = y_of(place) + k / 3 - 2;
    if (left < 0 || top < 0 || left + 3 > size.width || top + 3 > size.height) continue;
    GLOBAL const uint* corner = canvas + (top * size.width + left);
    const Window window = window_at(corner, size.width);
    const Offset own = offset_in(&window, canvas[number_of(size, place)]);
    SPARING_LOOP
    for (int i = 0; i < 9; ++i) {
      const Offset other = offset_in(&window, corner[i / 3 * size.width + i % 3]);
      const float likeness = 1.0f + own.red * other.red * window.inverse[0] +
                             own.green * other.green * window.inverse[1] +
                             own.blue * other.blue * window.inverse[2];
      const int slot = (k / 3 + i / 3) * 5 + k % 3 + i % 3;
      if (slot != OWN) weights[slot * TILE_PIXELS] += likeness * (1 / 9.0f);
    }
  }
}

// The Laplacian's row, times a plane. By differences, so that a constant gives exactly 0.
INLINE float laplacian(GLOBAL const Rows* rows, GLOBAL const float* plane, Size size, uint place) {
  const float own = plane[number_of(size, place)];
  float sum = 0.0f;
  SPARING_LOOP
  for (int row = 0; row < 5; ++row) {
    UNROLLED
    for (int column = 0; column < 5; ++column)
      sum += rows->weights[5 * row + column][item_id()] *
             (own - plane[number_near(size, place, column - 2, row - 2)]);
  }
  return sum;
}

LANE_KERNEL(TILE_PIXELS)
start_descent(GLOBAL const uint* tiles, GLOBAL const uint* canvas, Size size,
              GLOBAL const float* alphas, GLOBAL Rows* rows, GLOBAL Dots* dots) {
  GROUP_TOTAL_SCRATCH(scratch, TILE_PIXELS);
  const uint place = place_in_tile(tiles[group_x()]);
  rows += group_x();
  float term = 0.0f;
  if (is_unknown(canvas, size, place)) {
    // Trust falls too where the guesses disagree.
    float roughness = 0.0f, diagonal = 0.0f;
    SPARING_LOOP
    for (int i = 0; i < 9; ++i) {
      const float apart =
          alphas[number_near(size, place, i % 3 - 1, i / 3 - 1)] - alphas[number_of(size, place)];
      roughness += apart * apart;
    }
    rows->weights[OWN][item_id()] =
        divide_exactly(rows->weights[OWN][item_id()], 1.0f + 10.0f * roughness);
    SPARING_LOOP
    for (int i = 0; i < 25; ++i) diagonal += rows->weights[i][item_id()];
    const float scale = divide_exactly(1.0f, diagonal > LEAST_TRUST ? diagonal : LEAST_TRUST);
    const float residual = flushed(-laplacian(rows, alphas, size, place));
    rows->scale[item_id()] = scale;
    rows->residual[item_id()] = residual;
    term = residual * residual * scale;
  }
  add_group_total(dots->residual, scratch, TILE_PIXELS, fixed_point(term));
}

#define DESCENT_PARAMETERS                                                                         \
  GLOBAL const uint *tiles, GLOBAL const uint *canvas, Size size, uint unknown, GLOBAL Dots *dots, \
      int turn, GLOBAL Rows *rows, GLOBAL float *directions

// Once it is settled, the later steps' sums stay 0.
#define HAS_WORK(place) \
  (whole_of(dots[turn].residual) > (long)unknown * SETTLED && is_unknown(canvas, size, place))

KERNEL(TILE_PIXELS) turn_direction(DESCENT_PARAMETERS) {
  const uint place = place_in_tile(tiles[group_x()]);
  if (!HAS_WORK(place)) return;
  rows += group_x();
  const float kept = turn == 0 ? 0.0f : ratio_of(dots[turn].residual, dots[turn - 1].residual);
  GLOBAL float* direction = directions + number_of(size, place);
  *direction = flushed(rows->residual[item_id()] * rows->scale[item_id()] + kept * *direction);
}

LANE_KERNEL(TILE_PIXELS) multiply_direction(DESCENT_PARAMETERS) {
  GROUP_TOTAL_SCRATCH(scratch, TILE_PIXELS);
  const uint place = place_in_tile(tiles[group_x()]);
  rows += group_x();
  float term = 0.0f;
  if (HAS_WORK(place)) {
    const float direction = directions[number_of(size, place)];
    const float product = flushed(laplacian(rows, directions, size, place) +
                                  rows->weights[OWN][item_id()] * direction);
    rows->product[item_id()] = product;
    term = direction * product;
  }
  add_group_total(dots[turn].direction, scratch, TILE_PIXELS, fixed_point(term));
}

LANE_KERNEL(TILE_PIXELS) descend(DESCENT_PARAMETERS, GLOBAL float* alphas) {
  GROUP_TOTAL_SCRATCH(scratch, TILE_PIXELS);
  const uint place = place_in_tile(tiles[group_x()]);
  rows += group_x();
  float term = 0.0f;
  if (HAS_WORK(place) && whole_of(dots[turn].direction) > 0) {
    const float stride = ratio_of(dots[turn].residual, dots[turn].direction);
    const float residual = flushed(rows->residual[item_id()] - stride * rows->product[item_id()]);
    alphas[number_of(size, place)] += stride * directions[number_of(size, place)];
    rows->residual[item_id()] = residual;
    term = residual * residual * rows->scale[item_id()];
  }
  add_group_total(dots[turn + 1].residual, scratch, TILE_PIXELS, fixed_point(term));
}

KERNEL(TILE_PIXELS) write_alpha(GLOBAL float* alphas, Size size, IMAGE(float, result)) {
  const uint place = own_place();
  if (!is_within(size, place)) return;
  GLOBAL float* alpha = alphas + number_of(size, place);
  ROW(result, y_of(place))[x_of(place)] = *alpha = between(*alpha, 0.0f, 1.0f);
}

// The steps of the guided filter that lie between its box blurs. In each window, a channel of the
// image is fitted by a linear function of the guide's channels. An item takes one pixel, and memory
// bounds every step.
//
// `guide_planes` has a slice for each channel of the guide, and then one for each product of two.
// `fit_planes` has a slice for the image's channel, and then its product with each of the guide's.
// Once fitted, it has the intercept and then the slopes.
//
// Defines: GROUP_SIZE, GUIDES (the guide's channels).

#include "filters/source.h"

// The slice for the product of channels `row` and `column`, where column <= row.
#define PRODUCT(row, column) (GUIDES + (row) * ((row) + 1) / 2 + (column))
#define PLANE(planes, slice) ARRAY_ROW(planes, slice, group_y())[x]

// Integers are centred on 0, so that their squares lose fewer digits.
INLINE float middle_of(int element) {
  return element == ELEMENT_U8 ? 128.0f : element == ELEMENT_U16 ? 32768.0f : 0.0f;
}

INLINE float centred_level(GLOBAL const uchar* row, int i, int element) {
  const int bytes = bytes_of(element);
  return number_of(read_stored(row, i * bytes, bytes), element, bytes) - middle_of(element);
}

KERNEL(GROUP_SIZE)
guide_products(ARRAY(const uchar, guide), int guide_element, int width,
               ARRAY(float, guide_planes)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  float levels[GUIDES];
  UNROLLED
  for (int g = 0; g < GUIDES; ++g) {
    levels[g] = centred_level(ARRAY_ROW(guide, 0, group_y()), x * GUIDES + g, guide_element);
    PLANE(guide_planes, g) = levels[g];
    UNROLLED
    for (int other = 0; other <= g; ++other)
      PLANE(guide_planes, PRODUCT(g, other)) = levels[g] * levels[other];
  }
}

KERNEL(GROUP_SIZE)
image_products(ARRAY(const uchar, image), Source source, int channel, ARRAY(const uchar, guide),
               int guide_element, ARRAY(float, fit_planes)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= source.width) return;
  const float level =
      centred_level(ARRAY_ROW(image, 0, group_y()), x * source.channels + channel, source.element);
  PLANE(fit_planes, 0) = level;
  UNROLLED
  for (int g = 0; g < GUIDES; ++g) {
    PLANE(fit_planes, 1 + g) =
        level * centred_level(ARRAY_ROW(guide, 0, group_y()), x * GUIDES + g, guide_element);
  }
}

// Solves (covariance + epsilon I) slopes = cross covariance by elimination. The matrix is positive
// definite, so no pivot is truly below epsilon, however rounding may make it look.
KERNEL(GROUP_SIZE)
fit_windows(ARRAY(const float, guide_planes), int width, float epsilon, ARRAY(float, fit_planes)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  float intercept = PLANE(fit_planes, 0);
  float means[GUIDES], slopes[GUIDES], inverses[GUIDES], matrix[GUIDES][GUIDES];
  UNROLLED
  for (int g = 0; g < GUIDES; ++g) {
    means[g] = PLANE(guide_planes, g);
    slopes[g] = fma(-means[g], intercept, PLANE(fit_planes, 1 + g));
    UNROLLED
    for (int other = 0; other <= g; ++other)
      matrix[g][other] = fma(-means[g], means[other], PLANE(guide_planes, PRODUCT(g, other)));
  }
  UNROLLED
  for (int g = 0; g < GUIDES; ++g) {
    inverses[g] = divide_exactly(1.0f, fmin(fmax(matrix[g][g], 0.0f) + epsilon, 1e37f));
    UNROLLED
    for (int row = g + 1; row < GUIDES; ++row) {
      const float factor = matrix[row][g] * inverses[g];
      slopes[row] -= factor * slopes[g];
      UNROLLED
      for (int column = g + 1; column <= row; ++column)
        matrix[row][column] -= factor * matrix[column][g];
    }
  }
  UNROLLED
  for (int g = GUIDES - 1; g >= 0; --g) {
    UNROLLED
    for (int row = g + 1; row < GUIDES; ++row) slopes[g] -= matrix[row][g] * slopes[row];
    slopes[g] *= inverses[g];
    intercept -= slopes[g] * means[g];
    PLANE(fit_planes, 1 + g) = slopes[g];
  }
  PLANE(fit_planes, 0) = intercept;
}

KERNEL(GROUP_SIZE)
apply_fits(ARRAY(const float, fit_planes), ARRAY(const uchar, guide), int guide_element,
           Source source, int channel, ARRAY(uchar, result)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= source.width) return;
  float level = PLANE(fit_planes, 0);
  UNROLLED
  for (int g = 0; g < GUIDES; ++g) {
    level += PLANE(fit_planes, 1 + g) *
             centred_level(ARRAY_ROW(guide, 0, group_y()), x * GUIDES + g, guide_element);
  }
  const int bytes = bytes_of(source.element);
  write_stored(ARRAY_ROW(result, 0, group_y()), (x * source.channels + channel) * bytes, bytes,
               stored_of(level + middle_of(source.element), source.element));
}

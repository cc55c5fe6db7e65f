// Stauffer and Grimson's mixture of Gaussians. The slots are in no order, and one of weight 0 is
// empty. An item owns a pixel, and memory bandwidth bounds the kernel.

#include "motion/mixture.h"

typedef struct {
  float rate, keep;  // The learning rate, and 1 less that.
  float background_weight;
  float new_variance, least_variance;
  float scale;  // From samples to 8-bit grey levels.
} Gmm;

#define MATCH_VARIANCES 6.25f  // 2.5 standard deviations.
#define NO_MOST_VARIANCE 1e30f

KERNEL(GROUP_SIZE)
update_gmm(IMAGE(const Sample, frame), Size size, int upward, GLOBAL uint* state, uint plane,
           Gmm model, IMAGE(uchar, mask)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  const int y = row_of_group(size, upward);
  if (x >= size.width) return;
  const Mixture mixture = mixture_at(state, plane, y * size.width + x);
  const Gaussian pixel = centred_on(ROW(frame, y) + CHANNELS * x, model.scale, model.new_variance);
  float weights[SLOTS];
  UNROLLED
  for (int i = 0; i < SLOTS; ++i) weights[i] = WEIGHT(mixture, i);

  // A Gaussian no heavier than a match that was found need not be read.
  Gaussian match = pixel;
  int matched = -1, lightest = 0;
  float matched_weight = 0.0f, lightest_weight = weights[0];
  UNROLLED
  for (int i = 0; i < SLOTS; ++i) {
    if (weights[i] < lightest_weight) {
      lightest = i;
      lightest_weight = weights[i];
    }
    if (weights[i] <= matched_weight) continue;
    const Gaussian gaussian = load_gaussian(mixture, i);
    if (squared_distance(gaussian, pixel) < MATCH_VARIANCES * gaussian.variance) {
      match = gaussian;
      matched = i;
      matched_weight = weights[i];
    }
  }

  const int slot = matched >= 0 ? matched : lightest;
  const float weight = model.keep * matched_weight + model.rate;
  if (matched >= 0) {
    match = moved_toward(match, pixel, divide_exactly(model.rate, weight), model.least_variance,
                         NO_MOST_VARIANCE);
  }
  store_gaussian(mixture, slot, match);
  UNROLLED
  for (int i = 0; i < SLOTS; ++i) {
    WEIGHT(mixture, i) = i == slot ? weight : zero_if_tiny(model.keep * weights[i]);
  }
  ROW(mask, y)[x] = weight > model.background_weight ? BACKGROUND : MOVING;
}

// The mean of the heaviest Gaussian.
KERNEL(GROUP_SIZE)
draw_gmm_background(GLOBAL uint* state, uint plane, Size size, float to_samples,
                    IMAGE(Sample, image)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  const Mixture mixture = mixture_at(state, plane, group_y() * size.width + x);
  int heaviest = 0;
  for (int i = 1; i < SLOTS; ++i) {
    if (WEIGHT(mixture, i) > WEIGHT(mixture, heaviest)) heaviest = i;
  }
  const Gaussian gaussian = load_gaussian(mixture, heaviest);
  EACH_CHANNEL(c)
    ROW(image, group_y())[CHANNELS * x + c] = nearest_sample(gaussian.mean[c] * to_samples);
}

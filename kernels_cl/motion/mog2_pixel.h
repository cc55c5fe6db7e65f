// What a frame does to one pixel of MOG2, step for step as in cv::BackgroundSubtractorMOG2, and
// the background that the model stands for.

#include "motion/mixture.h"

typedef struct {
  float rate, keep, prior;  // The learning rate; 1 less that; that times the complexity prior.
  float background_threshold, ownership_threshold, background_share;
  float new_variance, least_variance, most_variance;
  float shadow_ratio;
  int shadow_value;  // MOVING if shadows are not sought.
} Mog2;

#define LEAST_TOTAL 0x1p-23f

INLINE float reciprocal_or_zero(float total) {
  return total > LEAST_TOTAL ? divide_exactly(1.0f, total) : 0.0f;
}

INLINE float kept_weight(float weight, Mog2 model) {
  return weight < model.prior ? 0.0f : zero_if_tiny(weight);
}

// Puts a Gaussian that was in `slot` in front of all that weigh no more.
INLINE void insert(Mixture mixture, float* weights, int slot, Gaussian gaussian, float weight,
                   float stored_weight) {
  int place = slot;
  UNROLLED
  for (int i = SLOTS - 1; i >= 0; --i) {
    if (i != place) continue;
    if (i > 0 && weights[max(i - 1, 0)] <= weight) {
      weights[i] = weights[max(i - 1, 0)];
      STORED(mixture, i) = STORED(mixture, i - 1);
      --place;
    } else {
      weights[i] = stored_weight;
    }
  }
  store_gaussian(mixture, place, gaussian);
}

// Whether the pixel is a darker copy of one of the Gaussians that make up the background.
INLINE bool is_shadow(Mixture mixture, int count, Gaussian pixel, Mog2 model) {
  float total = 0.0f;
  for (int slot = 0; slot < count && total <= model.background_share; ++slot) {
    const Gaussian gaussian = load_gaussian(mixture, slot);
    float along = 0.0f, length = 0.0f;
    EACH_CHANNEL(c) {
      along += pixel.mean[c] * gaussian.mean[c];
      length += gaussian.mean[c] * gaussian.mean[c];
    }
    if (length == 0.0f) return false;
    if (along <= length && along >= model.shadow_ratio * length) {
      const float ratio = divide_exactly(along, length);
      Gaussian dimmed = gaussian;
      EACH_CHANNEL(c) dimmed.mean[c] *= ratio;
      const float limit = model.background_threshold * gaussian.variance * ratio * ratio;
      if (squared_distance(dimmed, pixel) < limit) return true;
    }
    total += WEIGHT(mixture, slot);
  }
  return false;
}

// Returns the pixel's value in the mask.
INLINE uchar update_pixel(GLOBAL uint* state, uint plane, int place, GLOBAL const Sample* samples,
                          Mog2 model) {
  const Mixture mixture = mixture_at(state, plane, place);
  const Gaussian pixel = centred_on(samples, 1.0f, model.new_variance);
  Gaussian gaussian = load_gaussian(mixture, 0);  // The last one tried; in the end, the owner.
  const int old_count = min((int)*mixture.count, SLOTS);
  float weights[SLOTS];
  UNROLLED
  for (int i = 0; i < SLOTS; ++i) weights[i] = i < 2 || i < old_count ? WEIGHT(mixture, i) : 0.0f;

  int count = old_count;
  bool owned = false, background = false;
  int owner = 0;
  float total = 0.0f, owner_weight = 0.0f;
  UNROLLED
  for (int i = 0; i < SLOTS; ++i) {
    if (i >= count) continue;
    float weight = model.keep * weights[i] - model.prior;
    bool owns = false;
    if (!owned) {
      if (i > 0) gaussian = load_gaussian(mixture, i);
      const float distance = squared_distance(gaussian, pixel);
      background |= total < model.background_share &&
                    distance < model.background_threshold * gaussian.variance;
      owned = owns = distance < model.ownership_threshold * gaussian.variance;
    }
    if (owns) {
      owner = i;
      owner_weight = weight += model.rate;
    }
    weights[i] = kept_weight(weight, model);
    count -= weight < model.prior;
    total += weights[i];
  }
  if (owned) {
    const float step = owner_weight > 0.0f ? divide_exactly(model.rate, owner_weight) : 0.0f;
    gaussian = moved_toward(gaussian, pixel, step, model.least_variance, model.most_variance);
    insert(mixture, weights, owner, gaussian, owner_weight, kept_weight(owner_weight, model));
  }

  const float scale = reciprocal_or_zero(total);
  UNROLLED
  for (int i = 0; i < SLOTS; ++i) weights[i] *= scale;
  if (!owned && model.rate > 0.0f) {
    count = min(count + 1, SLOTS);
    UNROLLED
    for (int i = 0; i < SLOTS; ++i) weights[i] *= model.keep;
    const float weight = count == 1 ? 1.0f : model.rate;
    insert(mixture, weights, count - 1, pixel, weight, weight);
  }

  const Mixture updated = mixture_at(state, plane, afresh(place, count));
  UNROLLED
  for (int i = 0; i < SLOTS; ++i) {
    if (i < count) WEIGHT(updated, i) = weights[i];
  }
  if (count != old_count) *mixture.count = (uchar)count;
  int verdict = background ? BACKGROUND : MOVING;
  if (!background && model.shadow_value != MOVING && is_shadow(mixture, count, pixel, model)) {
    verdict = model.shadow_value;
  }
  return (uchar)verdict;
}

// The weighted mean of the Gaussians that make up the background.
KERNEL(GROUP_SIZE)
draw_mog2_background(GLOBAL uint* state, uint plane, Size size, float background_share,
                     IMAGE(Sample, image)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  const Mixture mixture = mixture_at(state, plane, group_y() * size.width + x);
  float sums[CHANNELS] = {0.0f};
  float total = 0.0f;
  for (int i = 0; i < min((int)*mixture.count, SLOTS) && total <= background_share; ++i) {
    const Gaussian gaussian = load_gaussian(mixture, i);
    EACH_CHANNEL(c) sums[c] += WEIGHT(mixture, i) * gaussian.mean[c];
    total += WEIGHT(mixture, i);
  }
  const float scale = reciprocal_or_zero(total);
  EACH_CHANNEL(c) ROW(image, group_y())[CHANNELS * x + c] = nearest_sample(sums[c] * scale);
}

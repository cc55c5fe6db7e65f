// MOG2 on a CPU; a variant of update_mog2 in motion/mog2.cl.
//
// An item takes a row, 16 pixels at a time. Nearly every pixel belongs to its heaviest Gaussian,
// is background, and loses no other: that case is done on vectors, in the same arithmetic. The
// pixels left over go through update_pixel. Memory bandwidth and those pixels bound it.

#include "cpu/vectors.h"
#include "motion/mog2_pixel.h"

// The arithmetic of a Gaussian once more, for 16 side by side.
#define Real float16
#define Gaussian Gaussians
#define zero_if_tiny zeros_if_tiny
#define squared_distance squared_distances
#define moved_toward all_moved_toward
#include "motion/gaussian.h"
#undef Gaussian

#if DEEP
typedef ushort16 Samples;
#define SAMPLES_AT(address) VECTOR_AT(ushort16, address)
#else
typedef uchar16 Samples;
#define SAMPLES_AT(address) VECTOR_AT(uchar16, address)
#endif

INLINE Gaussians load_pixels(GLOBAL const Sample* first) {
  Gaussians pixels;
  const Samples a = SAMPLES_AT(first);
#if CHANNELS == 3
  const Samples b = SAMPLES_AT(first + WIDTH), c = SAMPLES_AT(first + 2 * WIDTH);
  pixels.mean[0] = convert_float16((Samples)(a.s0369, a.scf, b.s258b, b.se, c.s147a, c.sd));
  pixels.mean[1] = convert_float16((Samples)(a.s147a, a.sd, b.s0369, b.scf, c.s258b, c.se));
  pixels.mean[2] = convert_float16((Samples)(a.s258b, a.se, b.s147a, b.sd, c.s0369, c.scf));
#else
  pixels.mean[0] = convert_float16(a);
#endif
  pixels.variance = 0.0f;
  return pixels;
}

#define EVENS(a, b) ((float16)((a).even, (b).even))
#define ODDS(a, b) ((float16)((a).odd, (b).odd))

INLINE float16 interleaved(float8 evens, float8 odds) {
  return ((float16)(evens, odds)).s08192a3b4c5d6e7f;
}

#define HEAVIEST(mixture, part) \
  VECTOR_AT(float16, (GLOBAL float*)(mixture).gaussians + (part)*WIDTH)

INLINE Gaussians load_heaviest(Mixture mixture) {
  const float16 a = HEAVIEST(mixture, 0), b = HEAVIEST(mixture, 1);
#if CHANNELS == 3
  const float16 c = HEAVIEST(mixture, 2), d = HEAVIEST(mixture, 3);
  const Gaussians gaussians = {{EVENS(EVENS(a, b), EVENS(c, d)), EVENS(ODDS(a, b), ODDS(c, d)),
                                ODDS(EVENS(a, b), EVENS(c, d))},
                               ODDS(ODDS(a, b), ODDS(c, d))};
#else
  const Gaussians gaussians = {{EVENS(a, b)}, ODDS(a, b)};
#endif
  return gaussians;
}

INLINE void store_heaviest(Mixture mixture, Gaussians g) {
#if CHANNELS == 3
  const float16 evens[2] = {interleaved(g.mean[0].lo, g.mean[2].lo),
                            interleaved(g.mean[0].hi, g.mean[2].hi)};
  const float16 odds[2] = {interleaved(g.mean[1].lo, g.variance.lo),
                           interleaved(g.mean[1].hi, g.variance.hi)};
#else
  const float16 evens[1] = {g.mean[0]}, odds[1] = {g.variance};
#endif
  UNROLLED
  for (int i = 0; i < (CHANNELS + 1) / 2; ++i) {
    HEAVIEST(mixture, 2 * i) = interleaved(evens[i].lo, odds[i].lo);
    HEAVIEST(mixture, 2 * i + 1) = interleaved(evens[i].hi, odds[i].hi);
  }
}

// Lanes that do not meet divide_exactly's terms get any value.
INLINE float16 divide_by_each(float dividend, float16 divisors) {
#ifdef EXACT_DIVISION
  return dividend / divisors;
#else
  float each[WIDTH];
  vstore16(divisors, 0, each);
  for (int i = 0; i < WIDTH; ++i) each[i] = divide_exactly(dividend, each[i]);
  return vload16(0, each);
#endif
}

#define WEIGHTS(mixture, slot) VECTOR_AT(float16, &WEIGHT(mixture, slot))

// Updates those of 16 pixels that are of the common case, and returns a bit for each of the rest.
INLINE uint update_steady(Mixture mixture, Gaussians pixels, Mog2 model) {
  const int16 counts = convert_int16(VECTOR_AT(uchar16, mixture.count));
  const Gaussians heaviest = load_heaviest(mixture);
  const float16 distance = squared_distances(heaviest, pixels);
  const float16 owner = model.keep * WEIGHTS(mixture, 0) - model.prior + model.rate;
  int16 steady = (counts > 0) & (distance < model.background_threshold * heaviest.variance) &
                 (distance < model.ownership_threshold * heaviest.variance) &
                 (owner >= model.prior) & (owner > LEAST_TOTAL);

  float16 weights[SLOTS];
  float16 total = weights[0] = owner;
  int slots = 1;
  for (; slots < SLOTS && lane_bits(counts > slots) != 0; ++slots) {
    const float16 weight = model.keep * WEIGHTS(mixture, slots) - model.prior;
    steady &= (counts <= slots) | (weight >= model.prior);
    total += weights[slots] = counts > slots ? zeros_if_tiny(weight) : 0.0f;
  }

  const float16 scale = divide_by_each(1.0f, total);
  for (int i = 0; i < slots; ++i) {
    WEIGHTS(mixture, i) = (steady & (counts > i)) ? weights[i] * scale : WEIGHTS(mixture, i);
  }
  Gaussians moved = all_moved_toward(heaviest, pixels, divide_by_each(model.rate, owner),
                                     model.least_variance, model.most_variance);
  EACH_CHANNEL(c) moved.mean[c] = steady ? moved.mean[c] : heaviest.mean[c];
  moved.variance = steady ? moved.variance : heaviest.variance;
  store_heaviest(mixture, moved);
  return lane_bits(~steady);
}

KERNEL(1)
update_mog2_on_cpu(IMAGE(const Sample, frame), Size size, int upward, GLOBAL uint* state,
                   uint plane, Mog2 model, IMAGE(uchar, mask)) {
  const int y = row_of_group(size, upward);
  for (int first = 0; first < size.width; first += WIDTH) {
    uint others = (1u << min(size.width - first, WIDTH)) - 1;
    if (first + WIDTH <= size.width && model.background_share > 0.0f) {
      others = update_steady(mixture_at(state, plane, y * size.width + first),
                             load_pixels(ROW(frame, y) + CHANNELS * first), model);
      VECTOR_AT(uchar16, ROW(mask, y) + first) = (uchar16)BACKGROUND;
    }
    for (; others != 0; others &= others - 1) {
      const int x = first + lowest_bit(others);
      ROW(mask, y)
      [x] = update_pixel(state, plane, y * size.width + x, ROW(frame, y) + CHANNELS * x, model);
    }
  }
}

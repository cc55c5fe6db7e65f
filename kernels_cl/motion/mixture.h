// What the two Gaussian mixtures share: their state, and its arithmetic.
//
// The state is SLOTS planes of Gaussians, SLOTS planes of weights, and a plane of one byte a pixel.
// A Gaussian is one aligned load, and a plane that no pixel of a cache line needs is not read.
//
// Defines: GROUP_SIZE, SLOTS, and those of frame.h.

#include "motion/frame.h"

#define Real float
#include "motion/gaussian.h"
#undef Real

#if CHANNELS == 3
typedef float4 StoredGaussian;
#else
typedef float2 StoredGaussian;
#endif

// One pixel's part of the state.
typedef struct {
  GLOBAL StoredGaussian* gaussians;
  GLOBAL float* weights;
  GLOBAL uchar* count;
  ulong plane;
} Mixture;

INLINE Mixture mixture_at(GLOBAL uint* state, uint plane, uint pixel) {
  GLOBAL StoredGaussian* gaussians = (GLOBAL StoredGaussian*)state;
  GLOBAL float* weights = (GLOBAL float*)(gaussians + (ulong)SLOTS * plane);
  GLOBAL uchar* counts = (GLOBAL uchar*)(weights + (ulong)SLOTS * plane);
  const Mixture mixture = {gaussians + pixel, weights + pixel, counts + pixel, plane};
  return mixture;
}

#define WEIGHT(mixture, slot) (mixture).weights[(slot) * (mixture).plane]
#define STORED(mixture, slot) (mixture).gaussians[(slot) * (mixture).plane]

INLINE Gaussian load_gaussian(Mixture mixture, int slot) {
  const StoredGaussian stored = STORED(mixture, slot);
#if CHANNELS == 3
  const Gaussian gaussian = {{stored.x, stored.y, stored.z}, stored.w};
#else
  const Gaussian gaussian = {{stored.x}, stored.y};
#endif
  return gaussian;
}

INLINE void store_gaussian(Mixture mixture, int slot, Gaussian g) {
#if CHANNELS == 3
  STORED(mixture, slot) = make_float4(g.mean[0], g.mean[1], g.mean[2], g.variance);
#else
  STORED(mixture, slot) = make_float2(g.mean[0], g.variance);
#endif
}

// The pixel, as the Gaussian that it would start.
INLINE Gaussian centred_on(GLOBAL const Sample* pixel, float scale, float variance) {
  Gaussian fresh;
  EACH_CHANNEL(c) fresh.mean[c] = pixel[c] * scale;
  fresh.variance = variance;
  return fresh;
}

INLINE Sample nearest_sample(float value) {
  return (Sample)min((int)rint(value), DEEP ? 65535 : 255);
}

// The state is far larger than the cache, so frames take the rows in opposite orders: each then
// starts with the rows that the last one left there.
#define row_of_group(size, upward) ((upward) ? (size).height - 1 - group_y() : group_y())

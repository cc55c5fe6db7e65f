// N(): stretch a map to 0..TOP, then weigh it by how far its highest peak stands above the others.

#define TOP 10.0f
#define FLAT 1.0e-5f  // A map with less range holds only rounding noise.
#define PEAK_STEPS 65536

// A value becomes (value - least) * gain.
typedef struct {
  float least, gain;
} Scaling;

// To 0..1.
INLINE Scaling stretch_of(GLOBAL const Statistics* statistics) {
  const float least = as_float(~statistics->inverted_least),
              range = as_float(statistics->most) - least;
  const Scaling stretch = {least, range < FLAT ? 0.0f : divide_exactly(1.0f, range)};
  return stretch;
}

INLINE Scaling normalisation_of(GLOBAL const Statistics* statistics, float least_margin) {
  Scaling scaling = stretch_of(statistics);
  const uint others = max(statistics->peak_count, 1u) - 1;
  float margin = TOP;
  if (others > 0) {
    const ulong sum = (ulong)statistics->peak_sum[1] << 32 | statistics->peak_sum[0];
    margin = (float)(PEAK_STEPS - (int)((sum - PEAK_STEPS) / others)) * (TOP / PEAK_STEPS);
  }
  if (margin < least_margin) margin = least_margin;
  scaling.gain *= TOP * margin * margin;
  return scaling;
}

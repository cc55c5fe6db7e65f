// From the exact sums over a component's pixels to its Gaussian.

#define MOMENTS 10  // 1; r, g, b; rr, gr, gg, br, bg, bb.
#define VARIANCE_FLOOR 4.0f
#define POWER_STEPS 12

typedef struct {
  float rr, gr, gg, br, bg, bb;
} Covariance;

// Both in steps of 1/256, which a float holds exactly.
INLINE float mean_of(GLOBAL const long* sums, int channel) {
  return (float)(int)(sums[1 + channel] * 256 / sums[0]) * (1.0f / 256);
}

INLINE float covariance_of(GLOBAL const long* sums, int a, int b) {
  const long spread = sums[0] * sums[4 + a * (a + 1) / 2 + b] - sums[1 + a] * sums[1 + b];
  return (float)(int)(spread * 256 / (sums[0] * sums[0])) * (1.0f / 256) +
         (a == b ? VARIANCE_FLOOR : 0.0f);
}

INLINE Gaussian gaussian_of(Covariance spread, float share) {
  Gaussian fitted;
  const float per_red = divide_exactly(1.0f, spread.rr);
  fitted.below[0] = spread.gr * per_red;
  fitted.below[1] = spread.br * per_red;
  const float green = spread.gg - fitted.below[0] * spread.gr;
  const float per_green = divide_exactly(1.0f, green);
  const float blue_on_green = spread.bg - fitted.below[1] * spread.gr;
  fitted.below[2] = blue_on_green * per_green;
  const float blue = spread.bb - fitted.below[1] * spread.br - fitted.below[2] * blue_on_green;
  fitted.weight[0] = 0.5f * per_red;
  fitted.weight[1] = 0.5f * per_green;
  fitted.weight[2] = divide_exactly(0.5f, blue);
  fitted.offset = 0.5f * logarithm(spread.rr * green * blue) - logarithm(share);
  return fitted;
}

INLINE float larger_size(float size, float value) {
  return value > size ? value : -value > size ? -value : size;
}

// Moves the mean by a grey level along the axis of greatest spread. Two copies, moved opposite
// ways, part the component's pixels across that axis.
INLINE void nudge(Gaussian* fitted, Covariance spread, float sign) {
  float red = 1.0f, green = 0.75f, blue = 0.5f;
  ROLLED
  for (int step = 0; step < POWER_STEPS; ++step) {
    const float r = spread.rr * red + spread.gr * green + spread.br * blue;
    const float g = spread.gr * red + spread.gg * green + spread.bg * blue;
    const float b = spread.br * red + spread.bg * green + spread.bb * blue;
    const float scale = divide_exactly(1.0f, larger_size(larger_size(larger_size(1.0f, r), g), b));
    red = r * scale;
    green = g * scale;
    blue = b * scale;
  }
  fitted->mean[0] += sign * red;
  fitted->mean[1] += sign * green;
  fitted->mean[2] += sign * blue;
}

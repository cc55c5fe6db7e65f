// The arithmetic of one Gaussian. The including file defines Real: a float, or a vector of them.

typedef struct {
  Real mean[CHANNELS];
  Real variance;
} Gaussian;

// Means and weights decay without end, and devices differ on denormal numbers.
INLINE Real zero_if_tiny(Real value) {
  return value < 1e-12f ? 0.0f : value;
}

INLINE Real squared_distance(Gaussian gaussian, Gaussian pixel) {
  Real sum = 0.0f;
  EACH_CHANNEL(c) sum += (gaussian.mean[c] - pixel.mean[c]) * (gaussian.mean[c] - pixel.mean[c]);
  return sum;
}

INLINE Gaussian moved_toward(Gaussian gaussian, Gaussian pixel, Real step, float least_variance,
                             float most_variance) {
  const Real distance = squared_distance(gaussian, pixel);
  const Real variance = gaussian.variance + step * (distance - gaussian.variance);
  Gaussian moved;
  EACH_CHANNEL(c) {
    moved.mean[c] = zero_if_tiny(gaussian.mean[c] - step * (gaussian.mean[c] - pixel.mean[c]));
  }
  moved.variance = variance < least_variance  ? least_variance
                   : variance > most_variance ? most_variance
                                              : variance;
  return moved;
}

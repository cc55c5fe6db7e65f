// The colours of the background and of the object, each as a mixture of COMPONENTS Gaussians.

#define COMPONENTS 8
#define GAUSSIANS (2 * COMPONENTS)  // The background's come first.
#define ABSENT 1.0e9f               // The offset of a component with no pixels.

// The covariance is L D L', with L lower triangular and 1 along its diagonal.
typedef struct {
  float mean[3];
  float below[3];   // L: green on red, blue on red, blue on green.
  float weight[3];  // 1 / 2D.
  float offset;     // log(det D) / 2, less the log of its share of the pixels.
} Gaussian;

#define GAUSSIAN_WORDS 10

// Every item of the group must call it.
INLINE void fetch_mixtures(LOCAL Gaussian* copy, GLOBAL const Gaussian* mixtures) {
  if (item_id() < GAUSSIANS) copy[item_id()] = mixtures[item_id()];
  local_barrier();
}

typedef struct {
  float cost;  // The negative log of the density, but for a constant; never below 0.
  int component;
} Match;

INLINE Match best_match(LOCAL const Gaussian* mixture, int components, uint pixel) {
  Match best = {ABSENT, 0};
  SPARING_LOOP
  for (int component = 0; component < components; ++component) {
    LOCAL const Gaussian* one = &mixture[component];
    const float red = (float)channel_of(pixel, 0) - one->mean[0];
    const float green = (float)channel_of(pixel, 1) - one->mean[1] - one->below[0] * red;
    const float blue =
        (float)channel_of(pixel, 2) - one->mean[2] - one->below[1] * red - one->below[2] * green;
    const float cost = one->offset + one->weight[0] * red * red + one->weight[1] * green * green +
                       one->weight[2] * blue * blue;
    if (cost < best.cost) {
      best.cost = cost;
      best.component = component;
    }
  }
  return best;
}

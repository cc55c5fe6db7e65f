// GrabCut's energy as capacities, STEPS to a unit of log likelihood.

#include "cutout/canvas.h"
#include "cutout/mixture.h"
#include "imaging/functions.h"
#include "imaging/wide_sum.h"

#define STEPS 16.0f
#define MOST_PULL 1000.0f
#define RIM_PULL 20.0f     // Without a box, the photo's rim is likely to be background.
#define SETTLED (1 << 30)  // More than all the edges of a pixel.
#define FLOOR_SHARE 0.02f  // Of the smoothness, which even the sharpest edge costs.

INLINE int contrast(uint a, uint b) {
  int sum = 0;
  UNROLLED
  for (int channel = 0; channel < 3; ++channel) {
    const int difference = channel_of(a, channel) - channel_of(b, channel);
    sum += difference * difference;
  }
  return sum;
}

KERNEL(GROUP_SIZE) clear_contrast(GLOBAL uint* total) {
  if (item_id() < 2) total[item_id()] = 0;
}

LANE_KERNEL(GROUP_SIZE) sum_contrast(IMAGE(const uint, canvas), Size size, GLOBAL uint* total) {
  GROUP_TOTAL_SCRATCH(scratch, GROUP_SIZE);
  const int x = column_id(), y = group_y();
  int sum = 0;
  if (x + 1 < size.width) sum += contrast(ROW(canvas, y)[x], ROW(canvas, y)[x + 1]);
  if (x < size.width && y + 1 < size.height)
    sum += contrast(ROW(canvas, y)[x], ROW(canvas, y + 1)[x]);
  add_group_total(total, scratch, GROUP_SIZE, sum);
}

INLINE int weight(uint a, uint b, float sharpness, float smoothness) {
  return (int)((decay((float)contrast(a, b) * sharpness) + FLOOR_SHARE) * smoothness * STEPS);
}

// Contrast counts relative to twice its mean. `per_pair` is 2 over the number of pairs summed.
KERNEL(GROUP_SIZE)
weigh_edges(IMAGE(const uint, canvas), Size size, GLOBAL const uint* total, float per_pair,
            float smoothness, IMAGE(int, right), IMAGE(int, down), IMAGE(int, down_right),
            IMAGE(int, down_left)) {
  const int x = column_id(), y = group_y();
  if (x >= size.width) return;
  const float sum = ((float)total[1] * 256.0f + (float)(total[0] >> 24)) * 16777216.0f +
                    (float)(total[0] & 0xffffffu);
  const float sharpness = divide_exactly(1.0f, sum * per_pair + 1.0f),
              slanted = smoothness * 0.7071f;
  const int before = max(x - 1, 0), after = min(x + 1, size.width - 1),
            below = min(y + 1, size.height - 1);
  const uint pixel = ROW(canvas, y)[x];
  ROW(right, y)[x] = weight(pixel, ROW(canvas, y)[after], sharpness, smoothness);
  ROW(down, y)[x] = weight(pixel, ROW(canvas, below)[x], sharpness, smoothness);
  ROW(down_right, y)[x] = weight(pixel, ROW(canvas, below)[after], sharpness, slanted);
  ROW(down_left, y)[x] = weight(pixel, ROW(canvas, below)[before], sharpness, slanted);
}

// With `sides_are_settled`, only the undecided pixels of `sides` are open.
KERNEL(GROUP_SIZE)
price_pixels(IMAGE(const uint, canvas), Size size, Rect box, IMAGE(const uchar, sides),
             int sides_are_settled, int has_box, GLOBAL const Gaussian* mixtures,
             IMAGE(int, source), IMAGE(int, sink)) {
  LOCAL_ARRAY Gaussian gaussians[GAUSSIANS];
  fetch_mixtures(gaussians, mixtures);
  const int x = column_id(), y = group_y();
  if (x < size.width) {
    const uint pixel = ROW(canvas, y)[x];
    int side = given_side(pixel, box, x, y);
    if (side == SIDE_UNDECIDED && sides_are_settled) side = ROW(sides, y)[x];
    int pull = side == SIDE_OBJECT ? SETTLED : -SETTLED;
    if (side == SIDE_UNDECIDED) {
      const float odds = best_match(gaussians, COMPONENTS, pixel).cost -
                         best_match(gaussians + COMPONENTS, COMPONENTS, pixel).cost -
                         (!has_box && is_on_rim(size, x, y) ? RIM_PULL : 0.0f);
      pull = (int)((odds > MOST_PULL ? MOST_PULL : odds < -MOST_PULL ? -MOST_PULL : odds) * STEPS);
    }
    ROW(source, y)[x] = max(pull, 0);
    ROW(sink, y)[x] = max(-pull, 0);
  }
}

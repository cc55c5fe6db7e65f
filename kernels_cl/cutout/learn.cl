// Learns the mixtures. Pixels are summed in integers, so their order does not matter.

#include "cutout/canvas.h"
#include "cutout/mixture.h"
#include "imaging/functions.h"

#include "cutout/fit.h"
#include "imaging/group_sum.h"
#include "imaging/wide_sum.h"

#define ROWS 4     // For each group.
#define COPIES 16  // Of the local sums: neighbouring pixels mostly add to the same ones.
#define SUMS (GAUSSIANS * MOMENTS)
#define BINS GROUP_SIZE
#define BINS_PER_COST 8.0f

KERNEL(GROUP_SIZE) clear_model(GLOBAL long* sums, GLOBAL uint* histogram, GLOBAL float* mixtures) {
  if (item_id() < GAUSSIANS * GAUSSIAN_WORDS) mixtures[item_id()] = 0;
  if (item_id() < SUMS) sums[item_id()] = 0;
  histogram[item_id()] = 0;
}

INLINE void add_moments(LOCAL uint* sums, uint pixel) {
  atomic_add(sums, 1u);
  UNROLLED
  for (int a = 0; a < 3; ++a) {
    atomic_add(sums + (1 + a) * COPIES, (uint)channel_of(pixel, a));
    UNROLLED
    for (int b = 0; b <= a; ++b) {
      atomic_add(sums + (4 + a * (a + 1) / 2 + b) * COPIES,
                 (uint)(channel_of(pixel, a) * channel_of(pixel, b)));
    }
  }
}

// Adds each pixel that has a side to the likeliest of that side's first `components`.
KERNEL(GROUP_SIZE)
tally_colours(IMAGE(const uint, canvas), Size size, Rect box, IMAGE(const uchar, sides),
              GLOBAL const Gaussian* mixtures, int components, GLOBAL uint* sums) {
  LOCAL_ARRAY Gaussian gaussians[GAUSSIANS];
  LOCAL_ARRAY uint partial[SUMS * COPIES];
  for (int slot = item_id(); slot < SUMS * COPIES; slot += GROUP_SIZE) partial[slot] = 0;
  fetch_mixtures(gaussians, mixtures);

  const int x = column_id();
  for (int y = group_y() * ROWS; y < min((group_y() + 1) * ROWS, size.height) && x < size.width;
       ++y) {
    const uint pixel = ROW(canvas, y)[x];
    const int given = given_side(pixel, box, x, y),
              side = given != SIDE_UNDECIDED ? given : ROW(sides, y)[x];
    if (side == SIDE_UNDECIDED) continue;
    const int first = side == SIDE_OBJECT ? COMPONENTS : 0;
    const int gaussian =
        first + (components > 1 ? best_match(gaussians + first, components, pixel).component : 0);
    add_moments(partial + gaussian * MOMENTS * COPIES + item_id() % COPIES, pixel);
  }
  local_barrier();

  if (item_id() < SUMS) {
    uint total = 0;
    for (int copy = 0; copy < COPIES; ++copy)
      total += partial[item_id() * COPIES + (copy + item_id()) % COPIES];
    if (total != 0) add_wide(sums + 2 * item_id(), total);
  }
}

// With `split`, components 2k and 2k + 1 are the halves of k. Without, a side that has no pixels
// keeps its mixture. Leaves the sums cleared, and each side's count in `counts`.
KERNEL(GAUSSIANS)
fit_mixtures(GLOBAL long* sums, int split, GLOBAL Gaussian* mixtures, GLOBAL uint* counts) {
  const int component = item_id() % COMPONENTS, first = item_id() - component;
  GLOBAL const long* own = sums + (first + (split ? component / 2 : component)) * MOMENTS;
  int pixels = 0;
  for (int other = 0; other < COMPONENTS; ++other) pixels += (int)sums[(first + other) * MOMENTS];
  if (component == 0) counts[first / COMPONENTS] = pixels;

  Gaussian fitted = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, ABSENT};
  if (own[0] != 0) {
    const Covariance spread = {covariance_of(own, 0, 0), covariance_of(own, 1, 0),
                               covariance_of(own, 1, 1), covariance_of(own, 2, 0),
                               covariance_of(own, 2, 1), covariance_of(own, 2, 2)};
    fitted = gaussian_of(spread, divide_exactly((float)(int)own[0], (float)pixels));
    UNROLLED
    for (int channel = 0; channel < 3; ++channel) fitted.mean[channel] = mean_of(own, channel);
    if (split) nudge(&fitted, spread, component % 2 == 0 ? -1.0f : 1.0f);
  }
  if (split || pixels != 0) mixtures[item_id()] = fitted;
  global_barrier();
  for (int moment = 0; moment < MOMENTS; ++moment) sums[item_id() * MOMENTS + moment] = 0;
}

KERNEL(GROUP_SIZE) guess_from_box(IMAGE(uchar, sides), Size size, Rect inner) {
  const int x = column_id(), y = group_y();
  if (x < size.width)
    ROW(sides, y)[x] = rect_contains(inner, x, y) ? SIDE_UNDECIDED : SIDE_BACKGROUND;
}

// Ranks the open pixels by how unlike the background they are, and leaves the ranks in `sides`.
KERNEL(GROUP_SIZE)
rank_pixels(IMAGE(const uint, canvas), Size size, Rect box, IMAGE(uchar, sides),
            GLOBAL const Gaussian* mixtures, GLOBAL uint* histogram) {
  LOCAL_ARRAY Gaussian gaussians[GAUSSIANS];
  LOCAL_ARRAY uint counts[BINS];
  counts[item_id()] = 0;
  fetch_mixtures(gaussians, mixtures);
  const int x = column_id();
  for (int y = group_y() * ROWS; y < min((group_y() + 1) * ROWS, size.height) && x < size.width;
       ++y) {
    const uint pixel = ROW(canvas, y)[x];
    const float rank = best_match(gaussians, COMPONENTS, pixel).cost * BINS_PER_COST;
    const int bin = rank < BINS - 1 ? (int)rank : BINS - 1;
    ROW(sides, y)[x] = (uchar)bin;
    if (given_side(pixel, box, x, y) == SIDE_UNDECIDED) atomic_add(&counts[bin], 1u);
  }
  local_barrier();
  if (counts[item_id()] != 0) atomic_add(&histogram[item_id()], counts[item_id()]);
}

// The third that is least like the background is taken for object, and the third that is most like
// it for background (Lempitsky and others, 2009). A bin goes where its middle falls, but the
// highest is all object, however much of the box that is.
LANE_KERNEL(GROUP_SIZE)
guess_from_ranks(IMAGE(uchar, sides), Size size, GLOBAL const uint* histogram) {
  LOCAL_ARRAY uint up_to[BINS];
  const uint running = group_running_sum(up_to, BINS, histogram[item_id()]);
  up_to[item_id()] = running;
  local_barrier();
  const int x = column_id();
  for (int y = group_y() * ROWS; y < min((group_y() + 1) * ROWS, size.height) && x < size.width;
       ++y) {
    const int bin = ROW(sides, y)[x];
    const uint sixths = 3 * (2 * up_to[bin] - histogram[bin]), all = up_to[BINS - 1];
    ROW(sides, y)
    [x] = sixths > 4 * all || up_to[bin] == all ? SIDE_OBJECT
          : sixths <= 2 * all                   ? SIDE_BACKGROUND
                                                : SIDE_UNDECIDED;
  }
}

// A short stroke shows few of the object's colours. So the tenth of the photo that is least like
// the background is taken for object too, as far as it is much less like it than the median pixel
// is.
LANE_KERNEL(GROUP_SIZE)
guess_from_outliers(IMAGE(uchar, sides), Size size, GLOBAL const uint* histogram) {
  LOCAL_ARRAY uint up_to[BINS];
  const uint running = group_running_sum(up_to, BINS, histogram[item_id()]);
  up_to[item_id()] = running;
  local_barrier();
  const int x = column_id(), margin = (int)(6 * BINS_PER_COST);
  for (int y = group_y() * ROWS; y < min((group_y() + 1) * ROWS, size.height) && x < size.width;
       ++y) {
    const int bin = ROW(sides, y)[x];
    const uint all = up_to[BINS - 1];
    const bool is_outlier =
        bin > margin && 10 * up_to[bin] > 9 * all && 2 * up_to[max(bin - margin - 1, 0)] >= all;
    ROW(sides, y)
    [x] = is_on_rim(size, x, y) ? SIDE_BACKGROUND : is_outlier ? SIDE_OBJECT : SIDE_UNDECIDED;
  }
}

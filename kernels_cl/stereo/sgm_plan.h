// What a step along a path needs to know. The lanes of a team work that out for many steps side by
// side, which leaves a step only its recurrence.
//
// Defines: RUN, VOLUMES.

#include "stereo/sgm_lines.h"
#include "stereo/sgm_search.h"

// The left descriptor; P2 - P1; where the right descriptors start; whose sums, counting all
// volumes.
INLINE uint4 plan_step(Search search, Sweep sweep, int direction, int line, int index,
                       GLOBAL const uint* left_descriptors, GLOBAL const uchar* greys) {
  const Step step = step_on_line(search.size, sweep, direction, line, index, greys);
  const int pixel = step.y * search.size.width + step.x;
  const int copy = first_place(search, step.x) & (RUN - 1);
  const int volume = direction & (VOLUMES - 1);
  return make_uint4(left_descriptors[pixel], (uint)(step.p2 - sweep.p1),
                    copy_start(search, step.y, copy) + first_place(search, step.x) - copy,
                    (uint)(volume * search.size.width * search.size.height + pixel));
}

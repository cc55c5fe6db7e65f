// The lines along which semi-global matching's paths run, and the penalty of a step.
//
// Directions come in opposite pairs: along rows, along columns, and the two diagonals. Diagonals
// wrap round the image's sides, so all lines of a direction are equally long.

// A path cost that never wins.
#define FAR 0x2000u

// The change of grey that halves P2.
#define EDGE 6

// The host's stereo::Sweep: what one launch walks.
typedef struct {
  uint directions;  // Four bits for each row of the grid.
  int p1, p2;
} Sweep;

INLINE int line_count(Size size, int direction) {
  return direction < 2 ? size.height : size.width;
}

INLINE int line_length(Size size, int direction) {
  return direction < 2 ? size.width : size.height;
}

// A P2 of 0 forgets the path so far, and that is how one begins.
typedef struct {
  int x, y, p2;
} Step;

INLINE Step step_on_line(Size size, Sweep sweep, int direction, int line, int index,
                         GLOBAL const uchar* greys) {
  const int width = size.width;
  const int sense = direction & 1 ? -1 : 1;
  const int along = sense > 0 ? index : line_length(size, direction) - 1 - index;
  const int slant = direction < 4 ? 0 : direction < 6 ? 1 : -1;
  const int dx = direction < 2 ? sense : sense * slant;
  const int dy = direction < 2 ? 0 : sense;
  int x = direction < 2 ? along : line;
  if (slant != 0) x = (uint)(line + slant * along + width * size.height) % (uint)width;
  const int y = direction < 2 ? line : along;

  const int pixel = y * width + x;
  // All ones, unless the path begins here.
  const int goes_on = (-index & (dx - x - 1) & (x - dx - width)) >> 31;
  const int change = greys[pixel] - greys[pixel - ((dy * width + dx) & goes_on)];
  const int p2 = max(sweep.p1, (int)((uint)(sweep.p2 * EDGE) / (uint)(EDGE + abs(change))));
  const Step step = {x, y, p2 & goes_on};
  return step;
}

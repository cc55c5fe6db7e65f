// A frame as filling and confidence want it, in the matcher's layout. An item makes one pixel.
//
// Defines: GROUP_SIZE, CHANNELS, SAMPLE_BITS (8 or 16).

#include "depth/turn.h"

#if SAMPLE_BITS == 8
typedef uchar Sample;
#else
typedef ushort Sample;
#endif

// `colours` has a byte for each channel. `levels` is their mean in 16 bits: unlike a grey byte, it
// keeps the faint shading of a blank surface.
KERNEL(GROUP_SIZE)
make_guide(IMAGE(const Sample, frame), int bits, int side, Size size, int keeps_colours,
           IMAGE(uint, colours), IMAGE(ushort, levels)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  const Place from = turned(x, group_y(), size, side);
  uint colour = 0, sum = 0;
  UNROLLED
  for (int c = 0; c < 3; ++c) {
    const uint level =
        min((uint)ROW(frame, from.y)[CHANNELS * from.x + c % CHANNELS] << (16 - bits), 65535u);
    colour |= level >> 8 << 8 * c;
    sum += level;
  }
  if (keeps_colours) ROW(colours, group_y())[x] = colour;
  ROW(levels, group_y())[x] = (ushort)(sum / 3);
}

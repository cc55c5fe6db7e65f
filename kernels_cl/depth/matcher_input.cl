// A frame as a matcher wants it: grey, of its depth, and in its layout. An item makes one pixel.
//
// Defines: GROUP_SIZE, CHANNELS, SAMPLE_BITS and GREY_BITS (8 or 16).

#include "depth/turn.h"
#include "imaging/grey.h"

#if SAMPLE_BITS == 8
typedef uchar Sample;
#else
typedef ushort Sample;
#endif

#if GREY_BITS == 8
typedef uchar Grey;
#else
typedef ushort Grey;
#endif

INLINE uint rescaled(uint sample, int bits) {
  return min(sample << (16 - bits), 65535u) >> (16 - GREY_BITS);
}

// `bits` of a sample are significant, and `size` is that of `grey`.
KERNEL(GROUP_SIZE)
matcher_input(IMAGE(const Sample, frame), int bits, int side, Size size, IMAGE(Grey, grey)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  const Place from = turned(x, group_y(), size, side);
  GLOBAL const Sample* pixel = ROW(frame, from.y) + CHANNELS * from.x;
#if CHANNELS == 1
  const uint level = rescaled(pixel[0], bits);
#else
  const uint level =
      weigh_colour(rescaled(pixel[0], bits), rescaled(pixel[1], bits), rescaled(pixel[2], bits));
#endif
  ROW(grey, group_y())[x] = (Grey)level;
}

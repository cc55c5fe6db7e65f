// Between the two orders of colour channels. An item makes one pixel.
//
// Defines: GROUP_SIZE, SAMPLE_BITS (8 or 16).

#if SAMPLE_BITS == 8
typedef uchar Sample;
#else
typedef ushort Sample;
#endif

KERNEL(GROUP_SIZE)
swap_red_blue(IMAGE(const Sample, input), int width, IMAGE(Sample, output)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  UNROLLED
  for (int channel = 0; channel < 3; ++channel) {
    ROW(output, group_y())[3 * x + channel] = ROW(input, group_y())[3 * x + 2 - channel];
  }
}

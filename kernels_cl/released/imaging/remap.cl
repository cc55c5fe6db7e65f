// Bilinear warping through a map. An item makes one pixel, and the map's 8 bytes bound it.
//
// Defines: GROUP_SIZE, CHANNELS, SAMPLE_BITS (8 or 16).

#if SAMPLE_BITS == 8
typedef uchar Sample;
#else
typedef ushort Sample;
#endif

// The two pixels on either side of a position. One that is outside has no weight, and a safe index.
typedef struct {
  int before, after;
  float before_weight, after_weight;
} Neighbours;

// `step` is 2 to the power of -`bits`. The first comparison also catches what is not a number.
INLINE Neighbours neighbours_of(float position, int length, int bits, float step) {
  const float near = position > -1.0f ? min(position, (float)length) : -1.0f;
  const int steps = (int)rint(near * (float)(1 << bits));
  const int before = steps >> bits;
  const float fraction = (float)(steps & ((1 << bits) - 1)) * step;
  Neighbours result;
  result.before = clamp(before, 0, length - 1);
  result.after = min(before + 1, length - 1);
  result.before_weight = before >= 0 && before < length ? 1.0f - fraction : 0.0f;
  result.after_weight = before + 1 < length ? fraction : 0.0f;
  return result;
}

INLINE float sample_row(GLOBAL const Sample* channel, Neighbours columns) {
  return (float)channel[CHANNELS * columns.before] * columns.before_weight +
         (float)channel[CHANNELS * columns.after] * columns.after_weight;
}

KERNEL(GROUP_SIZE)
remap_bilinear(IMAGE(const Sample, input), Size input_size, IMAGE(const float, map), int bits,
               float step, int width, IMAGE(Sample, output)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  GLOBAL const float* point = ROW(map, group_y()) + 2 * x;
  const Neighbours columns = neighbours_of(point[0], input_size.width, bits, step);
  const Neighbours rows = neighbours_of(point[1], input_size.height, bits, step);
  UNROLLED
  for (int channel = 0; channel < CHANNELS; ++channel) {
    const float value =
        sample_row(ROW(input, rows.before) + channel, columns) * rows.before_weight +
        sample_row(ROW(input, rows.after) + channel, columns) * rows.after_weight;
    ROW(output, group_y())[CHANNELS * x + channel] = (Sample)(int)(value + 0.5f);
  }
}

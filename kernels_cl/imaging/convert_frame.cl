// From a decoder's planes to an upright grey or RGB frame. An item makes one pixel. It takes the
// nearest chroma sample, and when scaling the mean of the area that it covers.
//
// Defines: GROUP_SIZE, DEEP, CHANNELS, IS_YUV, SCALES.

#if DEEP
typedef ushort Sample;
#else
typedef uchar Sample;
#endif

typedef struct {
  int upright_width, upright_height, width, height;
  int luma_step, chroma_step, chroma_shift_x, chroma_shift_y;
  int padding_bits, sample_mask;
  int transposed, from_right, from_bottom;
} Layout;

typedef struct {
  int luma, red_v, green_u, green_v, blue_u;
  int black, neutral, most;
} Gains;

// One component of pixel (x, y) of the upright frame.
INLINE uint stored_at(GLOBAL const Sample* plane, uint pitch, Layout layout, int is_chroma, int x,
                      int y) {
  if (layout.transposed ? layout.from_bottom : layout.from_right) x = layout.upright_width - 1 - x;
  if (layout.transposed ? layout.from_right : layout.from_bottom) y = layout.upright_height - 1 - y;
  const uint column = (layout.transposed ? y : x) >> (is_chroma ? layout.chroma_shift_x : 0);
  const uint row = (layout.transposed ? x : y) >> (is_chroma ? layout.chroma_shift_y : 0);
  const uint sample =
      plane[row * pitch + column * (is_chroma ? layout.chroma_step : layout.luma_step)];
  return DEEP ? sample >> layout.padding_bits & layout.sample_mask : sample;
}

// How much of stored pixel `i` a pixel covers that starts at `start`, where a stored pixel is `to`
// long and one of the result is `from` long.
INLINE uint covered(int i, int start, int from, int to) {
  return min(start + from, (i + 1) * to) - max(start, i * to);
}

INLINE int component_at(GLOBAL const Sample* plane, uint pitch, Layout layout, int is_chroma, int x,
                        int y) {
  if (!SCALES) return stored_at(plane, pitch, layout, is_chroma, x, y);
  const int across = layout.upright_width, down = layout.upright_height;
  const int left = x * across, top = y * down;
  // Each row's mean is rounded, which keeps the sums within 32 bits.
  uint sum = down / 2;
  for (int j = top / layout.height; j * layout.height < top + down; ++j) {
    uint row_sum = across / 2;
    for (int i = left / layout.width; i * layout.width < left + across; ++i) {
      row_sum +=
          covered(i, left, across, layout.width) * stored_at(plane, pitch, layout, is_chroma, i, j);
    }
    sum += covered(j, top, down, layout.height) * (row_sum / across);
  }
  return sum / down;
}

INLINE Sample from_4096ths(int sum, Gains gains) {
  return (Sample)clamp((sum + 2048) >> 12, 0, gains.most);
}

KERNEL(GROUP_SIZE)
convert_frame(IMAGE(const Sample, first), IMAGE(const Sample, second), IMAGE(const Sample, third),
              Layout layout, Gains gains, IMAGE(Sample, result)) {
  const int x = group_x() * GROUP_SIZE + item_id(), y = group_y();
  if (x >= layout.width) return;
  GLOBAL Sample* pixel = ROW(result, y) + CHANNELS * x;
  const int a = component_at(ROW(first, 0), first_pitch, layout, 0, x, y);
#if CHANNELS == 1
  pixel[0] = (Sample)a;
#else
  const int b = component_at(ROW(second, 0), second_pitch, layout, 1, x, y);
  const int c = component_at(ROW(third, 0), third_pitch, layout, 1, x, y);
  const int grey = (a - gains.black) * gains.luma, u = b - gains.neutral, v = c - gains.neutral;
  pixel[0] = IS_YUV ? from_4096ths(grey + gains.red_v * v, gains) : (Sample)a;
  pixel[1] = IS_YUV ? from_4096ths(grey - gains.green_u * u - gains.green_v * v, gains) : (Sample)b;
  pixel[2] = IS_YUV ? from_4096ths(grey + gains.blue_u * u, gains) : (Sample)c;
#endif
}

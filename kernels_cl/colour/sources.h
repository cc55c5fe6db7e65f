// For each layout of a source: read_run(), which fills SOURCE_WORDS words with all that a run of
// pixels needs, and rgb_in(), which gives the colour of one of them.

// One image of the batch, and the run's place in it. `count` pixels of the row are left.
typedef struct {
  uint start, pitch;
  Size size;
  int x, y, count;
} Run;

// The gains of YUV have GAIN_BITS of fraction. In a Bayer mosaic, red is at (red_x, red_y).
typedef struct {
  int black, luma_gain, red_from_v, green_from_u, green_from_v, blue_from_u;
  int red_x, red_y;
} Decoding;

#if SOURCE <= LAB

#define SOURCE_WORDS (4 * CHANNELS_OF(SOURCE))

INLINE void read_run(GLOBAL const Element* input, Run run, uint* words) {
  read_words(input, run.start + run.y * run.pitch + run.x * CHANNELS_OF(SOURCE),
             run.count * CHANNELS_OF(SOURCE), words, SOURCE_WORDS);
}

INLINE Colour rgb_in(const uint* words, int i, Run run, Decoding decoding) {
  const int channels = CHANNELS_OF(SOURCE);
  const Level first = level_in(words, channels * i);
  const Level second = level_in(words, channels * i + min(1, channels - 1));
  const Level third = level_in(words, channels * i + min(2, channels - 1));
#if SOURCE == HSV
  return from_hsv(first, second, third);
#elif SOURCE == LAB
  return from_lab(first, second, third);
#elif SOURCE == YCBCR
  return from_ycbcr(first, second, third);
#elif SOURCE == YCRCB
  return from_ycbcr(first, third, second);
#else
  Colour rgb = IS_BLUE_FIRST(SOURCE) ? opaque(third, second, first) : opaque(first, second, third);
  if (channels == 4) rgb.alpha = level_in(words, channels * i + channels - 1);
  return rgb;
#endif
}

#elif SOURCE <= UYVY

#define SOURCE_WORDS 8

// Where pixel i has its samples among those words.
#if SOURCE == YUYV || SOURCE == UYVY
#define LUMA_AT(i) (2 * (i) + (SOURCE == UYVY))
#define U_AT(i) ((i) / 2 * 4 + (SOURCE == YUYV))
#define V_AT(i) (U_AT(i) + 2)
#elif SOURCE == I420
#define LUMA_AT(i) (i)
#define U_AT(i) (RUN + (i) / 2)
#define V_AT(i) (U_AT(i) + RUN / 2)
#else
#define LUMA_AT(i) (i)
#define U_AT(i) (RUN + (i) / 2 * 2 + (SOURCE == NV21))
#define V_AT(i) (U_AT(i) ^ 1)
#endif

#define PADDING_BITS (SOURCE == P010 ? 6 : 0)
#define GAIN_BITS (SOURCE == P010 ? 13 : 20)

INLINE void read_run(GLOBAL const Element* input, Run run, uint* words) {
#if SOURCE == YUYV || SOURCE == UYVY
  read_words(input, run.start + run.y * run.pitch + 2 * run.x, 2 * run.count, words, 8);
#else
  read_words(input, run.start + run.y * run.pitch + run.x, run.count, words, 4);
  const uint chroma = run.start + run.size.height * run.pitch;
#if SOURCE == I420
  // A row of the array holds two of a plane's, and those of V follow straight on those of U.
  UNROLLED
  for (int plane = 0; plane < 2; ++plane) {
    const int row = (run.y + plane * run.size.height) / 2;
    read_words(input, chroma + row / 2 * run.pitch + (row % 2 * run.size.width + run.x) / 2,
               run.count / 2, words + 4 + 2 * plane, 2);
  }
#else
  read_words(input, chroma + run.y / 2 * run.pitch + run.x, run.count, words + 4, 4);
#endif
#endif
}

INLINE Colour rgb_in(const uint* words, int i, Run run, Decoding decoding) {
  const int luma = level_in(words, LUMA_AT(i));
#if TARGET == GREY
  return opaque(luma, luma, luma);
#else
  const int u = (level_in(words, U_AT(i)) >> PADDING_BITS) - (MIDDLE >> PADDING_BITS);
  const int v = (level_in(words, V_AT(i)) >> PADDING_BITS) - (MIDDLE >> PADDING_BITS);
  const int half_level = 1 << (GAIN_BITS - 1);
  // The two pixels of a pair share these.
  const int red = decoding.red_from_v * v + half_level;
  const int green = decoding.green_from_u * u + decoding.green_from_v * v + half_level;
  const int blue = decoding.blue_from_u * u + half_level;
  const int grey = max((luma >> PADDING_BITS) - decoding.black, 0) * decoding.luma_gain;
  return opaque((grey + red) >> GAIN_BITS, (grey + green) >> GAIN_BITS, (grey + blue) >> GAIN_BITS);
#endif
}

#else

// Three rows of the run, and then the samples before and after each.
#define SOURCE_WORDS 18

// The pixels along the edge repeat those next to them, as in OpenCV.
INLINE int inner_row(Run run) {
  return clamp(run.y, 1, run.size.height - 2);
}

// `around` holds the 3x3 samples about the pixel at (x, y).
INLINE Colour demosaic(const int* around, int x, int y, Decoding decoding) {
  const int across = around[3] + around[5], down = around[1] + around[7];
  const int corners = around[0] + around[2] + around[6] + around[8];
  const bool is_red_row = (y & 1) == decoding.red_y;
  const bool is_green = is_red_row != ((x & 1) == decoding.red_x);
  const int of_this_row = is_green ? descaled(across, 1) : around[4];
  const int of_the_next = is_green ? descaled(down, 1) : descaled(corners, 2);
  return opaque(is_red_row ? of_this_row : of_the_next,
                is_green ? around[4] : descaled(across + down, 2),
                is_red_row ? of_the_next : of_this_row);
}

INLINE void read_run(GLOBAL const Element* input, Run run, uint* words) {
  UNROLLED
  for (int row = 0; row < 3; ++row) {
    const uint start = run.start + (inner_row(run) + row - 1) * run.pitch;
    read_words(input, start + run.x, run.count, words + 4 * row, 4);
    words[12 + row] = input[start + max(run.x - 1, 0)];
    words[15 + row] = input[start + min(run.x + RUN, run.size.width - 1)];
  }
}

// It is wrong for the first and the last pixel of a row, which rgb_at_edge() gives.
INLINE Colour rgb_in(const uint* words, int i, Run run, Decoding decoding) {
  int around[9];
  UNROLLED
  for (int k = 0; k < 9; ++k) {
    const int row = k / 3, at = i + k % 3 - 1;
    around[k] = at < 0      ? (int)words[12 + row]
                : at == RUN ? (int)words[15 + row]
                            : level_in(words + 4 * row, at);
  }
  return demosaic(around, i, inner_row(run), decoding);
}

INLINE Colour rgb_at_edge(GLOBAL const Element* input, Run run, int x, Decoding decoding) {
  const int column = clamp(x, 1, run.size.width - 2);
  int around[9];
  UNROLLED
  for (int k = 0; k < 9; ++k)
    around[k] = input[run.start + (inner_row(run) + k / 3 - 1) * run.pitch + column + k % 3 - 1];
  return demosaic(around, column, inner_row(run), decoding);
}

#endif

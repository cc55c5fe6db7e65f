// Block matching, first stage: filters both images into the planes that the matcher reads, and
// marks the disparities that it will not write as invalid.
//
// A row of the planes holds the left image and then the right, each shifted so that the matcher's
// loads are aligned, and padded with its edge pixels so that they need no bounds. One more row,
// the null row, holds the filter's zero in both: taking it from a running sum changes nothing.
//
// An item makes one word (four pixels) in each of ROWS rows. Instruction issue bounds it.
//
// Defines: GROUP_SIZE, ROWS, NORMALIZED.

typedef struct {
  int left_words, right_words;  // The width of each part.
  int left_x, right_x;          // The image column at which each part starts.
  int cap, window;
} Prefilter;

typedef struct {
  GLOBAL const uchar* pixels;
  uint offset, pitch;
  Size size;
} Source;

INLINE int pixel_at(Source source, int x, int y) {
  const uint row = (uint)clamp(y, 0, source.size.height - 1);
  return source
      .pixels[source.offset + row * source.pitch + (uint)clamp(x, 0, source.size.width - 1)];
}

#if NORMALIZED

// Adds `sign` times the sum along the window of row y, for the four columns from x.
INLINE void add_window_row(int* sums, Source source, int x, int y, int radius, int sign) {
  int centre = clamp(x, 0, source.size.width - 1);
  int sum = 0;
  for (int i = -radius; i <= radius; ++i) sum += pixel_at(source, centre + i, y);
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    if (x + i > centre && x + i < source.size.width) {
      ++centre;
      sum += pixel_at(source, centre + radius, y) - pixel_at(source, centre - radius - 1, y);
    }
    sums[i] += sign * sum;
  }
}

// A pixel's weighted cross, less the mean of the window around it.
INLINE void find_responses(int responses[ROWS][4], Source source, int x, int top, int window) {
  const int radius = window / 2;
  const int eighth = window * window / 8;
  const int scale = (1024 + eighth) / (2 * eighth);
  int sums[4] = {0, 0, 0, 0};
  for (int y = top - radius; y <= top + radius; ++y) add_window_row(sums, source, x, y, radius, 1);
  SPARINGLY_UNROLLED
  for (int row = 0; row < hidden_count(ROWS); ++row) {
    const int y = top + row;
    x = afresh(x, y);
    if (row > 0) {
      add_window_row(sums, source, x, y + radius, radius, 1);
      add_window_row(sums, source, x, y - radius - 1, radius, -1);
    }
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      // Afresh, so that one pixel's loads wait for the last one's, and not all 20 are held.
      const int column = afresh(x + i, i > 0 ? responses[ROWS - 1][i - 1] : 0);
      const int u = clamp(column, 0, source.size.width - 1);
      const int cross = 4 * pixel_at(source, u, y) + pixel_at(source, u - 1, y) +
                        pixel_at(source, u + 1, y) + pixel_at(source, u, y - 1) +
                        pixel_at(source, u, y + 1);
      // A rolled loop cannot index registers, so each row goes in last and moves the others down.
      UNROLLED
      for (int earlier = 1; earlier < ROWS; ++earlier)
        responses[earlier - 1][i] = responses[earlier][i];
      responses[ROWS - 1][i] = ((cross * eighth - sums[i]) * scale) >> 10;
    }
  }
}

#else

// The horizontal Sobel gradient. Rows beyond the image are mirrored.
INLINE void find_responses(int responses[ROWS][4], Source source, int x, int top, int window) {
  const Size size = source.size;
  int slopes[ROWS + 2][4];
  UNROLLED
  for (int row = 0; row < ROWS + 2; ++row) {
    const int y = top + row - 1;
    const int mirrored = min(max(y, -y), 2 * size.height - 2 - y);
    int pixels[6];
    UNROLLED
    for (int i = 0; i < 6; ++i) pixels[i] = pixel_at(source, x + i - 1, mirrored);
    UNROLLED
    for (int i = 0; i < 4; ++i) slopes[row][i] = pixels[i + 2] - pixels[i];
  }
  UNROLLED
  for (int row = 0; row < ROWS; ++row) {
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      responses[row][i] =
          (slopes[row][i] + slopes[row + 1][i]) + (slopes[row + 1][i] + slopes[row + 2][i]);
    }
  }
}

#endif

// As in OpenCV, the gradient is zero in the first and the last column, and in the last row of an
// odd height. These give the bytes of a word, and the rows, that have a response.
INLINE uint responding_bytes(int x, int width) {
  uint bytes = 0;
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    if (NORMALIZED || (x + i > 0 && x + i < width - 1)) bytes |= 0xffu << (8 * i);
  }
  return bytes;
}

INLINE int responding_rows(int height) {
  return NORMALIZED ? height : height & ~1;
}

// From image column x on, into `word` of the planes' rows from `top` on.
INLINE void filter_word(Source source, int x, int top, Prefilter filter, GLOBAL uint* planes,
                        int word) {
  const Size size = source.size;
  const int row_words = filter.left_words + filter.right_words;
  int responses[ROWS][4];
  find_responses(responses, source, x, top, filter.window);
  UNROLLED
  for (int row = 0; row < ROWS; ++row) {
    const int y = top + row;
    const uint zeros = filter.cap * 0x01010101u;
    uint packed = zeros;
    UNROLLED
    for (int i = 0; i < 4; ++i)
      packed += (uint)clamp(responses[row][i], -filter.cap, filter.cap) << (8 * i);
    const uint kept = y < responding_rows(size.height) ? responding_bytes(x, size.width) : 0;
    if (y <= size.height) planes[(uint)y * row_words + word] = (packed & kept) | (zeros & ~kept);
  }
}

// The first groups of a row take the left image, and the rest the right. Each image has a branch of
// its own, since a pointer that could be either costs Intel's GPUs 64-bit arithmetic at every load.
KERNEL(GROUP_SIZE)
prefilter_pair(IMAGE(const uchar, left), IMAGE(const uchar, right), Size size, Prefilter filter,
               GLOBAL uint* planes, IMAGE(short, disparity), Rect matched, int invalid) {
  const int word = group_x() * GROUP_SIZE + item_id();
  const int right_word = word - DIVIDE_UP(filter.left_words, GROUP_SIZE) * GROUP_SIZE;
  const int top = group_y() * ROWS;
  if (word < filter.left_words) {
    const Source source = {left, left_offset, left_pitch, size};
    filter_word(source, filter.left_x + 4 * word, top, filter, planes, word);
  } else if ((uint)right_word < (uint)filter.right_words) {
    const Source source = {right, right_offset, right_pitch, size};
    filter_word(source, filter.right_x + 4 * right_word, top, filter, planes,
                filter.left_words + right_word);
  }

  const bool has_margin_row = top < matched.y || top + ROWS > matched.y + matched.height;
  for (int x = word; x < size.width; x += groups_across() * GROUP_SIZE) {
    if (!has_margin_row && rect_contains(matched, x, top)) continue;
    UNROLLED
    for (int row = 0; row < ROWS; ++row) {
      const int y = top + row;
      if (y < size.height && !rect_contains(matched, x, y)) ROW(disparity, y)[x] = (short)invalid;
    }
  }
}

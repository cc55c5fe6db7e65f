// From the photo to the first level of the pyramids: intensity, red-green, blue-yellow and flicker.

#include "saliency/maps.h"

#define FLICKER_NOISE (4.0f / 255)

typedef struct {
  float red, green, blue;
} Colour;

// With both lengths stretched to their product: how much of a working pixel a source pixel covers.
INLINE uint overlap(int source, int source_length, int working, int working_length) {
  return min((source + 1) * working_length, (working + 1) * source_length) -
         max(source * working_length, working * source_length);
}

// The sum of each channel over a working pixel, weighted by area. A grey photo has one channel.
INLINE Colour area_sum(IMAGE(const uchar, photo), Size size, int channels, Size working, int column,
                       int row) {
  const int left = column * size.width / working.width,
            right = DIVIDE_UP((column + 1) * size.width, working.width);
  const int top = row * size.height / working.height,
            bottom = DIVIDE_UP((row + 1) * size.height, working.height);
  const int step = channels / 3;
  Colour sum = {0.0f, 0.0f, 0.0f};
  ROLLED
  for (int y = top; y < bottom; ++y) {
    uint red = 0, green = 0, blue = 0;
    SPARING_LOOP
    for (int x = left; x < right; ++x) {
      GLOBAL const uchar* pixel = ROW(photo, y) + x * channels;
      const uint weight = overlap(x, size.width, column, working.width);
      red += weight * pixel[0];
      green += weight * pixel[step];
      blue += weight * pixel[2 * step];
    }
    const float weight = (float)overlap(y, size.height, row, working.height);
    sum.red += weight * (float)red;
    sum.green += weight * (float)green;
    sum.blue += weight * (float)blue;
  }
  return sum;
}

KERNEL(GROUP_SIZE) forget_brightest(GLOBAL uint* brightest) {
  if (item_id() == 0) *brightest = 0;
}

// The greatest sum of red, green and blue. A group takes a row.
LANE_KERNEL(GROUP_SIZE)
find_brightest(IMAGE(const uchar, photo), Size size, int channels, GLOBAL uint* brightest) {
  PAIR_SCRATCH(scratch);
  Range range = {0, 0};
  SPARING_LOOP
  for (int x = item_id(); x < size.width; x += GROUP_SIZE) {
    GLOBAL const uchar* pixel = ROW(photo, group_y()) + x * channels;
    range.most = max(range.most, (uint)(pixel[0] + pixel[channels / 3] + pixel[channels / 3 * 2]));
  }
  note_range(0, brightest, scratch, range);
}

// Itti's four broadly tuned colours, over the intensity. They are taken in integers, at twice
// their size, so that grey has exactly none.
INLINE float2 hue_opponents(GLOBAL const uchar* pixel, int channels, uint brightest) {
  const int r = pixel[0], g = pixel[channels / 3], b = pixel[channels / 3 * 2];
  if ((uint)(10 * (r + g + b)) <= brightest) return make_float2(0.0f, 0.0f);
  const int red = max(2 * r - g - b, 0), green = max(2 * g - r - b, 0);
  const int blue = max(2 * b - r - g, 0), yellow = max(2 * (min(r, g) - b), 0);
  const float scale = divide_exactly(1.5f, (float)(r + g + b));
  return make_float2((float)(red - green) * scale, (float)(blue - yellow) * scale);
}

typedef struct {
  int channels;
  int uses_hue;  // Then the working size is the photo's.
  int has_flicker, has_previous;
  float per_sum;
  int statistics_words;
} Intake;

// Also clears the statistics for the launches that follow.
KERNEL(GROUP_SIZE)
take_planes(IMAGE(const uchar, photo), Size size, Size working, Intake intake,
            GLOBAL const uint* brightest, GLOBAL float* arena, GLOBAL float* previous,
            GLOBAL uint* statistics) {
  const int pixel = group_x() * GROUP_SIZE + item_id(), area = working.width * working.height;
  for (int word = pixel; word < intake.statistics_words; word += groups_across() * GROUP_SIZE)
    statistics[word] = 0;
  if (pixel >= area) return;

  const int x = pixel % working.width, y = pixel / working.width;
  const Colour sum =
      area_sum(photo, photo_offset, photo_pitch, size, intake.channels, working, x, y);
  const float intensity = (sum.red + sum.green + sum.blue) * intake.per_sum * (1.0f / 3);
  const float2 opponents =
      intake.uses_hue
          ? hue_opponents(ROW(photo, y) + x * intake.channels, intake.channels, *brightest)
          : make_float2((sum.red - sum.green) * intake.per_sum,
                        (sum.blue - 0.5f * (sum.red + sum.green)) * intake.per_sum);
  arena[pixel] = intensity;
  arena[area + pixel] = opponents.x;
  arena[2 * area + pixel] = opponents.y;
  if (intake.has_flicker) {
    arena[3 * area + pixel] =
        intake.has_previous ? positive_part(absolute(intensity - previous[pixel]) - FLICKER_NOISE)
                            : 0.0f;
    previous[pixel] = intensity;
  }
}

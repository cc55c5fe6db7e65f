// Training patches. Each is a function of its number alone, so a sample is kept as that number and
// painted again when it is needed. Fractions are in 4096ths unless they say otherwise.

#include "faces/sparse_patch.h"
#include "training/random.h"

typedef struct {
  uint seed;
  int first_crop, crop_count;  // In the table of pictures.
  int first_scene, scene_count;
  Size box;         // The object in a window.
  int margin;       // Around the object in a crop, in percent of its size.
  int roll_jitter;  // In degrees.
  int harsh;        // If 0, only the place, size and angle of a patch vary.
} Recipe;

typedef struct {
  int gamma, contrast;  // In 256ths.
  int brightness, noise;
  uint noise_seed;
} Tone;

// A patch of `side` pixels about a centre. `turn` is the tangent of half its angle.
INLINE Patch place_patch(Picture picture, int centre_x, int centre_y, int side, int scale_x,
                         int scale_y, int turn) {
  const int square = (turn * turn) >> 12;
  const int cosine = (4096 - square) * 4096 / (4096 + square);
  const int sine = 2 * turn * 4096 / (4096 + square);
  Patch patch;
  patch.picture = picture;
  patch.across_x = (cosine * scale_x) >> 8;
  patch.across_y = (sine * scale_y) >> 8;
  patch.down_x = (-sine * scale_x) >> 8;
  patch.down_y = (cosine * scale_y) >> 8;
  patch.x = centre_x - (((side - 1) * (patch.across_x + patch.down_x)) >> 9);
  patch.y = centre_y - (((side - 1) * (patch.across_y + patch.down_y)) >> 9);
  return patch;
}

// How many of a crop's pixels make one of the window's.
INLINE int crop_scale(int crop_side, int box_side, int margin) {
  return crop_side * 4096 / box_side * 100 / (100 + 2 * margin);
}

INLINE Picture any_picture(uint* stream, GLOBAL const Picture* first, int count) {
  return first[random_between(stream, 0, count - 1)];
}

// Both classes get the same tones, so that none gives a class away.
INLINE Tone draw_tone(uint* stream, Recipe recipe) {
  Tone tone = {0, 256, 0, 0, 0};
  if (!recipe.harsh) return tone;
  tone.gamma = random_peaked(stream, 240);
  tone.contrast = random_between(stream, 100, 340);
  tone.brightness = random_peaked(stream, 50);
  tone.noise = random_chance(stream, 50) ? random_between(stream, 0, 10) : 0;
  tone.noise_seed = random_word(stream);
  return tone;
}

INLINE int apply_tone(Tone tone, int value, int x, int y) {
  const int pivot = 112;
  value += (tone.gamma * value * (255 - value)) >> 16;
  const uint bits = scramble(tone.noise_seed + y * 128 + x);
  const int noise = ((int)(bits & 255) - (int)(bits >> 24)) * tone.noise;
  value = ((value - pivot) * tone.contrast + noise + 128) >> 8;
  return clamp(value + pivot + tone.brightness, 0, 255);
}

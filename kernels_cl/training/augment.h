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
  int part_percent;  // How many negatives are enlarged parts of crops.
} Recipe;

typedef struct {
  int gamma, contrast, brightness;  // The first two in 256ths.
  int noise;
  uint noise_seed;
} Tone;

typedef struct {
  Patch patch;
  Tone tone;
  bool inverted;
} Negative;

typedef struct {
  Patch patch;
  Tone tone;
  int softness;  // In 256ths; below 0 it sharpens.
  int blur_reach;
  int light_x, light_y;
  Picture scene;  // It shows inside the disc, or outside if that is a cut-out.
  int scene_x, scene_y;
  int disc_x, disc_y, disc_radius;
  bool cut_out;
} Positive;

// A patch of `side` pixels about a centre. `turn` is the tangent of half its angle.
INLINE Patch place_patch(Picture picture, int centre_x, int centre_y, int side, int scale_x,
                         int scale_y, int turn) {
  const int square = (turn * turn) >> 12;
  const int cosine = (4096 - square) * 4096 / (4096 + square);
  const int sine = 2 * turn * 4096 / (4096 + square);
  Patch patch = {picture, 0, 0, (cosine * scale_x) >> 8, (sine * scale_y) >> 8,
                 (-sine * scale_x) >> 8, (cosine * scale_y) >> 8};
  patch.x = centre_x - (((side - 1) * (patch.across_x + patch.down_x)) >> 9);
  patch.y = centre_y - (((side - 1) * (patch.across_y + patch.down_y)) >> 9);
  return patch;
}

INLINE Tone draw_tone(uint* stream) {
  Tone tone;
  tone.gamma = random_peaked(stream, K_GAMMA);
  tone.contrast = random_between(stream, K_CONTRAST, 340);
  tone.brightness = random_peaked(stream, 50);
  tone.noise = random_chance(stream, 50) ? random_between(stream, 0, K_NOISE) : 0;
  tone.noise_seed = random_word(stream);
  return tone;
}

INLINE int apply_tone(Tone tone, int value, int x, int y) {
  value += (tone.gamma * value * (255 - value)) >> 16;
  const uint bits = scramble(tone.noise_seed + y * 128 + x);
  const int noise = ((int)(bits & 255) - (int)(bits >> 24)) * tone.noise;
  return clamp((((value - 112) * tone.contrast + noise + 128) >> 8) + 112 + tone.brightness, 0, 255);
}

// How many of a crop's pixels make one of the window's.
INLINE int crop_scale(int crop_side, int box_side, int margin) {
  return crop_side * 4096 / box_side * 100 / (100 + 2 * margin);
}

INLINE Negative draw_negative(GLOBAL const Picture* pictures, Recipe recipe, uint number, int side) {
  uint stream = random_stream(recipe.seed, number);
  const bool part = random_chance(&stream, recipe.part_percent);
  const Picture picture =
      pictures[part ? recipe.first_crop + random_between(&stream, 0, recipe.crop_count - 1)
                    : recipe.first_scene + random_between(&stream, 0, recipe.scene_count - 1)];
  const int root = random_between(&stream, K_ZOOM, 5600);
  const int scale = part ? crop_scale(picture.width, recipe.box.width, recipe.margin) *
                               random_between(&stream, 80, 128) / 256
                         : (root * root) >> 12;
  const int inset_x = min(picture.width * 128, part ? picture.width * 100 : 2 * scale);
  const int inset_y = min(picture.height * 128, part ? picture.height * 100 : 2 * scale);
  const int x = random_between(&stream, inset_x, picture.width * 256 - inset_x);
  const int y = random_between(&stream, inset_y, picture.height * 256 - inset_y);
  const bool upright = random_chance(&stream, 40);
  const int turn = random_within(&stream, upright ? 1400 : 4096);
  const int scale_x = random_chance(&stream, 50) ? scale : -scale;
  const int stretched = scale + scale * random_peaked(&stream, 80) / 256;
  const int scale_y = upright || random_chance(&stream, 40) ? stretched : -stretched;
  Negative negative;
  negative.patch = place_patch(picture, x, y, side, scale_x, scale_y, turn);
  negative.tone = draw_tone(&stream);
  negative.inverted = random_chance(&stream, K_INVERT) && !upright;
  return negative;
}

INLINE int paint_negative(GLOBAL const uchar* pixels, Negative negative, int x, int y) {
  const Patch patch = negative.patch;
  const int value = sample_picture(pixels, patch.picture, patch_x(patch, x, y), patch_y(patch, x, y));
  return apply_tone(negative.tone, negative.inverted ? 255 - value : value, x, y);
}

// The jitter covers the steps of the scan, in place, scale and roll, and a little more.
INLINE Patch jitter_crop(uint* stream, Picture crop, Recipe recipe, int side) {
  const int zoom = 4096 + random_peaked(stream, K_SCALE), stretch = random_peaked(stream, K_STRETCH);
  const int scale_x = (crop_scale(crop.width, recipe.box.width, recipe.margin) * (zoom + stretch)) >> 12;
  const int scale_y = (crop_scale(crop.height, recipe.box.height, recipe.margin) * (zoom - stretch)) >> 12;
  const int x = (crop.width - 1) * 128 + random_within(stream, scale_x * K_SHIFT / 160);
  const int y = (crop.height - 1) * 128 + random_within(stream, scale_y * K_SHIFT / 160);
  const int turn_per_degree = 36;
  const int turn = random_within(stream, recipe.roll_jitter * turn_per_degree);
  return place_patch(crop, x, y, side, scale_x, scale_y, turn);
}

INLINE Positive draw_positive(GLOBAL const Picture* pictures, Recipe recipe, uint number, int side) {
  uint stream = random_stream(~recipe.seed, number);
  Positive positive;
  const Picture crop = pictures[recipe.first_crop + number % (uint)recipe.crop_count];
  positive.patch = jitter_crop(&stream, crop, recipe, side);
  positive.tone = draw_tone(&stream);
  positive.softness = clamp(random_between(&stream, -200, 400), -200, 256);
  positive.blur_reach = random_between(&stream, 100, K_BLUR);
  positive.light_x = random_peaked(&stream, K_LIGHT);
  positive.light_y = random_peaked(&stream, K_LIGHT * 2 / 3);
  positive.scene = pictures[recipe.first_scene + random_between(&stream, 0, recipe.scene_count - 1)];
  positive.scene_x = random_between(&stream, 0, max(positive.scene.width - side, 0));
  positive.scene_y = random_between(&stream, 0, max(positive.scene.height - side, 0));
  positive.cut_out = random_chance(&stream, K_CUTOUT);
  const bool hidden = random_chance(&stream, K_HIDE);
  const int reach = positive.cut_out ? 2 : 18;
  positive.disc_x = side / 2 + random_within(&stream, reach);
  positive.disc_y = side / 2 + random_within(&stream, reach);
  const int off_centre = max(abs(positive.disc_x - side / 2), abs(positive.disc_y - side / 2));
  positive.disc_radius = positive.cut_out ? random_between(&stream, 12, 16)
                         : hidden         ? random_between(&stream, 3, max(off_centre - 2, 4))
                                          : 0;
  return positive;
}

INLINE int paint_softly(GLOBAL const uchar* pixels, Positive positive, int x, int y) {
  const Patch patch = positive.patch;
  const int at_x = patch_x(patch, x, y), at_y = patch_y(patch, x, y);
  const int value = sample_picture(pixels, patch.picture, at_x, at_y);
  const int reach = (positive.blur_reach * patch.across_x) >> 16;
  int around = 0;
  SPARING_LOOP
  for (int corner = 0; corner < 4; ++corner) {
    around += sample_picture(pixels, patch.picture, at_x + (corner & 1 ? reach : -reach),
                             at_y + (corner & 2 ? reach : -reach));
  }
  return value + (((around - 4 * value) * positive.softness * 13 / 16 + 512) >> 10);
}

INLINE int paint_positive(GLOBAL const uchar* pixels, Positive positive, int x, int y, int side) {
  const int light = 4096 + positive.light_x * (x - side / 2) + positive.light_y * (y - side / 2);
  int value = clamp((paint_softly(pixels, positive, x, y) * light) >> 12, 0, 255);
  if (positive.disc_radius > 0) {
    const int dx = x - positive.disc_x, dy = y - positive.disc_y, radius = positive.disc_radius;
    // The disc's edge is two pixels wide.
    const int inside = clamp(128 + (radius * radius - dx * dx - dy * dy) * 64 / radius, 0, 256);
    const int scene = sample_picture(pixels, positive.scene, (positive.scene_x + x) << 8,
                                     (positive.scene_y + y) << 8);
    value += ((scene - value) * (positive.cut_out ? 256 - inside : inside)) >> 8;
  }
  return apply_tone(positive.tone, value, x, y);
}

// A negative patch is a scene at any angle, mirrored, stretched or inverted, which makes many
// scenes of few; or else a part of a crop, so enlarged that it is no longer the object.

typedef struct {
  Patch patch;
  Tone tone;
  int inversion;  // 255 or 0.
} Negative;

INLINE Negative draw_negative(GLOBAL const Picture* pictures, Recipe recipe, uint number,
                              int side) {
  uint stream = random_stream(recipe.seed, number);
  const bool part = recipe.harsh && random_chance(&stream, 5);
  const Picture picture =
      any_picture(&stream, pictures + (part ? recipe.first_crop : recipe.first_scene),
                  part ? recipe.crop_count : recipe.scene_count);
  // A scene goes from twice its size to half; its next octave takes over from there.
  const int root = random_between(&stream, 2800, 5600);
  const int scale = part ? crop_scale(picture.width, recipe.box.width, recipe.margin) *
                               random_between(&stream, 80, 128) / 256
                         : (root * root) >> 12;
  const int inset_x = part ? picture.width * 100 : min(picture.width * 128, 2 * scale);
  const int inset_y = part ? picture.height * 100 : min(picture.height * 128, 2 * scale);
  const int x = random_between(&stream, inset_x, picture.width * 256 - inset_x);
  const int y = random_between(&stream, inset_y, picture.height * 256 - inset_y);
  const bool upright = random_chance(&stream, 40);
  const int turn = random_within(&stream, upright ? 1400 : 4096);
  const int scale_x = random_chance(&stream, 50) ? scale : -scale;
  const int stretched = scale + scale * random_peaked(&stream, 80) / 256;
  const int scale_y = upright || random_chance(&stream, 40) ? stretched : -stretched;
  Negative negative;
  negative.patch = place_patch(picture, x, y, side, scale_x, scale_y, turn);
  negative.tone = draw_tone(&stream, recipe);
  negative.inversion = !upright && random_chance(&stream, 35) ? 255 : 0;
  return negative;
}

INLINE int paint_negative(GLOBAL const uchar* pixels, Negative negative, int x, int y) {
  const int value = sample_patch(pixels, negative.patch, x, y);
  return apply_tone(negative.tone, value ^ negative.inversion, x, y);
}

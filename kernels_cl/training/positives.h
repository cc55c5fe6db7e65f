// A positive patch is a crop, jittered, blurred or sharpened, lit from one side, and now and then
// partly hidden behind a disc of some scene. That scene also surrounds a tight crop.

#define CENTRE (WINDOW_SIDE / 2)

typedef struct {
  Picture scene;
  int scene_x, scene_y;
  int x, y, radius;
} Disc;

typedef struct {
  Patch patch;
  Tone tone;
  int softness;    // In 256ths; below 0 it sharpens.
  int blur_reach;  // In 256ths of a pixel.
  int light_x, light_y;
  Disc disc;
  int tight;  // The window sees past the crop, whose repeated edge would be learnt.
} Positive;

// The jitter covers the scan's steps: 8% of scale, 0.9 pixels of place, and the gap between rolls.
INLINE Patch jitter_crop(uint* stream, Picture crop, Recipe recipe) {
  const int zoom = 4096 + random_peaked(stream, 330);
  const int stretch = random_peaked(stream, 150);
  const int scale_x =
      crop_scale(crop.width, recipe.box.width, recipe.margin) * (zoom + stretch) / 4096;
  const int scale_y =
      crop_scale(crop.height, recipe.box.height, recipe.margin) * (zoom - stretch) / 4096;
  const int x = (crop.width - 1) * 128 + random_within(stream, scale_x * 9 / 160);
  const int y = (crop.height - 1) * 128 + random_within(stream, scale_y * 9 / 160);
  const int turn_per_degree = 36;
  const int turn = random_within(stream, recipe.roll_jitter * turn_per_degree);
  return place_patch(crop, x, y, WINDOW_SIDE, scale_x, scale_y, turn);
}

// The farther from the centre, the larger it may be.
INLINE Disc draw_disc(uint* stream, GLOBAL const Picture* pictures, Recipe recipe) {
  Disc disc;
  disc.scene = any_picture(stream, pictures + recipe.first_scene, recipe.scene_count);
  disc.scene_x = random_between(stream, 0, max(disc.scene.width - WINDOW_SIDE, 0));
  disc.scene_y = random_between(stream, 0, max(disc.scene.height - WINDOW_SIDE, 0));
  const int dx = random_within(stream, 18);
  const int dy = random_within(stream, 18);
  disc.x = CENTRE + dx;
  disc.y = CENTRE + dy;
  const int largest = max((int)max(abs(dx), abs(dy)) - 2, 4);
  disc.radius = recipe.harsh && random_chance(stream, 25) ? random_between(stream, 3, largest) : 0;
  return disc;
}

INLINE Positive draw_positive(GLOBAL const Picture* pictures, Recipe recipe, uint number) {
  uint stream = random_stream(~recipe.seed, number);
  const Picture crop = pictures[recipe.first_crop + number % (uint)recipe.crop_count];
  Positive positive;
  positive.patch = jitter_crop(&stream, crop, recipe);
  positive.tone = draw_tone(&stream, recipe);
  positive.softness = recipe.harsh * random_between(&stream, -160, 208);
  positive.blur_reach = random_between(&stream, 100, 240);
  positive.light_x = recipe.harsh * random_peaked(&stream, 150);
  positive.light_y = recipe.harsh * random_peaked(&stream, 100);
  positive.disc = draw_disc(&stream, pictures, recipe);
  positive.tight = recipe.margin < 15;
  return positive;
}

INLINE int paint_softly(GLOBAL const uchar* pixels, Positive positive, int x, int y) {
  const Patch patch = positive.patch;
  const int reach = (positive.blur_reach * patch.across_x) >> 16;
  int around = 0;
  SPARING_LOOP
  for (int corner = 0; corner < 4; ++corner) {
    around +=
        sample_picture(pixels, patch.picture, patch_x(patch, x, y) + (corner & 1 ? reach : -reach),
                       patch_y(patch, x, y) + (corner & 2 ? reach : -reach));
  }
  const int value = sample_patch(pixels, patch, x, y);
  return value + (((around - 4 * value) * positive.softness + 512) >> 10);
}

// In 256ths. The edge is two pixels wide.
INLINE int disc_cover(Disc disc, int x, int y) {
  if (disc.radius == 0) return 0;
  const int dx = x - disc.x, dy = y - disc.y;
  return clamp(128 + (disc.radius * disc.radius - dx * dx - dy * dy) * 64 / disc.radius, 0, 256);
}

// How much of a pixel lies outside the crop, in 256ths.
INLINE int share_outside(Patch patch, int x, int y) {
  const int across = patch_x(patch, x, y), down = patch_y(patch, x, y);
  const int beyond_x = max(-across, across - (patch.picture.width - 1) * 256);
  const int beyond_y = max(-down, down - (patch.picture.height - 1) * 256);
  return clamp(max(beyond_x, beyond_y), 0, 256);
}

INLINE int paint_positive(GLOBAL const uchar* pixels, Positive positive, int x, int y) {
  const int light = 4096 + positive.light_x * (x - CENTRE) + positive.light_y * (y - CENTRE);
  int value = clamp((paint_softly(pixels, positive, x, y) * light) >> 12, 0, 255);
  const Disc disc = positive.disc;
  const int cover =
      max(disc_cover(disc, x, y), positive.tight ? share_outside(positive.patch, x, y) : 0);
  if (cover > 0) {
    const int scene =
        sample_picture(pixels, disc.scene, (disc.scene_x + x) << 8, (disc.scene_y + y) << 8);
    value += ((scene - value) * cover) >> 8;
  }
  return apply_tone(positive.tone, value, x, y);
}

// A patch is a square cut from a picture at any scale and angle.

typedef struct {
  uint offset;  // In a buffer of many pictures.
  int pitch;
  int width, height;
} Picture;

typedef struct {
  Picture picture;
  int x, y;                // Where its first pixel lies in the picture, in 256ths of a pixel.
  int across_x, across_y;  // From one pixel to the next, in 65536ths.
  int down_x, down_y;
} Patch;

INLINE int patch_x(Patch patch, int x, int y) {
  return patch.x + ((x * patch.across_x + y * patch.down_x) >> 8);
}

INLINE int patch_y(Patch patch, int x, int y) {
  return patch.y + ((x * patch.across_y + y * patch.down_y) >> 8);
}

// Bilinear, at a place in 256ths of a pixel. The picture's edge repeats for ever.
INLINE int sample_picture(GLOBAL const uchar* pixels, Picture picture, int x, int y) {
  x = clamp(x, 0, (picture.width - 1) << 8);
  y = clamp(y, 0, (picture.height - 1) << 8);
  const int right_share = x & 255, lower_share = y & 255;
  const uint upper = picture.offset + (y >> 8) * picture.pitch + (x >> 8);
  const uint lower = upper + (lower_share ? picture.pitch : 0);
  const uint right = right_share ? 1 : 0;
  const int above = pixels[upper] * (256 - right_share) + pixels[upper + right] * right_share;
  const int below = pixels[lower] * (256 - right_share) + pixels[lower + right] * right_share;
  return (above * (256 - lower_share) + below * lower_share + 32768) >> 16;
}

INLINE int sample_patch(GLOBAL const uchar* pixels, Patch patch, int x, int y) {
  return sample_picture(pixels, patch.picture, patch_x(patch, x, y), patch_y(patch, x, y));
}

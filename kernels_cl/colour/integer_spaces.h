// The conversions of spaces.h for integers. They take levels within range, and may give some beyond
// it. HSV and Lab are for bytes, and algorithms/colour/tables.cpp makes their tables.

// Drops `bits` bits of fraction. A tie goes up.
INLINE int descaled(int value, int bits) {
  return (value + (1 << (bits - 1))) >> bits;
}

INLINE int grey_of(Colour rgb) {
  return weigh_colour(rgb.first, rgb.second, rgb.third);
}

INLINE Colour to_ycbcr(Colour rgb) {
  const int luma = descaled(4899 * rgb.first + 9617 * rgb.second + 1868 * rgb.third, 14);
  return opaque(luma, descaled((rgb.third - luma) * 9241, 14) + MIDDLE,
                descaled((rgb.first - luma) * 11682, 14) + MIDDLE);
}

INLINE Colour from_ycbcr(int luma, int cb, int cr) {
  const int blue = cb - MIDDLE, red = cr - MIDDLE;
  return opaque(luma + descaled(red * 22987, 14), luma + descaled(red * -11698 - blue * 5636, 14),
                luma + descaled(blue * 29049, 14));
}

// The table has 255 / i and then 30 / i, for each byte, in 4096ths.
INLINE Colour to_hsv(Colour rgb, LOCAL const uint4* table) {
  LOCAL const int* quotients = (LOCAL const int*)table;
  const int red = rgb.first, green = rgb.second, blue = rgb.third;
  const int most = max(max(red, green), blue), span = most - min(min(red, green), blue);
  const int along = most == red     ? green - blue
                    : most == green ? blue - red + 2 * span
                                    : red - green + 4 * span;
  const int hue = descaled(along * quotients[256 + span], 12);
  return opaque(hue < 0 ? hue + 180 : hue, descaled(span * quotients[most], 12), most);
}

// A channel is at its fullest where `sixths` of the circle, with the hue's added, make 5.
INLINE int hsv_channel(int sixths, int hue, int saturation, int value) {
  const int place = (uint)(hue + 30 * sixths) % 180;
  const int faded = saturation * clamp(min(place, 120 - place), 0, 30);
  return (uint)(value * (7650 - faded) + 3825) / 7650;
}

INLINE Colour from_hsv(int hue, int saturation, int value) {
  return opaque(hsv_channel(5, hue, saturation, value), hsv_channel(3, hue, saturation, value),
                hsv_channel(1, hue, saturation, value));
}

// The table has the light of each level, from 0 to 2040, and then the cube root of each of those.
INLINE Colour to_lab(Colour rgb, LOCAL const uint4* table) {
  LOCAL const ushort* lights = (LOCAL const ushort*)table;
  LOCAL const ushort* roots = lights + 256;
  const int red = lights[rgb.first], green = lights[rgb.second], blue = lights[rgb.third];
  const int x = roots[descaled(1777 * red + 1541 * green + 778 * blue, 12)];
  const int y = roots[descaled(871 * red + 2929 * green + 296 * blue, 12)];
  const int z = roots[descaled(73 * red + 448 * green + 3575 * blue, 12)];
  return opaque(descaled(296 * y - 1336934, 15), descaled(500 * (x - y) + (128 << 15), 15),
                descaled(200 * (y - z) + (128 << 15), 15));
}

INLINE Colour from_lab(int lightness, int a, int b) {
  float rgb[3];
  lab_to_unit_rgb((float)lightness * 0.392156863f, (float)(a - 128), (float)(b - 128), rgb);
  return opaque((int)(rgb[0] * 255.0f + 0.5f), (int)(rgb[1] * 255.0f + 0.5f),
                (int)(rgb[2] * 255.0f + 0.5f));
}

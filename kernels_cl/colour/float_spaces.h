// The conversions of spaces.h for floats, where RGB goes from 0 to 1. They need no table.

INLINE float grey_of(Colour rgb) {
  return rgb.first * 0.299f + rgb.second * 0.587f + rgb.third * 0.114f;
}

INLINE Colour to_ycbcr(Colour rgb) {
  const float luma = grey_of(rgb);
  return opaque(luma, (rgb.third - luma) * 0.564f + MIDDLE, (rgb.first - luma) * 0.713f + MIDDLE);
}

INLINE Colour from_ycbcr(float luma, float cb, float cr) {
  const float blue = cb - MIDDLE, red = cr - MIDDLE;
  return opaque(luma + red * 1.403f, luma - red * 0.714f - blue * 0.344f, luma + blue * 1.773f);
}

INLINE Colour to_hsv(Colour rgb, LOCAL const uint4* table) {
  const float red = rgb.first, green = rgb.second, blue = rgb.third;
  if (red != red || green != green || blue != blue) return opaque(EXACT_NAN, EXACT_NAN, EXACT_NAN);
  const float more = red < green ? green : red, less = red < green ? red : green;
  const float most = more < blue ? blue : more, span = most - (blue < less ? blue : less);
  const float along = most == red ? green - blue : most == green ? blue - red : red - green;
  const float hue = along * exact_divide(60.0f, span + 0x1p-23f) + (most == red     ? 0.0f
                                                                    : most == green ? 120.0f
                                                                                    : 240.0f);
  return opaque(hue < 0.0f ? hue + 360.0f : hue, exact_divide(span, fabs(most) + 0x1p-23f), most);
}

// A channel is at its fullest where `sixths` of the circle, with the hue's added, make 5.
INLINE float hsv_channel(float sixths, float hue, float saturation, float value) {
  const float turned = hue * 0.0166666667f + sixths;
  const float place = turned - 6.0f * floor(turned * 0.166666667f);
  return value - value * saturation * within_one(place < 2.0f ? place : 4.0f - place);
}

INLINE Colour from_hsv(float hue, float saturation, float value) {
  return opaque(hsv_channel(5.0f, hue, saturation, value),
                hsv_channel(3.0f, hue, saturation, value),
                hsv_channel(1.0f, hue, saturation, value));
}

INLINE float without_gamma(float level) {
  const float kept = within_one(level), base = (kept + 0.055f) * 0.947867299f;
  return kept <= 0.04045f ? kept * 0.0773993808f : power(base * inverse_root(base, 5), 3);
}

INLINE float cube_root(float light) {
  const float root = inverse_root(light, 3);
  return light > 0.00885645168f ? light * root * root : light * 7.78703704f + 0.137931034f;
}

INLINE Colour to_lab(Colour rgb, LOCAL const uint4* table) {
  const float red = without_gamma(rgb.first), green = without_gamma(rgb.second);
  const float blue = without_gamma(rgb.third);
  const float x = cube_root(0.433953f * red + 0.376219f * green + 0.189828f * blue);
  const float y = cube_root(0.212671f * red + 0.71516f * green + 0.072169f * blue);
  const float z = cube_root(0.017758f * red + 0.109476f * green + 0.872766f * blue);
  return opaque(116.0f * y - 16.0f, 500.0f * (x - y), 200.0f * (y - z));
}

INLINE Colour from_lab(float lightness, float a, float b) {
  float rgb[3];
  lab_to_unit_rgb(lightness, a, b, rgb);
  return opaque(rgb[0], rgb[1], rgb[2]);
}

// A device's own log and exp differ in their last bits, so these use only + and *. Both are good
// to about 1e-4.

#define LOG_OF_2 0.693147f

// Of a positive, normal number.
INLINE float logarithm(float value) {
  const float fraction = as_float((as_uint(value) & 0x7fffffu) | 0x3f800000u) - 1.0f;
  const float series =
      (((-0.0548628f * fraction + 0.216410f) * fraction - 0.464070f) * fraction + 0.995427f) *
      fraction;
  return (float)((int)(as_uint(value) >> 23) - 127) * LOG_OF_2 + series;
}

// e to the power -value, for a value of 0 or more.
INLINE float decay(float value) {
  const float halvings = (value < 20.0f ? value : 20.0f) * 1.442695f;
  const int whole = (int)halvings;
  const float fraction = halvings - (float)whole;
  const float series =
      ((-0.0394881f * fraction + 0.230602f) * fraction - 0.691079f) * fraction + 1.0f;
  return series * as_float((uint)(127 - whole) << 23);
}

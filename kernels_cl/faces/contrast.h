// What Haar features are divided by. OpenCV takes 1 / sqrt in double and rounds it to a float; this
// gives that float from exact operations only, so every device agrees.

// For 0 < value < 2^48. It errs only where the root lies within 2^-20 of half way between floats.
INLINE float inverse_root(ulong value) {
  const float upper = (float)(uint)(value >> 24) * 16777216.0f;
  const float lower = (float)((uint)value & 0xffffffu);
  const float high = upper + lower;
  const float low = lower - (high - upper);

  float root = as_float(0x5f3759dfu - (as_uint(high) >> 1));
  UNROLLED
  for (int i = 0; i < 3; ++i) root *= fma(-0.5f * high, root * root, 1.5f);

  // One more of Newton's steps, with nothing lost from 1 - value * root^2.
  const float square = root * root;
  const float square_rest = fma(root, root, -square);
  const float error = fma(-low, square, fma(-high, square_rest, fma(-high, square, 1.0f)));
  return fma(0.5f * root, error, root);
}

// 1 / (area * standard deviation), or 1 if the pixels are all alike.
INLINE float contrast_factor(uint area, uint sum, uint squares) {
  const ulong spread = (ulong)area * squares - (ulong)sum * sum;
  return spread > 0 ? inverse_root(spread) : 1.0f;
}

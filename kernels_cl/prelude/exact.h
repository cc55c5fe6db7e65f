// Functions that give the same bits on every device, which a driver's own do not. They are made of
// additions, multiplications and divisions, each rounded as IEEE 754 says.
// docs/reference/expressions.md lists their errors.

#define EXACT_NAN as_float(0x7fc00000u)
#define EXACT_INFINITY as_float(0x7f800000u)
#define EXACT_PI 3.14159265f
// ln 2 as the sum of two floats. The first has so few bits that its product with an exponent is
// exact.
#define LN2_HIGH 0.693359375f
#define LN2_LOW (-2.12194440e-4f)

INLINE float with_sign_of(float size, float sign) {
  return as_float(as_uint(size) ^ (as_uint(sign) & 0x80000000u));
}

// Splits a finite, positive float into its 24-bit significand, with the leading 1, and its biased
// exponent.
INLINE uint digits_of(float value, int* exponent) {
  const uint bits = as_uint(value);
  const int shift = bits < 0x800000u ? (int)clz(bits) - 8 : 0;
  *exponent = max((int)(bits >> 23), 1) - shift;
  return (bits << shift & 0x7fffffu) | 0x800000u;
}

// Rounds a 27-bit significand to the nearest float. Its lowest bit is the sticky bit.
INLINE float rounded_to_float(uint digits, int exponent) {
  if (exponent > 254) return EXACT_INFINITY;
  const int dropped = min(3 + max(1 - exponent, 0), 30);
  const uint kept = (digits + (1u << (dropped - 1)) - 1 + (digits >> dropped & 1u)) >> dropped;
  return as_float(((uint)max(exponent - 1, 0) << 23) + kept);
}

INLINE float divide_any_in_software(float a, float b) {
  const float top = fabs(a), bottom = fabs(b);
  const bool is_huge = top == EXACT_INFINITY || bottom == 0.0f;
  const bool is_tiny = top == 0.0f || bottom == EXACT_INFINITY;
  if (a != a || b != b || (is_huge && is_tiny)) return EXACT_NAN;
  float size = is_huge ? EXACT_INFINITY : 0.0f;
  if (!is_huge && !is_tiny) {
    int above, below;
    const uint dividend = digits_of(top, &above), divisor = digits_of(bottom, &below);
    const int is_less = dividend < divisor ? 1 : 0;
    const ulong wide = (ulong)dividend << (26 + is_less);
    size = rounded_to_float((uint)(wide / divisor) | (wide % divisor != 0 ? 1u : 0u),
                            above - below + 127 - is_less);
  }
  return with_sign_of(with_sign_of(size, a), b);
}

INLINE float sqrt_in_software(float x) {
  if (x == 0.0f || x == EXACT_INFINITY) return x;
  if (!(x > 0.0f)) return EXACT_NAN;
  int exponent;
  const uint digits = digits_of(x, &exponent);
  const ulong square = (ulong)digits << (29 + ((exponent + 127) & 1));
  uint root = 0;
  ROLLED
  for (uint bit = 1u << 26; bit != 0; bit >>= 1) {
    if ((ulong)(root | bit) * (root | bit) <= square) root |= bit;
  }
  return rounded_to_float(root | ((ulong)root * root != square ? 1u : 0u), (exponent + 127) >> 1);
}

#ifdef EXACT_DIVISION
#define exact_divide(a, b) ((float)(a) / (float)(b))
#define exact_sqrt(x) sqrt((float)(x))
#else
#define exact_divide divide_any_in_software
#define exact_sqrt sqrt_in_software
#endif

INLINE float exact_exp(float x) {
  if (!(x < 89.0f)) return x + EXACT_INFINITY;
  if (x < -104.0f) return 0.0f;
  const float twos = rint(x * 1.44269504f);
  const float r = x - twos * LN2_HIGH - twos * LN2_LOW;
  const float tail = 1 / 24.0f + r * (1 / 120.0f + r * (1 / 720.0f + r * (1 / 5040.0f)));
  const float series = 1.0f + (r + r * r * (0.5f + r * (1 / 6.0f + r * tail)));
  // Scales in two steps, because the whole power of two may overflow or underflow a float.
  const int first = (int)twos / 2;
  return series * as_float((uint)(first + 127) << 23) *
         as_float((uint)((int)twos - first + 127) << 23);
}

INLINE float exact_log(float x) {
  if (x == 0.0f) return -EXACT_INFINITY;
  if (!(x > 0.0f && x < EXACT_INFINITY)) return x > 0.0f ? x : EXACT_NAN;
  int exponent;
  const float mantissa = (float)digits_of(x, &exponent) * 0x1p-23f;
  const bool halves = mantissa > 1.41421356f;
  const float twos = (float)(exponent - (halves ? 126 : 127));
  const float f = (halves ? 0.5f * mantissa : mantissa) - 1.0f;
  // log(1 + f) is 2 atanh(s), and 2 s is f - s f.
  const float s = exact_divide(f, 2.0f + f);
  const float q = s * s;
  const float tail = q * (2 / 3.0f + q * (2 / 5.0f + q * (2 / 7.0f + q * (2 / 9.0f))));
  return twos * LN2_HIGH + (f - s * (f - tail) + twos * LN2_LOW);
}

INLINE float exact_pow(float x, float y) {
  const bool is_whole = rint(y) == y;
  if (is_whole && fabs(y) <= 8.0f) {
    float power = 1.0f;
    for (int i = 0; i < (int)fabs(y); ++i) power *= x;
    return y < 0.0f ? exact_divide(1.0f, power) : power;
  }
  if (x < 0.0f && x > -EXACT_INFINITY && !is_whole) return EXACT_NAN;
  const float size = fabs(x) == 1.0f ? 1.0f : exact_exp(y * exact_log(fabs(x)));
  return is_whole && rint(0.5f * y) != 0.5f * y ? with_sign_of(size, x) : size;
}

// sin(x + right_angles * pi / 2). Past 65536 a float is too coarse for an angle.
INLINE float sine_after(float x, int right_angles) {
  if (!(fabs(x) <= 65536.0f)) return EXACT_NAN;
  const float turns = rint(x * 0.636619772f);
  const float r = x - turns * 1.5703125f - turns * 4.83751297e-4f - turns * 7.54978995e-8f;
  const float q = r * r;
  const float sine =
      r - r * q * (1 / 6.0f - q * (1 / 120.0f - q * (1 / 5040.0f - q * (1 / 362880.0f))));
  const float tail = 1 / 720.0f - q * (1 / 40320.0f - q * (1 / 3628800.0f));
  const float cosine = 1.0f - q * (0.5f - q * (1 / 24.0f - q * tail));
  const int quadrant = (int)turns + right_angles;
  const float size = (quadrant & 1) != 0 ? cosine : sine;
  return (quadrant & 2) != 0 ? -size : size;
}

#define exact_sin(x) sine_after(x, 0)
#define exact_cos(x) sine_after(x, 1)

INLINE float exact_atan2(float y, float x) {
  if (x != x || y != y) return EXACT_NAN;
  const bool is_steep = fabs(y) > fabs(x);
  const float rise = fabs(is_steep ? x : y), along = fabs(is_steep ? y : x);
  const float slope = rise == 0.0f ? 0.0f : rise == along ? 1.0f : exact_divide(rise, along);
  const bool is_turned = slope > 0.414213562f;
  const float t = is_turned ? exact_divide(slope - 1.0f, slope + 1.0f) : slope;
  const float q = t * t;
  const float tail = 1 / 9.0f - q * (1 / 11.0f - q * (1 / 13.0f - q * (1 / 15.0f)));
  float angle = t - t * q * (1 / 3.0f - q * (1 / 5.0f - q * (1 / 7.0f - q * tail)));
  if (is_turned) angle += 0.25f * EXACT_PI;
  if (is_steep) angle = 0.5f * EXACT_PI - angle;
  return with_sign_of(as_uint(x) >> 31 != 0 ? EXACT_PI - angle : angle, y);
}

// Division that gives the same bits on every device. `a` may be 0; otherwise both, and the
// quotient, must be positive normal numbers.

INLINE float divide_in_software(float a, float b) {
  if (a == 0.0f) return 0.0f;
  uint remainder = (as_uint(a) & 0x7fffffu) | 0x800000u;
  const uint divisor = (as_uint(b) & 0x7fffffu) | 0x800000u;
  uint exponent = (as_uint(a) >> 23) - (as_uint(b) >> 23) + 126;
  if (remainder < divisor) {
    remainder *= 2;
    --exponent;
  }
  // The hardware's division gives a 25-bit quotient that may be wrong in its last few bits. The
  // integer remainder corrects them.
  const float inverse = 1.0f / (float)divisor;
  uint quotient = (uint)((float)remainder * inverse * 0x1p24f);
  quotient += (int)rint((float)(int)((remainder << 24) - quotient * divisor) * inverse);
  quotient += (int)((remainder << 24) - quotient * divisor) >> 31;
  // A quotient never lies half way, so its 25th bit decides the rounding. The leading 1 carries
  // into the exponent.
  return as_float((exponent << 23) + (quotient + 1) / 2);
}

INLINE float divide_exactly(float a, float b) {
#ifdef EXACT_DIVISION
  return a / b;
#else
  return divide_in_software(a, b);
#endif
}

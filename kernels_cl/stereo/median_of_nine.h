// The median of nine values, taken in threes.

INLINE int median_of_three(int a, int b, int c) {
  return max(min(a, b), min(max(a, b), c));
}

INLINE int median_of_nine(const int* values) {
  int lowest[3], middle[3], highest[3];
  UNROLLED
  for (int i = 0; i < 3; ++i) {
    const int a = values[3 * i], b = values[3 * i + 1], c = values[3 * i + 2];
    lowest[i] = min(min(a, b), c);
    middle[i] = median_of_three(a, b, c);
    highest[i] = max(max(a, b), c);
  }
  return median_of_three(max(max(lowest[0], lowest[1]), lowest[2]),
                         median_of_three(middle[0], middle[1], middle[2]),
                         min(min(highest[0], highest[1]), highest[2]));
}

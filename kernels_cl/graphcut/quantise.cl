#define UNUSABLE (-2147483647 - 1)

KERNEL(GROUP_SIZE) quantise(IMAGE(const float, values), Size size, float scale, IMAGE(int, whole)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  const float value = ROW(values, group_y())[x];
  const float scaled = rint(value * scale);
  const bool is_infinite = as_uint(value) == 0x7f800000u;
  const bool fits = scaled > -2147483648.0f && scaled < 2147483648.0f;
  ROW(whole, group_y())[x] = is_infinite ? 2147483647 : fits ? (int)scaled : UNUSABLE;
}

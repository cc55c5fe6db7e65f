// Disparity to depth. An item makes one pixel.
//
// Defines: GROUP_SIZE.

// Metres are scale / (disparity + offset), with the disparity in sixteenths.
typedef struct {
  float scale, offset, max_depth;
  int invalid;
} DepthRule;

INLINE float metres_of(int disparity, DepthRule rule) {
  const float unknown = as_float(0x7f800000u);
  const float parallax = (float)disparity + rule.offset;
  if (disparity == rule.invalid || parallax <= 0.0f) return unknown;
  const float metres = divide_exactly(rule.scale, parallax);
  return metres <= rule.max_depth ? metres : unknown;
}

KERNEL(GROUP_SIZE)
depth_in_metres(IMAGE(const short, disparity), DepthRule rule, int width, IMAGE(float, depth)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  ROW(depth, group_y())[x] = metres_of(ROW(disparity, group_y())[x], rule);
}

KERNEL(GROUP_SIZE)
depth_in_millimetres(IMAGE(const short, disparity), DepthRule rule, int width,
                     IMAGE(ushort, depth)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  const float rounded = metres_of(ROW(disparity, group_y())[x], rule) * 1000.0f + 0.5f;
  ROW(depth, group_y())[x] = (ushort)(int)(rounded < 65536.0f ? rounded : 0.0f);
}

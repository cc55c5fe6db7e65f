// A panorama's pictures on their way to its energy, and back.
//
// Defines: GROUP_SIZE.

#include "labels/seam_energy.h"

#define column_id() (group_x() * GROUP_SIZE + item_id())

// `bounds` has the greatest of -x, -y, x and y where each picture is present.
KERNEL(GROUP_SIZE)
pack_picture(IMAGE(const uchar, colours), IMAGE(const uchar, mask), Size size,
             ARRAY(uint, pictures), int label, GLOBAL int* bounds) {
  const int x = column_id(), y = group_y();
  if (x >= size.width) return;
  const bool is_present = ROW(mask, y)[x] != 0;
  uint word = is_present ? PRESENT : 0;
  UNROLLED
  for (int c = 0; c < 3; ++c) word |= (uint)ROW(colours, y)[3 * x + c] << 8 * c;
  ARRAY_ROW(pictures, label, y)[x] = word;
  if (!is_present) return;
  // Only the ends of its runs can set a bound.
  bounds += 4 * label;
  if (x + 1 == size.width || ROW(mask, y)[x + 1] == 0) atomic_max(bounds + 2, x);
  if (x > 0 && ROW(mask, y)[x - 1] != 0) return;
  atomic_max(bounds, -x);
  atomic_max(bounds + 1, -y);
  atomic_max(bounds + 3, y);
}

KERNEL(GROUP_SIZE)
choose_first_present(ARRAY(uint, pictures), Size size, int count, IMAGE(int, labels)) {
  const int x = column_id(), y = group_y();
  if (x >= size.width) return;
  int first = 0;
  while (first < count && (ARRAY_ROW(pictures, first, y)[x] & PRESENT) == 0) ++first;
  ROW(labels, y)[x] = first < count ? first : 0;
  SPARING_LOOP
  for (int label = 0; first < count && label < count; ++label)
    ARRAY_ROW(pictures, label, y)[x] |= COVERED;
}

// A seam that costs less than it saves may leave a pixel with a picture that is absent there.
KERNEL(GROUP_SIZE)
compose_panorama(ARRAY(const uint, pictures), Size size, IMAGE(const int, labels),
                 ARRAY(uchar, panorama)) {
  const int x = column_id(), y = group_y();
  if (x >= size.width) return;
  uint word = ARRAY_ROW(pictures, ROW(labels, y)[x], y)[x];
  for (int label = 0; (word & (PRESENT | COVERED)) == COVERED; ++label)
    word = ARRAY_ROW(pictures, label, y)[x];
  word = (word & PRESENT) != 0 ? word | 0xff000000u : 0;
  UNROLLED
  for (int c = 0; c < 4; ++c) ARRAY_ROW(panorama, 0, y)[4 * x + c] = (uchar)(word >> 8 * c);
}

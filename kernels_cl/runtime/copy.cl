// A copy within a recording. As a kernel, it is one more node of the graph, and takes new images
// as any launch does. An item moves 16 bytes, in one load where they are aligned; memory bandwidth
// bounds it.

#include "prelude/arrays.h"

INLINE void copy_piece(GLOBAL const uchar* from, ulong from_start, GLOBAL uchar* to, ulong to_start,
                       ulong row_bytes) {
  const ulong first = 16 * ((ulong)group_x() * 256 + item_id());
  if (first >= row_bytes) return;
  from += from_start + first;
  to += to_start + first;
  if ((from_start | to_start) % 16 == 0 && first + 16 <= row_bytes) {
    *(GLOBAL uint4*)to = *(GLOBAL const uint4*)from;
    return;
  }
  for (int i = 0; i < 16 && first + i < row_bytes; ++i) to[i] = from[i];
}

#define START_OF_ROW(name) \
  (name##_offset + group_z() * name##_slice_pitch + group_y() * name##_pitch)

KERNEL(256) copy_array(ARRAY(const uchar, from), ARRAY(uchar, to), ulong row_bytes) {
  copy_piece(from, START_OF_ROW(from), to, START_OF_ROW(to), row_bytes);
}

KERNEL(256)
copy_buffer(GLOBAL const uchar* from, ulong from_start, GLOBAL uchar* to, ulong to_start,
            ulong bytes) {
  copy_piece(from, from_start, to, to_start, bytes);
}

// For kernels in which a result's column decides the source's column, and its row the source's row.
// An item holds a strip: one word of STRIP_ROWS rows. It looks up its columns once, in a table with
// an entry for each element of a row, so the kernel need not know about channels. That table and
// the one for the rows are padded to whole strips.
//
// Defines: GROUP_SIZE, STRIPS_ACROSS (in a group), STRIP_ROWS.

#include "geometry/words.h"

INLINE int strip_start(void) {
  return (group_x() * STRIPS_ACROSS + item_id() % STRIPS_ACROSS) * IN_WORD;
}

INLINE int strip_top(void) {
  return (group_y() * (GROUP_SIZE / STRIPS_ACROSS) + item_id() / STRIPS_ACROSS) * STRIP_ROWS;
}

// The minimum, or with SUMS the mean, of a rectangle, in a time that does not depend on its size.
// Rows go first and then columns, and memory bounds both passes.
//
// Both use the idea of van Herk, Gil and Werman. Cut a line into spans: a window is then the tail
// of one span, some whole spans, and the head of another. Nothing is subtracted, so it serves
// minima, and floats neither drift nor spread a NaN beyond its windows.
//
// A *total* is the minimum of some keys or their sum: exact for integers, and else a float's bits.
// The totals between the passes include the rows of the border, so the second pass knows of none.
//
// Defines: GROUP_SIZE, COLUMN_GROUP_SIZE, SPAN, CHANNELS, ELEMENT_BYTES, SUMS.

// Totals of bytes fit 16 bits along a row, so a word holds those of two rows.
#define LANES (ELEMENT_BYTES == 1 ? 2 : 1)
#define RUN 4

#include "filters/source.h"
// After source.h, which they use.
#include "filters/keys.h"
#include "filters/runs.h"

#define SUMS_FLOATS (SUMS && ELEMENT_BYTES == 4)
#define NO_TOTAL (SUMS ? 0u : 0xffffffffu)
#define BETWEEN_BYTES (SUMS && ELEMENT_BYTES < 4 ? 2 * ELEMENT_BYTES : ELEMENT_BYTES)

INLINE uint joined(uint a, uint b) {
  if (SUMS_FLOATS) return as_uint(as_float(a) + as_float(b));
  return SUMS ? a + b : word_of(lesser_keys(keys_in(a), keys_in(b)));
}

#include "filters/window_columns.h"
#include "filters/window_rows.h"

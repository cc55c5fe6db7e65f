// The weighted sum, or with LEAST the minimum, of any set of neighbours. The host cuts the set into
// patches that fit a tile of local memory. For each patch the group stages that tile, and an item
// adds its neighbours to ITEM_ROWS results of one column, which stay in registers. Local memory
// bounds it, at one load for each neighbour of each result.
//
// Defines: GROUP_SIZE, ELEMENT_BYTES, LEAST, TILE_WIDTH, TILE_ROWS, ITEM_ROWS.

#include "filters/source.h"
#define LANES 1
#include "filters/keys.h"

#define STACKED (GROUP_SIZE / TILE_WIDTH)
// The tile lies column after column, so that Intel's GPUs load four of an item's terms at once. An
// odd distance between the columns spreads the items over the banks.
#define COLUMN_PITCH (TILE_ROWS + 1)
#define RESULT_ELEMENT \
  (ELEMENT_BYTES == 1 ? ELEMENT_U8 : ELEMENT_BYTES == 4 ? ELEMENT_F32 : source.element)

typedef struct {
  int place;  // In the tile, from the place of the item's first result.
  float weight;
} Neighbour;

// Its corner is relative to a result, in elements and rows. Its neighbours end at `end`.
typedef struct {
  int left, top, rows, end;
} Patch;

#if LEAST
typedef uint Term;
#define term_of(stored) key_of(stored, flip)
#define with_term(total, term, weight) min(total, term)
#define stored_of_total(total) stored_of_key(total, flip)
#define FIRST_TOTAL 0xffffffffu
#else
typedef float Term;
#define term_of(stored) number_of(stored, source.element, ELEMENT_BYTES)
#define with_term(total, term, weight) fma(term, weight, total)
#define stored_of_total(total) stored_of(total, RESULT_ELEMENT)
#define FIRST_TOTAL offset
#endif

// The group makes `tile_results` elements of each row. The rest of the tile's width is their halo.
KERNEL(GROUP_SIZE)
combine_neighbours(ARRAY(const uchar, input), Source source, GLOBAL const Patch* patches,
                   int patch_count, GLOBAL const Neighbour* neighbours, int tile_results, uint flip,
                   float offset, ARRAY(uchar, output)) {
  LOCAL_ARRAY Term tile[TILE_WIDTH * COLUMN_PITCH];
  GLOBAL const uchar* image = ARRAY_ROW(input, group_z(), 0);
  const int across = item_id() % TILE_WIDTH;
  const int down = item_id() / TILE_WIDTH;
  const int i = group_x() * tile_results + across;
  const int top = group_y() * STACKED * ITEM_ROWS;
  const int y = top + down * ITEM_ROWS;
  const int rows = across < tile_results && i < row_length(source) ? source.height - y : 0;
  const bool is_needed = i < row_length(source) + TILE_WIDTH - tile_results;

  Term totals[ITEM_ROWS];
  UNROLLED
  for (int k = 0; k < ITEM_ROWS; ++k) totals[k] = FIRST_TOTAL;

  int start = 0;
  for (int p = 0; p < patch_count; ++p) {
    const Patch patch = patches[p];
    const int column = source_column(source, i + patch.left);
    const int staged_rows =
        is_needed ? min(STACKED * ITEM_ROWS, source.height - top) + patch.rows - 1 : 0;
    ROLLED
    for (int row = down * FETCH_ROWS; row < staged_rows;
         row += hidden_count(STACKED * FETCH_ROWS)) {
      uint stored[FETCH_ROWS];
      fetch_rows(image, input_pitch, source, column, top + patch.top + row, ELEMENT_BYTES, stored);
      UNROLLED
      for (int k = 0; k < FETCH_ROWS; ++k)
        tile[across * COLUMN_PITCH + row + k] = term_of(stored[k]);
    }
    local_barrier();

    ROLLED
    for (int n = rows > 0 ? start : patch.end; n < patch.end; n += hidden_count(1)) {
      const Neighbour neighbour = neighbours[n];
      LOCAL const Term* terms = tile + (across * COLUMN_PITCH + down * ITEM_ROWS + neighbour.place);
      UNROLLED
      for (int k = 0; k < ITEM_ROWS; ++k)
        totals[k] = with_term(totals[k], terms[k], neighbour.weight);
    }
    start = patch.end;
    local_barrier();
  }

  GLOBAL uchar* result = ARRAY_ROW(output, group_z(), 0);
  const uint first = (uint)y * output_pitch + (uint)(i * ELEMENT_BYTES);
  UNROLLED
  for (int k = 0; k < ITEM_ROWS; ++k) {
    if (k < rows)
      write_stored(result, first + k * output_pitch, ELEMENT_BYTES, stored_of_total(totals[k]));
  }
}

// What a scan of Haar or LBP windows is given, and where a tile's windows lie.

#include "faces/candidates.h"
#include "faces/contrast.h"
#include "faces/levels.h"
#include "faces/skipped_windows.h"
#include "faces/tile_table.h"
#include "faces/trees.h"

// The host's ScanJob. Each pair is for windows one pixel apart, and two.
typedef struct {
  Size window;
  int tile_rows;
  int stages;
  int nodes;
  int first_coarse_level;  // From it on, windows stand one pixel apart.
  int coarse_pitch, fine_pitch;
  int tilted_at;  // Where the tilted table starts; 0 if there is none.
  int table_words;
  float flattest;  // The greatest contrast factor that is scanned.
} Job;

// A window's number is 32 times its row plus its column.
INLINE int corner_of(Layout layout, int window) {
  return (window / TILE_COLUMNS << layout.halved) * layout.pitch + window % TILE_COLUMNS;
}

INLINE Rect inside_border(Size window) {
  const Rect inside = {1, 1, window.width - 2, window.height - 2};
  return inside;
}

INLINE Size windows_in(Tile tile, Size of_level, Job job) {
  const Size windows = {min(of_level.width - tile.x, TILE_COLUMNS),
                        min(of_level.height - tile.y, job.tile_rows)};
  return windows;
}

INLINE Layout layout_of(Tile tile, Size windows, Job job) {
  const int halved = tile.level < job.first_coarse_level ? 1 : 0;
  const Layout layout = {halved ? job.fine_pitch : job.coarse_pitch,
                         halved,
                         {(((windows.width - 1) << halved) + job.window.width + 3) & ~3,
                          ((windows.height - 1) << halved) + job.window.height}};
  return layout;
}

INLINE uint first_pixel_of(Tile tile, Level level, Layout layout) {
  return level.offset + ((uint)(tile.y * level.pitch + tile.x) << layout.halved);
}

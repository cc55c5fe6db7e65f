// The host's Level and Tile. A pyramid's pixel (x, y) is byte offset + y * pitch + x.

typedef struct {
  uint offset;
  int pitch;
  int width, height;
  float scale;
  uint first_tap;
} Level;

typedef struct {
  int level;
  ushort x, y;
} Tile;

// kernels_cl/stereo/match.cl with its window sums on the tensor cores.
//
// Summing a row's differences over each pixel's window is a product with a band matrix. A warp
// owns 32 pixels and all their candidates, and walks down a band of rows. One 8-bit product takes
// 16 columns of the entering row and 16 of the leaving row, with the band negated for those, and
// updates 16 pixels for 8 candidates. That leaves the integer units only the differences
// themselves and the search. In the result a lane holds four pixels and a quarter of the
// candidates, so it also finds each segment's least cost before the costs leave its registers.
// Its registers allow two warps for each scheduler, and their issue stalls bound it.
//
// It takes 16-bit costs and up to 256 candidates. Defines: BLOCK, SPARE_CANDIDATES and KEEP_COSTS
// as in match.cl; LANES * DEPTH, a multiple of 64, covers the candidates.

#define PIXELS 32
#define QUARTER (LANES * DEPTH / 4)
#define STEPS (QUARTER / 4)
#define TILES (PIXELS / 16)
#define TILE_CHUNKS DIVIDE_UP(15 + BLOCK, 16)  // Runs of 16 columns under a tile's windows.
#define CHUNKS (TILES - 1 + TILE_CHUNKS)

#include "stereo/match_job.h"
#include "stereo/match_keys.h"
#include "stereo/match_store.cuh"
#include "stereo/match_winner.h"

// The warp is a table of 8 x 4 lanes. A lane's row picks two pixels of the band and the result,
// and one candidate of the differences; its column picks four image columns of the band and the
// differences, and a quarter of the result.
#define lane_row() (item_id() >> 2)
#define lane_column() (item_id() & 3)

// A lane's part of the band over one chunk, for its two pixels.
struct Band {
  uint first_row[2], second_row[2];
};

// result[2 * pixel + candidate] += band x differences.
INLINE void multiply_add(uint (&result)[4], const Band& band, uint first_row, uint second_row) {
#if NVIDIA_SM >= 80
  asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.u8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7},"
      " {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(result[0]), "+r"(result[1]), "+r"(result[2]), "+r"(result[3])
      : "r"(band.first_row[0]), "r"(band.first_row[1]), "r"(band.second_row[0]),
        "r"(band.second_row[1]), "r"(first_row), "r"(second_row));
#else
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    const int pixel = i % 2;
    asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.u8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+r"(result[2 * pixel]), "+r"(result[2 * pixel + 1])
        : "r"(i < 2 ? band.first_row[pixel] : band.second_row[pixel]),
          "r"(i < 2 ? first_row : second_row));
  }
#endif
}

// Both rows enter the window.
INLINE Band filling_band(int chunk) {
  Band band = {};
  UNROLLED
  for (int pixel = 0; pixel < 2; ++pixel) {
    UNROLLED
    for (int byte = 0; byte < 4; ++byte) {
      const int into_window = 16 * chunk + 4 * lane_column() + byte - (2 * lane_row() + pixel);
      if ((uint)into_window < BLOCK) band.first_row[pixel] |= 1u << (8 * byte);
    }
    band.second_row[pixel] = band.first_row[pixel];
  }
  return band;
}

// A lane's part of one row. Its candidates are 0 and 2, or 1 and 3, of each step of one quarter.
struct RowWords {
  uint left[CHUNKS];
  uint right[STEPS + 4 * (CHUNKS - 1) + 1];

  __device__ RowWords(const uint* row, int left_words) {
    UNROLLED
    for (int chunk = 0; chunk < CHUNKS; ++chunk) left[chunk] = __ldg(row + 4 * chunk);
    const uint* quarter = row + left_words + (lane_row() >> 1) * STEPS;
    UNROLLED
    for (int i = 0; i <= STEPS + 4 * (CHUNKS - 1); ++i) right[i] = __ldg(quarter + i);
  }

  __device__ uint differences(int chunk, int step, int half) const {
    const int i = step + 4 * chunk;
    return byte_distances(left[chunk],
                          word_at_byte(right[i], right[i + 1], (lane_row() & 1) + 2 * half));
  }
};

// A word of `costs` holds candidates 0 and 2, or 1 and 3, of a step. The low halves are summed in
// place; the high halves are summed apart and shifted in.
INLINE void advance(uint (&costs)[TILES][STEPS][4], const Band (&bands)[TILE_CHUNKS],
                    const RowWords& first, const RowWords& second) {
  UNROLLED
  for (int step = 0; step < STEPS; ++step) {
    UNROLLED
    for (int tile = 0; tile < TILES; ++tile) {
      uint high[4] = {};
      UNROLLED
      for (int i = 0; i < TILE_CHUNKS; ++i) {
        multiply_add(high, bands[i], first.differences(tile + i, step, 1),
                     second.differences(tile + i, step, 1));
        multiply_add(costs[tile][step], bands[i], first.differences(tile + i, step, 0),
                     second.differences(tile + i, step, 0));
      }
      UNROLLED
      for (int i = 0; i < 4; ++i) costs[tile][step][i] += high[i] << 16;
    }
  }
}

// All ones in the costs of candidates that do not exist, so that they never win.
INLINE uint spare_bits(int low_candidate, int candidates) {
  if (!SPARE_CANDIDATES || low_candidate + 2 < candidates) return 0;
  return low_candidate < candidates ? 0xffff0000u : 0xffffffffu;
}

INLINE void store_costs(PixelCosts* pixels, const uint (&costs)[TILES][STEPS][4], int candidates) {
  UNROLLED
  for (int i = 0; i < 2 * TILES; ++i) {
    const int x = 16 * (i / 2) + 2 * lane_row() + i % 2;
    uint least[2] = {0xffffffffu, 0xffffffffu};
    UNROLLED
    for (int step = 0; step < STEPS; ++step) {
      const int candidate = lane_column() * QUARTER + 4 * step;
      const uint even = costs[i / 2][step][2 * (i % 2)] | spare_bits(candidate, candidates);
      const uint odd = costs[i / 2][step][2 * (i % 2) + 1] | spare_bits(candidate + 1, candidates);
      pixels[x].pairs[pair_of(x, lane_column(), step)] = make_uint2(even, odd);
      least[2 * step / STEPS] = min3_halves(least[2 * step / STEPS], even, odd);
    }
    pixels[x].words[4 * COST_QUADS + lane_column()] =
        min3_halves(permute_bytes(least[0], least[1], 0x5410),
                    permute_bytes(least[0], least[1], 0x7632), 0xffffffffu);
  }
}

KERNEL(32)
match_blocks(const uint* planes, MatchArea area, MatchRules rules, IMAGE(short, disparity),
             IMAGE(uint, winning_costs)) {
  __shared__ PixelCosts pixels[PIXELS];

  const int x = item_id();
  const int left = group_x() * PIXELS;
  const int column = area.first_column + left;
  const int top = area.pixels.y + group_y() * area.band_rows;
  const int bottom = min(top + area.band_rows, area.pixels.y + area.pixels.height);

  Band bands[TILE_CHUNKS];
  UNROLLED
  for (int chunk = 0; chunk < TILE_CHUNKS; ++chunk) bands[chunk] = filling_band(chunk);
  uint costs[TILES][STEPS][4] = {};
  uint texture = 0;

  // One loop both fills and slides the window, since only the band differs.
  ROLLED
  for (int y = top - RADIUS; y < bottom; ++y) {
    const bool filling = y <= top;
    const Turn turn = filling ? filling_turn(planes, area, top, y - top + RADIUS)
                              : sliding_turn(planes, area, y - 1);
    if (y == top + 1) {
      UNROLLED
      for (int i = 0; i < 2 * TILE_CHUNKS; ++i) bands[i / 2].second_row[i % 2] *= 0xffu;  // To -1.
    }
    const int word = column / 4 + lane_column();
    advance(costs, bands, RowWords(turn.first + word, area.left_words),
            RowWords(turn.second + word, area.left_words));
    texture += texture_change(turn, column + x, rules.cap, filling);
    if (y < top) continue;

    __syncwarp();
    store_costs(pixels, costs, rules.candidates);
    __syncwarp();
    if (left + x < area.pixels.width) {
      const Verdict verdict = search(&pixels[x], x, texture, rules);
      ROW(disparity, y)[area.pixels.x + left + x] = verdict.disparity;
      if (KEEP_COSTS) ROW(winning_costs, y)[area.pixels.x + left + x] = verdict.cost;
    }
  }
}

// From one layout and colour space to another, by way of RGB.
//
// An item holds a run of pixels, 16 bytes for each channel, which it reads as whole vectors. Runs
// are numbered through the image, so that no group idles at the end of a row. The results pass
// through local memory, from where neighbouring items write neighbouring vectors. Memory bandwidth
// bounds it, except for Lab: there the look-ups in local memory, or the roots, do.
//
// Defines: GROUP_SIZE; SOURCE and TARGET, from the list below; TABLE_VECTORS. Macros: ELEMENT.

// As Format in algorithms/colour/formats.hpp.
#define RGB 0
#define BGR 1
#define RGBA 2
#define BGRA 3
#define GREY 4
#define YCBCR 5
#define YCRCB 6
#define HSV 7
#define LAB 8
#define NV12 9
#define NV21 10
#define I420 11
#define P010 12
#define YUYV 13
#define UYVY 14
#define BAYER 15

#define CHANNELS_OF(format) ((format) == GREY ? 1 : (format) == RGBA || (format) == BGRA ? 4 : 3)
#define IS_BLUE_FIRST(format) ((format) == BGR || (format) == BGRA)
#define CHANNELS CHANNELS_OF(TARGET)
#define RUN IN_VECTOR

// Each of these uses the ones before it.
// clang-format off
#include "geometry/words.h"
#include "colour/spaces.h"
#include "colour/sources.h"
// clang-format on

// `levels` gets the pixel's channels, which are not yet saturated.
INLINE void encode(Colour rgb, LOCAL const uint4* table, Level* levels) {
#if SOURCE > GREY && TARGET >= GREY && !IS_FLOAT
  rgb = opaque(clamp(rgb.first, 0, WHITE), clamp(rgb.second, 0, WHITE), clamp(rgb.third, 0, WHITE));
#endif
#if TARGET == GREY
  levels[0] = grey_of(rgb);
#else
#if TARGET == HSV
  const Colour colour = to_hsv(rgb, table);
#elif TARGET == LAB
  const Colour colour = to_lab(rgb, table);
#elif TARGET == YCBCR || TARGET == YCRCB
  const Colour colour = to_ycbcr(rgb);
#else
  const Colour colour = rgb;
#endif
  levels[IS_BLUE_FIRST(TARGET) ? 2 : 0] = colour.first;
  levels[TARGET == YCRCB ? 2 : 1] = colour.second;
  levels[TARGET == YCRCB ? 1 : IS_BLUE_FIRST(TARGET) ? 0 : 2] = colour.third;
#if CHANNELS == 4
  levels[3] = colour.alpha;
#endif
#endif
}

INLINE void convert_run(const uint* words, Run run, Decoding decoding, LOCAL const uint4* table,
                        LOCAL uint4* vectors) {
  uint made[4 * CHANNELS];
  UNROLLED
  for (int part = 0; part < 4; ++part) {
    Level levels[IN_WORD * CHANNELS];
    UNROLLED
    for (int i = 0; i < IN_WORD; ++i)
      encode(rgb_in(words, part * IN_WORD + i, run, decoding), table, levels + i * CHANNELS);
    UNROLLED
    for (int i = 0; i < CHANNELS; ++i) {
      const int at = part * CHANNELS + i;
      made[at] = word_of(levels + i * IN_WORD);
      if (at % 4 == 3)
        vectors[at / 4] = make_uint4(made[at & ~3], made[at & ~2], made[at & ~1], made[at]);
    }
  }
}

#if SOURCE == BAYER
INLINE void mend_edges(GLOBAL const Element* input, Run run, Decoding decoding,
                       LOCAL const uint4* table, LOCAL uint4* vectors) {
  ROLLED
  for (int side = 0; side < hidden_count(2); ++side) {
    const int x = side * (run.size.width - 1);
    if ((uint)(x - run.x) >= RUN) continue;
    Level levels[CHANNELS];
    encode(rgb_at_edge(input, run, x, decoding), table, levels);
    UNROLLED
    for (int c = 0; c < CHANNELS; ++c) {
      ((LOCAL Element*)vectors)[(x - run.x) * CHANNELS + c] = CONVERT(ELEMENT, ELEMENT, levels[c]);
    }
  }
}
#endif

#if TABLE_VECTORS > 0
#define AND_A_TABLE , GLOBAL const uint4* stored_table
#else
#define AND_A_TABLE
#endif

// `size` is that of the result.
KERNEL(GROUP_SIZE)
convert_colour(ARRAY(const Element, input), Decoding decoding, Size size, uint runs_in_row,
               ARRAY(Element, output) AND_A_TABLE) {
  LOCAL_ARRAY uint4 table[TABLE_VECTORS > 0 ? TABLE_VECTORS : 1];
  LOCAL_ARRAY uint4 vectors[GROUP_SIZE * CHANNELS];
  // For each run, where its result starts, and how many elements the row has left.
  LOCAL_ARRAY uint2 targets[GROUP_SIZE];

  const uint number = group_x() * GROUP_SIZE + item_id();
  Run run;
  run.start = ROW_START(input, group_z(), 0), run.pitch = input_pitch, run.size = size;
  run.y = number / runs_in_row;
  run.x = (number - run.y * runs_in_row) * RUN;
  run.count = run.y < size.height ? size.width - run.x : 0;
  targets[item_id()] =
      make_uint2(ROW_START(output, group_z(), run.y) + run.x * CHANNELS, run.count * CHANNELS);
  uint words[SOURCE_WORDS];
  read_run(input, run, words);
#if TABLE_VECTORS > 0
  for (int i = item_id(); i < TABLE_VECTORS; i += GROUP_SIZE) table[i] = stored_table[i];
  local_barrier();
#endif
  convert_run(words, run, decoding, table, vectors + item_id() * CHANNELS);
#if SOURCE == BAYER
  // Between stores of two types to one place, which a compiler might otherwise reorder.
  local_barrier();
  mend_edges(input, run, decoding, table, vectors + item_id() * CHANNELS);
#endif
  local_barrier();

  UNROLLED
  for (int turn = 0; turn < CHANNELS; ++turn) {
    const uint i = turn * GROUP_SIZE + item_id();
    const uint2 target = targets[i / CHANNELS];
    const int before = i % CHANNELS * IN_VECTOR;
    write_vector(output, target.x + before, (int)target.y - before, vectors + i);
  }
}

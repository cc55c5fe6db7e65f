// A user's expression at every element, or several expressions joined.
//
// An item holds a run of RUN elements of each array, which for the widest type is one load of 16
// bytes. Runs are numbered through the whole image, so that no group idles at the end of a short
// row. Neighbours are read one by one, through the cache. Memory bandwidth bounds it.
//
// The host defines RUN, CHANNELS, and TURNS, the runs of each item; and these macros:
//   PARAMETERS       the arrays and the numbers
//   EACH_INPUT(DO)   DO(type, a type as wide as a run, name) for each array that is read in runs
//   EACH_RESULT(DO)  the same for each that is written
//   COMPUTE          statements that take each input's name_element, and declare each result's
// A reduction also has TOTAL, its type; NO_TOTAL; and JOIN(a, b). COMPUTE then adds to `total`.

#include "prelude/arrays.h"
#include "prelude/exact.h"

#define GROUP_SIZE 256

// C leaves these undefined for some operands, and devices then differ.
#define wrapping(a, operation, b) ((int)((uint)(a)operation(uint)(b)))
INLINE int whole_quotient(int a, int b) {
  return b == 0 ? 0 : b == -1 ? wrapping(0, -, a) : a / b;
}
INLINE int whole_remainder(int a, int b) {
  return b == 0 || b == -1 ? 0 : a % b;
}
// As fmin and fmax, which may give either of two zeros.
INLINE float lesser(float a, float b) {
  return b < a || a != a ? b : a;
}
INLINE float greater(float a, float b) {
  return b > a || a != a ? b : a;
}

// The edge repeats.
#define near(place, step, length) \
  clamp((place) + clamp(step, -0x10000000, 0x10000000), 0, (length)-1)
#define ELEMENT_NEAR(name, channels, dx, dy, c) \
  ARRAY_ROW(name, z, near(y, dy, size.height))[near(own_column, dx, size.width) * (channels) + (c)]

// A run is held as words, and taken apart with shifts: Intel's compiler keeps a union in memory.
#define BYTES(type) ((int)sizeof(STORED_TYPE(type)))
#define WORD_OF(type, name) name##_run[i * BYTES(type) / 4]
#define SHIFT_OF(type) (i * BYTES(type) % 4 * 8)
#define spread_uint(wide, words) words[0] = wide
#define spread_uint2(wide, words) words[0] = wide.x, words[1] = wide.y
#define spread_uint4(wide, words) spread_uint2(wide, words), words[2] = wide.z, words[3] = wide.w
#define gather_uint(words) words[0]
#define gather_uint2(words) make_uint2(words[0], words[1])
#define gather_uint4(words) make_uint4(words[0], words[1], words[2], words[3])
#define from_bits_u8 (uchar)
#define from_bits_u16 (ushort)
#define from_bits_i16 (short)
#define from_bits_i32 (int)
#define from_bits_f16 (ushort)
#define from_bits_f32 as_float
#define to_bits_u8 (uint)
#define to_bits_u16 (uint)
#define to_bits_i16 (uint)(ushort)
#define to_bits_i32 (uint)
#define to_bits_f16 (uint)
#define to_bits_f32 as_uint

#define DECLARE_RUN(type, Wide, name) uint name##_run[sizeof(Wide) / 4] = {0};
#define READ_RUN(type, Wide, name)                                               \
  const Wide name##_wide = *(GLOBAL const Wide*)(ARRAY_ROW(name, z, y) + first); \
  spread_##Wide(name##_wide, name##_run);
#define WRITE_RUN(type, Wide, name) \
  *(GLOBAL Wide*)(ARRAY_ROW(name, z, y) + first) = gather_##Wide(name##_run);
#define TAKE_FROM_RUN(type, Wide, name) \
  const STORED_TYPE(type) name##_element = from_bits_##type(WORD_OF(type, name) >> SHIFT_OF(type));
#define PUT_IN_RUN(type, Wide, name) \
  WORD_OF(type, name) |= to_bits_##type(name##_element) << SHIFT_OF(type);
#define READ_ONE(type, Wide, name) \
  const STORED_TYPE(type) name##_element = ARRAY_ROW(name, z, y)[first + i];
#define WRITE_ONE(type, Wide, name) ARRAY_ROW(name, z, y)[first + i] = name##_element;

#define own_column ((first + i) / CHANNELS)
#define own_channel ((first + i) % CHANNELS)

KERNEL(GROUP_SIZE) per_pixel(PARAMETERS, Size size, uint runs_in_row, int is_aligned) {
#ifdef TOTAL
  LOCAL_ARRAY TOTAL totals[GROUP_SIZE];
  TOTAL total = NO_TOTAL;
#endif
  const int z = group_z();
  ROLLED
  for (int turn = 0; turn < TURNS; ++turn) {
    const uint run = (group_x() * TURNS + turn) * GROUP_SIZE + item_id();
    const int y = run / runs_in_row;
    const int first = (run - y * runs_in_row) * RUN;
    const int count = y < size.height ? min(size.width * CHANNELS - first, RUN) : 0;
    if (is_aligned && count == RUN) {
      EACH_INPUT(DECLARE_RUN)
      EACH_RESULT(DECLARE_RUN)
      EACH_INPUT(READ_RUN)
      UNROLLED
      for (int i = 0; i < RUN; ++i) {
        EACH_INPUT(TAKE_FROM_RUN)
        COMPUTE
        EACH_RESULT(PUT_IN_RUN)
      }
      EACH_RESULT(WRITE_RUN)
    } else {
      ROLLED
      for (int i = 0; i < count; ++i) {
        EACH_INPUT(READ_ONE)
        COMPUTE
        EACH_RESULT(WRITE_ONE)
      }
    }
  }
#ifdef TOTAL
  // One tree on every device, since the order of a sum of floats shows in its bits.
  totals[item_id()] = total;
  for (int apart = GROUP_SIZE / 2; apart > 0; apart /= 2) {
    local_barrier();
    if (item_id() < apart) totals[item_id()] = JOIN(totals[item_id()], totals[item_id() + apart]);
  }
  local_barrier();
  const int groups = DIVIDE_UP(runs_in_row * size.height, GROUP_SIZE * TURNS);
  if (item_id() == 0) group_totals[z * groups + group_x()] = totals[0];
#endif
}

// Moves the elements of an array in whole words, and in vectors of 16 bytes, wherever a row's
// alignment allows. An array's base is always aligned, so that depends on an element's index alone.
//
// Macros: ELEMENT.

#include "prelude/arrays.h"

#define bytes_in_u8 1
#define bytes_in_u16 2
#define bytes_in_i16 2
#define bytes_in_f16 2
#define bytes_in_i32 4
#define bytes_in_f32 4
#define is_float_f16 1
#define is_float_f32 1
#define is_signed_i16 1
#define FACT_OF(fact, type) JOIN_NAMES(fact, type)

// For #if, where a name that is not defined counts as 0.
#define ELEMENT_BYTES FACT_OF(bytes_in_, ELEMENT)
#define IS_FLOAT FACT_OF(is_float_, ELEMENT)
#define IS_SIGNED FACT_OF(is_signed_, ELEMENT)

#define IN_WORD (4 / ELEMENT_BYTES)
#define IN_VECTOR (16 / ELEMENT_BYTES)

typedef STORED_TYPE(ELEMENT) Element;
typedef VALUE_TYPE(ELEMENT) Level;

// The index of a row's first element.
#define ROW_START(name, z, y) \
  (name##_offset + (uint)(z)*name##_slice_pitch + (uint)(y)*name##_pitch)

#if IS_FLOAT && ELEMENT_BYTES == 4
#define bits_of(element) as_uint(element)
#define element_of(bits) as_float(bits)
#else
#define bits_of(element) ((uint)(element) & (0xffffffffu >> (32 - 8 * ELEMENT_BYTES)))
#define element_of(bits) ((Element)(bits))
#endif

// The place of element `i` within its word.
#define shift_of(i) ((i) % IN_WORD * 8 * ELEMENT_BYTES)

// NVIDIA's compiler would take a byte out with a shift and a mask, where one instruction will do.
INLINE Level level_in(const uint* words, int i) {
#if ELEMENT_BYTES == 1 && defined(NVIDIA_SM)
  return permute_bytes(words[i / 4], 0, 0x4440 + i % 4);
#else
  return LOAD(ELEMENT, element_of(words[i / IN_WORD] >> shift_of(i)));
#endif
}

// IN_WORD levels, saturated.
INLINE uint word_of(const Level* levels) {
  uint word = 0;
#if ELEMENT_BYTES == 1 && NVIDIA_SM >= 75
  asm("{ .reg .b32 t; cvt.pack.sat.u8.s32.b32 t, %4, %3, 0;"
      " cvt.pack.sat.u8.s32.b32 %0, %2, %1, t; }"
      : "=r"(word)
      : "r"(levels[0]), "r"(levels[1]), "r"(levels[2]), "r"(levels[3]));
#else
  UNROLLED
  for (int i = 0; i < IN_WORD; ++i)
    word |= bits_of(CONVERT(ELEMENT, ELEMENT, levels[i])) << shift_of(i);
#endif
  return word;
}

// Fills an even number of words from element `start` on. The row has `count` elements left, and the
// words get zeros for the rest.
INLINE void read_words(GLOBAL const Element* array, uint start, int count, uint* words,
                       int length) {
  const int step = length % 4 == 0 ? 4 : 2;
  GLOBAL const Element* first = array + start;
  if (count >= length * IN_WORD && start % (step * IN_WORD) == 0) {
    UNROLLED
    for (int i = 0; i < length; i += step) {
      if (step == 4) {
        const uint4 four = ((GLOBAL const uint4*)first)[i / 4];
        words[i] = four.x, words[i + 1] = four.y, words[i + 2] = four.z, words[i + 3] = four.w;
      } else {
        const uint2 two = ((GLOBAL const uint2*)first)[i / 2];
        words[i] = two.x, words[i + 1] = two.y;
      }
    }
    return;
  }
  UNROLLED
  for (int i = 0; i < length; ++i) {
    words[i] = 0;
    if (i * IN_WORD >= count) continue;
    UNROLLED
    for (int k = 0; k < IN_WORD; ++k) {
      const uint bits = bits_of(first[min(i * IN_WORD + k, count - 1)]);
      words[i] |= (i * IN_WORD + k < count ? bits : 0u) << shift_of(k);
    }
  }
}

// These two write no more than the `count` elements that the row has left.
INLINE void write_word(GLOBAL Element* array, uint start, int count, uint word) {
  if (count >= IN_WORD && start % IN_WORD == 0) {
    *(GLOBAL uint*)(array + start) = word;
    return;
  }
  UNROLLED
  for (int i = 0; i < IN_WORD; ++i) {
    if (i < count) array[start + i] = element_of(word >> shift_of(i));
  }
}

// From local memory, where a group has put its results in order so that its writes coalesce.
INLINE void write_vector(GLOBAL Element* array, uint start, int count, LOCAL const uint4* vector) {
  if (count >= IN_VECTOR && start % IN_VECTOR == 0) {
    *(GLOBAL uint4*)(array + start) = *vector;
    return;
  }
  ROLLED
  for (int i = 0; i < min(count, IN_VECTOR); ++i)
    array[start + i] = ((LOCAL const Element*)vector)[i];
}

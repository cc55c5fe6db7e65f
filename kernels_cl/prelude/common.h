// The part of the dialect that reads the same under both back ends.

// An image parameter. Offset and pitch count elements of `type`.
#define IMAGE(type, name) GLOBAL type *name, uint name##_offset, uint name##_pitch
#define ROW(name, y) ((name) + (name##_offset + (uint)(y)*name##_pitch))

#define DIVIDE_UP(value, step) (((value) + (step)-1) / (step))

// The host's Size and Rect.
typedef struct {
  int width, height;
} Size;

typedef struct {
  int x, y, width, height;
} Rect;

INLINE bool rect_contains(Rect rect, int x, int y) {
  return (uint)(x - rect.x) < (uint)rect.width && (uint)(y - rect.y) < (uint)rect.height;
}

// Reads a word that other items may be changing with atomics.
INLINE uint read_contended(GLOBAL uint* word) {
#ifdef READ_WITH_ATOMICS
  return atomic_or(word, 0u);
#else
  return *(volatile GLOBAL uint*)word;
#endif
}

// The same, where any value that the word has had in this launch will do. A multiprocessor's own
// cache may then answer, so that thousands of groups do not queue at one address.
INLINE uint read_lagging(GLOBAL uint* word) {
#ifdef NVIDIA_SM
  uint value;
  asm volatile("ld.global.ca.u32 %0, [%1];" : "=r"(value) : "l"(word));
  return value;
#else
  return read_contended(word);
#endif
}

INLINE uint read_contended_local(LOCAL uint* word) {
#ifdef READ_WITH_ATOMICS
  return atomic_or(word, 0u);
#else
  return *(volatile LOCAL uint*)word;
#endif
}

// Ends a kernel that has both barriers and an early return. Without it PoCL 3 sends every item
// through the kernel's last branch the way that the first item went.
#ifdef NVIDIA_SM
#define closing_barrier()
#else
#define closing_barrier() local_barrier()
#endif

// Whether an item has some 250 registers, or some 50, as on an Intel iGPU at SIMD16.
#ifdef NVIDIA_SM
#define MANY_REGISTERS 1
#else
#define MANY_REGISTERS 0
#endif

// For loops that the compiler may, or must, unroll only where registers are plenty.
#if MANY_REGISTERS
#define SPARING_LOOP
#define SPARINGLY_UNROLLED UNROLLED
#else
#define SPARING_LOOP ROLLED
#define SPARINGLY_UNROLLED ROLLED
#endif

// Intel's compiler ignores ROLLED, and unrolls a loop whose count it knows until the registers run
// out. This hides the count from it, by adding what is always 0. Not under PoCL, whose
// version 7 can crash on that.
#if MANY_REGISTERS || defined(POCL_DEVICE_ADDRESS_BITS)
#define hidden_count(count) (count)
#else
#define hidden_count(count) ((count) + ((int)get_global_offset(2) >> 16))
#endif

// The value itself, but to that compiler another at each `turn`. What is derived from it is then
// worked out where it is used, and not once, early, to be held in registers.
#define afresh(value, turn) ((value) ^ ((turn)&hidden_count(0)))

#ifdef NVIDIA_SM
#include "prelude/packed_ptx.h"
#else
#include "prelude/packed_portable.h"
#endif
#include "prelude/division.h"
#include "prelude/lanes.h"
#include "prelude/vote.h"
// After lanes.h, which it uses.
#include "prelude/hints.h"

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

// Reads the current value of a word that other work-items may be changing with atomics.
INLINE uint read_contended(GLOBAL uint* word) {
#ifdef READ_WITH_ATOMICS
  return atomic_or(word, 0u);
#else
  return *(volatile GLOBAL uint*)word;
#endif
}

// The same, but it may return any value that the word has had in this launch. So the L1 cache can
// serve it, and thousands of work-groups do not contend for one line of the L2 cache.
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

// Put this last in a kernel that has both barriers and an early return. It works round a bug in
// PoCL 3, where every work-item takes the last branch in the way that the first one did.
#ifdef NVIDIA_SM
#define closing_barrier()
#else
#define closing_barrier() local_barrier()
#endif

// 1 if a work-item may use about 250 registers, as on NVIDIA's cards. 0 if it has only about 50
// before it spills, as on an Intel iGPU at SIMD16.
#ifdef NVIDIA_SM
#define MANY_REGISTERS 1
#else
#define MANY_REGISTERS 0
#endif

// Loop pragmas that allow, or force, unrolling only if MANY_REGISTERS.
#if MANY_REGISTERS
#define SPARING_LOOP
#define SPARINGLY_UNROLLED UNROLLED
#else
#define SPARING_LOOP ROLLED
#define SPARINGLY_UNROLLED ROLLED
#endif

// Returns the count, but not as a compile-time constant. Intel's compiler ignores ROLLED, and
// unrolls a loop with a known trip count until it spills. This adds a run-time 0 to stop that.
// Under PoCL it does nothing, since version 7 can crash on the addition.
#if MANY_REGISTERS || defined(POCL_DEVICE_ADDRESS_BITS)
#define hidden_count(count) (count)
#else
#define hidden_count(count) ((count) + ((int)get_global_offset(2) >> 16))
#endif

// Returns `value`, but Intel's compiler cannot see that it is the same for each `turn`. So it
// recomputes addresses in each iteration, and does not hoist them all into registers.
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

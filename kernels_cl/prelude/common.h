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

// For a loop of loads, which the compiler may unroll only where registers are plenty.
#ifdef NVIDIA_SM
#define SPARING_LOOP
#else
#define SPARING_LOOP ROLLED
#endif

#ifdef NVIDIA_SM
#include "prelude/packed_ptx.h"
#else
#include "prelude/packed_portable.h"
#endif
#include "prelude/division.h"
#include "prelude/lanes.h"
#include "prelude/vote.h"

// Union-find in local and in global memory: local_find_root, local_unite, global_find_root and
// global_unite.

// Race checkers object to a plain read of local memory beside an atomic.
#define FOREST_SPACE LOCAL
#define FOREST_READ(pointer) atomic_or(pointer, 0u)
#define FOREST_NAME(function) local_##function
#include "labeling/union_find.h"

#define FOREST_SPACE GLOBAL
#define FOREST_READ(pointer) read_contended(pointer)
#define FOREST_NAME(function) global_##function
#include "labeling/union_find.h"

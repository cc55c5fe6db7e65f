// Lock-free union-find on an array of parents. A root is its own parent, and every other parent
// is less than its child: so walks end, and a set's root is its least member in any order of work.
//
// OpenCL 1.2 has no generic pointers, so include this once for each address space, after defining
// FOREST_SPACE, FOREST_READ(pointer) and FOREST_NAME(function).

// Halves the path on the way. A node's new parent is an ancestor, so racing walks stay right.
INLINE uint FOREST_NAME(find_root)(FOREST_SPACE uint* parents, uint node) {
  uint parent = FOREST_READ(&parents[node]);
  while (parent < node) {
    const uint grandparent = FOREST_READ(&parents[parent]);
    if (grandparent < parent) atomic_min(&parents[node], grandparent);
    node = parent;
    parent = grandparent;
  }
  return node;
}

// Nothing waits here: each failed attempt moves to a lesser node.
INLINE void FOREST_NAME(unite)(FOREST_SPACE uint* parents, uint a, uint b) {
  a = FOREST_NAME(find_root)(parents, a);
  b = FOREST_NAME(find_root)(parents, b);
  while (a != b) {
    const uint greater = max(a, b);
    b = min(a, b);
    a = atomic_cmpxchg(&parents[greater], greater, b);
    if (a == greater) return;
    a = FOREST_NAME(find_root)(parents, a);
  }
}

#undef FOREST_SPACE
#undef FOREST_READ
#undef FOREST_NAME

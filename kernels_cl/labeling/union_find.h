// Lock-free union-find. A root is its own parent, and every other parent is less than its child:
// so walks end, and a set's root is its least member in any order of work.
//
// OpenCL 1.2 has no generic pointers, so include this once for each kind of forest, after defining
//   FOREST                  its type
//   FOREST_PARENT(f, node)  a pointer to a node's parent
//   FOREST_READ(pointer)
//   FOREST_NAME(function)

// Halves the path on the way. A node's new parent is an ancestor, so racing walks stay right.
INLINE uint FOREST_NAME(find_root)(FOREST forest, uint node) {
  uint parent = FOREST_READ(FOREST_PARENT(forest, node));
  while (parent < node) {
    const uint grandparent = FOREST_READ(FOREST_PARENT(forest, parent));
    if (grandparent < parent) atomic_min(FOREST_PARENT(forest, node), grandparent);
    node = parent;
    parent = grandparent;
  }
  return node;
}

// Nothing waits here: each failed attempt moves to a lesser node.
INLINE void FOREST_NAME(unite)(FOREST forest, uint a, uint b) {
  a = FOREST_NAME(find_root)(forest, a);
  b = FOREST_NAME(find_root)(forest, b);
  while (a != b) {
    const uint greater = max(a, b);
    b = min(a, b);
    a = atomic_cmpxchg(FOREST_PARENT(forest, greater), greater, b);
    if (a == greater) return;
    a = FOREST_NAME(find_root)(forest, a);
  }
}

#undef FOREST
#undef FOREST_PARENT
#undef FOREST_READ
#undef FOREST_NAME

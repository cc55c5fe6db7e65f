// Put before a kernel for one image when runtime/batches/lifting.cpp makes it one for many. From
// here on, the names for a group's place give its place within its own member of the batch.

// Declares the member's value of a parameter. It is a new variable, since PoCL 3 shares a struct
// that was passed by value among all items, even if they write to it.
#define MEMBER_VALUE(type, name, count, differences)                               \
  union {                                                                          \
    type whole;                                                                    \
    uint words[count];                                                             \
  } name##_of_member;                                                              \
  name##_of_member.whole = name##_of_first;                                        \
  UNROLLED                                                                         \
  for (int i = 0; i < (count); ++i) name##_of_member.words[i] += (differences)[i]; \
  type name = name##_of_member.whole;

#if GRIDS_DIFFER

// The members' groups lie end to end along x, so that small images cost little beside large ones.
INLINE GLOBAL const uint* row_of_member(GLOBAL const uint* table, uint row_words) {
  GLOBAL const uint* row = table + 1;
  for (uint count = table[0]; count > 1; count -= count / 2) {
    if (row[count / 2 * row_words] <= (uint)group_x()) row += count / 2 * row_words;
  }
  return row;
}

INLINE uint4 place_in_member(GLOBAL const uint* row) {
  const uint own = (uint)group_x() - row[0];
  return make_uint4(own % row[1], own / row[1], row[1], 0);
}

#undef group_x
#undef group_y
#undef groups_across
#define group_x() ((int)member_place.x)
#define group_y() ((int)member_place.y)
#define groups_across() ((int)member_place.z)

#else

INLINE GLOBAL const uint* row_of_member(GLOBAL const uint* table, uint row_words) {
  return table + group_z() * row_words;
}

#undef group_z
#define group_z() 0

#endif

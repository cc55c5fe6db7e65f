// Empties the list. It clears every entry that the host fetches with the count, so that no memory
// is read before it is written.
//
// Defines: GROUP_SIZE.

#include "faces/candidates.h"

KERNEL(GROUP_SIZE) clear_candidates(GLOBAL Candidate* list) {
  const Candidate none = {0, 0, 0, 0, 0};
  list[group_x() * GROUP_SIZE + item_id()] = none;
}

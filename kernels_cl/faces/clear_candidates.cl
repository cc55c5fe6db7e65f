// Empties the list. It clears every entry that the host fetches with the count, so that no memory
// is read before it is written.
//
// Defines: GROUP_SIZE.

#include "faces/candidates.h"

KERNEL(GROUP_SIZE) clear_candidates(GLOBAL Candidate* list) {
  GLOBAL Candidate* entry = list + group_x() * GROUP_SIZE + item_id();
  entry->x = entry->y = entry->level = entry->view = 0;
  entry->score = 0;
}

#include "faces/candidates.h"

KERNEL(1) clear_candidates(GLOBAL Candidate* list) {
  list[0].score = 0;
}

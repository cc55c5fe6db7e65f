// The host's CandidateList.

typedef struct {
  ushort x, y;
  ushort level;
  ushort view;
  int score;
} Candidate;

// A view that takes a candidate off the list.
#define WITHDRAWN 0xffff

// Entry 0 is no candidate: its score counts them, with those that found no room.
INLINE void add_candidate(GLOBAL Candidate* list, int capacity, int level, int x, int y, int view,
                          int score) {
  const uint place = (uint)atomic_add(&list[0].score, 1);
  if (place >= (uint)capacity) return;
  const Candidate candidate = {(ushort)x, (ushort)y, (ushort)level, (ushort)view, score};
  list[1 + place] = candidate;
}

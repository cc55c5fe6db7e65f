// How one item finds a pixel's winner among the costs in local memory.
//
// The candidates form SEGMENTS runs. One pass takes each segment's least cost; after that only two
// segments are read again, to find the winner's place and its nearest rival.
//
// The including file lays the costs out. For pixel x of the group it defines PixelCosts and
//   slot_of(x, candidate)                  where in `costs` a candidate lies
//   segment_key(pixel, segment)            the segment's least cost, indexed by the segment
//   untouched_segment_key(pixel, segment)  the same, asked before any cost is overwritten
//   best_candidate_in(pixel, x, segment)

// Overwrites the costs of the winner and its neighbours.
INLINE Winner find_winner(LOCAL PixelCosts* pixel, int x, int candidates) {
  uint first = 0xffffffffu, second = 0xffffffffu, third = 0xffffffffu;
  for (int segment = 0; segment < SEGMENTS; ++segment) {
    const uint key = untouched_segment_key(pixel, segment);
    third = min(third, max(second, key));
    second = min(second, max(first, key));
    first = min(first, key);
  }

  Winner winner;
  winner.cost = first >> INDEX_BITS;
  winner.candidate = best_candidate_in(pixel, x, KEY_INDEX(first));
  const int before = slot_of(x, max(winner.candidate - 1, 0));
  const int after = slot_of(x, min(winner.candidate + 1, candidates - 1));
  winner.before = pixel->costs[before];
  winner.after = pixel->costs[after];

  // The neighbours reach into one more segment at most. If that is the second best, the third is
  // free of them; if not, the second is free of them, and beats all the rest.
  pixel->costs[before] = pixel->costs[after] = pixel->costs[slot_of(x, winner.candidate)] = NO_COST;
  uint rival = segment_key(pixel, KEY_INDEX(first));
  if (SEGMENTS > 1) rival = min(rival, min(segment_key(pixel, KEY_INDEX(second)), third));
  winner.rival = (rival >> INDEX_BITS) == NO_COST ? NO_RIVAL : rival >> INDEX_BITS;
  return winner;
}

typedef struct {
  short disparity;
  uint cost;
} Verdict;

INLINE Verdict search(LOCAL PixelCosts* pixel, int x, uint texture, MatchRules rules) {
  const Winner winner = find_winner(pixel, x, rules.candidates);
  const Verdict verdict = {judge(winner, texture, rules), winner.cost};
  return verdict;
}

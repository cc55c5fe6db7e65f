// How a group's stay in a tile went.

typedef struct {
  bool block_changed, tile_changed;
  bool cut_short;   // The tile was still changing at the last step allowed.
  bool met_excess;  // A search reached a pixel of this item's block that holds excess.
} Visit;

// Ends a step of the whole group.
INLINE void note_step(Visit* visit, Votes* votes, bool block_changed) {
  visit->block_changed |= block_changed;
  visit->cut_short = group_any(votes, block_changed);
  visit->tile_changed |= visit->cut_short;
}

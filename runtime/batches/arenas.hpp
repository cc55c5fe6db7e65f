// A kernel gets one pointer for each parameter. So that one launch can serve many members of a
// batch, their memory must lie in one allocation: an arena.
#pragma once

#include "queues/recording.hpp"

namespace bifovea::detail {

struct ArenaShare {
  std::size_t count = 0;
  std::size_t bytes = 0;
};

/// How many of these sizes, from the first, go into one allocation. It is at least one.
ArenaShare next_arena(const Device& device, std::span<const std::size_t> sizes);

/// Moves into arenas, with its contents, whatever memory just one of the members uses. It waits.
void move_into_arenas(Queue& queue, std::span<const std::shared_ptr<RecordingState>> members);

}  // namespace bifovea::detail

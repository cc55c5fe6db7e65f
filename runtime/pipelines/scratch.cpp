#include <unordered_map>

#include "memory/allocation.hpp"
#include "pipelines/passes.hpp"

namespace bifovea::detail {
namespace {

struct Life {
  std::size_t first_launch = 0, last_launch = 0;
  std::vector<Argument*> uses;

  [[nodiscard]] const std::shared_ptr<Allocation>& memory() const { return uses[0]->allocation; }

  /// A model keeps what it has learnt in buffers, so those are never taken for scratch.
  [[nodiscard]] bool is_scratch() const {
    return memory()->is_untouched() && memory().use_count() == std::ssize(uses) &&
           std::ranges::all_of(uses, [](const Argument* use) { return use->channel_bytes != 0; });
  }
};

/// In the order that they begin.
std::vector<Life> lives_in(RecordingState& recording) {
  std::vector<Life> lives;
  std::unordered_map<const Allocation*, std::size_t> places;
  for (std::size_t index = 0; index < recording.launches.size(); ++index) {
    for (Argument& argument : recording.launches[index].arguments) {
      if (!argument.allocation) continue;
      const auto [place, is_new] = places.try_emplace(argument.allocation.get(), lives.size());
      if (is_new) lives.push_back({index, index, {}});
      lives[place->second].last_launch = index;
      lives[place->second].uses.push_back(&argument);
    }
  }
  return lives;
}

}  // namespace

void share_scratch(RecordingState& recording) {
  std::vector<Life> lives = lives_in(recording);
  std::erase_if(lives, [](const Life& life) { return !life.is_scratch(); });
  std::vector<Life*> owners;
  for (Life& life : lives) {
    const auto free = std::ranges::find_if(owners, [&](const Life* owner) {
      return owner->last_launch < life.first_launch &&
             owner->memory()->owned_bytes() >= life.memory()->owned_bytes();
    });
    if (free == owners.end()) {
      owners.push_back(&life);
      continue;
    }
    (*free)->last_launch = life.last_launch;
    for (Argument* use : life.uses) use->allocation = (*free)->memory();
  }
}

}  // namespace bifovea::detail

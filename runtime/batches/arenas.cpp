#include "batches/arenas.hpp"

#include <bifovea/platform/machine.hpp>

#include <unordered_map>

#include "device_state.hpp"

namespace bifovea::detail {
namespace {

using Allocations = std::vector<std::shared_ptr<Allocation>>;

std::size_t room_for(const Allocation& allocation) {
  return round_up(allocation.owned_bytes(), system::page_bytes());
}

std::vector<Allocations> own_memory_of(std::span<const std::shared_ptr<RecordingState>> members) {
  std::vector<Allocations> own(members.size());
  std::unordered_map<const Allocation*, int> users;
  for (std::size_t member = 0; member < members.size(); ++member) {
    for (const backend::Launch& launch : members[member]->launches) {
      for (const Argument& argument : launch.arguments) {
        const std::shared_ptr<Allocation>& memory = argument.allocation;
        if (!memory || !memory->can_move() || std::ranges::count(own[member], memory) > 0) continue;
        own[member].push_back(memory);
        ++users[memory.get()];
      }
    }
  }
  for (Allocations& list : own)
    std::erase_if(list, [&](const auto& memory) { return users[memory.get()] > 1; });
  return own;
}

void fill_arena(Queue& queue, std::span<const Allocations> members, std::size_t bytes) {
  const std::shared_ptr<Allocation> arena = allocate_buffer(queue.device(), bytes, 1).allocation;
  arena->settle();
  std::vector<std::pair<Allocation*, std::size_t>> moves;
  std::size_t start = 0;
  for (const Allocations& list : members) {
    for (const std::shared_ptr<Allocation>& memory : list) {
      const std::size_t length = memory->owned_bytes();
      if (!memory->is_untouched()) {
        queue.copy(Buffer<std::byte>({memory, 0, length, length, 1}),
                   Buffer<std::byte>({arena, start, length, length, 1}));
      }
      moves.emplace_back(memory.get(), start);
      start += room_for(*memory);
    }
  }
  queue.finish();
  for (const auto& [memory, place] : moves) memory->move_into(arena, place);
}

}  // namespace

ArenaShare next_arena(const Device& device, std::span<const std::size_t> sizes) {
  // Kernels reach 4 GiB. While an arena is being filled, its contents are on the device twice.
  const DeviceInfo& info = device.info();
  const std::size_t left =
      info.memory_bytes - std::min(info.memory_bytes, device.allocated_bytes());
  const std::size_t most = std::min({std::size_t{0xffff0000}, info.max_allocation_bytes, left / 2});
  ArenaShare share;
  while (share.count < sizes.size() &&
         (share.count == 0 || share.bytes + sizes[share.count] <= most))
    share.bytes += sizes[share.count++];
  return share;
}

void move_into_arenas(Queue& queue, std::span<const std::shared_ptr<RecordingState>> members) {
  const std::vector<Allocations> own = own_memory_of(members);
  std::vector<std::size_t> sizes(own.size());
  for (std::size_t member = 0; member < own.size(); ++member) {
    for (const auto& memory : own[member]) sizes[member] += room_for(*memory);
  }
  for (std::size_t next = 0; next < own.size();) {
    const auto [count, bytes] = next_arena(queue.device(), std::span(sizes).subspan(next));
    if (count > 1 && bytes > 0) fill_arena(queue, std::span(own).subspan(next, count), bytes);
    next += count;
  }
}

}  // namespace bifovea::detail

#include "batches/merging.hpp"

#include <utility>

#include "batches/lifting.hpp"
#include "device_state.hpp"

namespace bifovea::detail {
namespace {

using Launches = std::vector<backend::Launch*>;

const std::shared_ptr<Allocation>& root_of(const std::shared_ptr<Allocation>& memory) {
  return memory && memory->arena() ? memory->arena() : memory;
}

std::uint32_t word_of(const Argument& argument, std::size_t index) {
  if (argument.allocation) return static_cast<std::uint32_t>(argument.allocation->start_in_arena());
  std::uint32_t word = 0;
  std::memcpy(&word, argument.value.data() + sizeof word * index, sizeof word);
  return word;
}

bool can_join(const backend::Launch& leader, const backend::Launch& other) {
  const backend::KernelInfo& first = leader.kernel->info;
  const backend::KernelInfo& second = other.kernel->info;
  if (leader.grid.z > 1 || other.grid.z > 1 || first.name != second.name || !first.source ||
      first.signature.size() != leader.arguments.size() || !second.source)
    return false;
  if (first.source != second.source && (first.source->options != second.source->options ||
                                        first.source->text != second.source->text))
    return false;
  return std::ranges::equal(leader.arguments, other.arguments, [](auto& a, auto& b) {
    const bool fits_the_table = a.value_bytes % sizeof(std::uint32_t) == 0 || a.value == b.value;
    return root_of(a.allocation) == root_of(b.allocation) && fits_the_table;
  });
}

std::size_t groups_of(const backend::Launch& launch) {
  return Size{launch.grid.x, launch.grid.y}.area();
}

/// They may all have to lie along x, where some drivers count items in 32 bits.
bool fit_one_grid(std::size_t members, std::size_t groups, const backend::Launch& like) {
  return members <= max_array_depth && groups * like.kernel->info.group_size < std::size_t{1} << 31;
}

Differences differences_of(const Launches& launches) {
  const backend::Launch& leader = *launches[0];
  Differences found;
  found.grids = std::ranges::any_of(launches, [&](const backend::Launch* one) {
    return one->grid.x != leader.grid.x || one->grid.y != leader.grid.y;
  });
  for (std::size_t place = 0; place < leader.arguments.size(); ++place) {
    const Argument& first = leader.arguments[place];
    const bool differs = std::ranges::any_of(launches, [&](const backend::Launch* one) {
      const Argument& other = one->arguments[place];
      return other.allocation != first.allocation || other.value != first.value;
    });
    // All of a value's words, so that one compiled kernel serves any mix of sizes.
    const std::size_t words = first.allocation ? 1 : first.value_bytes / sizeof(std::uint32_t);
    if (differs) found.parameters.push_back({place, words});
  }
  return found;
}

Buffer<std::uint32_t> upload_table(Queue& queue, const Launches& launches,
                                   const Differences& differences) {
  std::vector<std::uint32_t> table;
  if (differences.grids) table.push_back(launches.size());
  std::size_t groups = 0;
  for (const backend::Launch* launch : launches) {
    if (differences.grids) {
      table.push_back(std::exchange(groups, groups + groups_of(*launch)));
      table.push_back(launch->grid.x);
    }
    for (const auto& [place, words] : differences.parameters) {
      const Argument& first = launches[0]->arguments[place];
      for (std::size_t index = 0; index < words; ++index) {
        table.push_back(word_of(launch->arguments[place], index) -
                        (first.allocation ? 0 : word_of(first, index)));
      }
    }
  }
  table.resize(std::max<std::size_t>(table.size(), 1));
  Buffer<std::uint32_t> buffer(queue.device(), table.size());
  queue.upload(table, buffer);
  return buffer;
}

std::optional<backend::Launch> joined(Queue& queue, const Launches& launches, std::size_t groups) {
  for (backend::Launch* launch : launches) {
    for (Argument& argument : launch->arguments) {
      if (argument.refresh) (*argument.refresh)(argument.value.data());
    }
  }
  const Differences differences = differences_of(launches);
  const backend::KernelInfo& info = launches[0]->kernel->info;
  const std::optional<backend::Source> source = lifted_source(info, differences);
  if (!source) return std::nullopt;

  const Grid own = launches[0]->grid;
  const Grid grid = differences.grids ? Grid{static_cast<int>(groups)}
                                      : Grid{own.x, own.y, static_cast<int>(launches.size())};
  DeviceState& device = queue.device().state();
  backend::Launch launch{device.programs.get(*device.backend, *source)->module->kernel(info.name),
                         grid, launches[0]->arguments};
  launch.kernel->info.signature = info.signature;
  for (const auto& parameter : differences.parameters) {
    std::shared_ptr<Allocation>& memory = launch.arguments[parameter.place].allocation;
    memory = std::shared_ptr(root_of(memory));
  }
  // It reaches past the first member's image, so no Replacement may take it for that image.
  for (Argument& argument : launch.arguments) argument.footprint.rows = 0;
  pass(upload_table(queue, launches, differences), &launch.arguments.emplace_back());
  return launch;
}

/// How far a member's recording has been taken over.
struct Cursor {
  [[nodiscard]] std::size_t launches_left() const { return member->launches.size() - launch; }

  void hand_over_steps(RecordingState& to) {
    auto& steps = member->host_steps;
    for (; step < steps.size() && steps[step].launches_before <= launch; ++step)
      to.host_steps.push_back({to.launches.size(), std::move(steps[step].run)});
  }

  RecordingState* member;
  std::size_t launch = 0;
  std::size_t step = 0;
};

}  // namespace

std::shared_ptr<RecordingState> merged(Queue& queue,
                                       std::span<const std::shared_ptr<RecordingState>> members) {
  auto all = std::make_shared<RecordingState>(queue.device());
  std::vector<Cursor> cursors;
  for (const auto& member : members) cursors.push_back({member.get()});
  // The member with the most left leads, so that those with fewer launches fall into step with it.
  for (Cursor* leader = nullptr;
       (leader = &*std::ranges::max_element(cursors, {}, &Cursor::launches_left))->launches_left() >
       0;) {
    backend::Launch& first = leader->member->launches[leader->launch];
    Launches launches;
    std::size_t groups = 0;
    const auto take = [&](Cursor& cursor) {
      cursor.hand_over_steps(*all);
      launches.push_back(&cursor.member->launches[cursor.launch++]);
      groups += groups_of(*launches.back());
    };
    take(*leader);
    for (Cursor& cursor : cursors) {
      if (&cursor == leader || cursor.launches_left() == 0) continue;
      const backend::Launch& next = cursor.member->launches[cursor.launch];
      if (can_join(first, next) &&
          fit_one_grid(launches.size() + 1, groups + groups_of(next), first))
        take(cursor);
    }
    if (auto one = launches.size() > 1 ? joined(queue, launches, groups) : std::nullopt) {
      all->launches.push_back(std::move(*one));
    } else {
      for (const backend::Launch* launch : launches) all->launches.push_back(*launch);
    }
  }
  for (Cursor& cursor : cursors) cursor.hand_over_steps(*all);
  return all;
}

}  // namespace bifovea::detail

#include "batches/merging.hpp"

#include <utility>

#include "batches/joining.hpp"

namespace bifovea::detail {
namespace {

using Launches = std::vector<backend::Launch*>;

std::size_t groups_of(const backend::Launch& launch) {
  return Size{launch.grid.x, launch.grid.y}.area();
}

/// They may all have to lie along x, where some drivers count items in 32 bits.
bool fit_one_grid(std::size_t members, std::size_t groups, const backend::Launch& like) {
  return members <= max_array_depth && groups * like.kernel->info.group_size < std::size_t{1} << 31;
}

Buffer<std::uint32_t> upload_table(Queue& queue, const Launches& launches,
                                   const Differences& differences) {
  std::vector<std::uint32_t> table(1 + launches.size() * differences.row_words());
  std::uint32_t* next = table.data();
  if (differences.grids) *next++ = launches.size();
  std::size_t groups = 0;
  for (const backend::Launch* launch : launches) {
    if (differences.grids) {
      *next++ = std::exchange(groups, groups + groups_of(*launch));
      *next++ = launch->grid.x;
    }
    next = write_row(*launches[0], *launch, differences, next);
  }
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
  const Differences differences = differences_of(launches, PerRuns::change_alike);
  auto launch = lifted_launch(queue.device(), *launches[0], differences);
  if (!launch) return std::nullopt;
  launch->grid.z = static_cast<int>(launches.size());
  if (differences.grids) launch->grid = {static_cast<int>(groups)};
  pass(upload_table(queue, launches, differences), &launch->arguments.emplace_back());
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

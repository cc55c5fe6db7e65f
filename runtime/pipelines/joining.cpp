#include <utility>

#include "internals.hpp"
#include "memory/allocation.hpp"
#include "per_pixel/joined_steps.hpp"
#include "pipelines/passes.hpp"

namespace bifovea::detail {
namespace {

using Group = std::vector<PixelStep*>;

/// An array takes 20 bytes of a kernel's parameters, and OpenCL promises only 1024.
constexpr std::size_t most_joined_operands = 40;

bool reads_any_of(const PixelStep& step, const DeviceArray& array) {
  return std::ranges::any_of(step.operands, [&](const PerPixel::Operand& operand) {
    const auto* read = std::get_if<DeviceArray>(&operand);
    return read != nullptr && overlap(read->region(), array.region());
  });
}

/// An item has only its own elements of an earlier step's result.
bool can_follow(const PixelStep& earlier, const PixelStep& next) {
  if (earlier.shape.of(next.shape.pixel.element) != next.shape) return false;
  if (reads_any_of(earlier, *next.result) ||
      overlap(earlier.result->region(), next.result->region()))
    return false;
  for (std::size_t i = 0; i < next.operands.size(); ++i) {
    const auto* read = std::get_if<DeviceArray>(&next.operands[i]);
    if (read == nullptr || !overlap(read->region(), earlier.result->region())) continue;
    if (!is_same_array(*read, *earlier.result) || !next.is_in_step_with(i)) return false;
  }
  return true;
}

bool can_take(const Group& group, const PixelStep& next) {
  std::size_t operands = next.operands.size() + 1;
  for (const PixelStep* step : group) operands += step->operands.size() + 1;
  return operands <= most_joined_operands &&
         std::ranges::all_of(group, [&](const PixelStep* step) { return can_follow(*step, next); });
}

/// Whether only the step and those after it in the group still hold its result's memory.
bool is_needed_only_within(std::span<PixelStep* const> steps) {
  const std::shared_ptr<Allocation>& memory = steps[0]->result->region().allocation;
  long holders = 1;
  for (const PixelStep* later : steps.subspan(1)) {
    holders += std::ranges::count_if(later->operands, [&](const PerPixel::Operand& operand) {
      const auto* read = std::get_if<DeviceArray>(&operand);
      return read != nullptr && is_same_array(*read, *steps[0]->result);
    });
  }
  return memory->is_untouched() && memory.use_count() == holders;
}

void launch_group(Queue& queue, const Group& group) {
  for (std::size_t i = 0; i < group.size(); ++i)
    group[i]->is_stored = !is_needed_only_within(std::span(group).subspan(i));
  if (std::ranges::none_of(group, &PixelStep::is_stored)) return;
  const std::vector<const PixelStep*> steps(group.begin(), group.end());
  const JoinedSteps joined(steps);
  joined.launch(queue, joined.compile(queue.device()));
}

}  // namespace

std::shared_ptr<RecordingState> with_steps_joined(Queue& queue, RecordingState& trace) {
  return Internals::collect(queue, [&] {
    RecordingState& made = *Internals::recording_of(queue);
    auto held = trace.held_back.begin();
    auto host_step = trace.host_steps.begin();
    for (std::size_t index = 0; index <= trace.launches.size(); ++index) {
      for (; host_step != trace.host_steps.end() && host_step->launches_before == index;
           ++host_step)
        made.host_steps.push_back({made.launches.size(), host_step->run});
      Group group;
      for (; held != trace.held_back.end() && held->launches_before == index; ++held) {
        if (!can_take(group, *held->step)) launch_group(queue, std::exchange(group, {}));
        group.push_back(held->step.get());
      }
      launch_group(queue, group);
      if (index < trace.launches.size()) made.launches.push_back(trace.launches[index]);
    }
  });
}

}  // namespace bifovea::detail

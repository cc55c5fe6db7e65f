// Making a recording, and replaying it. docs/internals/memory.md explains.
#include <algorithm>
#include <utility>

#include "device_state.hpp"
#include "internals.hpp"

namespace bifovea {
namespace {

using detail::LaunchChanges;
using detail::RecordingState;

void build_graph(backend::Queue& queue, RecordingState& recording, const LaunchChanges& changes) {
  std::vector<backend::Launch> launches;
  for (std::size_t index = 0; index < recording.launches.size(); ++index)
    launches.push_back(launch_at(index, recording, changes));
  if (!launches.empty()) recording.graph = queue.build_graph(launches);
}

void update_graph(backend::Queue& queue, RecordingState& recording, const LaunchChanges& changes) {
  for (const auto& change : changes) {
    if (std::ranges::count(recording.changed, change.first) == 0)
      recording.changed.push_back(change.first);
  }
  for (const std::size_t index : recording.changed)
    queue.update_graph(*recording.graph, index, launch_at(index, recording, changes));
  std::erase_if(recording.changed, [&](std::size_t index) { return !changes.contains(index); });
}

void append(RecordingState& outer, const RecordingState& inner, const LaunchChanges& changes) {
  for (const auto& [launches_before, run] : inner.host_steps)
    outer.host_steps.push_back({outer.launches.size() + launches_before, run});
  for (std::size_t index = 0; index < inner.launches.size(); ++index)
    outer.launches.push_back(launch_at(index, inner, changes));
}

}  // namespace

void detail::run_host_side(const RecordingState& recording, Queue& queue, LaunchChanges& changes) {
  auto step = recording.host_steps.begin();
  const auto run_steps_before = [&](std::size_t index) {
    for (; step != recording.host_steps.end() && step->launches_before <= index; ++step)
      step->run(queue);
  };
  for (const std::size_t index : recording.varying) {
    run_steps_before(index);
    backend::Launch& launch = changes.try_emplace(index, recording.launches[index]).first->second;
    for (detail::Argument& argument : launch.arguments) {
      if (argument.refresh) (*argument.refresh)(argument.value.data());
    }
  }
  run_steps_before(recording.launches.size());
}

const backend::Launch& detail::launch_at(std::size_t index, const RecordingState& recording,
                                         const LaunchChanges& changes) {
  const auto changed = changes.find(index);
  return changed != changes.end() ? changed->second : recording.launches[index];
}

void detail::take_stock(RecordingState& recording) {
  for (std::size_t index = 0; index < recording.launches.size(); ++index) {
    bool varies = false;
    for (const detail::Argument& argument : recording.launches[index].arguments) {
      varies = varies || argument.refresh;
      detail::Allocation* allocation = argument.allocation.get();
      if (allocation == nullptr || std::ranges::count(recording.allocations, allocation) > 0)
        continue;
      allocation->settle();
      recording.allocations.push_back(allocation);
    }
    if (varies) recording.varying.push_back(index);
  }
}

std::size_t Recording::launch_count() const {
  return state_->launches.size();
}

std::shared_ptr<RecordingState> detail::Internals::collect(Queue& queue,
                                                           const std::function<void()>& work) {
  std::ignore = queue.live("start a recording");
  queue.recording_ = std::make_shared<RecordingState>(queue.device_);
  try {
    work();
  } catch (...) {
    queue.recording_.reset();
    throw;
  }
  return std::exchange(queue.recording_, nullptr);
}

Recording Queue::record(const std::function<void()>& work) {
  auto state = detail::Internals::collect(*this, work);
  detail::take_stock(*state);
  for (const detail::Allocation* allocation : state->allocations)
    require_own(allocation, "an array");
  if (!state->launches.empty()) state->graph = queue_->build_graph(state->launches);
  return Recording(std::move(state));
}

void Queue::at_each_replay(std::function<void(Queue&)> step) {
  recording_->host_steps.push_back({recording_->launches.size(), std::move(step)});
}

void Queue::copy_by_kernel(const detail::Region& from, const detail::Region& to, CopyOf kind) {
  constexpr std::size_t bytes_per_item = 16;
  const Kernel kernel = Program::built_in(device_, "runtime/copy.cl")
                            .kernel(kind == CopyOf::buffers ? "copy_buffer" : "copy_array");
  const Grid grid{
      static_cast<int>(detail::divide_up(from.row_bytes, bytes_per_item * kernel.group_size())),
      static_cast<int>(from.rows), static_cast<int>(from.depth)};
  const std::uint64_t row_bytes = from.row_bytes;
  if (kind == CopyOf::pixels)
    return launch(kernel, grid, DeviceArray(from, {}), DeviceArray(to, {}), row_bytes);
  launch(kernel, grid, Buffer<std::byte>(from), std::uint64_t{from.offset}, Buffer<std::byte>(to),
         std::uint64_t{to.offset}, row_bytes);
}

void Queue::replay(const Recording& recording) {
  replay(recording, {});
}

void Queue::replay(const Recording& recording, const std::vector<Replacement>& replacements) {
  RecordingState& state = *recording.state_;
  if (state.device != device_) throw ParameterError("the recording is from another Device");
  for (const Replacement& one : replacements)
    require_own(one.with().allocation.get(), "a replacement");
  detail::Internals::replay(*this, state, detail::replaced_launches(state.launches, replacements));
}

void detail::Internals::replay(Queue& on, RecordingState& recording, LaunchChanges changes) {
  if (on.recording_) return append(*on.recording_, recording, changes);
  backend::Queue& queue = on.live("replay");
  DeviceState& device = on.device_.state();
  const std::lock_guard lock(recording.mutex);
  for (const auto& change : changes) {
    for (const Argument& argument : change.second.arguments) {
      if (argument.allocation) argument.allocation->use_on(on.link_);
    }
  }
  run_host_side(recording, on, changes);
  try {
    if (std::exchange(recording.awaits_graph, false)) build_graph(queue, recording, changes);
    if (recording.graph && !device.meter.tracing()) {
      for (Allocation* allocation : recording.allocations) allocation->use_on(on.link_);
      update_graph(queue, recording, changes);
      queue.launch_graph(*recording.graph);
      return device.meter.note_launches(recording.launches.size());
    }
    for (std::size_t index = 0; index < recording.launches.size(); ++index) {
      const backend::Launch& launch = launch_at(index, recording, changes);
      on.enqueue_launch(*launch.kernel, launch.grid, launch.arguments);
    }
  } catch (const DeviceError&) {
    // The host's steps have counted work that may not have run, as after a wait that fails.
    if (!recording.host_steps.empty()) ++device.failed_waits;
    throw;
  }
}

}  // namespace bifovea

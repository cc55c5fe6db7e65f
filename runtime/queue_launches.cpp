// The one path that every launch takes, whether it runs now or is recorded.
#include <set>
#include <utility>

#include "device_state.hpp"

namespace bifovea {

struct detail::RecordingState {
  Device device;
  std::vector<backend::Launch> launches;
  std::unique_ptr<backend::Graph> graph;
  std::vector<std::function<void(Queue&)>> host_steps = {};
};

namespace {

using detail::concat;

/// CUDA's limit, held on every device so that a launch that works on one works on all.
constexpr int max_grid_rows = 65535;

void check_grid(const backend::KernelInfo& kernel, Grid grid) {
  if (grid.x < 1 || grid.y < 1 || grid.y > max_grid_rows) {
    throw ParameterError(concat("kernel ", kernel.name, " cannot run on a grid of ", grid.x, 'x',
                                grid.y, " groups: it needs at least 1x1, and at most ",
                                max_grid_rows, " rows"));
  }
}

void check_signature(const backend::KernelInfo& kernel, std::span<const detail::Argument> arguments,
                     bool takes_addresses) {
  if (kernel.signature.size() == arguments.size())
    signatures::check_types(kernel.name, kernel.signature, arguments, takes_addresses);
  if (!kernel.parameter_bytes) return;
  const std::vector<std::size_t>& expected = *kernel.parameter_bytes;
  if (arguments.size() != expected.size()) {
    throw ParameterError(concat("kernel ", kernel.name, " takes ", expected.size(),
                                " arguments, not ", arguments.size(), " (an image counts as 3)"));
  }
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const std::size_t bytes = arguments[i].allocation ? sizeof(void*) : arguments[i].value_bytes;
    if (expected[i] != 0 && expected[i] != bytes) {
      throw ParameterError(concat("argument ", i, " of kernel ", kernel.name, " must have ",
                                  expected[i], " bytes, not ", bytes));
    }
  }
}

std::size_t bytes_passed(std::span<const detail::Argument> arguments) {
  std::set<const detail::Allocation*> seen;
  std::size_t bytes = 0;
  for (const detail::Argument& argument : arguments) {
    if (argument.allocation && seen.insert(argument.allocation.get()).second) {
      bytes += argument.allocation->owned_bytes();
    }
  }
  return bytes;
}

}  // namespace

std::size_t Recording::launch_count() const {
  return state_->launches.size();
}

void Queue::launch_checked(const Kernel& kernel, Grid grid,
                           std::span<const detail::Argument> arguments) {
  const backend::KernelInfo& info = kernel.kernel_->info;
  if (kernel.device_ != device_) {
    throw ParameterError(concat("kernel ", info.name, " was built on another Device than the queue",
                                "; open a device once and share it"));
  }
  check_grid(info, grid);
  for (const detail::Argument& argument : arguments) {
    if (argument.value_bytes == 0) require_own(argument.allocation.get(), "a buffer or image");
  }
  check_signature(info, arguments, detail::has_native_kernels(device_));

  if (recording_) {
    recording_->launches.push_back({kernel.kernel_, grid, {arguments.begin(), arguments.end()}});
    return;
  }
  detail::ActivityMeter& meter = device_.state().meter;
  const bool traced = meter.tracing();
  backend::LaunchTime time;
  if (traced && timing_ == Timing::on) {
    time = live("launch").launch_timed(*kernel.kernel_, grid, arguments);
  } else {
    live("launch").launch(*kernel.kernel_, grid, arguments);
  }
  meter.note_launches(1);
  if (traced) meter.note_traced({info.name, grid, bytes_passed(arguments), {}}, std::move(time));
}

Recording Queue::record(const std::function<void()>& work) {
  backend::Queue& queue = live("start a recording");
  recording_ = std::make_shared<detail::RecordingState>(detail::RecordingState{device_, {}, {}});
  try {
    work();
  } catch (...) {
    recording_.reset();
    throw;
  }
  auto state = std::exchange(recording_, nullptr);
  if (!state->launches.empty()) state->graph = queue.build_graph(state->launches);
  return Recording(std::move(state));
}

void Queue::at_each_replay(std::function<void(Queue&)> step) {
  recording_->host_steps.push_back(std::move(step));
}

void Queue::replay(const Recording& recording) {
  const detail::RecordingState& state = *recording.state_;
  if (state.device != device_) throw ParameterError("the recording is from another Device");
  for (const auto& step : state.host_steps) whenever_it_runs(step);
  detail::ActivityMeter& meter = device_.state().meter;
  if (state.graph && !recording_ && !meter.tracing()) {
    live("replay").launch_graph(*state.graph);
    return meter.note_launches(state.launches.size());
  }
  for (const backend::Launch& launch : state.launches) {
    launch_checked(Kernel(device_, launch.kernel), launch.grid, launch.arguments);
  }
}

}  // namespace bifovea

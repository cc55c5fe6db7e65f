// The one path that every launch takes, whether it runs now or is recorded.
#include <set>
#include <utility>

#include "device_state.hpp"
#include "queues/recording.hpp"

namespace bifovea {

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
  detail::require_range("the depth of a grid", grid.z, 1, max_array_depth);
}

void check_signature(const backend::KernelInfo& kernel, std::span<const detail::Argument> arguments,
                     bool takes_addresses) {
  if (kernel.signature.size() == arguments.size())
    signatures::check_types(kernel.name, kernel.signature, arguments, takes_addresses);
  if (!kernel.parameter_bytes) return;
  const std::vector<std::size_t>& expected = *kernel.parameter_bytes;
  if (arguments.size() != expected.size()) {
    throw ParameterError(concat(
        "kernel ", kernel.name, " takes ", expected.size(), " arguments, not ", arguments.size(),
        " (an image counts as 3, and an array as 4; an IMAGE takes array.image<Pixel>())"));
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

void Queue::launch_checked(const Kernel& kernel, Grid grid, std::span<detail::Argument> arguments) {
  const backend::KernelInfo& info = kernel.kernel_->info;
  if (kernel.device_ != device_) {
    throw ParameterError(concat("kernel ", info.name, " was built on another Device than the queue",
                                "; open a device once and share it"));
  }
  check_grid(info, grid);
  for (const detail::Argument& argument : arguments) {
    if (argument.value_bytes == 0) require_own(argument.allocation.get(), "a buffer or image");
  }
  // The value of a PerRun is not known yet. A byte that is not 0 holds it to its exact type.
  for (detail::Argument& argument : arguments) {
    if (argument.refresh) argument.value[0] = std::byte{1};
  }
  check_signature(info, arguments, detail::has_native_kernels(device_));

  if (recording_) {
    recording_->launches.push_back({kernel.kernel_, grid, {arguments.begin(), arguments.end()}});
    return;
  }
  for (detail::Argument& argument : arguments) {
    if (argument.refresh) (*argument.refresh)(argument.value.data());
  }
  enqueue_launch(*kernel.kernel_, grid, arguments);
}

void Queue::enqueue_launch(backend::Kernel& kernel, Grid grid,
                           std::span<const detail::Argument> arguments) {
  backend::Queue& queue = live("launch");
  for (const detail::Argument& argument : arguments) {
    if (argument.allocation) argument.allocation->use_on(link_);
  }
  detail::ActivityMeter& meter = device_.state().meter;
  const bool traced = meter.tracing();
  backend::LaunchTime time;
  if (traced && timing_ == Timing::on) {
    const std::lock_guard marks(link_->mutex);
    time = queue.launch_timed(kernel, grid, arguments);
  } else {
    queue.launch(kernel, grid, arguments);
  }
  meter.note_launches(1);
  if (traced)
    meter.note_traced({kernel.info.name, grid, bytes_passed(arguments), {}}, std::move(time));
}

}  // namespace bifovea

#include "device_state.hpp"

namespace bifovea {

const DeviceInfo& Device::info() const {
  return state_->backend->info;
}

std::size_t Device::allocated_bytes() const {
  return state_->allocated_bytes;
}

std::size_t Device::pooled_bytes() const {
  return state_->pool.kept_bytes();
}

std::size_t Device::pool_limit() const {
  return state_->pool.limit();
}

void Device::set_pool_limit(std::size_t bytes) const {
  state_->pool.set_limit(bytes);
}

void Device::empty_pool() const {
  state_->pool.trim_to(0);
}

std::optional<std::size_t> Device::free_bytes() const {
  return state_->backend->free_bytes();
}

void Device::require_memory(std::size_t bytes, std::string_view job) const {
  const std::size_t total = info().memory_bytes;
  const std::size_t left = total - std::min(total, allocated_bytes());
  if (bytes > left) {
    throw DeviceError(detail::concat(job, " needs ", bytes, " bytes, but ", info().id, " (",
                                     info().name, ") has ", left, " left of ", total));
  }
}

namespace detail {

Device make_device(std::unique_ptr<backend::Device> device, DeviceOptions options, DiskCache disk) {
  return Device(std::make_shared<DeviceState>(std::move(device), options, std::move(disk)));
}

const Device& device_of(const Region& region) {
  return region.allocation->device();
}

const DeviceOptions& options_of(const Device& device) {
  return device.state().options;
}

Tuning& tuning_of(const Device& device) {
  return device.state().tuning;
}

const TuningFile& tuning_file_of(const Device& device) {
  return device.state().tuning_file;
}

void forget_programs(const Device& device, ProgramOrigin next_from) {
  device.state().programs.start_over(next_from);
}

bool has_native_kernels(const Device& device) {
  return device.state().backend->dialect.language == backend::Language::cuda;
}

}  // namespace detail
}  // namespace bifovea

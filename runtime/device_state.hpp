// What the public handles point to.
#pragma once

#include <atomic>
#include <memory>

#include <bifovea/internal/device_access.hpp>

#include "activity_meter.hpp"
#include "backend.hpp"
#include "memory/allocation.hpp"
#include "programs/program_cache.hpp"

namespace bifovea::detail {

struct DeviceState {
  DeviceState(std::unique_ptr<backend::Device> device, DeviceOptions chosen, DiskCache disk)
      : backend(std::move(device)),
        pool(*backend),
        options(chosen),
        tuning_file(disk.folder(), *backend),
        tuning{stored_tuning_is_wanted() ? tuning_file.load().choices : Choices{}},
        programs(std::move(disk)) {}

  /// Every wait for the device goes through here.
  template <class Wait>
  auto await(const Wait& wait) {
    meter.note_wait();
    try {
      return wait();
    } catch (const DeviceError&) {
      ++failed_waits;
      throw;
    }
  }

  std::unique_ptr<backend::Device> backend;
  MemoryPool pool;
  DeviceOptions options;
  TuningFile tuning_file;
  Tuning tuning;
  ProgramCache programs;
  std::atomic<std::size_t> allocated_bytes{0};
  std::atomic<std::uint64_t> failed_waits{0};
  ActivityMeter meter;
};

Device make_device(std::unique_ptr<backend::Device> device, DeviceOptions options = {},
                   DiskCache disk = DiskCache::from_environment());

/// Checks the layout of an image in memory that the caller lends, and returns its region.
Region borrow_image(const Device& device, std::unique_ptr<backend::Memory> memory,
                    std::size_t offset, Size size, std::size_t pitch, std::size_t pixel_bytes,
                    std::size_t alignment);

/// For a call that ends the device's use of host memory. If it fails, it gets one more try before
/// the failure is thrown, since the caller is about to free that memory.
template <class Release>
void insist_on(const Release& release) {
  try {
    release();
  } catch (const DeviceError&) {
    const std::exception_ptr cause = std::current_exception();
    try {
      release();
    } catch (const DeviceError&) {
      // A device that is lost uses no memory.
    }
    std::rethrow_exception(cause);
  }
}

/// From the region's first byte to its last.
inline std::size_t span_bytes(const Region& region) {
  return (region.depth - 1) * region.slice_pitch + (region.rows - 1) * region.pitch +
         region.row_bytes;
}
inline std::size_t span_bytes(const HostRegion& host) {
  return (host.rows - 1) * host.pitch + host.row_bytes;
}

}  // namespace bifovea::detail

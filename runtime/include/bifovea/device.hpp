// Finding and opening the GPUs and CPUs that run the kernels.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bifovea {

enum class DeviceKind { gpu, cpu, other };

/// How a device implements the kernel dialect's lane_shuffle, lane_ballot and reductions.
enum class LaneSupport { local_memory, khronos_sub_groups, intel_sub_groups, nvidia_warps };

struct DeviceInfo {
  std::string id;       ///< Such as "cuda:0" or "opencl:1".
  std::string backend;  ///< "cuda" or "opencl".
  std::string name;
  std::string vendor;
  std::string driver;  ///< Versions of the driver and its compiler.
  DeviceKind kind = DeviceKind::other;
  int compute_units = 1;
  int max_group_size = 1;
  std::size_t local_memory_bytes = 0;
  std::size_t memory_bytes = 0;
  std::size_t max_allocation_bytes = 0;
  bool unified_memory = false;  ///< The host can map device memory with no copy.
  LaneSupport lane_support = LaneSupport::local_memory;
  int lane_count = 16;
  int registers_per_item = 64;  ///< 32-bit values that a work-item holds without spilling.
  int compute_capability = 0;   ///< NVIDIA's, as major * 10 + minor; 0 on other devices.
  /// How many work-items keep a GPU's compute unit busy. An Intel GPU counts each EU as a unit.
  int items_per_unit = 112;
};

struct MissingBackend {
  std::string backend;
  std::string reason;
};

struct DeviceList {
  std::vector<DeviceInfo> devices;
  std::vector<MissingBackend> missing;
};

/// Every usable device, and for each back end that has none, the reason.
DeviceList list_devices();

/// The device that Device::open would open, without opening it.
DeviceInfo find_device(std::string_view selector = {});

/// With `portable`, an NVIDIA card runs the kernels that other GPUs get, in place of those tuned
/// for it. `fastest` and `native` both choose the tuned ones. Results do not depend on the choice.
enum class KernelChoice { fastest, portable, native };

struct DeviceOptions {
  KernelChoice kernels = KernelChoice::fastest;
};

namespace detail {
struct DeviceState;
}

/// A handle on an open device. Copies share it, and it stays open while anything made on it lives.
/// Any thread may use it.
class Device {
 public:
  /// `selector` is "auto", "cuda", "opencl", an id such as "opencl:1", or part of a device's name.
  /// Empty means BIFOVEA_DEVICE if that is set, else "auto": the best GPU, else the CPU.
  /// Throws a DeviceError that says why if the device cannot be had.
  static Device open(std::string_view selector = {}, DeviceOptions options = {});

  explicit Device(std::shared_ptr<detail::DeviceState> state) : state_(std::move(state)) {}

  [[nodiscard]] const DeviceInfo& info() const;

  /// Device memory held by the buffers and images that were made through this handle.
  [[nodiscard]] std::size_t allocated_bytes() const;

  /// Freed memory is kept in a pool for later buffers and images. These give the pool's present
  /// size and its limit: by default a 16th of the device's memory, up to 2 GiB, or up to 256 MiB
  /// where memory is unified.
  [[nodiscard]] std::size_t pooled_bytes() const;
  [[nodiscard]] std::size_t pool_limit() const;
  void set_pool_limit(std::size_t bytes) const;
  /// Returns the pool's memory to the driver, for another library to have.
  void empty_pool() const;

  /// Free device memory, where the driver reports it.
  [[nodiscard]] std::optional<std::size_t> free_bytes() const;

  /// Throws a DeviceError with both figures unless `bytes` more would fit on the device.
  void require_memory(std::size_t bytes, std::string_view job) const;

  [[nodiscard]] detail::DeviceState& state() const { return *state_; }
  friend bool operator==(const Device&, const Device&) = default;

 private:
  std::shared_ptr<detail::DeviceState> state_;
};

}  // namespace bifovea

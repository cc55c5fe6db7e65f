#include <algorithm>
#include <utility>

#include <bifovea/internal/text.hpp>
#include <bifovea/platform/environment.hpp>
#include <bifovea/platform/machine.hpp>

#include "opencl/dialect.hpp"
#include "opencl/igpu_stand_in.hpp"
#include "opencl/objects.hpp"
#include "opencl/sub_group_probe.hpp"

namespace bifovea {
namespace opencl {
namespace {

using detail::concat;

// From the extensions cl_nv_device_attribute_query and cl_intel_required_subgroup_size.
constexpr cl_device_info nvidia_capability_major = 0x4000;
constexpr cl_device_info nvidia_capability_minor = 0x4001;
constexpr cl_device_info intel_sub_group_sizes = 0x4108;
constexpr cl_uint intel_vendor = 0x8086;

/// Drivers pad their names with spaces and zeros.
std::string trimmed(const std::string& text) {
  const std::string_view padding(" \0", 2);
  const std::size_t first = text.find_first_not_of(padding);
  if (first == std::string::npos) return {};
  return text.substr(first, text.find_last_not_of(padding) - first + 1);
}

/// On Windows it comes with a driver, so it is linked to load at its first call.
bool has_loader() {
  try {
    if (system::is_windows)
      system::Library(system::environment("BIFOVEA_OPENCL_LOADER").value_or("OpenCL.dll"));
    return true;
  } catch (const DeviceError&) {
    return false;
  }
}

/// In the order that gives each device its id.
std::vector<cl::Device> all_devices() {
  // Some drivers crash when two threads start them at once.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  // Khronos's loader cuts this list short as it reads it, so child processes would lose drivers.
  const system::KeptVariable drivers("OCL_ICD_FILENAMES");

  std::vector<cl::Platform> platforms;
  if (!has_loader() || cl::Platform::get(&platforms) != CL_SUCCESS) platforms.clear();
  std::vector<cl::Device> devices;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> found;
    if (platform.getDevices(CL_DEVICE_TYPE_ALL, &found) != CL_SUCCESS) continue;
    devices.insert(devices.end(), found.begin(), found.end());
  }
  if (devices.empty()) {
    throw DeviceError(concat(
        platforms.empty() ? "no OpenCL platform is installed" : "no OpenCL platform has a device",
        system::is_windows
            ? "; install your GPU's driver from its maker, or the Python extra bifovea[cpu] to run "
              "on the CPU"
            : "; install your GPU's driver (intel-opencl-icd for Intel), or pocl-opencl-icd or the "
              "Python extra bifovea[cpu] to run on the CPU"));
  }
  return devices;
}

DeviceKind kind_of(const cl::Device& device) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  const bool gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
  const bool cpu = (type & CL_DEVICE_TYPE_CPU) != 0;
  if (gpu == cpu) return DeviceKind::other;  // A simulator claims to be everything.
  // Mesa's llvmpipe imitates a GPU, and takes minutes over the kernels that are meant for CPUs.
  if (device.getInfo<CL_DEVICE_NAME>().starts_with("llvmpipe")) return DeviceKind::other;
  return gpu ? DeviceKind::gpu : DeviceKind::cpu;
}

bool has_extension(const cl::Device& device, const char* name) {
  const std::string extensions = ' ' + trimmed(device.getInfo<CL_DEVICE_EXTENSIONS>()) + ' ';
  return detail::contains(extensions, concat(' ', name, ' '));
}

SubGroupOffer sub_groups_of(const cl::Device& device) {
  SubGroupOffer offer;
  if (has_extension(device, "cl_intel_subgroups") &&
      has_extension(device, "cl_intel_required_subgroup_size") &&
      compiles_intel_sub_groups(device)) {
    device.getInfo(intel_sub_group_sizes, &offer.intel_widths);
  }
  offer.khronos = has_extension(device, "cl_khr_subgroups") &&
                  has_extension(device, "cl_khr_subgroup_shuffle") &&
                  device.getInfo<CL_DEVICE_VERSION>().starts_with("OpenCL 3");
  return offer;
}

/// As major * 10 + minor, or 0 for a device that does not take inline PTX.
int nvidia_capability(const cl::Device& device) {
  // PoCL's CUDA driver has this extension too.
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  if (!has_extension(device, "cl_nv_device_attribute_query") ||
      !detail::contains(platform.getInfo<CL_PLATFORM_NAME>(), "NVIDIA")) {
    return 0;
  }
  cl_uint major = 0;
  cl_uint minor = 0;
  device.getInfo(nvidia_capability_major, &major);
  device.getInfo(nvidia_capability_minor, &minor);
  return static_cast<int>(10 * major + minor);
}

void describe_lanes(const cl::Device& device, DeviceInfo& info) {
  if (const int capability = nvidia_capability(device); capability > 0) {
    // The prelude's PTX needs Maxwell or later.
    if (capability >= 50) backend::describe_nvidia(info, capability / 10, capability % 10);
    return;
  }
  const SubGroupOffer offer = sub_groups_of(device);
  if (std::ranges::count(offer.intel_widths, info.lane_count) > 0) {
    info.lane_support = LaneSupport::intel_sub_groups;
  } else if (offer.khronos) {
    info.lane_support = LaneSupport::khronos_sub_groups;
  }
}

DeviceInfo describe_as(const cl::Device& device, std::size_t index) {
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  DeviceInfo info;
  info.id = concat("opencl:", index);
  info.backend = "opencl";
  info.name = trimmed(device.getInfo<CL_DEVICE_NAME>());
  info.vendor = trimmed(device.getInfo<CL_DEVICE_VENDOR>());
  info.driver = concat(trimmed(platform.getInfo<CL_PLATFORM_VERSION>()), ", driver ",
                       trimmed(device.getInfo<CL_DRIVER_VERSION>()));
  info.kind = kind_of(device);
  info.compute_units = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
  info.max_group_size = static_cast<int>(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
  info.local_memory_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
  info.memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  // Past a container's limit the process is killed, with no error.
  if (info.kind == DeviceKind::cpu)
    info.memory_bytes = std::min(info.memory_bytes, system::container_memory().value_or(SIZE_MAX));
  info.max_allocation_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  cl_bool unified = CL_FALSE;
  device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified);
  info.unified_memory = unified == CL_TRUE;
  if (info.kind == DeviceKind::gpu && device.getInfo<CL_DEVICE_VENDOR_ID>() != intel_vendor)
    info.items_per_unit = backend::items_per_multiprocessor;
  describe_lanes(device, info);
  const auto stand_in = IgpuStandIn::from_environment();
  return stand_in ? stand_in->disguise(info) : info;
}

}  // namespace

backend::Dialect dialect_of(const cl::Device& device, const DeviceInfo& described) {
  const auto stand_in = IgpuStandIn::from_environment();
  // From Volta on, the parts of a warp can go their own ways.
  const bool in_part_warps = stand_in && described.lane_support == LaneSupport::intel_sub_groups &&
                             nvidia_capability(device) >= 70;
  if (stand_in && !in_part_warps) stand_in->require_sub_groups(described, sub_groups_of(device));
  const cl_device_fp_config floats = device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>();
  backend::Dialect dialect =
      dialect_for(described, (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0 &&
                                 !(stand_in && stand_in->plain()));
  if (in_part_warps) dialect.options.emplace_back("-DPART_WARPS");
  return dialect;
}

DeviceInfo describe(const cl::Device& device) {
  // A sub-device is not listed, so it goes by its parent's id.
  cl_device_id root = device();
  for (cl_device_id parent = root; parent != nullptr;) {
    root = std::exchange(parent, nullptr);
    clGetDeviceInfo(root, CL_DEVICE_PARENT_DEVICE, sizeof(cl_device_id), &parent, nullptr);
  }
  const std::vector<cl::Device> devices = all_devices();
  for (std::size_t index = 0; index < devices.size(); ++index) {
    if (devices[index]() == root) return describe_as(device, index);
  }
  throw ParameterError("the OpenCL device is not one that the loader lists");
}

}  // namespace opencl

std::vector<backend::Candidate> backend::find_opencl_devices() {
  std::vector<Candidate> found;
  for (const cl::Device& device : opencl::all_devices()) {
    const DeviceInfo info = opencl::describe_as(device, found.size());
    found.push_back({info, [device, info] {
                       cl_int status = CL_SUCCESS;
                       cl::Context context(device, nullptr, nullptr, nullptr, &status);
                       opencl::check(status, info.id, "open the device");
                       return std::make_unique<opencl::Context>(std::move(context), device, info);
                     }});
  }
  return found;
}

}  // namespace bifovea

// Preloaded, it makes any OpenCL device list Intel's sub-groups while its compiler, like Beignet's,
// has no sub_group_barrier.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <cstring>
#include <string>

namespace {

constexpr cl_device_info intel_sub_group_sizes = 0x4108;

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

cl_int answer(const void* bytes, size_t count, void* value, size_t* size) {
  if (value != nullptr) std::memcpy(value, bytes, count);
  if (size != nullptr) *size = count;
  return CL_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size) {
  const std::string extensions = "cl_intel_subgroups cl_intel_required_subgroup_size";
  const size_t width = 16;
  if (what == CL_DEVICE_EXTENSIONS)
    return answer(extensions.c_str(), extensions.size() + 1, value, size);
  if (what == intel_sub_group_sizes) return answer(&width, sizeof(width), value, size);
  return real<decltype(clGetDeviceInfo)>("clGetDeviceInfo")(device, what, room, value, size);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void(CL_CALLBACK* done)(cl_program, void*), void* data) {
  const std::string without = std::string(options) + " -Dsub_group_barrier=no_such_function";
  return real<decltype(clBuildProgram)>("clBuildProgram")(program, count, devices, without.c_str(),
                                                          done, data);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

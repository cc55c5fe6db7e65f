// Preloaded, it makes any OpenCL device a faulty one: the first byte of each download is wrong.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

namespace {

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

cl_int spoil(cl_int status, void* downloaded) {
  *static_cast<unsigned char*>(downloaded) ^= 1;
  return status;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool /*blocking*/,
                           size_t offset, size_t bytes, void* to, cl_uint waits,
                           const cl_event* wait_list, cl_event* event) {
  auto* read = real<decltype(clEnqueueReadBuffer)>("clEnqueueReadBuffer");
  return spoil(read(queue, buffer, CL_TRUE, offset, bytes, to, waits, wait_list, event), to);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool /*blocking*/,
                               const size_t* origin, const size_t* host_origin,
                               const size_t* extent, size_t pitch, size_t slice, size_t host_pitch,
                               size_t host_slice, void* to, cl_uint waits,
                               const cl_event* wait_list, cl_event* event) {
  auto* read = real<decltype(clEnqueueReadBufferRect)>("clEnqueueReadBufferRect");
  return spoil(read(queue, buffer, CL_TRUE, origin, host_origin, extent, pitch, slice, host_pitch,
                    host_slice, to, waits, wait_list, event),
               to);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

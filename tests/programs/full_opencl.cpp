// Preloaded, it makes any OpenCL device one whose memory is full.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
cl_mem clCreateBuffer(cl_context /*context*/, cl_mem_flags /*flags*/, size_t /*bytes*/,
                      void* /*host*/, cl_int* status) {
  if (status != nullptr) *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return nullptr;
}

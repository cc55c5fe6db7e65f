#include "opencl/api.hpp"

#include <bifovea/error.hpp>

namespace bifovea::opencl {
namespace {

const char* describe(cl_int status) {
  switch (status) {
    case CL_DEVICE_NOT_AVAILABLE:
      return "the device is not available";
    case CL_COMPILER_NOT_AVAILABLE:
      return "the driver has no compiler";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
      return "the device is out of memory";
    case CL_OUT_OF_RESOURCES:
      return "the device is out of resources, or a kernel has faulted";
    case CL_OUT_OF_HOST_MEMORY:
      return "the host is out of memory";
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
      return "earlier work has failed";
    case CL_INVALID_BINARY:
      return "the compiled program does not suit the driver";
    case CL_INVALID_BUFFER_SIZE:
      return "the buffer is too large";
    case CL_INVALID_WORK_GROUP_SIZE:
      return "the group is too large for this kernel";
    default:
      return "the driver refused";
  }
}

}  // namespace

void check(cl_int status, std::string_view device, std::string_view action) {
  if (status == CL_SUCCESS) return;
  throw DeviceError(detail::concat(device, ": cannot ", action, ": ", describe(status),
                                   " (OpenCL error ", status, ')'));
}

}  // namespace bifovea::opencl

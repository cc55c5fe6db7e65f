// The Khronos C++ bindings, held to OpenCL 1.2, and how their failures become ours.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <string>
#include <string_view>

#include <bifovea/platform/environment.hpp>

namespace bifovea::opencl {

/// Throws a DeviceError that says "<device>: cannot <action>".
void check(cl_int status, std::string_view device, std::string_view action);

/// A binding's handle that is left to the process once that is ending, as the driver may be gone.
template <class Handle>
class Held : public Handle {
 public:
  explicit Held(Handle handle) : Handle(std::move(handle)) {}
  Held(const Held&) = default;
  Held& operator=(const Held&) = delete;
  ~Held() {
    if (system::exiting()) (*this)() = nullptr;
  }
};

}  // namespace bifovea::opencl

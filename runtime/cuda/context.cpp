#include "cuda/context.hpp"

#include <bifovea/error.hpp>

namespace bifovea::cuda {

Context::Context(int device, std::string id) : device_(device), id_(std::move(id)) {
  check(api_.cuDevicePrimaryCtxRetain(&handle_, device_), "open the device");
}

Context::~Context() {
  if (!system::exiting()) api_.cuDevicePrimaryCtxRelease_v2(device_);
}

void Context::check(Result result, std::string_view action) const {
  if (result == success) return;
  throw DeviceError(detail::concat(id_, ": cannot ", action, ": ", api_.describe(result),
                                   " (CUDA error ", result, ')'));
}

}  // namespace bifovea::cuda

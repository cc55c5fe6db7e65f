#include "cuda/driver.hpp"

#include <bifovea/error.hpp>
#include <bifovea/platform/environment.hpp>

namespace bifovea::cuda {
namespace {

using detail::concat;

system::Library open_library() {
  try {
    return system::Library(system::is_windows ? "nvcuda.dll" : "libcuda.so.1");
  } catch (const DeviceError& error) {
    throw DeviceError(concat("no NVIDIA driver is installed (", error.what(), ')'));
  }
}

Driver load() {
  const system::Library library = open_library();
  Driver api;
#define BIFOVEA_REQUIRE(name, signature) library.require(api.name, #name);
  BIFOVEA_CUDA_DRIVER_CALLS(BIFOVEA_REQUIRE)
#undef BIFOVEA_REQUIRE
#define BIFOVEA_FIND(name, signature) \
  api.name = reinterpret_cast<Entry<signature>>(library.find(#name));
  BIFOVEA_CUDA_OPTIONAL_CALLS(BIFOVEA_FIND)
#undef BIFOVEA_FIND

  Result result = api.cuInit(0);
  if (result == success) result = api.cuDriverGetVersion(&api.version);
  if (result != success) {
    throw DeviceError(concat("the NVIDIA driver did not start: ", api.describe(result)));
  }
  system::watch_for_exit();
  return api;
}

}  // namespace

const char* Driver::describe(Result result) const {
  const char* text = nullptr;
  cuGetErrorString(result, &text);
  return text != nullptr ? text : "unknown error";
}

const Driver& driver() {
  static const Driver api = load();
  return api;
}

}  // namespace bifovea::cuda

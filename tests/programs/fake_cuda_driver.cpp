// Stands in for libcuda.so.1: a CUDA 13 driver with one card, just enough for it to be listed.
#include <string_view>

#include "runtime/cuda/driver.hpp"

namespace {

int answer(std::string_view call, int* first_argument) {
  if (call == "cuDriverGetVersion") *first_argument = 13000;
  if (call == "cuDeviceGetCount") *first_argument = 1;
  return bifovea::cuda::success;
}

}  // namespace

#define BIFOVEA_FAKE(name, signature)        \
  extern "C" int name(int* first_argument) { \
    return answer(#name, first_argument);    \
  }
BIFOVEA_CUDA_DRIVER_CALLS(BIFOVEA_FAKE)

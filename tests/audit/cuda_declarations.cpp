// Checks, by compiling, that our own declarations of the CUDA driver and NVRTC match NVIDIA's.
#include "runtime/cuda/compiler.hpp"
#include "runtime/cuda/driver.hpp"

#include <cuda.h>
#include <nvrtc.h>

#include <cstddef>
#include <type_traits>

namespace {

using namespace bifovea::cuda;

/// A type as the ABI sees it: we write enumerations as int, and three types under names of our own.
template <class T>
struct Plain {
  using Type = std::conditional_t<std::is_enum_v<T>, int, T>;
};
template <class T>
struct Plain<T*> {
  using Type = typename Plain<T>::Type*;
};
template <>
struct Plain<const CUDA_MEMCPY2D> {
  using Type = const Copy2D;
};
template <>
struct Plain<const CUDA_KERNEL_NODE_PARAMS_v2> {
  using Type = const KernelNode;
};
template <>
struct Plain<std::remove_pointer_t<nvrtcProgram>> {
  using Type = void;
};
template <class Returned, class... Parameters>
struct Plain<Returned(Parameters...)> {
  using Type = typename Plain<Returned>::Type(typename Plain<Parameters>::Type...);
};

#define BIFOVEA_CHECK(name, signature) \
  static_assert(std::is_same_v<Plain<decltype(::name)>::Type, signature>, #name);
BIFOVEA_CUDA_DRIVER_CALLS(BIFOVEA_CHECK)
BIFOVEA_CUDA_OPTIONAL_CALLS(BIFOVEA_CHECK)
BIFOVEA_NVRTC_CALLS(BIFOVEA_CHECK)

static_assert(success == CUDA_SUCCESS && NVRTC_SUCCESS == 0);
static_assert(error_out_of_memory == CUDA_ERROR_OUT_OF_MEMORY);
static_assert(error_not_found == CUDA_ERROR_NOT_FOUND);
static_assert(error_not_ready == CUDA_ERROR_NOT_READY);
static_assert(device_max_threads_per_block == CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
static_assert(device_max_shared_memory_per_block ==
              CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
static_assert(device_multiprocessor_count == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
static_assert(device_integrated == CU_DEVICE_ATTRIBUTE_INTEGRATED);
static_assert(device_compute_capability_major == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
static_assert(device_compute_capability_minor == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
static_assert(function_max_threads_per_block == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
static_assert(function_shared_size_bytes == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
static_assert(memory_type_host == CU_MEMORYTYPE_HOST);
static_assert(memory_type_device == CU_MEMORYTYPE_DEVICE);
static_assert(stream_non_blocking == CU_STREAM_NON_BLOCKING);
static_assert(event_disable_timing == CU_EVENT_DISABLE_TIMING);

static_assert(sizeof(Copy2D) == sizeof(CUDA_MEMCPY2D));
static_assert(offsetof(CopySide, y) == offsetof(CUDA_MEMCPY2D, srcY));
static_assert(offsetof(CopySide, memory_type) == offsetof(CUDA_MEMCPY2D, srcMemoryType));
static_assert(offsetof(CopySide, host) == offsetof(CUDA_MEMCPY2D, srcHost));
static_assert(offsetof(CopySide, address) == offsetof(CUDA_MEMCPY2D, srcDevice));
static_assert(offsetof(CopySide, pitch) == offsetof(CUDA_MEMCPY2D, srcPitch));
static_assert(offsetof(Copy2D, to) == offsetof(CUDA_MEMCPY2D, dstXInBytes));
static_assert(offsetof(Copy2D, row_bytes) == offsetof(CUDA_MEMCPY2D, WidthInBytes));
static_assert(offsetof(Copy2D, rows) == offsetof(CUDA_MEMCPY2D, Height));

static_assert(sizeof(KernelNode) == sizeof(CUDA_KERNEL_NODE_PARAMS_v2));
static_assert(offsetof(KernelNode, grid) == offsetof(CUDA_KERNEL_NODE_PARAMS_v2, gridDimX));
static_assert(offsetof(KernelNode, group) == offsetof(CUDA_KERNEL_NODE_PARAMS_v2, blockDimX));
static_assert(offsetof(KernelNode, parameters) ==
              offsetof(CUDA_KERNEL_NODE_PARAMS_v2, kernelParams));

}  // namespace

// The part of the CUDA driver API that we use, declared here so that the back end builds without
// the Toolkit. tests/audit/cuda_declarations.cpp checks all of it against cuda.h.
#pragma once

#include <array>
#include <cstddef>

struct CUctx_st;
struct CUevent_st;
struct CUfunc_st;
struct CUgraph_st;
struct CUgraphExec_st;
struct CUgraphNode_st;
struct CUmod_st;
struct CUstream_st;

namespace bifovea::cuda {

using Result = int;
using Address = unsigned long long;

inline constexpr Result success = 0;
inline constexpr Result error_out_of_memory = 2;
inline constexpr Result error_not_found = 500;
inline constexpr Result error_not_ready = 600;

inline constexpr int device_max_threads_per_block = 1;
inline constexpr int device_max_shared_memory_per_block = 8;
inline constexpr int device_multiprocessor_count = 16;
inline constexpr int device_integrated = 18;
inline constexpr int device_compute_capability_major = 75;
inline constexpr int device_compute_capability_minor = 76;
inline constexpr int function_max_threads_per_block = 0;
inline constexpr int function_shared_size_bytes = 1;
inline constexpr int memory_type_host = 1;
inline constexpr int memory_type_device = 2;
inline constexpr unsigned stream_non_blocking = 1;
inline constexpr unsigned event_disable_timing = 2;

/// One side of a CUDA_MEMCPY2D.
struct CopySide {
  std::size_t x_bytes = 0;
  std::size_t y = 0;
  int memory_type = memory_type_device;
  void* host = nullptr;
  Address address = 0;
  void* array = nullptr;
  std::size_t pitch = 0;
};

struct Copy2D {
  CopySide from;
  CopySide to;
  std::size_t row_bytes = 0;
  std::size_t rows = 0;
};

/// CUDA_KERNEL_NODE_PARAMS_v2.
struct KernelNode {
  CUfunc_st* function;
  std::array<unsigned, 3> grid;
  std::array<unsigned, 3> group;
  unsigned dynamic_local_bytes;
  void** parameters;
  std::array<void*, 3> unused{};
};

// clang-format off
#define BIFOVEA_CUDA_DRIVER_CALLS(CALL)                                                          \
  CALL(cuInit, Result(unsigned))                                                                 \
  CALL(cuDriverGetVersion, Result(int*))                                                         \
  CALL(cuGetErrorString, Result(Result, const char**))                                           \
  CALL(cuDeviceGetCount, Result(int*))                                                           \
  CALL(cuDeviceGet, Result(int*, int))                                                           \
  CALL(cuDeviceGetName, Result(char*, int, int))                                                 \
  CALL(cuDeviceGetAttribute, Result(int*, int, int))                                             \
  CALL(cuDeviceTotalMem_v2, Result(std::size_t*, int))                                           \
  CALL(cuDevicePrimaryCtxRetain, Result(CUctx_st**, int))                                        \
  CALL(cuDevicePrimaryCtxRelease_v2, Result(int))                                                \
  CALL(cuCtxPushCurrent_v2, Result(CUctx_st*))                                                   \
  CALL(cuCtxPopCurrent_v2, Result(CUctx_st**))                                                   \
  CALL(cuCtxSynchronize, Result())                                                               \
  CALL(cuMemGetInfo_v2, Result(std::size_t*, std::size_t*))                                      \
  CALL(cuMemGetAddressRange_v2, Result(Address*, std::size_t*, Address))                         \
  CALL(cuMemRetainAllocationHandle, Result(unsigned long long*, void*))                          \
  CALL(cuMemRelease, Result(unsigned long long))                                                 \
  CALL(cuMemAlloc_v2, Result(Address*, std::size_t))                                             \
  CALL(cuMemFree_v2, Result(Address))                                                            \
  CALL(cuMemAllocHost_v2, Result(void**, std::size_t))                                           \
  CALL(cuMemFreeHost, Result(void*))                                                             \
  CALL(cuMemcpyAsync, Result(Address, Address, std::size_t, CUstream_st*))                       \
  CALL(cuMemcpy2DAsync_v2, Result(const Copy2D*, CUstream_st*))                                  \
  CALL(cuModuleLoadData, Result(CUmod_st**, const void*))                                        \
  CALL(cuModuleUnload, Result(CUmod_st*))                                                        \
  CALL(cuModuleGetFunction, Result(CUfunc_st**, CUmod_st*, const char*))                         \
  CALL(cuFuncGetAttribute, Result(int*, int, CUfunc_st*))                                        \
  CALL(cuLaunchKernel, Result(CUfunc_st*, unsigned, unsigned, unsigned, unsigned, unsigned,      \
                              unsigned, unsigned, CUstream_st*, void**, void**))                 \
  CALL(cuStreamCreate, Result(CUstream_st**, unsigned))                                          \
  CALL(cuStreamDestroy_v2, Result(CUstream_st*))                                                 \
  CALL(cuStreamSynchronize, Result(CUstream_st*))                                                \
  CALL(cuStreamWaitEvent, Result(CUstream_st*, CUevent_st*, unsigned))                           \
  CALL(cuGraphCreate, Result(CUgraph_st**, unsigned))                                            \
  CALL(cuGraphInstantiateWithFlags, Result(CUgraphExec_st**, CUgraph_st*, unsigned long long))   \
  CALL(cuGraphLaunch, Result(CUgraphExec_st*, CUstream_st*))                                     \
  CALL(cuGraphDestroy, Result(CUgraph_st*))                                                      \
  CALL(cuGraphExecDestroy, Result(CUgraphExec_st*))                                              \
  CALL(cuEventCreate, Result(CUevent_st**, unsigned))                                            \
  CALL(cuEventDestroy_v2, Result(CUevent_st*))                                                   \
  CALL(cuEventRecord, Result(CUevent_st*, CUstream_st*))                                         \
  CALL(cuEventQuery, Result(CUevent_st*))                                                        \
  CALL(cuEventSynchronize, Result(CUevent_st*))                                                  \
  CALL(cuEventElapsedTime, Result(float*, CUevent_st*, CUevent_st*))

// Null with an older driver: the first two before CUDA 12, which is refused, and the last before
// 12.4.
#define BIFOVEA_CUDA_OPTIONAL_CALLS(CALL)                                                        \
  CALL(cuGraphAddKernelNode_v2, Result(CUgraphNode_st**, CUgraph_st*, CUgraphNode_st* const*,    \
                                       std::size_t, const KernelNode*))                          \
  CALL(cuGraphExecKernelNodeSetParams_v2, Result(CUgraphExec_st*, CUgraphNode_st*,               \
                                                 const KernelNode*))                             \
  CALL(cuFuncGetParamInfo, Result(CUfunc_st*, std::size_t, std::size_t*, std::size_t*))
// clang-format on

template <class Signature>
using Entry = Signature*;

struct Driver {
#define BIFOVEA_DECLARE(name, signature) Entry<signature> name = nullptr;
  BIFOVEA_CUDA_DRIVER_CALLS(BIFOVEA_DECLARE)
  BIFOVEA_CUDA_OPTIONAL_CALLS(BIFOVEA_DECLARE)
#undef BIFOVEA_DECLARE

  int version = 0;  ///< The newest CUDA that it supports, as major * 1000 + minor * 10.

  [[nodiscard]] const char* describe(Result result) const;
};

/// Loads and starts the driver on the first call. Throws a DeviceError that says what is missing.
const Driver& driver();

}  // namespace bifovea::cuda

// The kernel dialect, for CUDA. kernels_cl/prelude/opencl.h gives OpenCL the same names, and
// docs/guide/kernels.md explains them.

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

#define KERNEL(items) extern "C" __global__ void __launch_bounds__(items)
#define LANE_KERNEL(items) KERNEL(items)
#define INLINE [[maybe_unused]] static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define LOCAL_ARRAY __shared__
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")

#define item_id() ((int)threadIdx.x)
#define group_x() ((int)blockIdx.x)
#define group_y() ((int)blockIdx.y)
#define group_z() ((int)blockIdx.z)
#define groups_across() ((int)gridDim.x)

#define local_barrier() __syncthreads()
#define global_barrier() __syncthreads()

// The built-in functions of OpenCL C that CUDA has under other names.
#define atomic_add atomicAdd
#define atomic_min atomicMin
#define atomic_max atomicMax
#define atomic_or atomicOr
#define atomic_cmpxchg atomicCAS
#define popcount __popc
#define clz __clz
#define as_uint __float_as_uint
#define as_float __uint_as_float

INLINE int clamp(int value, int lowest, int highest) {
  return min(max(value, lowest), highest);
}

#include "prelude/common.h"

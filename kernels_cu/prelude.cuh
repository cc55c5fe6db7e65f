// The kernel dialect, for CUDA. kernels_cl/prelude/opencl.h gives OpenCL the same names, and
// docs/guide/kernels.md explains them.

// OpenCL's long has 64 bits. NVRTC's is the host's, which on Windows has 32.
#ifndef __LP64__
#define long long long
#endif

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

// OpenCL has these for every type, where CUDA's would silently convert to an int or a float.
namespace dialect {
template <class One, class Other>
constexpr bool is_same = false;
template <class One>
constexpr bool is_same<One, One> = true;

template <class Number>
constexpr bool is_real = is_same<Number, float> || is_same<Number, double>;

template <class Integer>
INLINE uint low_bits(Integer value) {
  return sizeof(value) < 4 ? value & ((1U << 8 * sizeof(value) % 32) - 1) : value;
}
}  // namespace dialect

template <class Integer>
INLINE int popcount(Integer value) {
  return sizeof(value) == 8 ? __popcll(value) : __popc(dialect::low_bits(value));
}

template <class Integer>
INLINE int clz(Integer value) {
  constexpr int spare_bits = 32 - 8 * (int)sizeof(value);
  return sizeof(value) == 8 ? __clzll(value) : __clz(dialect::low_bits(value)) - spare_bits;
}

template <class Word>
INLINE uint as_uint(Word value) {
  return dialect::is_real<Word> ? __float_as_uint(value) : (uint)value;
}

template <class Word>
INLINE float as_float(Word value) {
  return dialect::is_real<Word> ? (float)value : __uint_as_float(value);
}

// Integers of mixed types, which OpenCL promotes or refuses, are clamped as int.
template <class Value, class Low, class High>
INLINE auto clamp(Value value, Low lowest, High highest) {
  using dialect::is_same;
  if constexpr (dialect::is_real<Value> || (is_same<Value, Low> && is_same<Value, High>)) {
    return (Value)min(max(value, (Value)lowest), (Value)highest);
  } else {
    return min(max((int)value, (int)lowest), (int)highest);
  }
}

#include "prelude/common.h"

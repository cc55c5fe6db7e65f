// The kernel dialect, for OpenCL C. kernels_cu/prelude.cuh gives CUDA the same names, and
// docs/guide/kernels.md explains them.

#pragma OPENCL FP_CONTRACT OFF

#ifdef INTEL_SUB_GROUPS
#define SUB_GROUP_ATTRIBUTE __attribute__((intel_reqd_sub_group_size(LANE_COUNT)))
#else
#define SUB_GROUP_ATTRIBUTE
#endif

#define KERNEL(items) __kernel __attribute__((reqd_work_group_size(items, 1, 1))) void
#define LANE_KERNEL(items) SUB_GROUP_ATTRIBUTE KERNEL(items)
#define INLINE static inline __attribute__((always_inline))
#define GLOBAL __global
#define LOCAL __local
#define LOCAL_ARRAY __local
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")

#define item_id() ((int)get_local_id(0))
#define group_x() ((int)get_group_id(0))
#define group_y() ((int)get_group_id(1))
#define group_z() ((int)get_group_id(2))
#define groups_across() ((int)get_num_groups(0))

#define local_barrier() barrier(CLK_LOCAL_MEM_FENCE)
#define global_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#define make_float2(x, y) ((float2)(x, y))
#define make_float4(x, y, z, w) ((float4)(x, y, z, w))
#define make_uint2(x, y) ((uint2)(x, y))
#define make_uint4(x, y, z, w) ((uint4)(x, y, z, w))

#include "prelude/common.h"

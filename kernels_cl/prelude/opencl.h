// The kernel dialect, for OpenCL C. kernels_cu/prelude.cuh gives CUDA the same names, and
// docs/guide/kernels.md explains them.

#pragma OPENCL FP_CONTRACT OFF

#if defined(INTEL_SUB_GROUPS) && !defined(PART_WARPS)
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
#ifdef SPLIT_LAUNCHES
// When a long launch is split, each part gets its first work-group's index as the global offset;
// see runtime/queues/launch_parts.hpp.
#define group_on_axis(axis) ((int)get_group_id(axis) + (int)get_global_offset(axis))
#else
#define group_on_axis(axis) ((int)get_group_id(axis))
#endif
#define group_x() group_on_axis(0)
#define group_y() group_on_axis(1)
#define group_z() group_on_axis(2)
#define groups_across() ((int)get_num_groups(0))

#define local_barrier() barrier(CLK_LOCAL_MEM_FENCE)
#define global_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#define make_float2(x, y) ((float2)(x, y))
#define make_float4(x, y, z, w) ((float4)(x, y, z, w))
#define make_uint2(x, y) ((uint2)(x, y))
#define make_uint4(x, y, z, w) ((uint4)(x, y, z, w))

#ifdef PART_WARPS
#include "prelude/part_warps.h"
#endif
#include "prelude/common.h"

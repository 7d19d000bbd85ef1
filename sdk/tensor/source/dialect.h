/* The start of every program: one set of names for what the four dialects spell differently.
 * The host defines one of DIALECT_C, DIALECT_OPENCL, DIALECT_CUDA and DIALECT_HIP before it, and
 * also GROUP_SIZE, EXACT_DIVISION (0 or 1) and REAL_BITS (32 or 64). <yoke/element.h> follows. */

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned int u32;
typedef long i64;
typedef unsigned long u64;

/* What <yoke/element.h> would take from the standard headers. */
#define uint32_t u32
#define uint64_t u64
#define int64_t i64
#define YOKE_CONTRACTION_IS_OFF

#if defined(DIALECT_OPENCL)
#define FUNCTION static inline __attribute__((always_inline))
#define GLOBAL __global
#define SHARED __local
#define CONSTANT __constant
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#if GROUP_SIZE == 1
#define GROUP ((i64)group)
#else
#define GROUP ((i64)get_group_id(0))
#endif
#define ITEM ((int)get_local_id(0))
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#elif defined(DIALECT_C)
#define FUNCTION static inline __attribute__((always_inline))
#define GLOBAL
#define CONSTANT static const
#define KERNEL void
#define GROUP ((i64)group)
#define memcpy __builtin_memcpy
#else
#define FUNCTION static inline __attribute__((always_inline)) __device__
#define GLOBAL
#define SHARED __shared__
#define CONSTANT static __device__ const
#define KERNEL extern "C" __global__ void __launch_bounds__(GROUP_SIZE)
#define GROUP ((i64)blockIdx.x)
#define ITEM ((int)threadIdx.x)
#define BARRIER() __syncthreads()
#endif

/* A group of one work item shares nothing, so its arrays are private and it never waits. */
#if GROUP_SIZE == 1
#undef SHARED
#undef ITEM
#undef BARRIER
#define SHARED
#define ITEM 0
#define BARRIER()
#endif

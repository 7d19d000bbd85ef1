// What NVRTC and hipRTC provide, for a source that the host's compiler takes. Like them, it brings
// in no standard header. One thread at a time runs a loaded copy of a module.
#pragma once

#include "entry.hpp"

#define __global__
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...)
#define __shared__ static __attribute__((used, section("stand_in_shared")))

extern "C" {
void* memcpy(void*, const void*, __SIZE_TYPE__) noexcept;
extern char __start_stand_in_shared[] __attribute__((visibility("hidden")));
extern char __stop_stand_in_shared[] __attribute__((visibility("hidden")));
}

static struct {
  unsigned x;
} threadIdx, blockIdx, blockDim, gridDim;

namespace stand_in::gpu {

static void (*barrier)();
static void (*fence)();
// This makes the section exist.
__shared__ char some_shared_memory;

static void begin_launch(unsigned groups, unsigned group_size, void (*wait)(), void (*order)()) {
  gridDim.x = groups;
  blockDim.x = group_size;
  barrier = wait;
  fence = order;
}

// Shared memory starts as NaNs.
static void begin_group(unsigned group) {
  blockIdx.x = group;
  __builtin_memset(__start_stand_in_shared, 0xff, __stop_stand_in_shared - __start_stand_in_shared);
}

template <class Type>
constexpr bool is_pointer = false;
template <class Type>
constexpr bool is_pointer<Type*> = true;

template <class... Rest, class Kernel, class... Given>
  requires(sizeof...(Rest) == 0)
static void call(Kernel kernel, void**, const Given&... given) {
  kernel(given...);
}
template <class First, class... Rest, class Kernel, class... Given>
static void call(Kernel kernel, void** arguments, const Given&... given) {
  call<Rest...>(kernel, arguments + 1, given..., *static_cast<const First*>(*arguments));
}

template <auto kernel, class... Arguments>
constexpr Entry entry_of(void (*)(Arguments...)) {
  const auto run_item = [](unsigned item, void** arguments) {
    threadIdx.x = item;
    call<Arguments...>([](const auto&... given) { kernel(given...); }, arguments);
  };
  return {begin_launch,
          begin_group,
          run_item,
          sizeof...(Arguments),
          {{sizeof(Arguments), is_pointer<Arguments>}...}};
}

}  // namespace stand_in::gpu

#define STAND_IN_EXPORT(name)                                                                    \
  extern "C" __attribute__((visibility("default"))) const stand_in::gpu::Entry stand_in_##name = \
      stand_in::gpu::entry_of<name>(name);

static inline void __syncthreads() {
  const unsigned item = threadIdx.x;
  stand_in::gpu::barrier();
  threadIdx.x = item;
}

static inline void __threadfence_system() {
  const unsigned item = threadIdx.x;
  stand_in::gpu::fence();
  threadIdx.x = item;
}
static inline void __threadfence() { __threadfence_system(); }

static inline unsigned atomicExch(unsigned* address, unsigned value) {
  return __atomic_exchange_n(address, value, __ATOMIC_RELAXED);
}

struct alignas(16) uint4 {
  unsigned x, y, z, w;
};

#define STAND_IN_CAST(name, From, To) \
  static inline To name(From value) { return __builtin_bit_cast(To, value); }
STAND_IN_CAST(__int_as_float, int, float)
STAND_IN_CAST(__uint_as_float, unsigned, float)
STAND_IN_CAST(__float_as_int, float, int)
STAND_IN_CAST(__float_as_uint, float, unsigned)
STAND_IN_CAST(__longlong_as_double, long long, double)
STAND_IN_CAST(__double_as_longlong, double, long long)

// Only the functions whose results IEEE 754 fixes are here, since the host's others aren't a GPU's.
#define STAND_IN_MATH_1(name, builtin, Type) \
  static inline Type name(Type a) { return builtin(a); }
#define STAND_IN_MATH_2(name, builtin, Type) \
  static inline Type name(Type a, Type b) { return builtin(a, b); }
#define STAND_IN_MATH_3(name, builtin, Type) \
  static inline Type name(Type a, Type b, Type c) { return builtin(a, b, c); }
#define STAND_IN_MATH(name, count)                                             \
  STAND_IN_MATH_##count(name, __builtin_##name, double) STAND_IN_MATH_##count( \
      name, __builtin_##name##f, float) STAND_IN_MATH_##count(name##f, __builtin_##name##f, float)
STAND_IN_MATH(sqrt, 1)
STAND_IN_MATH(fabs, 1)
STAND_IN_MATH(floor, 1)
STAND_IN_MATH(ceil, 1)
STAND_IN_MATH(trunc, 1)
STAND_IN_MATH(rint, 1)
STAND_IN_MATH(round, 1)
STAND_IN_MATH(copysign, 2)
STAND_IN_MATH(fmod, 2)
STAND_IN_MATH(fmin, 2)
STAND_IN_MATH(fmax, 2)
STAND_IN_MATH(fma, 3)

static inline float __fmul_rn(float a, float b) { return a * b; }
static inline float __fdiv_rn(float a, float b) { return a / b; }
static inline float __fsqrt_rn(float a) { return __builtin_sqrtf(a); }
static inline double __dmul_rn(double a, double b) { return a * b; }
static inline int __clz(int a) { return a == 0 ? 32 : __builtin_clz(a); }
static inline int __clzll(long long a) { return a == 0 ? 64 : __builtin_clzll(a); }
static inline unsigned __umulhi(unsigned a, unsigned b) { return 1ULL * a * b >> 32; }
static inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned __int128>(a) * b >> 64;
}

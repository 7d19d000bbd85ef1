#include "kernels/kernel_table.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernel_table.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/codecs-inl.hpp"
#include "kernels/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace yoke::detail::HWY_NAMESPACE {
namespace {

template <Op Which, class D>
HWY_INLINE hn::Vec<D> operate(D d, hn::Vec<D> a, hn::Vec<D> b) {
  constexpr bool kFloat = std::is_floating_point_v<hn::TFromD<D>>;
  if constexpr (Which == Op::sum) {
    return hn::Add(a, b);
  } else if constexpr (Which == Op::product) {
    return hn::Mul(a, b);
  } else if constexpr (Which == Op::min && kFloat) {
    return hn::IfThenElse(hn::Lt(a, b), a, hn::IfThenElse(hn::Lt(b, a), b, hn::Or(a, b)));
  } else if constexpr (Which == Op::max && kFloat) {
    return hn::Neg(operate<Op::min>(d, hn::Neg(a), hn::Neg(b)));
  } else if constexpr (Which == Op::min) {
    return hn::Min(a, b);
  } else if constexpr (Which == Op::max) {
    return hn::Max(a, b);
  } else if constexpr (Which == Op::bit_and) {
    return hn::And(a, b);
  } else if constexpr (Which == Op::bit_or) {
    return hn::Or(a, b);
  } else {
    return hn::Xor(a, b);
  }
}

// Runs Body::at(d, index, arguments...) over whole vectors, and then over the remaining lanes.
template <class Body, class... Arguments>
HWY_INLINE void for_each_vector(std::size_t count, Arguments... arguments) {
  const hn::ScalableTag<typename Body::Lane> whole;
  const hn::CappedTag<typename Body::Lane, 1> single;
  const std::size_t lanes = hn::Lanes(whole);
  std::size_t i = 0;
#pragma GCC unroll 2
  for (; i + lanes <= count; i += lanes) Body::at(whole, i, arguments...);
#pragma GCC unroll 1
  for (; i < count; ++i) Body::at(single, i, arguments...);
}

template <class Codec, Op Which>
struct CombineBody {
  using Lane = typename Codec::Lane;
  template <class D, class... Outputs>
  static HWY_INLINE void at(D d, std::size_t i, const std::byte* left, const std::byte* right,
                            Outputs... outputs) {
    i *= Codec::kBytes;
    const auto result = operate<Which>(d, Codec::load(d, left + i), Codec::load(d, right + i));
    (Codec::store(result, d, outputs + i), ...);
  }
};

// Sums two bf16 values in each 32-bit lane, which needs no shuffle. If such a sum is a NaN, its low
// half is zero, so it is still a NaN after rounding.
struct Bfloat16PairSumBody {
  using Lane = std::uint32_t;

  // The hardware prefetcher doesn't look far enough ahead to hide the latency of another core's
  // cache.
  static constexpr std::size_t kAhead = 1024;
  static HWY_INLINE void prefetch(const std::byte* left, const std::byte* right, std::size_t at) {
    __builtin_prefetch(left + at);
    __builtin_prefetch(right + at);
  }

  template <class D, class... Outputs>
  static HWY_INLINE void at(D d, std::size_t i, const std::byte* left, const std::byte* right,
                            Outputs... outputs) {
    i *= sizeof(Lane);
    const hn::Rebind<float, D> df;
    const auto high = hn::Set(d, 0xffff0000);
    const auto rounded_sum = [&](hn::Vec<D> a, hn::Vec<D> b) HWY_ATTR {
      const auto bits = hn::BitCast(d, hn::Add(hn::BitCast(df, a), hn::BitCast(df, b)));
      const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(d, 1));
      return hn::Add(hn::Add(bits, hn::Set(d, 0x7fff)), odd);
    };
    prefetch(left, right, i + kAhead);
    const auto a = load_lanes(d, left + i);
    const auto b = load_lanes(d, right + i);
    const auto first = rounded_sum(hn::ShiftLeft<16>(a), hn::ShiftLeft<16>(b));
    const auto second = rounded_sum(hn::And(a, high), hn::And(b, high));
    const auto both = hn::Or(hn::ShiftRight<16>(first), hn::And(second, high));
    (store_lanes(both, d, outputs + i), ...);
  }
};

template <class T>
struct ComplexProductBody {
  using Lane = T;
  template <class D, class... Outputs>
  static HWY_INLINE void at(D d, std::size_t i, const std::byte* left, const std::byte* right,
                            Outputs... outputs) {
    i *= 2 * sizeof(T);
    hn::Vec<D> left_real;
    hn::Vec<D> left_imaginary;
    hn::Vec<D> right_real;
    hn::Vec<D> right_imaginary;
    load_parts(d, left + i, left_real, left_imaginary);
    load_parts(d, right + i, right_real, right_imaginary);
    const auto real =
        hn::Sub(hn::Mul(left_real, right_real), hn::Mul(left_imaginary, right_imaginary));
    const auto imaginary =
        hn::Add(hn::Mul(left_real, right_imaginary), hn::Mul(left_imaginary, right_real));
    (store_parts(real, imaginary, d, outputs + i), ...);
  }
};

template <class From, class To>
struct ConvertBody {
  using Lane = float;
  template <class D>
  static HWY_INLINE void at(D d, std::size_t i, const std::byte* in, std::byte* out) {
    To::store(From::load(d, in + i * From::kBytes), d, out + i * To::kBytes);
  }
};

template <class T, bool Divide>
struct ApplyBody {
  using Lane = T;
  template <class D>
  static HWY_INLINE void at(D d, std::size_t i, const std::byte* in, T operand, std::byte* out) {
    const auto value = Plain<T>::load(d, in + i * sizeof(T));
    const auto by = hn::Set(d, operand);
    Plain<T>::store(Divide ? hn::Div(value, by) : hn::Mul(value, by), d, out + i * sizeof(T));
  }
};

// An element takes `Parts` lanes, which is 2 for a complex number.
template <class Body, std::size_t Parts = 1>
void combine(const std::byte* left, const std::byte* right, std::byte* out, std::byte* mirror,
             std::size_t count) {
  if (mirror == nullptr) {
    for_each_vector<Body>(count * Parts, left, right, out);
  } else {
    for_each_vector<Body>(count * Parts, left, right, out, mirror);
  }
}

void sum_bfloat16(const std::byte* left, const std::byte* right, std::byte* out, std::byte* mirror,
                  std::size_t count) {
  for (std::size_t at = 0; at < std::min(2 * count, Bfloat16PairSumBody::kAhead); at += 64) {
    Bfloat16PairSumBody::prefetch(left, right, at);
  }
  combine<Bfloat16PairSumBody>(left, right, out, mirror, count / 2);
  const std::size_t done = count / 2 * 4;
  combine<CombineBody<Bfloat16, Op::sum>>(left + done, right + done, out + done,
                                          mirror != nullptr ? mirror + done : nullptr, count % 2);
}

template <class From, class To>
void convert(const std::byte* in, std::byte* out, std::size_t count) {
  for_each_vector<ConvertBody<From, To>>(count, in, out);
}

template <class T, bool Divide, std::size_t Parts = 1>
void apply(const std::byte* in, double operand, std::byte* out, std::size_t count) {
  for_each_vector<ApplyBody<T, Divide>>(count * Parts, in, static_cast<T>(operand), out);
}

// No SIMD target divides integers. Up to 32 bits, the quotient of doubles truncates to the right
// one, and the compiler vectorises that.
template <class T>
void divide_integers(const std::byte* in, double operand, std::byte* out, std::size_t count) {
  using Wide = std::conditional_t<sizeof(T) == 8, T, double>;
  const auto divisor = static_cast<Wide>(operand);
  for (std::size_t i = 0; i < count * sizeof(T); i += sizeof(T)) {
    T value;
    std::memcpy(&value, in + i, sizeof value);
    value = static_cast<T>(static_cast<Wide>(value) / divisor);
    std::memcpy(out + i, &value, sizeof value);
  }
}

using ForType = KernelTable::ForType;

template <class Codec, Op Which, Op As = Which, std::size_t Parts = 1>
void add_combine(ForType& kernels) {
  kernels.combine[static_cast<std::size_t>(Which)] = combine<CombineBody<Codec, As>, Parts>;
}

ForType for_booleans() {
  ForType kernels;
  add_combine<Boolean, Op::sum, Op::bit_or>(kernels);
  add_combine<Boolean, Op::max, Op::bit_or>(kernels);
  add_combine<Boolean, Op::bit_or>(kernels);
  add_combine<Boolean, Op::product, Op::bit_and>(kernels);
  add_combine<Boolean, Op::min, Op::bit_and>(kernels);
  add_combine<Boolean, Op::bit_and>(kernels);
  add_combine<Boolean, Op::bit_xor>(kernels);
  return kernels;
}

template <class T>
ForType for_integers() {
  using Bits = Plain<std::make_unsigned_t<T>>;
  ForType kernels;
  add_combine<Bits, Op::sum>(kernels);
  add_combine<std::conditional_t<sizeof(T) == 1, WrappingByte, Bits>, Op::product>(kernels);
  add_combine<Plain<T>, Op::min>(kernels);
  add_combine<Plain<T>, Op::max>(kernels);
  add_combine<Bits, Op::bit_and>(kernels);
  add_combine<Bits, Op::bit_or>(kernels);
  add_combine<Bits, Op::bit_xor>(kernels);
  kernels.divide = divide_integers<T>;
  return kernels;
}

template <class Codec>
ForType for_floats() {
  using Lane = typename Codec::Lane;
  ForType kernels;
  add_combine<Codec, Op::sum>(kernels);
  add_combine<Codec, Op::product>(kernels);
  add_combine<Codec, Op::min>(kernels);
  add_combine<Codec, Op::max>(kernels);
  if constexpr (Codec::kBytes < sizeof(Lane)) {
    kernels.widen = convert<Codec, Plain<float>>;
    kernels.narrow = convert<Plain<float>, Codec>;
  } else {
    kernels.multiply = apply<Lane, false>;
    kernels.divide = apply<Lane, true>;
  }
  return kernels;
}

template <class T>
ForType for_complex() {
  ForType kernels;
  add_combine<Plain<T>, Op::sum, Op::sum, 2>(kernels);
  kernels.combine[static_cast<std::size_t>(Op::product)] = combine<ComplexProductBody<T>>;
  kernels.multiply = apply<T, false, 2>;
  kernels.divide = apply<T, true, 2>;
  return kernels;
}

}  // namespace

void fill_table(KernelTable* table) {
  table->target = hwy::TargetName(HWY_TARGET);
  table->of(DType::boolean) = for_booleans();
  table->of(DType::i8) = for_integers<std::int8_t>();
  table->of(DType::u8) = for_integers<std::uint8_t>();
  table->of(DType::i16) = for_integers<std::int16_t>();
  table->of(DType::u16) = for_integers<std::uint16_t>();
  table->of(DType::i32) = for_integers<std::int32_t>();
  table->of(DType::u32) = for_integers<std::uint32_t>();
  table->of(DType::i64) = for_integers<std::int64_t>();
  table->of(DType::u64) = for_integers<std::uint64_t>();
  table->of(DType::f8e4m3) = for_floats<Float8E4M3>();
  table->of(DType::f8e5m2) = for_floats<Float8E5M2>();
  table->of(DType::f16) = for_floats<Float16>();
  table->of(DType::bf16) = for_floats<Bfloat16>();
  table->of(DType::bf16).combine[static_cast<std::size_t>(Op::sum)] = sum_bfloat16;
  table->of(DType::f32) = for_floats<Plain<float>>();
  table->of(DType::f64) = for_floats<Plain<double>>();
  table->of(DType::c64) = for_complex<float>();
  table->of(DType::c128) = for_complex<double>();
}

}  // namespace yoke::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace yoke::detail {

std::int64_t supported_targets() {
#if HWY_ARCH_X86_64 && \
    (defined(YOKE_WITHOUT_LIBHWY) || (HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_PATCH == 3))
  // Asking this version's libhwy would make every program load it. A target needs the features in
  // its HWY_TARGET_STR. Clang 16 has no name for F16C.
  __builtin_cpu_init();
  std::array<unsigned, 4> words{};
  __get_cpuid(1, words.data(), &words[1], &words[2], &words[3]);
  const bool sse4 = __builtin_cpu_supports("ssse3") && __builtin_cpu_supports("sse4.1") &&
                    __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma") &&
                    (words[2] & bit_F16C) != 0;
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512f") &&
                    __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512bw");
  return HWY_BASELINE_SCALAR | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) |
         (avx3 ? HWY_AVX3 : 0);
#else
  return hwy::SupportedTargets();
#endif
}

KernelTable choose_kernels(std::int64_t targets) {
  KernelTable table;
  YOKE_BEST_VERSION(fill_table, targets)(&table);
  return table;
}

}  // namespace yoke::detail
#endif

// How each element type is loaded into vector lanes and stored again. This header is compiled once
// for each SIMD target, which is why it has Highway's toggling guard.
#if defined(YOKE_KERNELS_CODECS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef YOKE_KERNELS_CODECS_INL
#undef YOKE_KERNELS_CODECS_INL
#else
#define YOKE_KERNELS_CODECS_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace yoke::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
HWY_INLINE const T* as(const std::byte* bytes) {
  return reinterpret_cast<const T*>(bytes);
}

template <class T>
HWY_INLINE T* as(std::byte* bytes) {
  return reinterpret_cast<T*>(bytes);
}

// Highway's loads and stores of a single lane assume that it is aligned.
template <class D>
HWY_INLINE hn::Vec<D> load_lanes(D d, const std::byte* from) {
  if constexpr (hn::MaxLanes(D()) == 1) {
    hn::TFromD<D> lane;
    std::memcpy(&lane, from, sizeof lane);
    return hn::LoadU(d, &lane);
  } else {
    return hn::LoadU(d, as<hn::TFromD<D>>(from));
  }
}

template <class D>
HWY_INLINE void store_lanes(hn::Vec<D> value, D d, std::byte* to) {
  if constexpr (hn::MaxLanes(D()) == 1) {
    const hn::TFromD<D> lane = hn::GetLane(value);
    std::memcpy(to, &lane, sizeof lane);
  } else {
    hn::StoreU(value, d, as<hn::TFromD<D>>(to));
  }
}

// A codec defines the type of a lane, the size of an element in memory, `load` and `store`.
template <class T>
struct Plain {
  using Lane = T;
  static constexpr std::size_t kBytes = sizeof(T);

  template <class D>
  static HWY_INLINE hn::Vec<D> load(D d, const std::byte* from) {
    return load_lanes(d, from);
  }
  template <class D>
  static HWY_INLINE void store(hn::Vec<D> value, D d, std::byte* to) {
    store_lanes(value, d, to);
  }
};

struct Boolean : Plain<std::uint8_t> {
  template <class D>
  static HWY_INLINE hn::Vec<D> load(D d, const std::byte* from) {
    return hn::Min(Plain::load(d, from), hn::Set(d, 1));
  }
};

// Holds unsigned `Code`s in wider, signed lanes, which is what Highway's demotion takes.
template <class Code, class Wide>
struct Widened {
  using Lane = Wide;
  static constexpr std::size_t kBytes = sizeof(Code);

  template <class D>
  static HWY_INLINE hn::Vec<D> load(D d, const std::byte* from) {
    return hn::PromoteTo(d, load_lanes(hn::Rebind<Code, D>(), from));
  }
  // The values must fit in a Code.
  template <class D>
  static HWY_INLINE void store(hn::Vec<D> value, D /*d*/, std::byte* to) {
    const hn::Rebind<Code, D> codes;
    store_lanes(hn::DemoteTo(codes, value), codes, to);
  }
};

// Loads the real and the imaginary parts, which alternate in memory.
template <class D>
HWY_INLINE void load_parts(D d, const std::byte* from, hn::Vec<D>& real, hn::Vec<D>& imaginary) {
  if constexpr (hn::MaxLanes(D()) == 1) {
    real = load_lanes(d, from);
    imaginary = load_lanes(d, from + sizeof(hn::TFromD<D>));
  } else {
    hn::LoadInterleaved2(d, as<hn::TFromD<D>>(from), real, imaginary);
  }
}

template <class D>
HWY_INLINE void store_parts(hn::Vec<D> real, hn::Vec<D> imaginary, D d, std::byte* to) {
  if constexpr (hn::MaxLanes(D()) == 1) {
    store_lanes(real, d, to);
    store_lanes(imaginary, d, to + sizeof(hn::TFromD<D>));
  } else {
    hn::StoreInterleaved2(real, imaginary, d, as<hn::TFromD<D>>(to));
  }
}

// x86 has no multiplication of bytes, so they are multiplied in 16 bits and then truncated.
struct WrappingByte : Widened<std::uint8_t, std::int16_t> {
  template <class D>
  static HWY_INLINE void store(hn::Vec<D> value, D d, std::byte* to) {
    Widened::store(hn::And(value, hn::Set(d, 0xff)), d, to);
  }
};

// Highway 1.0 truncates to bf16 and gets f16 wrong below AVX2, so narrow floats are converted with
// integer operations, step for step as in <yoke/element.h>.
struct Bfloat16 {
  using Lane = float;
  using Codes = Widened<std::uint16_t, std::int32_t>;
  static constexpr std::size_t kBytes = 2;

  template <class D>
  static HWY_INLINE hn::Vec<D> load(D d, const std::byte* from) {
    return hn::BitCast(d, hn::ShiftLeft<16>(Codes::load(hn::RebindToSigned<D>(), from)));
  }
  template <class D>
  static HWY_INLINE void store(hn::Vec<D> value, D d, std::byte* to) {
    const hn::RebindToUnsigned<D> du;
    const hn::RebindToSigned<D> di;
    const auto nan = hn::BitCast(d, hn::Set(du, 0x7fc00000));
    const auto bits = hn::BitCast(du, hn::IfThenElse(hn::Eq(value, value), value, nan));
    const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(du, 1));
    const auto rounded = hn::Add(hn::Add(bits, hn::Set(du, 0x7fff)), odd);
    Codes::store(hn::BitCast(di, hn::ShiftRight<16>(rounded)), di, to);
  }
};

template <class Code, int Mantissa, int Bias, int Largest>
struct SmallFloat {
  using Lane = float;
  using Codes = Widened<Code, std::int32_t>;
  static constexpr std::size_t kBytes = sizeof(Code);
  static constexpr int kSign = 8 * sizeof(Code) - 1;
  static constexpr int kShift = 23 - Mantissa;
  static constexpr int kInfinity = 0x7f800000;

  template <class D>
  static HWY_INLINE hn::Vec<D> load(D d, const std::byte* from) {
    const hn::RebindToSigned<D> di;
    const auto code = Codes::load(di, from);
    const auto magnitude = hn::And(code, hn::Set(di, (1 << kSign) - 1));
    const auto unit = hn::BitCast(d, hn::Set(di, (128 - Bias - Mantissa) << 23));
    const auto subnormal = hn::BitCast(di, hn::Mul(hn::ConvertTo(d, magnitude), unit));
    auto bits = hn::Add(hn::ShiftLeft<kShift>(magnitude), hn::Set(di, (127 - Bias) << 23));
    bits = hn::IfThenElse(hn::Lt(magnitude, hn::Set(di, 1 << Mantissa)), subnormal, bits);
    bits = hn::Or(
        bits, hn::IfThenElseZero(hn::Gt(magnitude, hn::Set(di, Largest)), hn::Set(di, kInfinity)));
    return hn::BitCast(d, hn::Or(bits, hn::ShiftLeft<31 - kSign>(hn::Xor(code, magnitude))));
  }

  template <class D>
  static HWY_INLINE void store(hn::Vec<D> value, D d, std::byte* to) {
    const hn::RebindToSigned<D> di;
    const auto bits = hn::BitCast(di, value);
    const auto absolute = hn::And(bits, hn::Set(di, 0x7fffffff));
    const auto magnitude = hn::Min(absolute, hn::Set(di, kInfinity));
    const auto anchor = hn::Set(di, (128 - Bias + kShift) << 23);
    const auto subnormal = hn::Sub(
        hn::BitCast(di, hn::Add(hn::BitCast(d, magnitude), hn::BitCast(d, anchor))), anchor);
    const auto odd = hn::And(hn::ShiftRight<kShift>(magnitude), hn::Set(di, 1));
    const auto half = hn::Set(di, (1 << (kShift - 1)) - 1 - ((127 - Bias) << 23));
    auto code = hn::ShiftRight<kShift>(hn::Add(hn::Add(magnitude, half), odd));
    code = hn::Min(code, hn::Set(di, Largest + 1));
    code = hn::IfThenElse(hn::Lt(magnitude, hn::Set(di, (128 - Bias) << 23)), subnormal, code);
    code = hn::IfThenElse(hn::Gt(absolute, magnitude), hn::Set(di, (1 << kSign) - 1), code);
    const auto sign = hn::And(hn::ShiftRight<31 - kSign>(bits), hn::Set(di, 1 << kSign));
    Codes::store(hn::Or(code, sign), di, to);
  }
};

using Float8E4M3 = SmallFloat<std::uint8_t, 3, 7, 0x7e>;
using Float8E5M2 = SmallFloat<std::uint8_t, 2, 15, 0x7b>;

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
struct Float16 {
  using Lane = float;
  static constexpr std::size_t kBytes = 2;

  template <class D>
  static HWY_INLINE hn::Vec<D> load(D d, const std::byte* from) {
    const auto codes = load_lanes(hn::Rebind<std::uint16_t, D>(), from);
    return hn::PromoteTo(d, hn::BitCast(hn::Rebind<hwy::float16_t, D>(), codes));
  }
  template <class D>
  static HWY_INLINE void store(hn::Vec<D> value, D /*d*/, std::byte* to) {
    const hn::Rebind<std::uint16_t, D> codes;
    const auto halves = hn::DemoteTo(hn::Rebind<hwy::float16_t, D>(), value);
    store_lanes(hn::BitCast(codes, halves), codes, to);
  }
};
#else
using Float16 = SmallFloat<std::uint16_t, 10, 15, 0x7bff>;
#endif

}  // namespace yoke::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#include "support/reference.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>
#include <random>

#include "base/format.hpp"

namespace yoke::test {
namespace {

template <class T>
T get(const Data& data, std::size_t index) {
  T value;
  std::memcpy(&value, &data[index * sizeof(T)], sizeof value);
  return value;
}

template <class T>
void put(Data& data, std::size_t index, T value) {
  std::memcpy(&data[index * sizeof(T)], &value, sizeof value);
}

struct Format {
  Format(int exponent_bits, int mantissa_bits, bool infinite)
      : sign(1U << (exponent_bits + mantissa_bits)), has_infinity(infinite) {
    const int bias = (1 << (exponent_bits - 1)) - 1;
    const std::uint32_t one = 1U << mantissa_bits;
    const std::uint32_t overflow = infinite ? sign - one : sign - 1;
    for (std::uint32_t code = 0; code <= overflow; ++code) {
      const int exponent = static_cast<int>(code / one);
      const double fraction = static_cast<double>(code % one) / one;
      values.push_back(exponent == 0 ? std::ldexp(fraction, 1 - bias)
                                     : std::ldexp(1 + fraction, exponent - bias));
    }
  }
  std::uint32_t sign;
  bool has_infinity;
  std::vector<double> values;  // By code. The last is what the overflow code would be worth.
};

const Format* format_of(DType type) {
  static const std::map<DType, Format> formats = {{DType::f8e4m3, {4, 3, false}},
                                                  {DType::f8e5m2, {5, 2, true}},
                                                  {DType::f16, {5, 10, true}},
                                                  {DType::bf16, {8, 7, true}}};
  const auto entry = formats.find(type);
  return entry != formats.end() ? &entry->second : nullptr;
}

template <class T, class Combine>
T tree(const std::vector<T>& values, std::size_t first, std::size_t count, Combine combine) {
  if (count == 1) return values[first];
  std::size_t left = 1;
  while (2 * left < count) left *= 2;
  return combine(tree(values, first, left, combine),
                 tree(values, first + left, count - left, combine));
}

template <class T>
struct Complex {
  T real;
  T imaginary;
};

template <class T>
T combine(Op op, T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    const auto x = static_cast<std::uint64_t>(a);  // NOLINT(bugprone-signed-char-misuse)
    const auto y = static_cast<std::uint64_t>(b);  // NOLINT(bugprone-signed-char-misuse)
    switch (op) {
      case Op::product: return static_cast<T>(x * y);
      case Op::min: return std::min(a, b);
      case Op::max: return std::max(a, b);
      case Op::bit_and: return static_cast<T>(x & y);
      case Op::bit_or: return static_cast<T>(x | y);
      case Op::bit_xor: return static_cast<T>(x ^ y);
      default: return static_cast<T>(x + y);
    }
  } else if constexpr (std::is_floating_point_v<T>) {
    if (op == Op::product) return a * b;
    if (op != Op::min && op != Op::max) return a + b;
    if (std::isnan(a) || std::isnan(b)) return std::numeric_limits<T>::quiet_NaN();
    const bool a_is_less = a == b ? std::signbit(a) : a < b;
    return a_is_less == (op == Op::min) ? a : b;
  } else {
    if (op != Op::product) return {a.real + b.real, a.imaginary + b.imaginary};
    return {a.real * b.real - a.imaginary * b.imaginary,
            a.real * b.imaginary + a.imaginary * b.real};
  }
}

template <class T>
T divide(T value, std::size_t count) {
  if constexpr (std::is_floating_point_v<T>) {
    return value / static_cast<T>(count);
  } else if constexpr (std::is_signed_v<T>) {
    return static_cast<T>(std::int64_t{value} / static_cast<std::int64_t>(count));
  } else if constexpr (std::is_unsigned_v<T>) {
    return static_cast<T>(value / count);
  } else {
    return {divide(value.real, count), divide(value.imaginary, count)};
  }
}

template <class T>
T scaled(T value, double scale) {
  if constexpr (std::is_floating_point_v<T>) {
    return value * static_cast<T>(scale);
  } else if constexpr (std::is_integral_v<T>) {
    return value;
  } else {
    return {scaled(value.real, scale), scaled(value.imaginary, scale)};
  }
}

template <class Stored, class Load, class Store>
Data reduce_as(Op op, const std::vector<Data>& inputs, double scale, Load load, Store store) {
  using T = decltype(load(Stored{}));
  Data result(inputs[0].size());
  std::vector<T> values(inputs.size());
  for (std::size_t i = 0; i < result.size() / sizeof(Stored); ++i) {
    for (std::size_t rank = 0; rank < inputs.size(); ++rank) {
      values[rank] = scaled(load(get<Stored>(inputs[rank], i)), scale);
    }
    const T total = tree(values, 0, values.size(), [op](T a, T b) { return combine(op, a, b); });
    put<Stored>(result, i, store(op == Op::avg ? divide(total, values.size()) : total));
  }
  return result;
}

template <class T>
Data reduce_plain(Op op, const std::vector<Data>& inputs, double scale) {
  const auto same = [](T value) { return value; };
  return reduce_as<T>(op, inputs, scale, same, same);
}

template <class Code>
Data reduce_narrow(DType type, Op op, const std::vector<Data>& inputs, double scale) {
  return reduce_as<Code>(
      op, inputs, scale, [type](Code code) { return decode(type, code); },
      [type](float value) { return static_cast<Code>(encode(type, value)); });
}

// Complex numbers are two parts.
std::size_t part_size(DType type) {
  return size_of(type) / (type == DType::c64 || type == DType::c128 ? 2 : 1);
}

bool is_nan(DType type, std::uint64_t bits) {
  if (type < DType::f8e4m3) return false;
  if (format_of(type) != nullptr) return std::isnan(decode(type, static_cast<std::uint32_t>(bits)));
  return part_size(type) == 4 ? std::isnan(std::bit_cast<float>(static_cast<std::uint32_t>(bits)))
                              : std::isnan(std::bit_cast<double>(bits));
}

std::uint64_t bits_of(DType type, double value) {
  if (format_of(type) != nullptr) return encode(type, static_cast<float>(value));
  return part_size(type) == 4 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                              : std::bit_cast<std::uint64_t>(value);
}

}  // namespace

std::span<const DType> all_types() {
  using enum DType;
  static constexpr std::array types = {boolean, i8,     u8,  i16,  u16, i32, u32, i64, u64,
                                       f8e4m3,  f8e5m2, f16, bf16, f32, f64, c64, c128};
  return types;
}

std::span<const Op> all_ops() {
  using enum Op;
  static constexpr std::array ops = {sum, product, min, max, avg, bit_and, bit_or, bit_xor};
  return ops;
}

bool is_defined(DType type, Op op) {
  if (op >= Op::bit_and) return type <= DType::u64;
  if (op == Op::min || op == Op::max) return type < DType::c64;
  return op != Op::avg || type != DType::boolean;
}

float decode(DType type, std::uint32_t code) {
  const Format& format = *format_of(type);
  const std::size_t magnitude = code & (format.sign - 1);
  double value = NAN;
  if (magnitude + 1 < format.values.size()) value = format.values[magnitude];
  if (magnitude + 1 == format.values.size() && format.has_infinity) value = INFINITY;
  return static_cast<float>((code & format.sign) != 0 ? -value : value);
}

std::uint32_t encode(DType type, float value) {
  const Format& format = *format_of(type);
  if (std::isnan(value)) return format.sign - 1;
  const double size = std::min<double>(std::fabs(value), format.values.back());
  auto code = static_cast<std::uint32_t>(std::ranges::lower_bound(format.values, size) -
                                         format.values.begin());
  if (code > 0) {
    const double middle = (format.values[code - 1] + format.values[code]) / 2;
    if (size < middle || (size == middle && code % 2 == 1)) --code;
  }
  return code | (std::signbit(value) ? format.sign : 0);
}

Data reference_reduce(DType type, Op op, const std::vector<Data>& inputs, double scale) {
  switch (type) {
    case DType::boolean: {
      const auto truth = [](std::uint8_t byte) { return static_cast<std::uint8_t>(byte != 0); };
      return reduce_as<std::uint8_t>(op == Op::sum ? Op::max : op, inputs, 1, truth, truth);
    }
    case DType::i8: return reduce_plain<std::int8_t>(op, inputs, scale);
    case DType::u8: return reduce_plain<std::uint8_t>(op, inputs, scale);
    case DType::i16: return reduce_plain<std::int16_t>(op, inputs, scale);
    case DType::u16: return reduce_plain<std::uint16_t>(op, inputs, scale);
    case DType::i32: return reduce_plain<std::int32_t>(op, inputs, scale);
    case DType::u32: return reduce_plain<std::uint32_t>(op, inputs, scale);
    case DType::i64: return reduce_plain<std::int64_t>(op, inputs, scale);
    case DType::u64: return reduce_plain<std::uint64_t>(op, inputs, scale);
    case DType::f8e4m3:
    case DType::f8e5m2: return reduce_narrow<std::uint8_t>(type, op, inputs, scale);
    case DType::f16:
    case DType::bf16: return reduce_narrow<std::uint16_t>(type, op, inputs, scale);
    case DType::f32: return reduce_plain<float>(op, inputs, scale);
    case DType::f64: return reduce_plain<double>(op, inputs, scale);
    case DType::c64: return reduce_plain<Complex<float>>(op, inputs, scale);
    case DType::c128: return reduce_plain<Complex<double>>(op, inputs, scale);
  }
  return {};
}

Data random_elements(DType type, std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::vector<double> specials = {0.0, -0.0, INFINITY, -INFINITY, NAN, 1e-40, -1e-310, 6e-8};
  Data data(count * size_of(type));
  for (std::size_t at = 0; at < data.size(); at += part_size(type)) {
    std::uint64_t bits = random();
    const std::uint64_t choice = random() % 64;
    if (type == DType::boolean && choice < 32) bits = 0;
    if (type >= DType::f8e4m3 && choice > 1) {
      const double moderate = std::ldexp(static_cast<double>(static_cast<std::int64_t>(bits)),
                                         static_cast<int>(choice % 6) - 65);
      bits = bits_of(type, choice < 5 ? specials[bits % specials.size()] : moderate);
    }
    std::memcpy(&data[at], &bits, part_size(type));
  }
  return data;
}

std::string difference(DType type, const Data& expected, const Data& found) {
  if (expected.size() != found.size()) return "the sizes differ";
  if (expected.empty() || std::memcmp(expected.data(), found.data(), found.size()) == 0) return "";
  for (std::size_t at = 0; at < expected.size(); at += part_size(type)) {
    std::uint64_t want = 0;
    std::uint64_t have = 0;
    std::memcpy(&want, &expected[at], part_size(type));
    std::memcpy(&have, &found[at], part_size(type));
    if (want == have || (is_nan(type, want) && is_nan(type, have))) continue;
    return fmt::format("{} element {} is {:#x}, not {:#x}", name_of(type), at / size_of(type), have,
                       want);
  }
  return "";
}

}  // namespace yoke::test

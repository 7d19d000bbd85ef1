#include "cli/bench/pattern.hpp"

#include <yoke/element.h>
#include <yoke/device.hpp>

#include <algorithm>
#include <cstring>
#include <random>

#include "kernels/reduce.hpp"

namespace yoke::cli {
namespace {

constexpr std::size_t kPeriod = 16381;

yoke_value random_accumulator(DType type, std::mt19937_64& random) {
  if (type == DType::boolean) return {random() % 2, 0};
  if (detail::is_integer(type)) return {random(), 0};
  const auto near_one = [&] {
    const double size = std::uniform_real_distribution<double>(0.75, 1.25)(random);
    return random() % 2 == 0 ? size : -size;
  };
  const double real = near_one();
  const double imaginary = near_one();
  if (type == DType::f64 || type == DType::c128) return yoke_pair_f64(real, imaginary);
  return yoke_pair_f32(static_cast<float>(real), static_cast<float>(imaginary));
}

}  // namespace

Pattern::Pattern(DType type) : type_(type), period_(kPeriod * size_of(type)) {}

Pattern Pattern::input(DType type, int rank) {
  Pattern pattern(type);
  std::mt19937_64 random(static_cast<std::uint64_t>(rank));
  for (std::size_t at = 0; at < pattern.period_.size(); at += size_of(type)) {
    const yoke_value value = yoke_element(static_cast<int>(type), random_accumulator(type, random));
    std::memcpy(&pattern.period_[at], &value, size_of(type));
  }
  return pattern;
}

Pattern Pattern::reduction(DType type, Op op, int ranks) {
  std::vector<Pattern> inputs;
  std::vector<const std::byte*> sources;
  inputs.reserve(static_cast<std::size_t>(ranks));
  sources.reserve(inputs.capacity());
  for (int rank = 0; rank < ranks; ++rank) {
    sources.push_back(inputs.emplace_back(input(type, rank)).period_.data());
  }
  Pattern result(type);
  detail::reduce_by_element(detail::Reduction::of(type, op, ranks), sources, result.period_.data(),
                            kPeriod);
  return result;
}

Pattern Pattern::inverted() const {
  Pattern other = *this;
  for (std::byte& byte : other.period_) byte = ~byte;
  return other;
}

Pattern Pattern::from(std::size_t first) const {
  Pattern other = *this;
  const auto bytes = static_cast<std::ptrdiff_t>(first % kPeriod * size_of(type_));
  std::rotate(other.period_.begin(), other.period_.begin() + bytes, other.period_.end());
  return other;
}

void Pattern::write(void* memory, std::size_t count) const {
  const std::size_t bytes = count * size_of(type_);
  for (std::size_t at = 0; at < bytes; at += period_.size()) {
    copy(static_cast<std::byte*>(memory) + at, period_.data(),
         std::min(period_.size(), bytes - at));
  }
}

std::uint64_t Pattern::count_wrong(const void* memory, std::size_t count) const {
  const std::size_t bytes = count * size_of(type_);
  std::vector<std::byte> found(std::min(period_.size(), bytes));
  std::uint64_t wrong = 0;
  for (std::size_t at = 0; at < bytes; at += period_.size()) {
    const std::size_t length = std::min(period_.size(), bytes - at);
    copy(found.data(), static_cast<const std::byte*>(memory) + at, length);
    if (std::memcmp(found.data(), period_.data(), length) == 0) continue;
    for (std::size_t i = 0; i < length; i += size_of(type_)) {
      if (!detail::same_element(type_, &found[i], &period_[i])) ++wrong;
    }
  }
  return wrong;
}

}  // namespace yoke::cli

#include <yoke/element.h>

#include <cmath>
#include <cstring>

#include "base/float_mode.hpp"
#include "kernels/reduce.hpp"

namespace yoke::detail {
namespace {

static_assert(static_cast<int>(DType::f8e4m3) == YOKE_F8E4M3 &&
              static_cast<int>(DType::c128) == YOKE_C128);

yoke_value load(DType type, const std::byte* element) {
  yoke_value value{};
  std::memcpy(&value, element, element_size(type));
  return yoke_accumulator(static_cast<int>(type), value);
}

}  // namespace

int hook_code(Op op) { return static_cast<int>(op) - (op > Op::avg ? 1 : 0); }

void reduce_by_element(const Reduction& reduction, std::span<const std::byte* const> sources,
                       std::byte* destination, std::size_t count) {
  const StandardFloatMode mode;
  const int type = static_cast<int>(reduction.source_type);
  const auto size = static_cast<std::uint32_t>(sources.size());
  const std::size_t source_bytes = element_size(reduction.source_type);
  const std::size_t result_bytes = element_size(reduction.destination_type);
  yoke_tree tree{};
  for (std::size_t i = 0; i < count; ++i) {
    for (std::uint32_t source = 0; source < size; ++source) {
      const yoke_value value = load(reduction.source_type, sources[source] + i * source_bytes);
      yoke_tree_push(&tree, type, hook_code(reduction.op), source, size,
                     yoke_scale(type, value, reduction.scale));
    }
    const yoke_value result = yoke_element(static_cast<int>(reduction.destination_type),
                                           yoke_divide(type, tree.stack[0], reduction.divisor));
    std::memcpy(destination + i * result_bytes, &result, result_bytes);
  }
}

bool same_element(DType type, const std::byte* first, const std::byte* second) {
  if (std::memcmp(first, second, element_size(type)) == 0) return true;
  if (!is_real_float(type) && !is_complex(type)) return false;
  const auto is_nan = [&](yoke_u64 bits) {
    return type == DType::f64 || type == DType::c128
               ? std::isnan(yoke_from_bits_f64(bits))
               : std::isnan(yoke_from_bits_f32(static_cast<yoke_u32>(bits)));
  };
  const auto same = [&](yoke_u64 a, yoke_u64 b) { return a == b || (is_nan(a) && is_nan(b)); };
  const yoke_value a = load(type, first);
  const yoke_value b = load(type, second);
  return same(a.low, b.low) && same(a.high, b.high);
}

}  // namespace yoke::detail

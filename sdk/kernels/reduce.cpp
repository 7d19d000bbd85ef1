#include "kernels/reduce.hpp"

#include <yoke/element.h>

#include <algorithm>
#include <cstring>

#include "base/float_mode.hpp"
#include "base/numbers.hpp"

namespace yoke::detail {
namespace {

// Two sources that need no conversion, scale or divisor take one pass. Anything else is computed a
// tile at a time, with the tree's partial results on a stack of tiles that stays in the L1 cache.
// Every source of a tile is read before its result is written, so outputs may be sources.
class TiledReduction {
 public:
  static constexpr std::size_t kTileBytes = 2 * kKiB;

  TiledReduction(const Reduction& reduction, const KernelTable& kernels)
      : reduction_(reduction),
        accumulator_(kernels.of(accumulator_of(reduction.source_type))),
        combine_(accumulator_.combine[static_cast<std::size_t>(reduction.op)]),
        widen_(kernels.of(reduction.source_type).widen),
        narrow_(kernels.of(reduction.destination_type).narrow) {}

  void run(std::span<const std::byte* const> sources, std::size_t source_offset, std::byte* out,
           std::byte* mirror, std::size_t count) {
    const bool finished_by_tree = narrow_ == nullptr && reduction_.divisor == 1;
    const auto size = static_cast<std::uint32_t>(sources.size());
    std::size_t depth = 0;
    for (std::uint32_t source = 0; source < size; ++source) {
      stack_[depth] = prepare(sources[source] + source_offset, tiles_[depth].data(), count);
      ++depth;
      for (auto merges = yoke_tree_merges(source, size); merges > 0; --merges) {
        --depth;
        if (finished_by_tree && source + 1 == size && merges == 1) {
          combine_(stack_[0], stack_[1], out, mirror, count);
          return;
        }
        combine_(stack_[depth - 1], stack_[depth], tiles_[depth - 1].data(), nullptr, count);
        stack_[depth - 1] = tiles_[depth - 1].data();
      }
    }
    finish(stack_[0], out, mirror, count);
  }

 private:
  const std::byte* prepare(const std::byte* values, std::byte* tile, std::size_t count) const {
    if (widen_ != nullptr) {
      widen_(values, tile, count);
      values = tile;
    }
    if (reduction_.scale != 1) {
      accumulator_.multiply(values, reduction_.scale, tile, count);
      values = tile;
    }
    return values;
  }

  void finish(const std::byte* values, std::byte* out, std::byte* mirror, std::size_t count) {
    const std::size_t bytes = count * element_size(reduction_.destination_type);
    if (reduction_.divisor != 1) {
      std::byte* quotients = narrow_ != nullptr ? tiles_[0].data() : out;
      accumulator_.divide(values, reduction_.divisor, quotients, count);
      values = quotients;
    }
    if (narrow_ != nullptr) {
      narrow_(values, out, count);
    } else if (reduction_.source_type == DType::boolean) {
      // There is only one source, and "or" with itself makes each value 0 or 1.
      accumulator_.combine[static_cast<std::size_t>(Op::bit_or)](values, values, out, nullptr,
                                                                 count);
    } else if (values != out) {
      std::memcpy(out, values, bytes);
    }
    if (mirror != nullptr) std::memcpy(mirror, out, bytes);
  }

  static constexpr std::size_t kDepth = 7;
  const Reduction& reduction_;
  const KernelTable::ForType& accumulator_;
  KernelTable::Combine combine_;
  KernelTable::Convert widen_;
  KernelTable::Convert narrow_;
  std::array<const std::byte*, kDepth> stack_{};
  alignas(kCacheLine) std::array<std::array<std::byte, kTileBytes>, kDepth> tiles_;
};

[[gnu::noinline]] void reduce_in_tiles(const Reduction& reduction,
                                       std::span<const std::byte* const> sources,
                                       std::byte* destination, std::byte* mirror, std::size_t count,
                                       const KernelTable& kernels) {
  TiledReduction tiled(reduction, kernels);
  const std::size_t tile =
      TiledReduction::kTileBytes / element_size(accumulator_of(reduction.source_type));
  for (std::size_t at = 0; at < count; at += tile) {
    const std::size_t offset = at * element_size(reduction.destination_type);
    tiled.run(sources, at * element_size(reduction.source_type), destination + offset,
              mirror != nullptr ? mirror + offset : nullptr, std::min(tile, count - at));
  }
}

}  // namespace

void reduce(const Reduction& reduction, std::span<const std::byte* const> sources,
            std::byte* destination, std::byte* mirror, std::size_t count,
            const KernelTable& kernels) {
  const StandardFloatMode mode;
  if (sources.size() == 2 && reduction.source_type == reduction.destination_type &&
      reduction.divisor == 1 && reduction.scale == 1) {
    kernels.of(reduction.source_type)
        .combine[static_cast<std::size_t>(reduction.op)](sources[0], sources[1], destination,
                                                         mirror, count);
  } else {
    reduce_in_tiles(reduction, sources, destination, mirror, count, kernels);
  }
}

}  // namespace yoke::detail

// Philox runs in vector lanes, a tile of words at a time. The common distributions then take the
// tile through the element math in loops that the compiler vectorises for each target.
#include "kernels/random_fill.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/float_mode.hpp"
#include "base/numbers.hpp"
#include "kernels/kernel_table.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/random_fill.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace yoke::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kTileBlocks = 128;
constexpr std::size_t kTileWords = 4 * kTileBlocks;

// The vector form needs lanes of a size known at compile time, which SVE lacks.
#if HWY_TARGET == HWY_SCALAR || !HWY_ARCH_X86
void generate(std::uint64_t seed, std::uint64_t first, std::size_t blocks, std::uint32_t* words) {
  for (std::size_t i = 0; i < blocks; ++i) {
    const yoke_block block = yoke_philox(seed, first + i, 0);
    std::memcpy(words + 4 * i, &block, sizeof block);
  }
}
#else
// This uses a shuffle, which has more execution ports than a shift.
template <class Wide>
HWY_INLINE Wide high_half(Wide value) {
  const hn::DFromV<Wide> wide;
  return hn::BitCast(
      wide, hn::Shuffle2301(hn::BitCast(hn::Repartition<std::uint32_t, decltype(wide)>(), value)));
}

// A 64-bit lane holds one word of one block in its low half; the multiplication ignores the high
// half. Two vectors are interleaved, since each round depends on the one before. This may write up
// to the end of the tile.
void generate(std::uint64_t seed, std::uint64_t first, std::size_t blocks, std::uint32_t* words) {
  const hn::ScalableTag<std::uint64_t> wide;
  const hn::Repartition<std::uint32_t, decltype(wide)> narrow;
  using Wide = hn::Vec<decltype(wide)>;
  constexpr std::size_t kLanes = hn::MaxLanes(wide);
  constexpr std::size_t kWays = 2;
  const auto multiplier0 = hn::Set(narrow, YOKE_PHILOX_MULTIPLIER_0);
  const auto multiplier1 = hn::Set(narrow, YOKE_PHILOX_MULTIPLIER_1);
  Wide keys[10][2];
  for (std::uint32_t round = 0; round < 10; ++round) {
    keys[round][0] = hn::Set(wide, seed + round * YOKE_PHILOX_KEY_STEP_0);
    keys[round][1] = hn::Set(wide, (seed >> 32) + round * YOKE_PHILOX_KEY_STEP_1);
  }
  // Interleaving works within 128 bits, so the even lanes take the first half of the blocks.
  alignas(kCacheLine) std::uint64_t order[kLanes];
  for (std::size_t lane = 0; lane < kLanes; ++lane) order[lane] = lane / 2 + lane % 2 * kLanes / 2;

  for (std::size_t at = 0; at < blocks; at += kWays * kLanes) {
    Wide state[kWays][4];
    for (std::size_t way = 0; way < kWays; ++way) {
      state[way][0] = hn::Add(hn::Load(wide, order), hn::Set(wide, first + at + way * kLanes));
      state[way][1] = hn::ShiftRight<32>(state[way][0]);
      state[way][2] = state[way][3] = hn::Zero(wide);
    }
#pragma GCC unroll 10
    for (const auto& key : keys) {
#pragma GCC unroll 4
      for (auto& x : state) {
        const Wide product0 = hn::MulEven(hn::BitCast(narrow, x[0]), multiplier0);
        const Wide product1 = hn::MulEven(hn::BitCast(narrow, x[2]), multiplier1);
        x[0] = hn::Xor(high_half(product1), hn::Xor(x[1], key[0]));
        x[2] = hn::Xor(high_half(product0), hn::Xor(x[3], key[1]));
        x[1] = product1;
        x[3] = product0;
      }
    }
    for (std::size_t way = 0; way < kWays; ++way) {
      const auto& x = state[way];
      const Wide low = hn::BitCast(wide, hn::OddEven(hn::BitCast(narrow, hn::ShiftLeft<32>(x[1])),
                                                     hn::BitCast(narrow, x[0])));
      const Wide high = hn::BitCast(wide, hn::OddEven(hn::BitCast(narrow, hn::ShiftLeft<32>(x[3])),
                                                      hn::BitCast(narrow, x[2])));
      std::uint32_t* out = words + 4 * (at + way * kLanes);
      hn::Store(hn::BitCast(narrow, hn::InterleaveLower(wide, low, high)), narrow, out);
      hn::Store(hn::BitCast(narrow, hn::InterleaveUpper(wide, low, high)), narrow,
                out + 2 * kLanes);
    }
  }
}
#endif

HWY_INLINE void store(std::byte* out, std::size_t index, float value) {
  std::memcpy(out + index * sizeof value, &value, sizeof value);
}

// Turns random words into uniform or normal f32 values.
HWY_FLATTEN void to_floats(const yoke_random& random, const std::uint32_t* HWY_RESTRICT words,
                           std::byte* HWY_RESTRICT out, std::size_t count) {
  const float a = yoke_from_bits_f32(static_cast<std::uint32_t>(random.a));
  const float b = yoke_from_bits_f32(static_cast<std::uint32_t>(random.b));
  const float c = yoke_from_bits_f32(static_cast<std::uint32_t>(random.c));
  if (random.distribution == YOKE_RANDOM_UNIFORM) {
    for (std::size_t i = 0; i < count; ++i) store(out, i, yoke_uniform_f32(words[i], a, b, c));
    return;
  }
  for (std::size_t i = 0; i < count / 2; ++i) {
    store(out, 2 * i, yoke_horner(yoke_normal_f32(words[2 * i], words[2 * i + 1], 0), b, a));
    store(out, 2 * i + 1, yoke_horner(yoke_normal_f32(words[2 * i], words[2 * i + 1], 1), b, a));
  }
  if (count % 2 == 1) {
    store(out, count - 1, yoke_horner(yoke_normal_f32(words[count - 1], words[count], 0), b, a));
  }
}

template <class T>
HWY_FLATTEN void to_elements(const yoke_random& random, const std::uint32_t* HWY_RESTRICT words,
                             std::byte* HWY_RESTRICT out, std::size_t count) {
  if (random.distribution == YOKE_RANDOM_BERNOULLI && random.a >> 32 == 0) {
    const auto threshold = static_cast<std::uint32_t>(random.a);
    const auto one = static_cast<T>(random.b);
    for (std::size_t i = 0; i < count; ++i) {
      const T value = words[i] < threshold ? one : T{0};
      std::memcpy(out + i * sizeof value, &value, sizeof value);
    }
    return;
  }
  const std::size_t stride = yoke_random_stride(&random);
  for (std::size_t i = 0; i < count; ++i) {
    yoke_block block;
    std::memcpy(&block, words + i * stride / 16 * 4, sizeof block);
    const auto value = static_cast<T>(yoke_random_in_block(&random, block, i * stride % 16).low);
    std::memcpy(out + i * sizeof value, &value, sizeof value);
  }
}

void transform(const yoke_random& random, const std::uint32_t* words, std::byte* out,
               std::size_t count) {
  const auto type = static_cast<DType>(random.type);
  const bool real =
      random.distribution == YOKE_RANDOM_UNIFORM || random.distribution == YOKE_RANDOM_NORMAL;
  if (random.distribution == YOKE_RANDOM_BITS) {
    std::memcpy(out, words, count * element_size(type));
  } else if (real && type == DType::f32) {
    to_floats(random, words, out, count);
  } else if (real && is_narrow_float(type)) {
    alignas(kCacheLine) std::array<std::byte, kTileWords * sizeof(float)> floats;
    to_floats(random, words, floats.data(), count);
    best_kernels().of(type).narrow(floats.data(), out, count);
  } else if (element_size(type) == 1) {
    to_elements<std::uint8_t>(random, words, out, count);
  } else if (element_size(type) == 2) {
    to_elements<std::uint16_t>(random, words, out, count);
  } else if (element_size(type) == 4) {
    to_elements<std::uint32_t>(random, words, out, count);
  } else {
    to_elements<std::uint64_t>(random, words, out, count);
  }
}

}  // namespace

void fill_tiles(const yoke_random* random, std::byte* out, std::size_t count) {
  alignas(kCacheLine) std::array<std::uint32_t, kTileWords> words;
  const std::size_t stride = yoke_random_stride(random);
  const std::size_t tile = sizeof words / stride;
  for (std::size_t at = 0; at < count; at += tile) {
    const std::size_t length = std::min(tile, count - at);
    generate(random->seed, random->offset + at * stride / 16, divide_up(length * stride, 16),
             words.data());
    transform(*random, words.data(), out + at * yoke_size_of(random->type), length);
  }
}

}  // namespace yoke::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace yoke::detail {

RandomFill* choose_random_fill(std::int64_t targets) {
  return YOKE_BEST_VERSION(fill_tiles, targets);
}

void fill_random(const yoke_random& random, std::byte* out, std::size_t count) {
  static RandomFill* const fill = choose_random_fill(supported_targets());
  const StandardFloatMode mode;
  fill(&random, out, count);
}

void fill_random_by_element(const yoke_random& random, std::byte* out, std::size_t count) {
  const StandardFloatMode mode;
  const std::size_t size = yoke_size_of(random.type);
  for (std::size_t i = 0; i < count; ++i) {
    const yoke_value value = yoke_random_element(&random, i);
    std::memcpy(out + i * size, &value, size);
  }
}

}  // namespace yoke::detail
#endif

#include "conformance/kernel_check.hpp"

#include <yoke/element.h>

#include <limits>
#include <random>

#include "device/tasks.hpp"

namespace yoke::conformance {
namespace {

using namespace detail;

constexpr std::size_t kGuard = 256;

std::string hexadecimal(const std::byte* element, std::size_t size) {
  std::string text = "0x";
  while (size-- > 0) text += fmt::format("{:02x}", static_cast<int>(element[size]));
  return text;
}

template <class Float>
Float draw(std::mt19937_64& random, bool special) {
  using Limits = std::numeric_limits<Float>;
  const auto fraction = std::uniform_real_distribution<Float>(-2, 2)(random);
  if (!special) return std::ldexp(fraction, static_cast<int>(random() % 6) - 3);
  // The middle three are subnormal in f16 and in the 8-bit types.
  const std::array<Float, 10> sizes = {0,
                                       0,
                                       Limits::min() * fraction / 4,
                                       Limits::min(),
                                       0x1p-20,
                                       0x1p-15,
                                       0x1p-8,
                                       Limits::max(),
                                       Limits::infinity(),
                                       Limits::quiet_NaN()};
  return std::copysign(sizes[random() % sizes.size()], fraction);
}

}  // namespace

Bytes elements(DType type, std::size_t count, std::uint64_t seed, bool special) {
  std::mt19937_64 random(seed);
  const std::size_t size = element_size(type);
  Bytes data(count * size);
  for (std::size_t at = 0; at < data.size(); at += size) {
    yoke_value value{random(), 0};
    if (type == DType::f64 || type == DType::c128) {
      value = {yoke_bits_f64(draw<double>(random, special)),
               yoke_bits_f64(draw<double>(random, special))};
    } else if (type >= DType::f8e4m3) {
      value = {yoke_bits_f32(draw<float>(random, special)),
               yoke_bits_f32(draw<float>(random, special))};
    } else if (type == DType::boolean) {
      value.low = random() % 2 * (special ? value.low : 1);
    } else if (special) {
      value.low = (random() % 2 << (8 * size - 1)) + random() % 3 - 1;
    }
    value = yoke_element(static_cast<int>(type), value);
    std::memcpy(&data[at], &value, size);
  }
  return data;
}

void check_hooks_reach(Probe& probe, const YokePointer& target) {
  const Tables& tables = probe.tables();
  const Bytes first = elements(DType::f32, kTargetBytes / 4, 1);
  const Memory own(probe, first);
  const YokePointer here = own.at();
  const auto wrote = [&](const char* hook, const Outcome& outcome, const YokePointer& result,
                         const Bytes& expected) {
    if (outcome.declined()) return;
    probe.succeed(hook, outcome);
    probe.same_bytes(fmt::format("{} works with that memory", hook), expected,
                     Memory::read_at(probe, result, kTargetBytes));
  };
  Bytes expected(kTargetBytes, std::byte{9});
  if (tables.kernels.fill != nullptr) {
    wrote("fill", YOKE_TRY(probe, kernels.fill, nullptr, &target, "\t", 1, kTargetBytes), target,
          expected);
  }
  if (tables.kernels.copy_strided != nullptr) {
    const YokeStridedCopy task =
        strided_task(&target, &here, 4, std::array{Axis{kTargetBytes / 4, 4, 4}});
    wrote("copy_strided", YOKE_TRY(probe, kernels.copy_strided, nullptr, &task), target, first);
  }
  if (tables.generator.fill_random != nullptr) {
    const YokeRandomFill task =
        random_task({5, 0, 0, 0, 0, YOKE_RANDOM_BITS, YOKE_U8}, &target, kTargetBytes);
    wrote("fill_random", YOKE_TRY(probe, generator.fill_random, nullptr, &task), target,
          random_bytes(kTargetBytes, 5));
  }
  if (tables.has_streams()) {
    const Stream stream(probe);
    stream.copy(target, here, kTargetBytes);
    stream.finish();
    wrote("copy_async", {}, target, first);
  }
  if (tables.kernels.reduce != nullptr) {
    YOKE_MUST(probe, allocator.copy, &target, &here, kTargetBytes);
    const Reduction sum = Reduction::of(DType::f32, Op::sum, 2);
    reduce_by_element(sum, std::array{first.data(), first.data()}, expected.data(),
                      kTargetBytes / 4);
    const ReductionTask task(sum, here, {here, target}, kTargetBytes / 4);
    wrote("reduce", YOKE_TRY(probe, kernels.reduce, nullptr, task.get()), here, expected);
  }
}

void KernelCheck::run(DType type, const Bytes& before, const Bytes& expected, std::size_t offset,
                      const Launch& launch) {
  const std::size_t start = kGuard + offset;
  Bytes whole = random_bytes(start + before.size() + kGuard, 1);
  std::ranges::copy(before, &whole[start]);
  const Memory memory(probe_, whole);
  const Outcome outcome = launch(memory.at(start), nullptr);
  Bytes found = memory.read();
  compare(type, outcome, before, expected, std::span(found).subspan(start, before.size()));
  std::ranges::copy(before, &found[start]);
  probe_.same_bytes("nothing outside the destination is written", whole, found);
}

void KernelCheck::run_in_order(DType type, const Bytes& before, const Bytes& expected,
                               const Launch& launch) {
  Delay delay(probe_);
  const Memory earlier(probe_, before);
  const Memory destination(probe_, before.size());
  const Pinned result(probe_, before.size());
  const Stream stream(probe_);
  for (int attempt = 0; attempt < Delay::kAttempts; ++attempt) {
    destination.write(random_bytes(before.size(), 2));
    delay.hold(stream);
    stream.copy(destination.at(), earlier.at(), before.size());
    const Outcome outcome = launch(destination.at(), stream.get());
    stream.copy(result.at(), destination.at(), before.size());
    stream.flush();
    delay.release();
    stream.finish();
    compare(type, outcome, before, expected, result.bytes());
  }
}

void KernelCheck::compare(DType type, const Outcome& outcome, const Bytes& before,
                          const Bytes& expected, std::span<const std::byte> found) {
  if (outcome.declined())
    return probe_.same_bytes("a kernel that declines writes nothing", before, found);
  probe_.succeed("the kernel", outcome);
  accepted_ = accepted_ || !expected.empty();
  const std::size_t size = element_size(type);
  for (std::size_t at = 0; at < expected.size(); at += size) {
    if (same_element(type, &expected[at], &found[at])) continue;
    probe_.fail(fmt::format("element {} is {}, or the kernel declines", at / size,
                            hexadecimal(&expected[at], size)),
                "it was " + hexadecimal(&found[at], size));
  }
}

void KernelCheck::finish() const {
  if (!accepted_) probe_.use_default("the plugin declined every case");
}

}  // namespace yoke::conformance

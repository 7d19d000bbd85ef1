// The rules for sizes and offsets beyond 32 bits. They write and read only a few samples of the
// memory.
#include <sys/mman.h>

#include <fstream>

#include "conformance/kernel_check.hpp"
#include "device/tasks.hpp"

namespace yoke::conformance {
namespace {

using namespace detail;

constexpr std::size_t kBoundary = std::size_t{1} << 32;
constexpr std::size_t kLarge = kBoundary + kMiB;
constexpr std::size_t kSample = 4096;
constexpr std::array<std::size_t, 6> kSampleOffsets = {
    0, 65536, kBoundary / 2 - 100, kBoundary - 100, kBoundary + 65536, kLarge - kSample};

void need_room(Probe& probe, bool fills_it) {
  const std::size_t largest = probe.driver().info().largest_allocation;
  if (largest != 0 && largest < kLarge)
    probe.skip("the device's largest allocation is under 4 GiB");
  YokeMemory memory{sizeof memory, kLarge, nullptr, nullptr};
  const Outcome outcome = YOKE_TRY(probe, allocator.allocate, 0, &memory);
  if (outcome.status == YOKE_OUT_OF_MEMORY) probe.skip("the device doesn't have 4 GiB free");
  probe.succeed("allocator.allocate", outcome);
  YOKE_MUST(probe, allocator.release, &memory);
  if (!fills_it) return;

  // The device's memory may be the host's.
  std::ifstream info("/proc/meminfo");
  for (std::string word; info >> word && word != "MemAvailable:";) {
  }
  std::size_t available = 0;
  info >> available;
  std::size_t group_limit = 0;
  if (!(std::ifstream("/sys/fs/cgroup/memory.max") >> group_limit)) group_limit = SIZE_MAX;
  if (std::min(available * kKiB, group_limit) < kLarge * 3 / 2)
    probe.skip("the host doesn't have 6 GiB free");
}

void check_samples(Probe& probe, const Memory& memory,
                   const std::function<Bytes(std::size_t)>& expected) {
  for (const std::size_t offset : kSampleOffsets) {
    probe.same_bytes(fmt::format("the right bytes at offset {}", offset), expected(offset),
                     memory.read(offset, kSample));
  }
}

Bytes sample(std::size_t offset) { return random_bytes(kSample, offset); }

void check_large_stride(Probe& probe, const Memory& memory) {
  if (probe.tables().kernels.copy_strided == nullptr) return;
  probe.doing("copying two runs at a stride of over 4 GiB");
  constexpr std::size_t kStride = kBoundary + 65536;
  const Bytes first = memory.read(0, kSample);
  const Bytes second = memory.read(kStride, kSample);
  const YokePointer from = memory.at();
  const YokePointer to = memory.at(2 * kSample);
  const YokeStridedCopy task =
      strided_task(&to, &from, kSample, std::array{Axis{2, kStride, kStride}});
  const Outcome outcome = YOKE_TRY(probe, kernels.copy_strided, nullptr, &task);
  if (outcome.declined()) return;
  probe.succeed("kernels.copy_strided", outcome);
  probe.same_bytes("the first run arrives", first, memory.read(2 * kSample, kSample));
  probe.same_bytes("the second run arrives", second, memory.read(kStride + 2 * kSample, kSample));
}

void offset(Probe& probe) {
  need_room(probe, false);
  const Memory memory(probe, kLarge);
  probe.doing("copying samples to and from an allocation of over 4 GiB");
  for (const std::size_t at : kSampleOffsets) memory.write(sample(at), at);
  check_samples(probe, memory, sample);
  check_large_stride(probe, memory);
  probe.doing("working at an offset over 4 GiB");
  check_hooks_reach(probe, memory.at(kBoundary + 65536));
}

void size(Probe& probe) {
  need_room(probe, true);
  const Memory memory(probe, kLarge);
  // Pages that are only read take no memory.
  const Mapping host = Mapping::anonymous(kLarge);
  madvise(host.data(), host.size(), MADV_HUGEPAGE);
  for (const std::size_t at : kSampleOffsets) std::ranges::copy(sample(at), host.data() + at);
  probe.doing("copying {} bytes to the device", kLarge);
  const YokePointer to = memory.at();
  const YokePointer from = host_pointer(host.data());
  YOKE_MUST(probe, allocator.copy, &to, &from, kLarge);
  check_samples(probe, memory, sample);
}

void large_count(Probe& probe) {
  const YokeKernelHooks& kernels = probe.tables().kernels;
  probe.needs(kernels.fill != nullptr || kernels.reduce != nullptr, "fill or reduce kernel");
  need_room(probe, true);
  const Memory memory(probe, kLarge);
  const YokePointer all = memory.at();
  bool accepted = false;
  const auto check = [&](const Outcome& outcome, std::byte value) {
    if (outcome.declined()) return;
    probe.succeed("the kernel", outcome);
    accepted = true;
    check_samples(probe, memory, [&](std::size_t) { return Bytes(kSample, value); });
  };
  if (kernels.fill != nullptr) {
    probe.doing("filling {} bytes", kLarge);
    check(YOKE_TRY(probe, kernels.fill, nullptr, &all, "\x05", 1, kLarge), std::byte{5});
  }
  if (kernels.reduce != nullptr) {
    probe.doing("summing {} elements of u8", kLarge);
    for (const std::size_t at : kSampleOffsets) memory.write(Bytes(kSample, std::byte{7}), at);
    const ReductionTask task(Reduction::of(DType::u8, Op::sum, 2), all, {all, all}, kLarge);
    check(YOKE_TRY(probe, kernels.reduce, nullptr, task.get()), std::byte{14});
  }
  if (!accepted) probe.use_default("the plugin declined every case");
}

constexpr Rule kLargeRules[] = {
    {"large.offset", "Offsets over 4 GiB work, where the device has the memory.", offset},
    {"large.size", "One copy of over 4 GiB works, where the device has the memory.", size},
    {"large.count", "Kernels take counts over 2^32, where the device has the memory.", large_count},
};

}  // namespace

std::span<const Rule> large_rules() { return kLargeRules; }

}  // namespace yoke::conformance

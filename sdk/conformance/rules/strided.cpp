#include <barrier>

#include "conformance/kernel_check.hpp"
#include "device/tasks.hpp"
#include "kernels/strided.hpp"

namespace yoke::conformance {
namespace {

using namespace detail;

struct Runs {
  std::size_t bytes;
  std::vector<Axis> axes;
};

enum class CopyMode { blocking, masked, on_stream };

void need_strided_kernel(Probe& probe) {
  probe.needs(probe.tables().kernels.copy_strided != nullptr, "strided copy");
}

void check_strided(Probe& probe, KernelCheck& check, const Runs& runs, std::size_t to_offset,
                   std::size_t from_offset, CopyMode mode) {
  std::string axes;
  for (const Axis& axis : runs.axes) {
    axes += fmt::format(" x {} (strides {} from {})", axis.count, axis.destination_stride,
                        axis.source_stride);
  }
  probe.doing("copying {} bytes{}, from offset {} to offset {}{}{}", runs.bytes, axes, from_offset,
              to_offset, mode == CopyMode::masked ? ", with a mask" : "",
              mode == CopyMode::on_stream ? ", on a stream" : "");
  const Strided shape(runs.bytes, runs.axes);
  const Bytes input = random_bytes(from_offset + shape.extent(Strided::kSource), 4);
  const Bytes before = random_bytes(shape.extent(Strided::kDestination), 3);
  Bytes flags = random_bytes(shape.bytes() / runs.bytes, 5);
  for (std::byte& flag : flags) flag &= std::byte{0x82};
  Bytes expected = before;
  std::size_t run = 0;
  for_each_index(runs.axes, [&](std::size_t to, std::size_t from) {
    if (mode == CopyMode::masked && flags[run++] == std::byte{0}) return;
    std::copy_n(&input[from_offset + from], runs.bytes, &expected[to]);
  });

  const Memory source(probe, input);
  const Memory mask(probe, flags);
  const auto launch = [&](const YokePointer& destination, YokeStream stream) {
    const YokePointer from = source.at(from_offset);
    const YokePointer picked = mask.at();
    YokeStridedCopy task = strided_task(&destination, &from, runs.bytes, runs.axes);
    if (mode == CopyMode::masked) task.mask = &picked;
    return YOKE_TRY(probe, kernels.copy_strided, stream, &task);
  };
  if (mode == CopyMode::on_stream) return check.run_in_order(DType::u8, before, expected, launch);
  check.run(DType::u8, before, expected, to_offset, launch);
}

void check_interleaved(Probe& probe, KernelCheck& check) {
  probe.doing("copying one column of a matrix to its neighbour");
  const std::array rows = {Axis{100, 12, 12}};
  const Bytes before = random_bytes(1200, 3);
  Bytes expected = before;
  for (std::size_t at = 0; at < before.size(); at += 12)
    std::copy_n(&before[at + 4], 4, &expected[at]);
  check.run(DType::u8, before, expected, 0, [&](const YokePointer& to, YokeStream stream) {
    YokePointer from = to;
    from.offset += 4;
    if (to.address != nullptr) from.address = static_cast<std::byte*>(to.address) + 4;
    const YokeStridedCopy task = strided_task(&to, &from, 4, rows);
    return YOKE_TRY(probe, kernels.copy_strided, stream, &task);
  });
}

void strided(Probe& probe) {
  need_strided_kernel(probe);
  KernelCheck check(probe);
  for (const std::size_t n : {1, 2, 3, 4, 8, 16, 48}) {
    // The shapes are one run, rows, odd strides, a transposition, a broadcast, and one that uses
    // every axis.
    for (const Runs& runs : std::vector<Runs>{
             {n, {}},
             {n, {{301, 3 * n, 2 * n}}},
             {n, {{7, n + 1, n + 2}}},
             {n, {{17, n, 19 * n}, {19, 17 * n, n}}},
             {n, {{5, 2 * n, 0}, {9, 11 * n, n}}},
             {n, {{2, 2 * n, 105 * n}, {3, 5 * n, n}, {5, 16 * n, 21 * n}, {7, 81 * n, 3 * n}}}}) {
      check_strided(probe, check, runs, 0, 0, CopyMode::blocking);
      check_strided(probe, check, runs, 0, 0, CopyMode::masked);
      check_strided(probe, check, runs, 1, 0, CopyMode::blocking);
      check_strided(probe, check, runs, 8, 2, CopyMode::blocking);
    }
  }
  check_interleaved(probe, check);
  // Vendors' own copies have limits on their rows and their pitches.
  const std::size_t most = probe.size_that_fits(kMiB);
  check_strided(probe, check, {1, {{most / 2 + 1, 2, 1}}}, 0, 0, CopyMode::blocking);
  check_strided(probe, check, {most / 4 + 1, {{3, most / 2, most}}}, 0, 0, CopyMode::blocking);
  if (probe.tables().has_streams()) {
    check_strided(probe, check, {4, {{250, 16, 4}}}, 0, 0, CopyMode::on_stream);
  }
  check.finish();
}

// Two threads write a column each. A copy that puts back what it found in the gaps loses the
// other's.
void gaps(Probe& probe) {
  need_strided_kernel(probe);
  constexpr int kRounds = 30;
  const std::size_t rows = std::max<std::size_t>(probe.size_that_fits(64 * kKiB) / 2, 1);
  const Memory matrix(probe, 2 * rows);
  const Memory source(probe, 2 * rows);
  std::barrier both(2);
  probe.doing("two threads copy to alternate bytes");
  probe.in_threads(2, [&](int column) {
    std::optional<Stream> stream;
    if (probe.tables().has_streams()) stream.emplace(probe);
    const YokePointer to = matrix.at(static_cast<std::size_t>(column));
    const YokePointer from = source.at(static_cast<std::size_t>(column));
    const YokeStridedCopy task = strided_task(&to, &from, 1, std::array{Axis{rows, 2, 2}});
    for (int round = 0; round < kRounds; ++round) {
      const Bytes expected = random_bytes(2 * rows, static_cast<std::uint64_t>(round));
      if (column == 0) source.write(expected);
      both.arrive_and_wait();
      const Outcome outcome =
          YOKE_TRY(probe, kernels.copy_strided, stream ? stream->get() : nullptr, &task);
      if (outcome.declined()) probe.use_default("the plugin declined");
      probe.succeed("kernels.copy_strided", outcome);
      if (stream) stream->finish();
      both.arrive_and_wait();
      if (column == 0) probe.same_bytes("neither copy undoes the other", expected, matrix.read());
    }
  });
}

constexpr Rule kStridedRules[] = {
    {"kernel.strided",
     "copy_strided moves exactly the runs that its mask picks, at any strides and in stream order.",
     strided},
    {"kernel.gaps", "copy_strided doesn't undo what other work writes between its runs.", gaps},
};

}  // namespace

std::span<const Rule> strided_rules() { return kStridedRules; }

}  // namespace yoke::conformance

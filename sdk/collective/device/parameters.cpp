#include "collective/device/parameters.hpp"

#include <cstring>

#include "base/float_mode.hpp"

namespace yoke::detail {
namespace {

using Starts = std::span<kernel::u64, kernel::MOST_RANKS + 1>;

// The blocks have `counts` elements, or the operation's count if there are none.
void lay_out(Starts starts, const Operation& call, std::span<const std::size_t> counts,
             int blocks) {
  for (int block = 0; block < blocks; ++block) {
    starts[block + 1] =
        starts[block] + (counts.empty() ? call.count : counts[block]) * element_size(call.type);
  }
}

void make_two_shot(kernel::Parameters& parameters, std::size_t bytes, int ranks) {
  const std::size_t slice =
      round_up(divide_up(bytes, static_cast<std::size_t>(ranks)), kernel::PART_ALIGNMENT);
  for (int rank = 0; rank <= ranks; ++rank) {
    parameters.call.input_starts[rank] = parameters.call.output_starts[rank] =
        std::min(bytes, rank * slice);
  }
  parameters.flags |= kernel::SCATTERS | kernel::GATHERS | kernel::TWO_SHOT;
}

// Between two ranks, one-shot moves no more than two-shot does.
bool is_two_shot(std::size_t bytes, int ranks, Algorithm forced) {
  if (forced == Algorithm::one_shot || forced == Algorithm::two_shot)
    return forced == Algorithm::two_shot;
  return ranks > 2 && bytes * static_cast<std::size_t>(ranks - 1) > kLargestOneShotOnDevices;
}

std::uint64_t balance_of(const kernel::Call& call, int rank, int ranks) {
  const auto hash = [](int from, int to, const kernel::u64* block) {
    return mix(mix(mix(1, static_cast<std::uint64_t>(from)), static_cast<std::uint64_t>(to)),
               block[1] - block[0]);
  };
  std::uint64_t balance = 0;
  for (int peer = 0; peer < ranks; ++peer) {
    balance += hash(rank, peer, &call.input_starts[peer]);
    balance -= hash(peer, rank, &call.output_starts[peer]);
  }
  return balance;
}

std::vector<std::size_t> counts_in(const kernel::u64* starts, DType type, std::size_t ranks) {
  std::vector<std::size_t> counts(ranks);
  for (std::size_t rank = 0; rank < ranks; ++rank)
    counts[rank] = (starts[rank + 1] - starts[rank]) / element_size(type);
  return counts;
}

}  // namespace

void set_reduction(kernel::Parameters& parameters, const Reduction& reduction) {
  parameters.flags |= kernel::REDUCES;
  parameters.type = static_cast<kernel::u32>(reduction.source_type);
  parameters.op = static_cast<kernel::u32>(hook_code(reduction.op));
  parameters.divisor = reduction.divisor;
  parameters.call.scale = std::bit_cast<kernel::u64>(reduction.scale);
  parameters.single_scale = std::bit_cast<kernel::u32>(1.0F);
  if (reduction.scale == 1) return;
  const StandardFloatMode mode;
  // The conversion must not move out of the mode's scope.
  const volatile double scale = reduction.scale;
  const volatile auto single = static_cast<float>(scale);
  parameters.single_scale = std::bit_cast<kernel::u32>(float{single});
}

kernel::Parameters parameters_of(const Operation& call, Signature signature, int rank, int ranks,
                                 Algorithm forced) {
  kernel::Parameters parameters{};
  // Kernels are in step by their flags, and a replayed one knows no sequence number.
  signature.sequence = 0;
  signature.note = Signature::kNone;
  std::memcpy(parameters.call.signature, &signature, sizeof signature);
  parameters.call.scale = std::bit_cast<kernel::u64>(call.op.scale);
  parameters.call.site = call.site;
  parameters.call.is_uneven = call.counts.empty() ? 0 : 1;

  const auto [sources, targets] = pattern_of(call.kind);
  const bool scatters = targets == Pattern::each;
  const bool gathers = sources == Pattern::each;
  parameters.first_source = sources == Pattern::root ? call.root : 0;
  parameters.sources = sources == Pattern::root ? 1 : ranks;
  if (call.input.count != 0) parameters.flags |= kernel::HAS_INPUT;
  if (call.output.count != 0) parameters.flags |= kernel::HAS_OUTPUT;
  if (scatters) parameters.flags |= kernel::SCATTERS;
  if (gathers) parameters.flags |= kernel::GATHERS;
  if (sources == Pattern::all) set_reduction(parameters, reduction_of(call, ranks));

  const auto own_count = call.counts.empty() ? call.counts : call.counts.subspan(rank, 1);
  const auto gathered_counts = scatters ? call.output_counts : call.counts;
  const Starts inputs(parameters.call.input_starts);
  const Starts outputs(parameters.call.output_starts);
  lay_out(inputs, call, scatters ? call.counts : own_count, scatters ? ranks : 1);
  lay_out(outputs, call, gathers ? gathered_counts : own_count, gathers ? ranks : 1);
  if (call.kind == Kind::all_reduce && is_two_shot(call.block_bytes(), ranks, forced))
    make_two_shot(parameters, call.block_bytes(), ranks);
  if (!call.output_counts.empty()) parameters.balance = balance_of(parameters.call, rank, ranks);
  return parameters;
}

Signature signature_in(const kernel::Call& call, std::uint64_t sequence) {
  auto signature = std::bit_cast<Signature>(call.signature);
  signature.sequence = static_cast<std::uint32_t>(sequence);
  return signature;
}

Error explain_mismatch(std::span<const kernel::Call> calls, std::uint64_t sequence,
                       const std::string& communicator) {
  const std::size_t ranks = calls.size();
  std::vector<std::vector<std::size_t>> counts(ranks);
  std::vector<RankCall> all;
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    const kernel::Call& call = calls[rank];
    const Signature signature = signature_in(call, sequence);
    if (call.is_uneven != 0) {
      const bool scatters = pattern_of(signature.kind).targets == Pattern::each;
      counts[rank] =
          counts_in(scatters ? call.input_starts : call.output_starts, signature.type, ranks);
    }
    all.push_back({signature, std::bit_cast<double>(call.scale), call.site, counts[rank]});
  }
  if (auto mismatch = find_mismatch(all, communicator)) return *mismatch;

  const std::string name = describe_call(all[0].signature, communicator);
  for (std::size_t to = 0; to < ranks && calls[0].is_uneven != 0; ++to) {
    std::vector<std::size_t> sent(ranks);
    for (std::size_t from = 0; from < ranks; ++from) sent[from] = counts[from][to];
    const auto expected = counts_in(calls[to].output_starts, all[0].signature.type, ranks);
    if (const auto pair = find_uneven_pair(static_cast<int>(to), sent, expected))
      return describe_uneven_pair(name, *pair);
  }
  return {ErrorCode::device_failed, name + ": a device has misread another rank's signature"};
}

}  // namespace yoke::detail

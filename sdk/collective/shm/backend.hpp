// The backend for ranks that are all on one host. Data goes through slots in shared memory, or
// straight from one rank's buffer to another's.
#pragma once

#include "collective/algorithm.hpp"
#include "collective/shm/peer_buffers.hpp"
#include "collective/shm/zero_copy_tuner.hpp"

namespace yoke::detail {

// The block of each rank in a buffer.
class Blocks {
 public:
  // The blocks have `counts` elements, or `even` each if there are no counts.
  Blocks(std::span<const std::size_t> counts, std::size_t even, DType type)
      : uneven_(!counts.empty()), longest_(uneven_ ? 0 : even * element_size(type)) {
    starts_[0] = 0;
    for (std::size_t rank = 0; rank < counts.size(); ++rank) {
      starts_[rank + 1] = starts_[rank] + counts[rank] * element_size(type);
      longest_ = std::max(longest_, starts_[rank + 1] - starts_[rank]);
    }
  }

  Range operator[](int rank) const {
    const auto index = static_cast<std::size_t>(rank);
    if (!uneven_) return {index * longest_, longest_};
    return {starts_[index], starts_[index + 1] - starts_[index]};
  }
  std::size_t longest() const { return longest_; }

 private:
  bool uneven_;
  std::size_t longest_;
  std::array<std::size_t, kMaxRanks + 1> starts_;
};

// The public members are what the algorithms work with.
class ShmBackend final : public CollectiveBackend {
 public:
  explicit ShmBackend(CollectiveContext& shared)
      : context(shared),
        staging(shared.staging),
        tuning(shared.group.job().tuning),
        rounds(shared) {}

  void run(const Operation& call) override;
  bool warm_up(const Operation& call) override;
  void abort() noexcept override { peer_buffers.close(); }
  void refuse(const std::string& reason) override { rounds.refuse(reason); }
  void await_refusal() override { rounds.wait(); }

  // An operation calls this once.
  [[gnu::always_inline]] Choice choose(Kind kind, std::size_t longest_block) {
    Choice choice = choose_on_one_host(kind, longest_block, rounds.size(), tuning);
    if (ZeroCopyTuner::covers(longest_block) && choice.is_tunable) [[unlikely]]
      choice.zero_copy = tune(kind, longest_block, choice.zero_copy);
    return choice;
  }

  // Reduces `bytes` of every rank's: `own` for this rank, and `source_of(rank)` for the others. The
  // result goes to `out`, and also to `mirror` unless that is null.
  template <class Source>
  void reduce_on_host(const Reduction& reduction, std::byte* out, std::byte* mirror,
                      std::size_t bytes, const std::byte* own, const Source& source_of) const {
    std::array<const std::byte*, kMaxRanks> sources;
    for (int rank = 0; rank < rounds.size(); ++rank)
      sources[rank] = rank == rounds.rank() ? own : source_of(rank);
    reduce(reduction, std::span(sources.data(), static_cast<std::size_t>(rounds.size())), out,
           mirror, elements_in(bytes, reduction.source_type));
  }

  CollectiveContext& context;
  Staging& staging;
  const Tuning tuning;
  Rounds rounds;
  PeerBuffers peer_buffers{context, rounds};
  RingWriter writer{tuning.is_amd};

 private:
  void begin(const Operation& call);
  [[gnu::noinline]] void run_algorithm(const Operation& call);
  Choice::ZeroCopy tune(Kind kind, std::size_t longest_block, Choice::ZeroCopy presumed);
  void end_trial();

  ZeroCopyTuner tuner_;
  std::optional<ZeroCopyTuner::Clock::time_point> trial_start_;
};

// Each collective's algorithms, which run between Rounds::begin and Rounds::end.
namespace shm {
#define YOKE_DECLARATION(kind, ...) void kind(ShmBackend& backend, const Operation& call);
YOKE_COLLECTIVES(YOKE_DECLARATION)
#undef YOKE_DECLARATION
}  // namespace shm

}  // namespace yoke::detail

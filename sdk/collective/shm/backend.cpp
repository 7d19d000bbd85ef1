#include "collective/shm/backend.hpp"

#include "collective/shm/short_call.hpp"

namespace yoke::detail {

[[gnu::always_inline]] inline void ShmBackend::begin(const Operation& call) {
  // A rank with no data is discrete if its device is.
  const bool is_empty = call.input.count == 0 && call.output.count == 0;
  rounds.begin(call, is_empty ? !call.counts.empty() && !context.device.info().host_addressable
                              : !call.from->host_addressable || !call.to->host_addressable);
}

void ShmBackend::run(const Operation& call) {
  begin(call);
  if (const ShortCall short_call(*this, call); short_call.is_possible()) {
    short_call.run();
  } else {
    run_algorithm(call);
  }
  rounds.end();
  context.all_on_devices = rounds.discrete_ranks() == rounds.size();
}

void ShmBackend::run_algorithm(const Operation& call) {
  switch (call.kind) {
#define YOKE_CASE(kind, ...) \
  case Kind::kind: shm::kind(*this, call); break;
    YOKE_COLLECTIVES(YOKE_CASE)
#undef YOKE_CASE
    default: break;
  }
  staging.finish();
  if (trial_start_) [[unlikely]]
    end_trial();
}

Choice::ZeroCopy ShmBackend::tune(Kind kind, std::size_t longest_block, Choice::ZeroCopy presumed) {
  const auto decision = tuner_.decide(kind, longest_block, presumed == Choice::always);
  if (decision.is_trial) trial_start_ = ZeroCopyTuner::Clock::now();
  return decision.zero_copy ? Choice::always : Choice::if_all_discrete;
}

void ShmBackend::end_trial() {
  auto results =
      tuner_.record(*std::exchange(trial_start_, std::nullopt), ZeroCopyTuner::Clock::now());
  // Devices that use their own copies either way have measured nothing.
  if (!results || rounds.discrete_ranks() == rounds.size()) return;
  std::memcpy(rounds.outbox().small.data(), &*results, sizeof *results);
  rounds.round();
  for (const int peer : rounds.peers()) {
    ZeroCopyTuner::Results theirs;
    std::memcpy(static_cast<void*>(&theirs), rounds.inbox(peer).small.data(), sizeof theirs);
    results->merge(theirs);
  }
  tuner_.conclude(*results);
}

bool ShmBackend::warm_up(const Operation& call) {
  begin(call);
  const PeerBuffers::Role role{
      .exports_input = true, .exports_output = call.kind == Kind::all_reduce, .reads = true};
  const bool opened = peer_buffers.open(call, role, Choice::always);
  peer_buffers.finish();
  rounds.end();
  return opened;
}

// A barrier is one round with nothing in it but the signature.
void shm::barrier(ShmBackend& backend, const Operation& /*call*/) { backend.rounds.round(); }

}  // namespace yoke::detail

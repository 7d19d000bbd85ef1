// `grow` makes a new job of the running ranks and the newcomers, with shared memory of its own. So
// the new communicator is as fast as one that was joined at the start.
//
// The join may succeed on some ranks only. A rank on which it has succeeded then calls a barrier on
// the old communicator, and all end that as `shrink` does. The new one is used only if that
// consensus keeps every rank, and shows that each has finished the barrier.
#include "membership/grow.hpp"

#include "communicator/agreement.hpp"
#include "communicator/state.hpp"
#include "membership/shrink.hpp"
#include "membership/signed_store.hpp"

namespace yoke {

using namespace detail;

namespace {

// Where the running ranks meet the newcomers.
struct GrowStore {
  std::unique_ptr<KeyValueStore> store;  // Null if no newcomer is needed.
  std::string fingerprint;
  std::shared_ptr<RunClient> run = nullptr;
  std::function<void(const Ranks&)> await_launcher = nullptr;
};

GrowStore store_of_yoke_run(const Group& group, const Invitation& invitation) {
  const Job& job = group.job();
  const Ranks free = invitation.free_ranks();
  if (free.empty()) return {};
  if (!job.run || !job.run->respawns()) {
    fail(ErrorCode::unavailable,
         "nothing starts a process for {}; use `yoke run --respawn`, or pass grow a store",
         format_ranks(free));
  }
  if (group.ranks.info.is_split) {
    fail(ErrorCode::invalid_argument,
         "a replacement joins the communicator of from_environment; grow that, and split it again");
  }
  if (invitation.size() != std::ssize(job.run->processes())) {
    fail(ErrorCode::invalid_argument, "the size is {}, but the job of `yoke run` has {} ranks",
         invitation.size(), job.run->processes().size());
  }
  auto store = std::make_unique<RunClient::Store>(*job.run);
  if (group.rank() == 0) {
    if (const auto earlier = Invitation::latest(*store)) store->erase(earlier->prefix());
  }
  const auto ask = [&job, &launcher = *store,
                    of_ranks = job.processes.of_ranks()](const Ranks& ranks) {
    for (const int rank : ranks) {
      launcher.ask_replacement(job.run->processes()[rank],
                               job.processes.peer(of_ranks[rank]).incarnation);
    }
  };
  return {std::move(store), "", job.run, ask};
}

Communicator grow_through(Communicator& communicator, int size,
                          const std::function<GrowStore(const Invitation&)>& open_store) {
  CommunicatorState& state = CommunicatorState::of(communicator);
  Group& group = state.group();
  Invitation invitation{};
  GrowStore meeting;
  succeed_together(communicator, "grow", [&] {
    invitation = invitation_to(group, size);
    meeting = open_store(invitation);
  });
  require_same(communicator, "grow", "argument",
               std::array{fmt::format("size {}", size), "secret " + meeting.fingerprint});
  invitation.header.token = random_word();
  communicator.broadcast({&invitation.header, sizeof invitation.header, DType::u8}, 0);

  const PortsPending pending;
  std::optional<RunningRank> running;
  std::shared_ptr<Group> grown;
  if (size != group.size()) {
    running.emplace(group, *meeting.store, invitation, meeting.await_launcher);
    grown = running->join(CommunicatorState::shared_bytes, meeting.run);
  }
  std::optional<std::uint64_t> barrier;
  try {
    communicator.barrier();
    barrier = group.view.finished(group.rank());
  } catch (const Error&) {
    // It is the communicator's error, which is thrown below.
  }

  const Proposal decision = state.end("grow");
  const Ranks survivors = decision.survivors.ranks();
  const bool all_finished = barrier && decision.first_unfinished > *barrier;
  const bool is_committed = all_finished && std::ssize(survivors) == group.size();
  if (running) running->announce(is_committed);
  if (is_committed) {
    if (grown) readmit_newcomers(*grown);
    return CommunicatorState::make(grown ? grown : apply_decision(group, decision),
                                   state.first_device());
  }
  state.keep_for_shrink(apply_decision(group, decision));
  const Error first = group.errors.take();
  const Ranks lost =
      group.ranks.where([&](int rank) { return !std::ranges::binary_search(survivors, rank); });
  // If this rank had finished, the first error may only say that the communicator has ended.
  if (first.code() == ErrorCode::aborted && first.ranks().empty() && !lost.empty()) {
    throw Error(ErrorCode::peer_failed,
                fmt::format("{}: {} dropped out", group.describe("grow"), format_ranks(lost)),
                lost);
  }
  throw Error(first);
}

}  // namespace

Communicator Communicator::grow(int size) {
  return grow_through(*this, size, [this](const Invitation& invitation) {
    return store_of_yoke_run(state().group(), invitation);
  });
}

Communicator Communicator::grow(int size, KeyValueStore& store, std::string_view secret) {
  return grow_through(*this, size, [&](const Invitation& /*invitation*/) {
    auto signed_store = std::make_unique<SignedStore>(store, secret);
    const std::string fingerprint = signed_store->fingerprint().substr(0, 8);
    return GrowStore{std::move(signed_store), fingerprint};
  });
}

}  // namespace yoke

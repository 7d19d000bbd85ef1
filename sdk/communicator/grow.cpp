// `grow` makes a new job of the running ranks and the newcomers, with shared memory of its own. So
// the new communicator is as fast as one that was joined at the start.
//
// The join may succeed on some ranks only. A rank on which it has succeeded counts it as a finished
// collective of the old communicator, and all then end that as `shrink` does. The new one is used
// only if that consensus keeps every rank, and shows that each has finished the join.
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
  std::unique_ptr<KeyValueStore> store;
  std::string fingerprint;
  std::shared_ptr<RunClient> run = nullptr;
  RunningRank::AskLauncher ask_launcher = nullptr;
};

GrowStore store_of_yoke_run(const Group& group, const Invitation& invitation) {
  const Job& job = group.job();
  if (!job.run || !job.run->respawns()) {
    fail(ErrorCode::unavailable,
         "nothing starts a process for {}; use `yoke run --respawn`, or pass grow a store",
         format_ranks(invitation.free_ranks()));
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
  const auto ask = [&group, &job, &launcher = *store](int rank, Seconds overdue_by) {
    // A rank that has left may have other work to do, so it is never ended.
    const bool has_left = group.ranks.info.left_ranks.contains(rank);
    const std::uint64_t dropped = job.processes.peer(job.processes.of_ranks()[rank]).incarnation;
    launcher.ask_replacement(
        {job.run->processes()[rank], has_left ? 0 : dropped, overdue_by.count()});
  };
  return {std::move(store), "", job.run, ask};
}

// Has `shrink` return the survivors, and throws the reason why they have not grown.
[[noreturn]] void fail_to_grow(CommunicatorState& state, const Proposal& decision) {
  Group& group = state.group();
  state.keep_for_shrink(apply_decision(group, decision));
  const Error first = group.errors.take();
  // On this host, the first error may only say that the communicator has ended.
  if (first.code() != ErrorCode::aborted || !first.ranks().empty()) throw Error(first);
  const Ranks survivors = decision.survivors.ranks();
  const Ranks lost =
      group.ranks.where([&](int rank) { return !std::ranges::binary_search(survivors, rank); });
  throw Error(ErrorCode::peer_failed,
              fmt::format("{}: {}", group.describe("grow"),
                          lost.empty() ? "a process was lost while the ranks were joining"
                                       : format_ranks(lost) + " dropped out"),
              lost);
}

bool keeps_all(const Proposal& decision, const Group& group) {
  return std::ssize(decision.survivors.ranks()) == group.size();
}

// With no rank to fill, only the consensus is needed.
Communicator keep_size(Communicator& communicator) {
  CommunicatorState& state = CommunicatorState::of(communicator);
  const PortsPending pending;
  const Proposal decision = state.end("grow");
  if (!keeps_all(decision, state.group())) fail_to_grow(state, decision);
  return CommunicatorState::make(apply_decision(state.group(), decision), state.first_device());
}

Communicator grow_through(Communicator& communicator, int size,
                          const std::function<GrowStore(const Invitation&)>& open_store) {
  CommunicatorState& state = CommunicatorState::of(communicator);
  Group& group = state.group();
  group.check_process();
  if (size == group.size() && group.ranks.info.original_rank(size - 1) == size - 1)
    return keep_size(communicator);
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
  const std::uint64_t sequence = group.view.finished(group.rank()) + 1;
  RunningRank running(group, *meeting.store, invitation, meeting.ask_launcher);
  const auto grown = running.join(CommunicatorState::shared_bytes, meeting.run);
  if (grown) group.view.own_local().finished = sequence;
  const Proposal decision = state.end("grow");
  const bool is_committed = keeps_all(decision, group) && decision.first_unfinished > sequence;
  running.announce(is_committed);
  if (!is_committed) fail_to_grow(state, decision);
  readmit_newcomers(*grown);
  grown->take_over_fences(group, invitation.parent_ranks);
  return CommunicatorState::make(grown, state.first_device());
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

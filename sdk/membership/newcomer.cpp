#include "membership/newcomer.hpp"

#include <thread>

#include "bootstrap/join_errors.hpp"

namespace yoke::detail {
namespace {

class Newcomer {
 public:
  Newcomer(KeyValueStore& store, Attempt::Member member, const CheckRunning& check)
      : store_(store),
        member_(std::move(member)),
        check_(check),
        claim_(Claim::own(member_.rank)) {}

  std::shared_ptr<Group> run() {
    std::optional<std::uint64_t> last_token;
    for (;; std::this_thread::sleep_for(waiter_.short_sleep_time())) {
      const auto invitation = Invitation::latest(store_);
      if (invitation && invitation->header.token != last_token) {
        last_token = invitation->header.token;
        if (auto group = take_part(*invitation)) return group;
      }
      if (check_) check_(true);
      if (waiter_.expired()) {
        fail(ErrorCode::timeout,
             "rank {} was not admitted to a running job within {} s (YOKE_TIMEOUT): {}",
             claim_.rank, member_.timeout.count(), last_failure_);
      }
    }
  }

 private:
  // Returns null if this process has to wait for another attempt.
  std::shared_ptr<Group> take_part(const Invitation& invitation) {
    Attempt attempt(store_, invitation, [&] { check(attempt); });
    // Its holder may have died since, so a rank that isn't free is no reason to give up.
    if (!std::ranges::binary_search(invitation.free_ranks(), claim_.rank)) {
      last_failure_ = fmt::format("the last grow of \"{}\", to {} ranks, had no room for it",
                                  invitation.name, invitation.size());
      return nullptr;
    }
    if (attempt.outcome()) return nullptr;
    try {
      attempt.set_claim(claim_);
      if (auto group = join(attempt)) return group;
      last_failure_ = "the running ranks did not finish their grow";
    } catch (const Error& error) {
      // The running ranks try again after these.
      const bool is_loss =
          error.code() == ErrorCode::peer_failed || error.code() == ErrorCode::timeout;
      if (!is_loss) {
        withdraw(attempt);
        throw;
      }
      last_failure_ = error.what();
    }
    withdraw(attempt);
    return nullptr;
  }

  std::shared_ptr<Group> join(Attempt& attempt) {
    std::optional<std::vector<Claim>> roster;
    while (!roster && !waiter_.expired()) roster = attempt.roster(waiter_.sleep_time());
    const auto is_own = [this](const Claim& one) {
      return one.rank == claim_.rank && one.incarnation == claim_.incarnation;
    };
    if (!roster || std::ranges::none_of(*roster, is_own)) return nullptr;

    Attempt::Member member = member_;
    if (attempt.invitation().header.device_use == DeviceUse::deferred)
      member.device_use = DeviceUse::deferred;
    const PortsPending pending;
    auto group = attempt.join(member);
    // The running ranks may wait a whole timeout for one of them before they agree.
    if (!attempt.outcome(3 * member_.timeout).value_or(false)) return nullptr;
    readmit_newcomers(*group);
    return group;
  }

  void check(Attempt& attempt) const {
    // An attempt's outcome is written before the next invitation.
    const bool is_latest = attempt.invitation().is_latest(store_);
    const std::optional<bool> outcome = attempt.outcome();
    if (outcome.value_or(false) && has_own_claim(attempt)) return;
    if (outcome || !is_latest) fail(ErrorCode::peer_failed, "the running ranks' grow has failed");
    if (!has_own_claim(attempt))
      throw duplicate_rank_error(claim_.rank, "this newcomer and a later one");
    if (check_) check_(false);
  }

  bool has_own_claim(Attempt& attempt) const {
    return attempt.claim(claim_.rank).value_or(claim_).incarnation == claim_.incarnation;
  }

  // Otherwise the running ranks would wait for this process.
  void withdraw(Attempt& attempt) const noexcept {
    try {
      Claim withdrawn = claim_;
      withdrawn.is_withdrawn = 1;
      if (has_own_claim(attempt)) attempt.set_claim(withdrawn);
    } catch (...) {
      // The store itself has failed, and they will time out.
    }
  }

  KeyValueStore& store_;
  const Attempt::Member member_;
  const CheckRunning& check_;
  const Claim claim_;
  StoreWaiter waiter_{check_ ? Seconds::max() : member_.timeout, Seconds(0.01), 1};
  std::string last_failure_ = "no rank has called grow with this store and secret";
};

}  // namespace

std::shared_ptr<Group> await_admission(KeyValueStore& store, const Attempt::Member& member,
                                       const CheckRunning& check) {
  return Newcomer(store, member, check).run();
}

}  // namespace yoke::detail

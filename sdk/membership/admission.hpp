// What running ranks and newcomers tell each other through a store during `grow`.
//
// Each call of `grow` is an attempt with a random token, under which all its keys are kept:
//
//   invitation         the latest attempt. Rank 0 of the running ranks, the leader, writes it
//   TOKEN/claim/RANK   the newcomer that wants that rank
//   TOKEN/roster       the claims that the leader has accepted, once it has one for every free rank
//   TOKEN/yoke/...     the keys of an ordinary join, in which all of them then take part
//   TOKEN/outcome      whether the running ranks have agreed to use the new communicator
#pragma once

#include <yoke/store.hpp>

#include <functional>

#include "bootstrap/store_launcher.hpp"
#include "membership/group.hpp"

namespace yoke::detail {

// The parent rank of a newcomer.
inline constexpr int kNewcomer = -1;

struct Invitation {
  struct Header {
    std::uint64_t token;
    DeviceUse device_use;
    std::uint32_t allows_any_order;
  } header;
  std::string name;
  std::vector<int> parent_ranks;  // One for each rank of the new communicator.

  int size() const { return static_cast<int>(parent_ranks.size()); }
  Ranks free_ranks() const;
  // All keys of the attempt start with this.
  std::string prefix() const;

  void publish(KeyValueStore& store) const;
  static std::optional<Invitation> latest(KeyValueStore& store);
  bool is_latest(KeyValueStore& store) const;
};

struct Claim {
  std::uint64_t incarnation;
  PublicKey public_key;
  std::uint64_t sockets;  // Processes with the same value reach each other's Unix sockets.
  std::int32_t rank;
  std::uint32_t is_withdrawn;

  static Claim own(int rank);
};

// One rank's or one newcomer's view of the keys of an attempt.
class Attempt final : public KeyValueStore {
 public:
  // A wait calls `check` every few milliseconds, which throws once the attempt can't succeed.
  Attempt(KeyValueStore& store, Invitation invitation, std::function<void()> check);

  const Invitation& invitation() const { return invitation_; }
  // Whether a wait has thrown the error of `check`.
  bool is_over() const { return is_over_; }
  // Whether this process can tell that the newcomer has died.
  bool is_known_dead(const Claim& claim) const;

  void set(const std::string& key, const std::string& value) override;
  std::optional<std::string> get(const std::string& key, double seconds) override;

  // With no time to wait, these don't call `check`.
  void set_claim(const Claim& claim);
  std::optional<Claim> claim(int rank, Seconds wait = Seconds(0));
  void set_roster(std::span<const Claim> claims);
  std::optional<std::vector<Claim>> roster(Seconds wait);
  void set_outcome(bool is_committed);
  std::optional<bool> outcome(Seconds wait = Seconds(0));

  // What a rank brings to the new communicator.
  struct Member {
    int rank;
    Seconds timeout;
    DeviceUse device_use;
    ShmArena::SegmentBytes segment_bytes;
    std::shared_ptr<RunClient> run;
  };
  // Joins all ranks on the roster and all running ranks. Errors have the new numbers.
  std::shared_ptr<Group> join(const Member& member);

 private:
  KeyValueStore& store_;
  const Invitation invitation_;
  const std::function<void()> check_;
  const std::uint64_t own_sockets_;
  bool is_over_ = false;
};

// Called once the ranks have agreed on `grown`. A newcomer may be a process that `shrink` has
// dropped, and it has to be able to see the others' deaths again.
void readmit_newcomers(const Group& grown);

}  // namespace yoke::detail

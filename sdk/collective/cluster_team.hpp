// A communicator's collectives, when its ranks are on several hosts.
#pragma once

#include "cluster/flow.hpp"
#include "collective/call.hpp"
#include "collective/links.hpp"
#include "transport/staging.hpp"

namespace yoke::detail {

// A call is `open`, one or more flows, as many on every rank, and `end`. Each flow carries the
// call's header, and throws on all unless all agree.
//
// For one thread at a time.
class ClusterTeam {
 public:
  ClusterTeam(Group& group, Staging& staging)
      : group_(group), staging_(staging), vigil_(group, header_), links_(group, vigil_) {}

  std::uint64_t sequence() const { return sequence_; }
  std::string describe() const;

  // Throws the communicator's error if it has one.
  void open(Kind kind);
  // Moves the call's own data.
  void run(const Call& call);
  // Every rank's bytes, in rank order. All are as long.
  Bytes gather(const Call& call, std::span<const std::byte> mine);
  void end();

  // As Team's.
  void refuse(const Error& error);
  void publish_refusal();

 private:
  void run(const Call& call, const Flow& flow, const Place& from, const Place& to,
           std::size_t output_bytes);
  std::vector<Tally::Part> collect(Bytes mine);
  Error find_mismatch(const Call& call);
  Error find_uneven_pair(const Call& call);

  Group& group_;
  Staging& staging_;
  Header header_{};
  std::uint64_t sequence_ = 0;
  Vigil vigil_;
  Links links_;
};

}  // namespace yoke::detail

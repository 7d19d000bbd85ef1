// A communicator's collectives, when its ranks are on several hosts.
#pragma once

#include "collective/net/links.hpp"
#include "collective/net/spec.hpp"
#include "collective/operation.hpp"
#include "transport/staging.hpp"

namespace yoke::detail {

// A call is `open`, one or more flows, as many on every rank, and `end`. Each flow carries the
// call's header, and throws on all unless all agree.
//
// For one thread at a time.
class NetBackend {
 public:
  NetBackend(Group& group, Staging& staging)
      : group_(group), staging_(staging), vigil_(group, header_), links_(group, vigil_) {}

  std::uint64_t sequence() const { return sequence_; }
  std::string describe() const;

  // Throws the communicator's error if it has one.
  void open(Kind kind);
  // Moves the call's own data.
  void run(const Operation& call);
  // Every rank's bytes, in rank order. All are as long.
  Bytes gather(const Operation& call, std::span<const std::byte> mine);
  void end();

  // As Rounds's.
  void refuse(const Error& error);
  void publish_refusal();

 private:
  void run(const Operation& call, const CollectiveSpec& flow, const PointerInfo& from,
           const PointerInfo& to, std::size_t output_bytes);
  std::vector<SignatureAllReduce::Part> collect(Bytes mine);
  Error find_mismatch(const Operation& call);
  Error find_uneven_pair(const Operation& call);

  Group& group_;
  Staging& staging_;
  Signature header_{};
  std::uint64_t sequence_ = 0;
  Vigil vigil_;
  Links links_;
};

}  // namespace yoke::detail

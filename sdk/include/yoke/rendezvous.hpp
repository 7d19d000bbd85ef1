// Transfers between two ranks that are matched by a key, in any order.
#pragma once

#include <yoke/communicator.hpp>

#include <stop_token>
#include <string_view>

namespace yoke {

namespace detail {
struct Step;
}

// A rank and, unless `incarnation` is 0, the particular run of its process that the caller means.
struct Peer {
  constexpr Peer(int number, std::uint64_t run = 0) : rank(number), incarnation(run) {}
  int rank;
  std::uint64_t incarnation;
};

// Returns `rank` with its incarnation, which is different once its process has been restarted.
YOKE_API Peer peer_of(const Communicator& communicator, int rank);

// Returns if the peer's process answers within that time, whatever its own threads are doing.
// Otherwise throws `peer_failed`, `timeout` or, for another incarnation, `failed_precondition`. It
// doesn't touch the communicator's own error.
YOKE_API void check_peer_health(const Communicator& communicator, Peer peer, double seconds);

// One rank's side of one step. A post matches the receive with the same step, key and two ranks,
// which may be the same rank. Whichever comes first waits, and the key is free again once they have
// matched.
//
// Each call returns at once unless its stream is wrapped, and both ends get its result: the same
// `mismatch` if they differ in count or type. These fail the one call and nothing else:
//   - `failed_precondition`, if the same call is waiting already or the peer has restarted.
//   - `cancelled`, if its token is stopped, before or after the call, while it would have to wait.
// Any other error is the communicator's, and is sticky. A Buffer may be freed at once, and other
// memory stays valid until the call has ended.
//
// Any thread may call anything here.
class YOKE_API Rendezvous {
 public:
  // Creating one involves no other rank. A rank has one at a time for each step of a communicator.
  Rendezvous(const Communicator& communicator, std::int64_t step);
  Rendezvous(Rendezvous&& other) noexcept;
  Rendezvous& operator=(Rendezvous&& other) noexcept;
  // Fails this rank's waiting calls with `cancelled`. Those that have matched finish, if the
  // communicator lives that long.
  ~Rendezvous();

  // A key has up to 4,096 bytes.
  Request post_to_peer(Peer to, std::string_view key, ConstView data, std::stop_token stop = {});
  Request recv_from_peer(Peer from, std::string_view key, View data, std::stop_token stop = {});
  // These begin when the stream has finished its earlier work, and later work waits for them.
  Request post_to_peer(const Stream& stream, Peer to, std::string_view key, ConstView data,
                       std::stop_token stop = {});
  Request recv_from_peer(const Stream& stream, Peer from, std::string_view key, View data,
                         std::stop_token stop = {});

  // Fails the step's waiting and later calls with `error`, on every rank. Those that have matched
  // finish, and other steps go on. The first error is sticky, even for a later Rendezvous of the
  // step.
  void start_abort(const Error& error);

 private:
  std::shared_ptr<detail::CommunicatorState> communicator_;
  std::shared_ptr<detail::Step> step_;
};

}  // namespace yoke

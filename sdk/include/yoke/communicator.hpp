// Collectives among the ranks of a job.
#pragma once

#include <yoke/device.hpp>
#include <yoke/view.hpp>

#include <memory>

namespace yoke {

namespace detail {
class CommunicatorState;
}

// Every rank makes the same calls in the same order, with the same count, type, operation and root;
// otherwise all get `mismatch` and no output is written. Ranks may differ in where their memory is.
//
// The first error sticks: every later call throws it, on every rank. The exception is a call that
// all ranks reject as `invalid_argument`, which changes nothing. After any error but `mismatch`,
// outputs are undefined.
//
// Calls from several threads run one after another.
class YOKE_API Communicator {
 public:
  // Joins the ranks that the launcher started. Collective, and each call gives a new communicator.
  // A program started with no launcher is a world of one.
  static Communicator from_environment(const Device& device);

  Communicator(Communicator&& other) noexcept;
  Communicator& operator=(Communicator&& other) noexcept;
  // Local: waits for nobody. Calls that still need this rank fail with `peer_failed`.
  ~Communicator();

  int rank() const;
  int size() const;

  // Gives every rank the reduction of all ranks' data. The bits depend only on the data and the
  // order of the ranks.
  void all_reduce(View data, Op op);
  // The two views have the same count and type, and are either the same memory or apart.
  void all_reduce(ConstView input, View output, Op op);
  // Copies the root's data to every other rank.
  void broadcast(View data, int root);
  // Returns when every rank has called it.
  void barrier();

 private:
  explicit Communicator(std::unique_ptr<detail::CommunicatorState> state);
  detail::CommunicatorState& state() const;
  std::unique_ptr<detail::CommunicatorState> state_;
};

}  // namespace yoke

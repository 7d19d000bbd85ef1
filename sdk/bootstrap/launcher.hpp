// How the ranks of a job find each other before they have a transport. This is called the join, and
// is what NCCL calls bootstrap.
#pragma once

#include <yoke/error.hpp>

#include <memory>
#include <span>
#include <vector>

#include "os/socket.hpp"

namespace yoke::detail {

// One rank's connection to whatever started the job. It serves the creation of one communicator.
class Launcher {
 public:
  virtual ~Launcher() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  // Returns every rank's bytes, in rank order. Throws `peer_failed` or `timeout`, with the missing
  // ranks.
  virtual std::vector<Bytes> all_gather(std::span<const std::byte> mine) = 0;
  // Fails the other ranks' all_gather with `error`, as far as the launcher can. Returns the
  // join's first error, if the launcher knows it.
  virtual std::optional<Error> abandon(const Error& error) noexcept = 0;
  // Says that the communicator is complete, so that no all_gather follows.
  virtual void finish() noexcept = 0;
  // Says that this rank is about to fail only because `culprit` did.
  virtual void blame(int culprit) noexcept = 0;
};

}  // namespace yoke::detail

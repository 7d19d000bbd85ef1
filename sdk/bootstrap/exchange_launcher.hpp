// A Launcher that is built on nothing but an exchange in which every rank must take part.
#pragma once

#include <string>

#include "bootstrap/launcher.hpp"

namespace yoke::detail {

// A rank can tell the others that it has failed only in an exchange. So every rank ends with an
// exchange that carries its status, and all ranks make the same number of exchanges, whichever of
// them fails and whenever it does.
class ExchangeLauncher : public Launcher {
 public:
  int rank() const final { return rank_; }
  int size() const final { return size_; }
  std::vector<Bytes> all_gather(std::span<const std::byte> mine) final;
  std::optional<Error> abandon(const Error& error) noexcept final;
  void finish() noexcept final;
  void blame(int /*culprit*/) noexcept final {}

 protected:
  ExchangeLauncher(int rank, int size);

  std::vector<int> other_ranks() const;

  // Returns every rank's bytes, in rank order. Once it has thrown, neither it nor `close` is
  // called.
  virtual std::vector<Bytes> exchange(Bytes mine) = 0;
  // This is called after the last exchange.
  virtual void close() noexcept {}

 private:
  enum class Status : std::uint8_t { gathering, failed, finished };
  std::optional<Error> end_with(Status status, const Error* error) noexcept;

  int rank_;
  int size_;
  bool ended_ = false;
};

}  // namespace yoke::detail

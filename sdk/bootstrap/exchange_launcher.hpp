// A Launcher made from nothing but an exchange in which every rank must take part.
#pragma once

#include <string>

#include "bootstrap/launcher.hpp"

namespace yoke::detail {

// A rank can tell the others that it has failed only in an exchange. So every rank ends with one
// that says how it ends, and all make the same number whichever of them fails, and whenever.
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

  // Every rank's bytes, in rank order. If it throws, neither it nor `close` is called again.
  virtual std::vector<Bytes> exchange(Bytes mine) = 0;
  // Follows the last exchange.
  virtual void close() noexcept {}

 private:
  enum class Status : std::uint8_t { gathering, failed, finished };
  std::optional<Error> end_with(Status status, const Error* error) noexcept;

  int rank_;
  int size_;
  bool ended_ = false;
};

}  // namespace yoke::detail

// The streams on which a plan's collectives copy while they reduce.
#pragma once

#include <yoke/stream.hpp>

#include "plan/direct_stream.hpp"

namespace yoke::detail {

struct Move {
  PointerInfo to;
  PointerInfo from;
  std::size_t bytes;
};

// Carries out one list of moves at a time. For one thread at a time.
class Secondary {
 public:
  explicit Secondary(const Stream& stream);

  const Stream& stream() const { return stream_; }

  // The moves last until `finish`, which throws their failure.
  void start(std::span<const Move> moves);
  void finish();
  void abandon() noexcept;

 private:
  const Stream stream_;
  DirectStream direct_;
  std::span<const Move> moves_;
  std::uint64_t ticket_ = 0;
  std::optional<Error> failure_;
};

// One plan's. It holds its streams weakly, so each goes with the last collective that has it.
class SecondaryPool {
 public:
  // The first `count` for that main stream. Those that are missing are made with `priority`.
  std::vector<std::shared_ptr<Secondary>> take(const Stream& main, std::size_t count, int priority);
  std::vector<Stream> streams() const;

 private:
  std::vector<std::pair<Stream, std::vector<std::weak_ptr<Secondary>>>> pools_;
};

}  // namespace yoke::detail

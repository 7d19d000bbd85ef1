// The secondary streams of a plan, which pack and unpack data while a collective runs.
#pragma once

#include <yoke/stream.hpp>

#include "plan/direct_stream.hpp"

namespace yoke::detail {

struct CopyRange {
  PointerInfo to;
  PointerInfo from;
  std::size_t bytes;
};

// Runs one list of copies at a time. Only one thread at a time may use it.
class CopyStream {
 public:
  explicit CopyStream(const Stream& stream);

  const Stream& stream() const { return stream_; }

  // The list must stay valid until `finish`, which throws the copies' failure.
  void start(std::span<const CopyRange> copies);
  void finish();
  void abandon() noexcept;

 private:
  const Stream stream_;
  DirectStream direct_;
  const StreamImpl::ThreadReservation thread_;
  std::span<const CopyRange> copies_;
  std::uint64_t task_id_ = 0;
  std::optional<Error> failure_;
};

// Holds one plan's copy streams. It holds them weakly, so each is destroyed with the last
// collective that uses it.
class CopyStreamPool {
 public:
  // Returns the first `count` copy streams of that main stream. Any that are missing are made with
  // `priority`.
  std::vector<std::shared_ptr<CopyStream>> take(const Stream& main, std::size_t count,
                                                int priority);
  std::vector<Stream> streams() const;

 private:
  std::vector<std::pair<Stream, std::vector<std::weak_ptr<CopyStream>>>> pools_;
};

}  // namespace yoke::detail

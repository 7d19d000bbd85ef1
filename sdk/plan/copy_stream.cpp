#include "plan/copy_stream.hpp"

#include "runtime/contexts.hpp"
#include "runtime/copy.hpp"

namespace yoke::detail {

CopyStream::CopyStream(const Stream& stream)
    : stream_(stream), direct_(Access::impl(stream)), thread_(direct_.impl()->reserve_thread()) {}

void CopyStream::start(std::span<const CopyRange> copies) {
  if (copies.empty()) return;
  copies_ = copies;
  task_id_ =
      direct_.impl()->enqueue_exclusive(0, [this](const StreamImpl::EarlierFailure& /*earlier*/) {
        try {
          const Span span([&] {
            std::size_t bytes = 0;
            for (const CopyRange& range : copies_) bytes += range.bytes;
            return copy_event(copies_[0].to, copies_[0].from, bytes);
          });
          for (const CopyRange& range : copies_) direct_.copy(range.to, range.from, range.bytes);
          direct_.drain();
        } catch (...) {
          failure_ = current_error();
          direct_.abandon();
        }
      });
}

void CopyStream::finish() {
  direct_.impl()->wait_until_finished(task_id_);
  if (const auto failure = std::exchange(failure_, std::nullopt)) throw Error(*failure);
}

void CopyStream::abandon() noexcept {
  direct_.impl()->wait_until_finished(task_id_);
  failure_.reset();
}

std::vector<std::shared_ptr<CopyStream>> CopyStreamPool::take(const Stream& main, std::size_t count,
                                                              int priority) {
  auto pool = std::ranges::find(pools_, main, [](const auto& entry) { return entry.first; });
  if (pool == pools_.end()) pool = pools_.insert(pool, {main, {}});
  auto& known = pool->second;
  known.resize(std::max(known.size(), count));
  std::vector<std::shared_ptr<CopyStream>> taken(count);
  for (std::size_t i = 0; i < count; ++i) {
    taken[i] = known[i].lock();
    if (!taken[i])
      known[i] = taken[i] = std::make_shared<CopyStream>(main.device().create_stream(priority));
  }
  return taken;
}

std::vector<Stream> CopyStreamPool::streams() const {
  std::vector<Stream> streams;
  for (const auto& [main, known] : pools_) {
    for (const auto& weak : known) {
      if (const auto copy_stream = weak.lock()) streams.push_back(copy_stream->stream());
    }
  }
  return streams;
}

}  // namespace yoke::detail

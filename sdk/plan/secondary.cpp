#include "plan/secondary.hpp"

#include "runtime/contexts.hpp"
#include "runtime/copy.hpp"

namespace yoke::detail {

Secondary::Secondary(const Stream& stream) : stream_(stream), direct_(Access::impl(stream)) {
  direct_.queue()->start_thread_early();
}

void Secondary::start(std::span<const Move> moves) {
  if (moves.empty()) return;
  moves_ = moves;
  ticket_ = direct_.queue()->occupy(0, [this](const StreamImpl::Earlier& /*earlier*/) {
    try {
      const Span span([&] {
        std::size_t bytes = 0;
        for (const Move& move : moves_) bytes += move.bytes;
        return copy_event(moves_[0].to, moves_[0].from, bytes);
      });
      for (const Move& move : moves_) direct_.copy(move.to, move.from, move.bytes);
      direct_.drain();
    } catch (...) {
      failure_ = current_error();
      direct_.abandon();
    }
  });
}

void Secondary::finish() {
  direct_.queue()->wait_until_finished(ticket_);
  if (const auto failure = std::exchange(failure_, std::nullopt)) throw Error(*failure);
}

void Secondary::abandon() noexcept {
  direct_.queue()->wait_until_finished(ticket_);
  failure_.reset();
}

std::vector<std::shared_ptr<Secondary>> SecondaryPool::take(const Stream& main, std::size_t count,
                                                            int priority) {
  auto pool = std::ranges::find(pools_, main, [](const auto& entry) { return entry.first; });
  if (pool == pools_.end()) pool = pools_.insert(pool, {main, {}});
  auto& known = pool->second;
  known.resize(std::max(known.size(), count));
  std::vector<std::shared_ptr<Secondary>> taken(count);
  for (std::size_t i = 0; i < count; ++i) {
    taken[i] = known[i].lock();
    if (!taken[i])
      known[i] = taken[i] = std::make_shared<Secondary>(main.device().create_stream(priority));
  }
  return taken;
}

std::vector<Stream> SecondaryPool::streams() const {
  std::vector<Stream> streams;
  for (const auto& [main, known] : pools_) {
    for (const auto& weak : known) {
      if (const auto secondary = weak.lock()) streams.push_back(secondary->stream());
    }
  }
  return streams;
}

}  // namespace yoke::detail

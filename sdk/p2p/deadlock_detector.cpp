#include "p2p/deadlock_detector.hpp"

#include "os/idle_threads.hpp"

namespace yoke::detail {
namespace {

// The pause between probes then doubles, so a long wait for a slow rank sends few.
constexpr Seconds kFirstProbe{0.05};

// The threads that each of this process's ranks has blocked, by communicator and rank. A thread
// that is blocked as one rank of a communicator doesn't act as another.
struct BlockedThreads {
  // Replaces this rank's, and returns those of all its communicator's ranks.
  std::set<pid_t> update(const Group& group, const std::set<pid_t>& own) {
    const std::lock_guard lock(mutex);
    const std::pair key(group.ranks.info.id, group.rank());
    threads.erase(key);
    if (!own.empty()) threads.emplace(key, own);
    std::set<pid_t> all;
    for (const auto& [other, ids] : threads) {
      if (other.first == key.first) all.insert(ids.begin(), ids.end());
    }
    return all;
  }

  std::mutex mutex;
  std::map<std::pair<std::uint64_t, int>, std::set<pid_t>> threads;
};

}  // namespace

DeadlockDetector::DeadlockDetector(Protocol& protocol)
    : protocol_(protocol), group_(protocol.group) {
  protocol.on_probe = [this](const P2pMessage& probe) { read_probe(probe); };
}

// There is one only if a thread waits for a transfer, all transfers that can wake a thread are
// tagged and have one peer, and no receive is matched. Only the peer knows that of the sends.
std::optional<DeadlockDetector::Blockage> DeadlockDetector::find_blockage() const {
  Blockage blockage;
  std::size_t receives = 0;
  std::map<int, std::size_t> sends;
  for (const Transfer* transfer : protocol_.table.all()) {
    if (transfer == nullptr) continue;
    if (transfer->keyed == nullptr && transfer->sends) ++sends[transfer->peer];
    if (transfer->keyed == nullptr && !transfer->sends) ++receives;
    const AsyncTransfer* started = transfer->async;
    if (started != nullptr && !started->request->is_observed()) continue;
    if (transfer->keyed != nullptr || transfer->peer == kAnySource) return std::nullopt;
    if (blockage.peer >= 0 && blockage.peer != transfer->peer) return std::nullopt;
    blockage.peer = transfer->peer;
    if (const pid_t thread =
            started != nullptr ? started->request->blocked_thread() : transfer->blocked_thread) {
      blockage.threads.insert(thread);
      blockage.awaited = transfer;
    }
  }
  if (blockage.awaited == nullptr || receives != protocol_.tags.posted() ||
      protocol_.progress.has_callbacks() || protocol_.sender.has_backlog(blockage.peer)) {
    return std::nullopt;
  }
  blockage.sends = sends[blockage.peer];
  if (protocol_.progress.id() != 0) blockage.threads.insert(protocol_.progress.id());
  return blockage;
}

// Returns the blockage only if no other thread could begin a transfer that would end it.
std::optional<DeadlockDetector::Blockage> DeadlockDetector::confirm_blockage() {
  std::optional<Blockage> blockage = find_blockage();
  const auto blocked =
      immortal<BlockedThreads>().update(group_, blockage.value_or(Blockage{}).threads);
  return blockage && other_threads_are_idle(blocked) ? blockage : std::nullopt;
}

void DeadlockDetector::check() {
  const Seconds time = protocol_.table.clock.elapsed();
  if (!idle_) {
    const Seconds pause = std::max(kFirstProbe, protocol_.table.pause_between_walks());
    idle_ = IdlePeriod{++periods_, time, time + pause};
    protocol_.table.on_next_change = [this] {
      if (idle_ && idle_->has_looked) immortal<BlockedThreads>().update(group_, {});
      idle_.reset();
    };
  }
  if (time < idle_->next_probe) return;
  idle_->next_probe = time + (time - idle_->since);
  idle_->has_looked = true;
  if (const auto blockage = confirm_blockage()) send_probe(*blockage, {}, idle_->number);
}

// `period` is the idle period of the path's first rank.
void DeadlockDetector::send_probe(const Blockage& blockage, Ranks path, std::int64_t period) {
  path.push_back(group_.rank());
  std::string text(as_text(std::as_bytes(std::span(path))));
  if (text.size() > kLongestKey) return;
  protocol_.sender.send(blockage.peer, {kProbe, nullptr, period, blockage.sends, std::move(text)});
}

void DeadlockDetector::read_probe(const P2pMessage& probe) {
  Ranks path;
  for (auto rest = probe.payload; const auto rank = take_record<int>(rest);) path.push_back(*rank);
  if (path.empty() || !idle_ || protocol_.tags.unexpected_from(probe.from) != probe.header.count)
    return;
  const bool is_back = path[0] == group_.rank() && probe.header.tag == idle_->number;
  // Otherwise its first rank only waits for a cycle, which that cycle's own probes find.
  if (!is_back && std::ranges::count(path, group_.rank()) != 0) return;
  idle_->has_looked = true;
  const auto blockage = confirm_blockage();
  if (!blockage) return;
  if (!is_back) return send_probe(*blockage, std::move(path), probe.header.tag);

  std::string cycle = fmt::format("rank {} waits for", path[0]);
  for (const int rank : std::span(path).subspan(1)) {
    cycle += fmt::format(" rank {}, which waits for", rank);
  }
  std::ranges::sort(path);
  if (path.front() < 0 || path.back() >= group_.size()) return;
  group_.errors.publish(
      {ErrorCode::timeout,
       fmt::format("{} can never end, since the ranks wait in a cycle: {} rank {}; a "
                   "send ends only when its receive has the data",
                   protocol_.describe(*blockage->awaited), cycle, group_.rank()),
       path});
}

}  // namespace yoke::detail

// Finds ranks that wait for each other in a cycle, by edge chasing (Chandy, Misra and Haas). A rank
// that only one peer can release sends that peer a probe, behind its other letters. If the peer is
// blocked in the same way, it adds itself to the probe and passes it on. A probe that comes back
// has gone round a deadlock. All of it runs under the courier's lock.
#include "os/idle_threads.hpp"
#include "p2p/engine.hpp"

namespace yoke::detail {
namespace {

// The pause between probes then doubles, so a long wait for a slow rank sends few.
constexpr Seconds kFirstProbe{0.05};

// The threads that each of this process's ranks has blocked, by communicator and rank. A thread
// that is blocked as one rank of a communicator doesn't act as another.
class BlockedThreads {
 public:
  static BlockedThreads& instance() {
    static auto* const all = new BlockedThreads;
    return *all;
  }

  void set(const Group& group, std::set<pid_t> threads) {
    const std::lock_guard lock(mutex_);
    const Key key(group.roster().id, group.rank());
    threads_.erase(key);
    if (!threads.empty()) threads_.emplace(key, std::move(threads));
  }

  std::set<pid_t> of_all_ranks(const Group& group) {
    const std::lock_guard lock(mutex_);
    std::set<pid_t> all;
    for (const auto& [key, threads] : threads_) {
      if (key.first == group.roster().id) all.insert(threads.begin(), threads.end());
    }
    return all;
  }

 private:
  using Key = std::pair<std::uint64_t, int>;
  std::mutex mutex_;
  std::map<Key, std::set<pid_t>> threads_;
};

}  // namespace

// Nothing unless a thread waits for a transfer, all transfers that can wake a thread are tagged and
// have one peer, and no receive has met its send. Only the peer can tell that of the sends.
std::optional<P2pEngine::Blockage> P2pEngine::find_blockage() const {
  Blockage blockage;
  std::size_t receives = 0;
  std::map<int, std::size_t> sends;
  for (const Transfer* transfer : slots_) {
    if (transfer == nullptr) continue;
    if (transfer->keyed == nullptr) ++(transfer->sends ? sends[transfer->peer] : receives);
    const UnattendedTransfer* started = transfer->unattended;
    if (started != nullptr && !started->request->is_observed()) continue;
    if (transfer->keyed != nullptr || transfer->peer == any_source) return std::nullopt;
    if (blockage.peer >= 0 && blockage.peer != transfer->peer) return std::nullopt;
    blockage.peer = transfer->peer;
    if (const pid_t thread =
            started != nullptr ? started->request->blocked_thread() : transfer->carrier) {
      blockage.threads.insert(thread);
      blockage.awaited = transfer;
    }
  }
  if (blockage.awaited == nullptr || receives != waiting_.size() || !ended_.empty() ||
      runs_callbacks_ != 0 || is_backlogged(blockage.peer)) {
    return std::nullopt;
  }
  blockage.sends = sends[blockage.peer];
  if (thread_id_ != 0) blockage.threads.insert(thread_id_);
  return blockage;
}

// The same, if no other thread could begin the transfer that another rank is waiting for.
std::optional<P2pEngine::Blockage> P2pEngine::confirm_blockage() {
  std::optional<Blockage> blockage = find_blockage();
  BlockedThreads& blocked = BlockedThreads::instance();
  blocked.set(*group_, blockage ? blockage->threads : std::set<pid_t>());
  if (!blockage || !other_threads_are_idle(blocked.of_all_ranks(*group_))) return std::nullopt;
  return blockage;
}

void P2pEngine::end_quiet_spell() {
  if (quiet_->has_looked) BlockedThreads::instance().set(*group_, {});
  quiet_.reset();
}

void P2pEngine::look_for_deadlock() {
  const Seconds now = clock_.elapsed();
  if (!quiet_) quiet_ = QuietSpell{++quiet_spells_, now, now + kFirstProbe};
  if (now < quiet_->next_probe) return;
  quiet_->next_probe = now + (now - quiet_->since);
  quiet_->has_looked = true;
  if (const auto blockage = confirm_blockage()) send_probe(*blockage, {}, quiet_->number);
}

// `spell` is that of the path's first rank.
void P2pEngine::send_probe(const Blockage& blockage, Ranks path, std::int64_t spell) {
  path.push_back(group_->rank());
  std::string text(reinterpret_cast<const char*>(path.data()), path.size() * sizeof(int));
  if (text.size() > kLongestKey) return;
  send(blockage.peer, {MessageHeader::kProbe, nullptr, spell, blockage.sends, std::move(text)});
}

void P2pEngine::read_probe(int peer, const MessageHeader& letter, const std::byte* payload) {
  Ranks path(letter.key_bytes / sizeof(int));
  const auto unmatched = std::ranges::count(arrivals_, peer, &Arrival::from);
  if (path.empty() || !quiet_ || std::cmp_not_equal(unmatched, letter.count)) return;
  std::memcpy(path.data(), payload, path.size() * sizeof(int));
  const bool is_back = path[0] == group_->rank() && letter.tag == quiet_->number;
  // Otherwise its first rank only waits for a cycle, which that cycle's own probes find.
  if (!is_back && std::ranges::count(path, group_->rank()) != 0) return;
  quiet_->has_looked = true;
  const auto blockage = confirm_blockage();
  if (!blockage) return;
  if (!is_back) return send_probe(*blockage, std::move(path), letter.tag);

  std::string cycle = fmt::format("rank {} waits for", path[0]);
  for (const int rank : std::span(path).subspan(1)) {
    cycle += fmt::format(" rank {}, which waits for", rank);
  }
  std::ranges::sort(path);
  if (path.front() < 0 || path.back() >= group_->size()) return;
  group_->publish({ErrorCode::timeout,
                   fmt::format("{} can never end, since the ranks wait in a cycle: {} rank {}; a "
                               "send ends only when its receive has the data",
                               describe(*blockage->awaited), cycle, group_->rank()),
                   path});
}

}  // namespace yoke::detail

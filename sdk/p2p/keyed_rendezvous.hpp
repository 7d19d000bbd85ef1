// Matches the transfers of a Rendezvous by step, peer and key, and withdraws unmatched ones.
#pragma once

#include <tsl/robin_set.h>

#include "membership/group.hpp"
#include "p2p/message_header.hpp"
#include "p2p/transfer_table.hpp"

namespace yoke::detail {

class Protocol;

// A send may be withdrawn just as it is matched, and its two ends must agree on which came first.
//
// On one host, an unmatched send has its serial in a word of shared memory. The receiver swaps that
// for 0 to match it, and the sender to withdraw it. Across hosts the sender decides: a receive
// sends its CTS but stays unmatched, until it has either the first data or a kCancel.
//
// Callers hold the engine's lock.
class KeyedRendezvous {
 public:
  static std::size_t shared_bytes(GroupShape shape) {
    return ShmSegment::bytes_for<MatchWords>(shape.local_ranks);
  }
  explicit KeyedRendezvous(Protocol& protocol);

  std::shared_ptr<Step> open_step(std::int64_t number);
  // Both withdraw the step's unmatched transfers. `abort_step` does so on every rank.
  void abort_step(Step& step, const Error& error);
  void close_step(Step& step);

  // Whether a transfer with the same step, direction, peer and key is still unmatched.
  bool is_duplicate(const KeyedTransfer& transfer);
  void post(KeyedTransfer& transfer);
  // Completes the transfer with `error`, unless it is matched.
  void withdraw(KeyedTransfer& transfer, const Error& error);
  // Call this once the transfer is matched or complete.
  void remove_unmatched(KeyedTransfer& transfer);

  // Reads a keyed send, a kCancel or a kAbort.
  void read(const P2pMessage& message);
  // Call this first on a remote rank's reply. If it returns false, drop the reply.
  bool read_remote_reply(KeyedTransfer& transfer, const MessageHeader& reply);

 private:
  using MatchWords = std::array<std::atomic<std::uint32_t>, TransferTable::kCapacity>;
  // What one end of a keyed transfer is known by. `key` points into that transfer or message.
  struct Label {
    std::int64_t step;
    bool sends;
    int peer;
    std::string_view key;

    bool operator==(const Label&) const = default;
  };
  // Hashes transfers and messages by their labels. A send's message has the label of its receive.
  struct ByLabel {
    static Label of(const KeyedTransfer* one) {
      return {one->tag, one->sends, one->peer, one->key};
    }
    static Label of(const P2pMessage& one) { return {one.header.tag, false, one.from, one.key()}; }
    static Label of(const std::unique_ptr<UnexpectedMessage>& one) { return of(*one); }
    std::size_t operator()(const auto& one) const {
      const auto [step, sends, peer, key] = of(one);
      return mix(mix(std::hash<std::string_view>()(key), step), 2 * peer + (sends ? 1 : 0));
    }
  };
  struct SameLabel {
    using is_transparent = void;
    bool operator()(const auto& a, const auto& b) const { return ByLabel::of(a) == ByLabel::of(b); }
  };
  // The set stores each hash beside its pointer, so a search seldom follows a wrong one.
  template <class Pointer>
  using LabelSet = tsl::robin_set<Pointer, ByLabel, SameLabel, std::allocator<Pointer>, true>;

  std::atomic<std::uint32_t>& match_word(int rank, std::uint16_t id) const {
    return match_words_[index_of(group_.ranks.topology.local_rank(rank))][id];
  }
  KeyedTransfer* find_unmatched(const auto& like) const {
    const auto found = unmatched_.find(like);
    return found != unmatched_.end() ? *found : nullptr;
  }
  void add_unmatched(KeyedTransfer& transfer);
  bool try_match(KeyedTransfer& receive, const P2pMessage& send);
  std::shared_ptr<Step>& step_of(std::int64_t number);
  void keep_closed(const Step& aborted);
  void fail_step(Step& step, const Error& error);

  Protocol& protocol_;
  Group& group_;
  MatchWords* const match_words_;  // Each local rank's, by the id of its send.
  std::map<std::int64_t, std::shared_ptr<Step>> steps_;
  std::set<std::int64_t> closed_steps_;  // Those of them that are aborted and have no Rendezvous.
  LabelSet<KeyedTransfer*> unmatched_;
  LabelSet<std::unique_ptr<UnexpectedMessage>> unexpected_;
  std::uint32_t serial_ = 0;
};

}  // namespace yoke::detail

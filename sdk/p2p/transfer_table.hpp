// The transfers that one rank has under way on one communicator. Messages name them by their ids.
#pragma once

#include "base/deadline.hpp"
#include "base/fail.hpp"
#include "p2p/transfer.hpp"

namespace yoke::detail {

class TransferTable {
 public:
  static constexpr std::size_t kCapacity = 65536;

  std::size_t size() const { return by_id_.size() - free_ids_.size(); }
  // It has a null for each id that is free.
  const std::vector<Transfer*>& all() const { return by_id_; }
  Transfer* find(std::uint16_t id) const { return id < by_id_.size() ? by_id_[id] : nullptr; }
  bool contains(const Transfer& transfer) const { return find(transfer.id) == &transfer; }
  // The id that the next `add` gives.
  std::uint16_t next_id() const {
    return free_ids_.empty() ? static_cast<std::uint16_t>(by_id_.size()) : free_ids_.back();
  }
  // How long to leave between walks over all transfers, so that those take little of the time.
  Seconds pause_between_walks() const { return static_cast<double>(size()) * Seconds(10e-6); }

  void add(Transfer& transfer) {
    note_change();
    if (free_ids_.empty()) {
      if (by_id_.size() == kCapacity) {
        fail(ErrorCode::out_of_memory, "it has {} sends and receives under way, which is the limit",
             kCapacity);
      }
      free_ids_.reserve(by_id_.capacity() + 1);
      by_id_.push_back(nullptr);
      free_ids_.push_back(static_cast<std::uint16_t>(by_id_.size() - 1));
    }
    transfer.begun = clock.elapsed();
    transfer.id = free_ids_.back();
    free_ids_.pop_back();
    by_id_[transfer.id] = &transfer;
  }

  void remove(const Transfer& transfer) {
    note_change();
    current = nullptr;
    if (!contains(transfer)) return;
    by_id_[transfer.id] = nullptr;
    free_ids_.push_back(transfer.id);
  }

  void advance(Transfer& transfer, std::size_t bytes) {
    transfer.moved += bytes;
    transfer.idle_since.reset();
    work += bytes;
  }

  Deadline clock{Seconds(0)};  // It counts the time in which this rank was running.
  std::size_t work = 0;        // Roughly the bytes that have moved since the last look for failure.
  Transfer* current = nullptr;           // The transfer that an exception would be about.
  std::function<void()> on_next_change;  // It is called once, at the next `add` or `remove`.

 private:
  void note_change() {
    if (on_next_change) std::exchange(on_next_change, nullptr)();
  }

  std::vector<Transfer*> by_id_;
  std::vector<std::uint16_t> free_ids_;
};

}  // namespace yoke::detail

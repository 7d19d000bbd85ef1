// One end of a send and its receive.
#pragma once

#include <yoke/communicator.hpp>

#include <functional>
#include <stop_token>

#include "base/overlap.hpp"
#include "base/types.hpp"
#include "memory/buffer_hold.hpp"
#include "p2p/label_index.hpp"
#include "runtime/request.hpp"
#include "transport/ipc/peer_memory.hpp"

namespace yoke::detail {

struct KeyedTransfer;
struct UnattendedTransfer;

// One rank's record of a Rendezvous. Under the courier's lock.
struct Step {
  std::int64_t number;
  std::optional<Error> error = {};
  bool open = false;
  std::vector<KeyedTransfer*> waiting = {};  // For their other ends, in no order.
};

struct Transfer {
  bool sends = false;
  int peer = 0;          // `any_source` until such a receive has met its send.
  std::int64_t tag = 0;  // Or the step.
  std::size_t count = 0;
  DType type = DType::u8;
  PointerInfo place;

  std::size_t bytes() const { return count * element_size(type); }
  AddressRange range() const { return {place.address, bytes()}; }

  // The rest is the courier's.
  pid_t carrier = 0;  // The thread of a blocking call.
  KeyedTransfer* keyed = nullptr;
  UnattendedTransfer* unattended = nullptr;
  std::uint16_t slot = 0;
  std::uint16_t their_slot = 0;
  std::size_t moved = 0;
  Seconds begun{0};              // By the courier's clock.
  std::optional<Seconds> since;  // When it last made progress, by that clock.
  Seconds timeout{0};            // The communicator's when it began. A later cut spares it.
  Transfer* next = nullptr;      // In its TransferQueue.
  std::optional<ExportedBuffer> exposure;
  std::optional<BufferDescriptor> offer;  // Until it has been opened as the window.
  std::optional<ImportedBuffer> window;
  std::optional<Error> error;
  std::atomic<bool> ended{false};
};

// Oldest first. It allocates nothing, and a transfer is in one at most.
class TransferQueue {
 public:
  TransferQueue() = default;
  TransferQueue(const TransferQueue&) = delete;
  TransferQueue& operator=(const TransferQueue&) = delete;

  bool empty() const { return first_ == nullptr; }
  std::size_t size() const {
    std::size_t count = 0;
    for (const Transfer* entry = first_; entry != nullptr; entry = entry->next) ++count;
    return count;
  }
  void clear() { *(end_ = &first_) = nullptr; }
  void push(Transfer& transfer) {
    transfer.next = nullptr;
    *std::exchange(end_, &transfer.next) = &transfer;
  }
  Transfer& pop() { return unlink(first_); }

  // The oldest that fits, or null.
  template <class Fits>
  Transfer* take(const Fits& fits) {
    for (Transfer** entry = &first_; *entry != nullptr; entry = &(*entry)->next) {
      if (fits(**entry)) return &unlink(*entry);
    }
    return nullptr;
  }

 private:
  Transfer& unlink(Transfer*& entry) {
    Transfer& transfer = *std::exchange(entry, entry->next);
    if (entry == nullptr) end_ = &entry;
    return transfer;
  }

  Transfer* first_ = nullptr;
  Transfer** end_ = &first_;
};

// One that no thread has to wait for. It owns itself while the courier has it.
struct UnattendedTransfer : Transfer {
  std::shared_ptr<RequestState> request = std::make_shared<RequestState>();
  std::shared_ptr<UnattendedTransfer> self;
  BufferHold hold;  // Until it ends. One on a stream needs none.
  // Then destroying it may wait for a thread that wants the courier's lock.
  bool stoppable = false;
};

struct KeyedTransfer : UnattendedTransfer {
  std::string key;
  std::shared_ptr<Step> step;
  std::optional<std::size_t> place_in_step;  // While it waits.
  std::uint64_t order = 0;                   // In which they began to.
  std::uint32_t serial = 0;
  // For a receive that has asked a far rank for its send's data, and has had no answer.
  bool bidding = false;
  std::uint32_t their_serial = 0;
  std::optional<Error> taken_back;  // What it ends with if the send was withdrawn.
  std::optional<std::stop_callback<std::function<void()>>> on_stop;

  Label label() const { return {tag, sends, peer, key}; }
};

// Gives a rank's receive the data of its own send, whose memory it overlaps, as memmove would.
void move_overlapping(const Transfer& receive, const Transfer& send);

// `send to rank 1 with tag 7 on "world"`.
std::string describe_transfer(const Transfer& transfer, const std::string& communicator);

}  // namespace yoke::detail

// One end of a send and its receive.
#pragma once

#include <functional>
#include <stop_token>

#include "base/overlap.hpp"
#include "base/types.hpp"
#include "memory/buffer_hold.hpp"
#include "p2p/tag_queues.hpp"
#include "runtime/request.hpp"
#include "transport/ipc/peer_memory.hpp"

namespace yoke::detail {

inline constexpr int kAnySource = -1;
inline constexpr std::size_t kLongestKey = 4096;

struct AsyncTransfer;
struct KeyedTransfer;

// What a transfer needs while the receiver may read the sender's buffer. It would double the size
// of every Transfer, and thousands of those have to share the cache.
struct ZeroCopy {
  std::optional<ExportedBuffer> exported;
  std::optional<BufferDescriptor> to_import;
  std::optional<ImportedBuffer> imported;
};

struct Transfer {
  Transfer();

  bool sends = false;
  int peer = 0;          // A receive from any source has kAnySource until it is matched.
  std::int64_t tag = 0;  // A keyed transfer has its step here.
  std::size_t count = 0;
  DType type = DType::u8;
  PointerInfo buffer;

  std::size_t bytes() const { return count * element_size(type); }
  AddressRange range() const { return {buffer.address, bytes()}; }

  // The rest belongs to the P2pEngine.
  pid_t blocked_thread = 0;        // The thread of a blocking call.
  AsyncTransfer* async = nullptr;  // These point to this object if it is of that type.
  KeyedTransfer* keyed = nullptr;
  std::uint16_t id = 0;
  std::uint16_t peer_id = 0;
  bool is_exposed = false;  // Whether the network may write to the buffer.
  std::size_t moved = 0;
  QueueLink<Transfer> posted;   // The TagMatcher has these two for a receive that waits there.
  std::uint64_t posted_as = 0;  // It rises with each such receive.
  // These two are by the TransferTable's clock.
  Seconds begun{0};
  std::optional<Seconds> idle_since;
  Seconds timeout{0};             // The communicator's when the transfer began.
  ZeroCopy* zero_copy = nullptr;  // The Protocol owns it.
  std::optional<Error> error;
  std::atomic<bool> is_complete{false};
};

// Defaulted in the class, it would clear every byte, which slows a short message by a tenth.
inline Transfer::Transfer() = default;

// A transfer that no thread has to wait for. It owns itself while it is under way.
struct AsyncTransfer : Transfer {
  std::shared_ptr<RequestState> request = std::make_shared<RequestState>();
  std::shared_ptr<AsyncTransfer> self;
  BufferHold hold;  // A transfer on a stream needs none.
  // If it has a stop token, destroying it may wait for a thread that wants the engine's lock.
  bool is_stoppable = false;
};

// One rank's record of a Rendezvous.
struct Step {
  std::int64_t number;
  std::optional<Error> error = {};
  bool is_open = false;
  std::vector<KeyedTransfer*> unmatched = {};  // These are in no order.
};

struct KeyedTransfer : AsyncTransfer {
  std::string key;
  std::shared_ptr<Step> step;
  std::optional<std::size_t> unmatched_index;  // Its index in the step's list, while it is there.
  std::uint32_t serial = 0;                    // It rises with each keyed call of this rank.
  std::optional<std::uint64_t> written_as;     // A send's number in the ring to a local rank.
  // Whether this receive has sent a remote rank a CTS, and has had no answer yet.
  bool awaits_sender = false;
  std::uint64_t peer_serial = 0;
  std::optional<Error> withdrawal;  // What it completes with if that rank has withdrawn its send.
  std::optional<std::stop_callback<std::function<void()>>> on_stop;
};

// Gives such as `send to rank 1 with tag 7 on "world"`.
std::string describe_transfer(const Transfer& transfer, const std::string& communicator);

}  // namespace yoke::detail

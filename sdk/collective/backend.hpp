// The interface of a way to carry out collectives. Each backend is a folder beside this file, and
// communicator/backends.cpp chooses among them.
#pragma once

#include "collective/failure_handler.hpp"
#include "collective/signature.hpp"
#include "membership/group.hpp"
#include "transport/staging.hpp"

namespace yoke::detail {

class Launches;
class LocalCollectives;

// What a communicator's backends share. It belongs to whichever thread has the turn.
struct CollectiveContext {
  Group& group;
  Driver& device;
  Progress::Source source = 0;  // Streams know the communicator's failures by this number.
  Staging staging{group.job().tuning.is_amd};
  // These two are of the operation under way. The first collective has the number 1.
  std::uint64_t sequence = 0;
  Signature signature = {};
  // A host backend sets this after each operation: whether all ranks' memory was on devices.
  bool all_on_devices = false;
  // Across hosts, this is null unless the ranks of every host have kernels among themselves.
  LocalCollectives* local = nullptr;
  // What errors call the operation, while a step of it runs under another signature.
  std::optional<Kind> described_kind = std::nullopt;
  mutable FailureHandler on_failure = {};  // Unlike the rest, any thread may use this.

  std::string describe() const {
    Signature described = signature;
    described.kind = described_kind.value_or(signature.kind);
    return describe_call(described, group.name());
  }
  // Publishes `error`, and throws the communicator's first.
  [[noreturn]] void fail_with(const Error& error) const {
    group.errors.publish(error);
    throw group.errors.take();
  }
};

// A place in a stream's order. Its holder has exclusive use of the plugin's stream.
struct StreamTask {
  const std::shared_ptr<StreamImpl>& stream;
  std::uint64_t id;  // It is 0 if the stream is being captured into a graph.

  bool is_captured() const { return id == 0; }
};

// How a backend takes a call on a stream.
enum class Enqueueing : std::uint8_t {
  never,           // The stream's host thread waits for the earlier work, and calls `run`.
  on_host_thread,  // That thread calls `enqueue`, which may wait for other ranks' hosts.
  at_once          // `enqueue` waits for nobody, so the caller's thread calls it if it can.
};

// One rank's instance for one communicator. It gets valid operations, one at a time and in the same
// order on every rank. It must compare the ranks' signatures before it writes any output, and look
// for failure whenever it waits. Whatever it throws becomes the communicator's error.
//
// Every communicator has a host backend, which takes any operation. It may have one more in front
// of that, which passes on what it doesn't take itself.
class CollectiveBackend {
 public:
  virtual ~CollectiveBackend() = default;

  // Returns when this rank's output is complete, and no rank reads its buffers any more.
  virtual void run(const Operation& call) = 0;
  // Any thread may ask this. Other ranks may be in `run` for an operation that this one enqueues.
  virtual Enqueueing enqueueing(const Operation& /*call*/, const StreamImpl& /*stream*/) const {
    return Enqueueing::never;
  }
  // Adds the operation to the stream, after the backend's earlier launches on any stream. Returns
  // no launch if the operation has ended already, or has gone into a graph.
  virtual Launch enqueue(const Operation& call, const StreamTask& /*task*/) {
    run(call);
    return {};
  }
  // Any thread may ask this. It is null for a backend that launches nothing.
  virtual Launches* launches() { return nullptr; }

  // Does the slow part of the operation's first run, and moves no data. Returns whether all ranks
  // can use each other's buffers in place.
  virtual bool warm_up(const Operation& /*call*/) { return false; }
  // Lets go of the user's buffers after an error.
  virtual void abort() noexcept {}
  // Comes after all launches have ended, while this rank still hears from the others.
  virtual void prepare_to_leave() noexcept {}

  // Takes the place of `run` if this rank's arguments are bad, and waits for no other rank. If all
  // ranks refuse, nothing more happens; otherwise the others fail, naming this rank.
  // `await_refusal` comes before the next operation.
  virtual void refuse(const std::string& reason) = 0;
  virtual void await_refusal() {}
};

// Runs one all_gather as a part of the operation under way.
using AllGather = std::function<void(const Operation&)>;

// Returns every rank's record.
template <class Record>
std::vector<Record> gather_records(const AllGather& all_gather, int ranks, Record own) {
  std::vector<Record> all(ranks);
  const PointerInfo from{reinterpret_cast<std::byte*>(&own)};
  const PointerInfo to{reinterpret_cast<std::byte*>(all.data())};
  all_gather({.kind = Kind::all_gather,
              .input = {&own, sizeof own, DType::u8},
              .output = {all.data(), all.size() * sizeof own, DType::u8},
              .count = sizeof own,
              .from = &from,
              .to = &to});
  return all;
}

}  // namespace yoke::detail

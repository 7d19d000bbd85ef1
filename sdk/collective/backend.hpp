// The interface of a way to carry out collectives. Each backend is a folder beside this file, and
// is listed in communicator/dispatcher.cpp.
#pragma once

#include "collective/signature.hpp"
#include "membership/group.hpp"
#include "transport/staging.hpp"

namespace yoke::detail {

// What a communicator's backends share. It belongs to whichever thread has the turn.
struct CollectiveContext {
  Group& group;
  Driver& device;
  Staging staging{group.job().tuning.is_amd};
  // These two are of the operation under way. The first collective has the number 1.
  std::uint64_t sequence = 0;
  Signature signature = {};

  std::string describe() const { return describe_call(signature, group.name()); }
  // Publishes `error`, and throws the communicator's first.
  [[noreturn]] void fail_with(const Error& error) const {
    group.errors.publish(error);
    throw group.errors.take();
  }
};

// One rank's instance for one communicator. It gets valid operations, one at a time and in the same
// order on every rank. It must compare the ranks' signatures before it writes any output, and look
// for failure whenever it waits. Whatever it throws becomes the communicator's error.
class CollectiveBackend {
 public:
  virtual ~CollectiveBackend() = default;

  // The answer may depend only on facts that all ranks share. Ranks whose calls differ so much that
  // they come to different backends time out.
  virtual bool supports(const Operation& /*call*/) const { return true; }
  // Returns when this rank's output is complete, and no rank reads its buffers any more.
  virtual void run(const Operation& call) = 0;
  // Adds the operation to the stream without waiting, and publishes any later failure. It is called
  // only if all earlier collectives have ended. Otherwise, or if it returns false, the stream's
  // host thread calls `run`. So other ranks may be in `run` for the same operation.
  virtual bool enqueue(const Operation& /*call*/, StreamImpl& /*stream*/) { return false; }
  // Does the slow part of the operation's first run, and moves no data. Returns whether all ranks
  // can use each other's buffers in place.
  virtual bool warm_up(const Operation& /*call*/) { return false; }
  // Lets go of the user's buffers after an error.
  virtual void abort() noexcept {}

  // Takes the place of `run` if this rank's arguments are bad, and waits for nobody. If all ranks
  // refuse, nothing more happens; otherwise the others fail, naming this rank. `await_refusal`
  // comes before the next operation. Only a communicator's last backend gets these calls.
  virtual void refuse(const std::string& reason) = 0;
  virtual void await_refusal() {}
};

struct BackendType {
  // Whether a communicator of that shape has this backend, and what that takes from its segment.
  bool (*serves)(GroupShape shape);
  std::size_t (*shared_bytes)(GroupShape shape);
  std::unique_ptr<CollectiveBackend> (*make)(CollectiveContext& context);
};

}  // namespace yoke::detail

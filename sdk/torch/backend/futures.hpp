// Tracks which calls each pending future depends on. PyTorch has no hook for a new callback or a
// wait on a future, so torch_yoke/_futures.py wraps those methods and calls these functions.
#pragma once

#include <ATen/core/ivalue.h>

#include <list>
#include <yoke/request.hpp>

namespace torch_yoke {

class Executor;
using FuturePointer = c10::intrusive_ptr<c10::ivalue::Future>;

// A work or a future completes only after these calls have.
struct YOKE_API Dependencies {
  c10::SmallVector<std::weak_ptr<Executor>, 1> executors = {};  // These run its collectives.
  std::vector<yoke::Request> messages = {};

  void add(const Dependencies& other);
};

// While this object lives, the messages count as awaited, so the group's timeout runs for them.
class Waiters {
 public:
  Waiters(const Dependencies& dependencies, bool may_give_up) {
    for (const yoke::Request& message : dependencies.messages)
      each_.emplace_back(message, may_give_up);
  }

 private:
  std::list<yoke::Request::Waiter> each_;
};

// The dependencies are kept until the future completes. Any other future has none.
YOKE_API void track_dependencies(const FuturePointer& future, const Dependencies& dependencies);
YOKE_API Dependencies dependencies_of(const c10::ivalue::Future& future);

// Returns the future to which a callback should be added instead, or null if `future` itself will
// do. That gate completes after `future`, on a thread that holds a reservation at the present
// position of each group's CallOrder.
YOKE_API FuturePointer gate_for(const FuturePointer& future);

// When a Python callback raises, PyTorch fails its future with a RuntimeError. This returns a
// future that ends as that one does, except that a DistBackendError of Yoke's stays what it is.
YOKE_API FuturePointer keeping_backend_errors(const FuturePointer& future);

// Starts the group's timeout for the future's messages. It is for a wait that happens in C++, which
// the wrappers don't see.
YOKE_API void start_message_timeouts(c10::ivalue::Future& future);

// If the future depends on messages, waits for it as Work::wait does, with the timeout and Ctrl-C.
YOKE_API void await_messages(c10::ivalue::Future& future);

}  // namespace torch_yoke

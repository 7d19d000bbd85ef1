// What the backend knows of futures that have yet to end. PyTorch's futures tell nobody of a new
// callback or of a wait, so torch_yoke/_futures.py does.
#pragma once

#include <ATen/core/ivalue.h>

#include <list>
#include <yoke/request.hpp>

namespace torch_yoke {

class Channel;
using FuturePointer = c10::intrusive_ptr<c10::ivalue::Future>;

// The calls that a work or a future ends after.
struct YOKE_API Origin {
  c10::SmallVector<std::weak_ptr<Channel>, 1> channels = {};  // Those of its collectives.
  std::vector<yoke::Request> messages = {};

  void add(const Origin& other);
};

// The group's timeout runs for the origin's messages while this lives.
class Waiters {
 public:
  Waiters(const Origin& origin, bool may_give_up) {
    for (const yoke::Request& message : origin.messages) each_.emplace_back(message, may_give_up);
  }

 private:
  std::list<yoke::Request::Waiter> each_;
};

// The origin is known until the future ends. That of any other future is empty.
YOKE_API void note_origin(const FuturePointer& future, const Origin& origin);
YOKE_API Origin origin_of(const c10::ivalue::Future& future);

// The future to add a callback to in place of this one, or null for this one itself. It ends after
// this one, on a thread whose collectives take the present place in their groups' order.
YOKE_API FuturePointer gate_for(const FuturePointer& future);

// The group's timeout runs for the future's messages from now on, for a wait that Python doesn't
// see.
YOKE_API void time_messages(c10::ivalue::Future& future);

// If the future ends after messages, waits for it as for their works: with the timeout and Ctrl-C.
YOKE_API void await_messages(c10::ivalue::Future& future);

}  // namespace torch_yoke

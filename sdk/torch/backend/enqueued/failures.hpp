// Sees to it that a program never goes on unaware with the results of an enqueued call that failed.
//
// A stream of the device yoke throws such a failure at its next wait. A failure is hidden if no
// stream does: the call was in a graph, a poll has taken the failure from its stream, or the device
// is one of PyTorch's own. Every wait on the device yoke looks for hidden failures afterwards.
// PyTorch's own waits can't, so there an alarm raises the failure in Python's main thread, as a
// signal would. The alarm is set before the failed kernel lets its stream go on.
#pragma once

#include "backend/group_communicator.hpp"

namespace torch_yoke {

class Executor;

// Runs when the group's communicator has failed, and before the device is released.
void handle_failure(Executor& executor, const yoke::Error& error);

// `alarm` may be called on any thread. It must not block, and leads to a call of
// `throw_hidden_failure`. Null means none.
YOKE_API void set_failure_alarm(void (*alarm)());
// Throws a hidden failure that the program hasn't been told of, if there is one.
YOKE_API void throw_hidden_failure();
// Until this has been called, `throw_hidden_failure` looks at no group.
void expect_hidden_failure();
// Marks the group that has this error as having a hidden failure.
void note_hidden_failure(const yoke::Error& error);

// Makes the DistBackendError for an error of some group.
std::exception_ptr as_group_error(const yoke::Error& error);
// Gives the error of the group that the exception was made for, or else its text.
AbortReason cause_of(const c10::DistBackendError& exception);
// Throws the failure. After a DistBackendError, the program counts as knowing of all groups that
// have failed so far.
[[noreturn]] void report(const std::exception_ptr& failure);

// This is the device's `WaitCheck`.
void check_wait(const yoke::Error* failure);

}  // namespace torch_yoke

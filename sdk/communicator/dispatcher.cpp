#include "communicator/dispatcher.hpp"

namespace yoke::detail {

TraceEvent Dispatcher::trace_event(const Operation& call) const {
  return {"collective", name_of_kind(call.kind),
          fmt::format("{}, rank {}", describe(), context_.group.rank()),
          std::max(call.input.count, call.output.count) * element_size(call.type)};
}

void Dispatcher::run_traced(const Operation& call) {
  const Span span([&] { return trace_event(call); });
  run_untraced(call);
}

void Dispatcher::run_split(const Operation& call) {
  detail::run_split(context_, *call.split,
                    [this](const Operation& one) { signed_for_backend(one).run(one); });
}

Launch Dispatcher::enqueue(const Operation& call, const StreamTask& task) {
  Launch launch = guarded([&] { return signed_for_backend(call).enqueue(call, task); });
  if (!launch.log) finish();
  return launch;
}

void Dispatcher::capture(const Operation& call, const StreamTask& task) {
  context_.signature.kind = call.kind;
  guarded([&] { signed_for_backend(call).enqueue(call, task); });
}

bool Dispatcher::warm_up(const Operation& call) {
  const bool in_place = guarded([&] { return signed_for_backend(call).warm_up(call); });
  finish();
  return in_place;
}

void Dispatcher::refuse(const std::string& reason) {
  guarded([&] { backends_.first().refuse(reason); });
  refusal_ = reason;
}

void Dispatcher::publish_refusal() const {
  if (refusal_)
    context_.group.errors.publish_own(describe(), {ErrorCode::invalid_argument, *refusal_});
}

void Dispatcher::catch_up() {
  if (context_.group.errors.any()) fail_with_current();
  guarded([this] { backends_.first().await_refusal(); });
  refusal_.reset();
}

// Publishes the current exception, unless there is an error already, and throws the first error.
void Dispatcher::fail_with_current() {
  Group& group = context_.group;
  if (!group.errors.any()) group.errors.publish_own(describe(), current_error());
  const Error error = group.errors.take();
  context_.staging.abandon();
  backends_.first().abort();
  group.transport.peer_memory.close_idle();
  throw Error(error);
}

}  // namespace yoke::detail

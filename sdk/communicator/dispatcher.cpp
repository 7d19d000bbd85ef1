#include "communicator/dispatcher.hpp"

namespace yoke::detail {

extern const BackendType kShmBackend, kNetBackend;

Dispatcher::BackendTypes Dispatcher::backend_types() {
  static constexpr std::array kTypes = {&kShmBackend, &kNetBackend};
  return kTypes;
}

Dispatcher::Dispatcher(Group& group, Driver& device, BackendTypes types) : context_{group, device} {
  for (const BackendType* type : types) {
    if (type->serves(group.ranks.shape)) backends_.push_back(type->make(context_));
  }
}

// Also signs the operation.
CollectiveBackend& Dispatcher::backend_for(const Operation& call) {
  sign(context_.signature, call);
  auto backend = backends_.begin();
  while (backend + 1 != backends_.end() && !(*backend)->supports(call)) ++backend;
  return **backend;
}

void Dispatcher::run_traced(const Operation& call) {
  const Span span([&] {
    return TraceEvent{"collective", name_of_kind(call.kind),
                      fmt::format("{}, rank {}", describe(), context_.group.rank()),
                      std::max(call.input.count, call.output.count) * element_size(call.type)};
  });
  run_untraced(call);
}

void Dispatcher::run_untraced(const Operation& call) {
  try {
    if (call.split != nullptr) [[unlikely]] {
      run_split(context_, *call.split,
                [this](const Operation& part) { backend_for(part).run(part); });
    } else {
      backend_for(call).run(call);
    }
  } catch (...) {
    fail_with_current();
  }
  finish();
}

bool Dispatcher::try_enqueue(const Operation& call, StreamImpl& stream) {
  if (call.split != nullptr || refusal_ || context_.group.errors.any()) return false;
  open(call.kind);
  const bool enqueued = backend_for(call).enqueue(call, stream);
  if (!enqueued) --context_.sequence;
  return enqueued;
}

bool Dispatcher::warm_up(const Operation& call) {
  try {
    const bool in_place = backend_for(call).warm_up(call);
    finish();
    return in_place;
  } catch (...) {
    fail_with_current();
  }
}

void Dispatcher::refuse(const std::string& reason) {
  backends_.back()->refuse(reason);
  refusal_ = reason;
}

void Dispatcher::publish_refusal() const {
  if (refusal_)
    context_.group.errors.publish_own(describe(), {ErrorCode::invalid_argument, *refusal_});
}

void Dispatcher::catch_up() {
  try {
    if (context_.group.errors.any()) throw context_.group.errors.take();
    backends_.back()->await_refusal();
    refusal_.reset();
  } catch (...) {
    fail_with_current();
  }
}

void Dispatcher::fail_with_current() {
  Group& group = context_.group;
  if (!group.errors.any()) group.errors.publish_own(describe(), current_error());
  const Error error = group.errors.take();
  context_.staging.abandon();
  for (const auto& backend : backends_) backend->abort();
  group.transport.peer_memory.close_idle();
  throw Error(error);
}

}  // namespace yoke::detail

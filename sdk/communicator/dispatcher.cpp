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

template <class Work>
auto Dispatcher::guarded(const Work& work) try {
  return work();
} catch (...) {
  fail_with_current();
}

void Dispatcher::run_untraced(const Operation& call) {
  const auto run = [this](const Operation& one) { backend_for(one).run(one); };
  guarded([&] {
    if (call.split == nullptr) return run(call);
    run_split(context_, *call.split, run);
  });
  finish();
}

bool Dispatcher::try_enqueue(const Operation& call, StreamImpl& stream) {
  if (call.split != nullptr || refusal_ || context_.group.errors.any()) return false;
  context_.signature.sequence = static_cast<std::uint32_t>(++context_.sequence);
  context_.signature.kind = call.kind;
  const bool enqueued = guarded([&] { return backend_for(call).enqueue(call, stream); });
  if (!enqueued) --context_.sequence;
  return enqueued;
}

void Dispatcher::finish_enqueued() {
  if (context_.group.errors.any()) fail_with_current();
  finish();
}

bool Dispatcher::warm_up(const Operation& call) {
  const bool in_place = guarded([&] { return backend_for(call).warm_up(call); });
  finish();
  return in_place;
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
  if (context_.group.errors.any()) fail_with_current();
  guarded([this] { backends_.back()->await_refusal(); });
  refusal_.reset();
}

// Publishes the current exception, unless there is an error already, and throws the first error.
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

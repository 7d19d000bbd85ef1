// Numbers each collective, signs it, and hands it to the communicator's first backend.
#pragma once

#include "communicator/backends.hpp"
#include "runtime/trace.hpp"

namespace yoke::detail {

// Only the thread with the OpSequencer's turn may use it. A collective is `open`, and then `run`,
// `enqueue`, `refuse` or `warm_up`. Any failure in those becomes the communicator's error.
class Dispatcher {
 public:
  Dispatcher(Group& group, DeviceContext& device, Progress::Source source)
      : context_{group, device.driver, source}, backends_(context_, device) {}

  // Any thread may use these.
  const Backends& backends() const { return backends_; }
  FailureHandler& on_failure() const { return context_.on_failure; }

  void open(Kind kind) {
    open_at_once(kind);
    if (!opens_at_once()) [[unlikely]]
      catch_up();
  }
  // Whether `open` neither waits nor throws.
  bool opens_at_once() const { return !refusal_ && !context_.group.errors.any(); }
  // This does for `open` if that has been so a moment before.
  void open_at_once(Kind kind) {
    context_.signature.sequence = static_cast<std::uint32_t>(++context_.sequence);
    context_.signature.kind = kind;
  }
  // Throws the communicator's error, or waits until the other ranks have refused the last call too.
  void catch_up();
  // Names the open collective, as errors do.
  std::string describe() const { return context_.describe(); }

  [[gnu::always_inline]] void run(const Operation& call) {
    if (may_be_tracing()) return run_traced(call);
    run_untraced(call);
  }
  Launch enqueue(const Operation& call, const StreamTask& task);
  void refuse(const std::string& reason);
  bool warm_up(const Operation& call);
  // Adds the collective to a graph. It needs no `open`, since it gets a number in each replay.
  void capture(const Operation& call, const StreamTask& task);

  TraceEvent trace_event(const Operation& call) const;

  // If the last collective was refused, this makes that the communicator's error without waiting
  // for the other ranks to come across it.
  void publish_refusal() const;

 private:
  CollectiveBackend& signed_for_backend(const Operation& call) {
    sign(context_.signature, call);
    return backends_.first();
  }
  template <class Work>
  [[gnu::always_inline]] auto guarded(const Work& work) try {
    return work();
  } catch (...) {
    fail_with_current();
  }
  [[gnu::always_inline]] void run_untraced(const Operation& call) {
    guarded([&] { call.split == nullptr ? signed_for_backend(call).run(call) : run_split(call); });
    finish();
    if (context_.all_on_devices && backends_.is_deferred()) [[unlikely]]
      guarded([&] { backends_.bind(call); });
  }
  [[gnu::cold]] void run_traced(const Operation& call);
  void run_split(const Operation& call);
  void finish() const { finished_.store(context_.sequence, std::memory_order_release); }
  [[noreturn]] void fail_with_current();

  CollectiveContext context_;
  std::atomic<std::uint64_t>& finished_ = context_.group.view.own_local().finished;
  Backends backends_;
  std::optional<std::string> refusal_;  // The reason, if the last collective was refused.
};

// Carries out a `split` or a `duplicate`.
void run_split(CollectiveContext& context, Split& split, const AllGather& all_gather);

}  // namespace yoke::detail

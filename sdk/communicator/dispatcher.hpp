// Numbers each collective, signs it, and hands it to the first backend that supports it.
#pragma once

#include "collective/backend.hpp"
#include "runtime/trace.hpp"

namespace yoke::detail {

// Only the thread with the OpSequencer's turn may use it. A collective is `open`, and
// then `run`, `refuse` or `warm_up`. Any failure in those becomes the communicator's error.
class Dispatcher {
 public:
  using BackendTypes = std::span<const BackendType* const>;
  // All backends, the preferred first. The last that serves a communicator must support everything.
  static BackendTypes backend_types();

  Dispatcher(Group& group, Driver& device, BackendTypes types);

  void open(Kind kind) {
    context_.signature.sequence = static_cast<std::uint32_t>(++context_.sequence);
    context_.signature.kind = kind;
    if (refusal_ || context_.group.errors.any()) [[unlikely]]
      catch_up();
  }
  // Names the open collective, as errors do.
  std::string describe() const { return context_.describe(); }

  void run(const Operation& call) {
    if (may_be_tracing()) return run_traced(call);
    run_untraced(call);
  }
  void refuse(const std::string& reason);
  bool warm_up(const Operation& call);

  // Opens the collective and has its backend add it to the stream, if that backend can.
  // `finish_enqueued` must then follow once the stream has passed it.
  bool try_enqueue(const Operation& call, StreamImpl& stream);
  void finish_enqueued();

  // If the last collective was refused, this makes that the communicator's error without waiting
  // for the other ranks to come across it.
  void publish_refusal() const;

 private:
  CollectiveBackend& backend_for(const Operation& call);
  [[gnu::cold]] void run_traced(const Operation& call);
  void run_untraced(const Operation& call);
  template <class Work>
  auto guarded(const Work& work);
  void finish() const { finished_.store(context_.sequence, std::memory_order_release); }
  void catch_up();
  [[noreturn]] void fail_with_current();

  CollectiveContext context_;
  std::atomic<std::uint64_t>& finished_ = context_.group.view.own_local().finished;
  std::vector<std::unique_ptr<CollectiveBackend>> backends_;
  std::optional<std::string> refusal_;  // The reason, if the last collective was refused.
};

// Carries out a `split` or a `duplicate`. `all_gather` runs one such operation as a part of it.
void run_split(CollectiveContext& context, Split& split,
               const std::function<void(const Operation&)>& all_gather);

}  // namespace yoke::detail

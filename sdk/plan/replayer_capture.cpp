// The part of Replayer that puts a plan into a graph. No host task can go into one, so the caller's
// thread submits all tasks, in their recorded order.
#include "plan/replayer.hpp"

namespace yoke::detail {

class Replayer::Capturer {
 public:
  Capturer(Replayer& owner, Worker& captured) : owner_(owner), hub_(*captured.direct.impl()) {}

  // Whatever fails, the streams that have been forked are joined, so that the capture can end.
  void run() {
    try {
      fork();
      for (; at_ < owner_.recording_.tasks.size(); ++at_)
        std::visit(*this, owner_.recording_.tasks[at_].work);
    } catch (...) {
      join();
      throw;
    }
    join();
  }

  void operator()(const task::Collective& collective) {
    on_stream([&](DirectStream& stream) {
      owner_.communicator_.launch_in_turn(*collective.call, {stream.impl(), 0});
    });
  }

  void operator()(const task::Copy& copy) {
    on_stream([&](DirectStream& stream) {
      if (!stream.try_copy(copy.to, copy.from, copy.bytes)) fail_as_declined("a copy");
    });
  }

  void operator()(const task::Fill& fill) {
    on_stream([&](DirectStream& stream) {
      if (!stream.try_fill(fill.to, fill.element, fill.element_bytes, fill.count))
        fail_as_declined("a fill");
    });
  }

  // The function may use its stream through Yoke, so it runs with no lock held.
  void operator()(const task::Kernel& kernel) {
    run_kernel(kernel, owner_.communicator_.sequencer(),
               [&] { kernel.launch(direct().impl()->native()); });
  }

  void operator()(const task::Record& /*record*/) {
    on_stream([&](DirectStream& stream) { stream.record(*owner_.prepared_[at_].event); });
  }

  void operator()(const task::Wait& wait) {
    on_stream([&](DirectStream& stream) { stream.wait(*owner_.prepared_[wait.record].event); });
  }

  // A plan with a branch has been refused, and a graph's replays are not traced.
  void operator()(const task::Branch& /*branch*/) {}
  void operator()(const task::Label& /*label*/) {}
  void operator()(const task::Mark& /*mark*/) {}

 private:
  DirectStream& direct() const {
    return owner_.workers_[owner_.recording_.tasks[at_].stream].direct;
  }

  static void hold(StreamImpl& stream, const std::function<void()>& work) {
    const auto submit = [&](YokeStream /*plugin_stream*/) {
      work();
      return Outcome{YOKE_OK, ""};
    };
    if (!stream.try_submit("capturing a plan", submit)) {
      fail(ErrorCode::failed_precondition,
           "{}: a stream has got work for the host during a capture", stream.driver().name());
    }
  }

  void on_stream(const std::function<void(DirectStream&)>& work) const {
    hold(*direct().impl(), [&] { work(direct()); });
  }

  static void follow(StreamImpl& stream, StreamImpl& other) {
    hold(stream, [&] { stream.follow_in_graph(other); });
  }

  [[noreturn]] void fail_as_declined(const char* what) const {
    fail(ErrorCode::failed_precondition, "{} declines task {} ({}), so that can't be captured",
         hub_.driver().name(), at_, what);
  }

  void fork() {
    std::vector<StreamImpl*> others;
    for (Worker& worker : owner_.workers_) {
      StreamImpl& stream = *worker.direct.impl();
      // A stream looks out for captures only once its native handle has been asked for.
      stream.native_handle();
      if (const auto failure = stream.failure_so_far()) throw Error(failure->error);
      if (&stream == &hub_) continue;
      others.push_back(&stream);
      if (stream.is_capturing()) {
        also_captured_.push_back(&stream);
      } else {
        stream.checkpoint();
      }
    }
    for (StreamImpl* stream : also_captured_) follow(hub_, *stream);
    for (StreamImpl* stream : others) {
      follow(*stream, hub_);
      if (!stream->is_capturing()) {
        fail(ErrorCode::unsupported, "{}: a second stream can't join a capture",
             hub_.driver().name());
      }
      forked_.push_back(stream);
    }
  }

  // Any stream that was being captured before may be the one on which the capture ends.
  void join() {
    for (StreamImpl* stream : forked_) follow(hub_, *stream);
    for (StreamImpl* stream : also_captured_) follow(*stream, hub_);
  }

  Replayer& owner_;
  StreamImpl& hub_;  // The other streams fork from this one, and join it.
  std::vector<StreamImpl*> also_captured_;
  std::vector<StreamImpl*> forked_;
  std::size_t at_ = 0;
};

void Replayer::capture(Worker& captured) {
  try {
    recording_.memory.check();
    StreamImpl& stream = *captured.direct.impl();
    if (const auto task = find_host_task())
      stream.refuse_if_capturing(fmt::format("a plan whose {} needs the host", *task).c_str());
    if (OpSequencer::replaying != nullptr || is_on_own_stream())
      stream.refuse_if_capturing("a plan that a callback or a kernel enqueues");
  } catch (const Error& error) {
    refuse(error);
  }
  wait_until_idle();
  if (first_to_communicate_ == nullptr) return Capturer(*this, captured).run();

  const OpSequencer::Turn turn(communicator_.sequencer());
  communicator_.catch_up();
  try {
    Capturer(*this, captured).run();
  } catch (...) {
    // The other ranks' graphs have collectives that this one lacks.
    Group& group = communicator_.group();
    group.errors.fail_with_current(group.describe("a plan"));
  }
}

}  // namespace yoke::detail

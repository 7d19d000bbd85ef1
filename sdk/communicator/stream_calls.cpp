// Calls on a stream. A collective that the backend can launch goes straight to the plugin's stream.
// For any other call, the stream's host thread makes the blocking call once the stream's earlier
// work is done, and later work waits for it.
#include "collective/launches.hpp"
#include "communicator/state.hpp"
#include "memory/foreign_memory.hpp"
#include "runtime/observer.hpp"

namespace yoke::detail {

std::shared_ptr<RequestState> CommunicatorState::make_request(
    const std::shared_ptr<StreamImpl>& stream) const {
  auto request = std::make_shared<RequestState>();
  request->stream = stream;
  request->source = sequencer_.source();
  return request;
}

Request CommunicatorState::submit(const std::shared_ptr<StreamImpl>& stream, AddTask add, Work work,
                                  StreamImpl::Precondition precondition) {
  const auto request = make_request(stream);
  auto task = [request, self = shared_from_this(),
               work = std::move(work)](const StreamImpl::EarlierFailure& earlier) mutable {
    std::optional<Error> failure;
    Launch launch;
    try {
      launch = work(*request, earlier);
    } catch (...) {
      failure = current_error();
    }
    // Whoever has waited for the request may then be the one to destroy the communicator.
    work = nullptr;
    self = nullptr;
    if (launch.log) return request->hand_over(std::move(launch));
    request->settle(failure);
    if (failure) throw Error(*failure);
  };
  request->task_id = std::invoke(
      add, stream, request->source, std::move(task), [request] { request->run_callbacks(); },
      std::move(precondition));
  sequencer_.note_task(stream, request->task_id);
  return RequestState::handle(request);
}

// Fails a call because earlier work on its stream has failed.
void CommunicatorState::inherit(const std::string& call, const RequestState& request,
                                const Progress::Failure& earlier) {
  const auto stream = request.stream.lock();
  if (group_->errors.publish_inherited(call, earlier.error) && stream) {
    stream->hand_over_failure(earlier.task_id, sequencer_.source());
  }
  throw group_->errors.take();
}

// The caller has the turn. Returns nothing if the call has to wait for earlier work of the host's.
// Unless `event` is null, it gets the launch's description for the trace.
std::optional<Request> CommunicatorState::try_launch(const std::shared_ptr<StreamImpl>& stream,
                                                     const Operation& call,
                                                     std::optional<TraceEvent>* event) {
  if (!dispatcher_.opens_at_once() || launches()->would_wait(stream)) return std::nullopt;
  std::shared_ptr<RequestState> request;
  const auto launch = [&](std::uint64_t task_id) {
    const StreamTask task{stream, task_id};
    if (task.is_captured()) return dispatcher_.capture(call, task);
    request = make_request(stream);
    request->task_id = task_id;
    sequencer_.note_task(stream, task_id);
    dispatcher_.open_at_once(call.kind);
    if (event != nullptr) *event = dispatcher_.trace_event(call);
    request->hand_over(dispatcher_.enqueue(call, task));
  };
  if (!stream->try_launch(std::cref(launch))) return std::nullopt;
  return RequestState::handle(std::move(request));
}

// No host task can go into a graph, so the caller itself waits for the earlier ones.
Request CommunicatorState::capture_in_turn(const std::shared_ptr<StreamImpl>& stream,
                                           const Operation& call, OpSequencer::Ticket ticket) {
  sequencer_.begin(ticket);
  dispatcher_.catch_up();
  stream->wait_for_earlier_work();
  std::optional<Request> request = try_launch(stream, call, nullptr);
  if (!request)
    fail(ErrorCode::failed_precondition, "its stream is being captured after a failure");
  sequencer_.end(ticket);
  return std::move(*request);
}

Request CommunicatorState::submit_collective(const std::shared_ptr<StreamImpl>& stream,
                                             const Operation& call, Enqueueing enqueueing,
                                             OpSequencer::Ticket ticket,
                                             const std::function<void()>& on_success) {
  const bool launches = enqueueing != Enqueueing::never;
  Work work = [=, this, stored = std::make_shared<StoredOperation>(call)](
                  RequestState& state, const StreamImpl::EarlierFailure& earlier) -> Launch {
    const OpSequencer::Turn turn(sequencer_, ticket);
    sequencer_.begin(ticket);
    dispatcher_.open(stored->kind);
    if (earlier) inherit(dispatcher_.describe(), state, *earlier);
    if (launches) {
      const Span span([&] { return dispatcher_.trace_event(*stored); });
      const auto own = state.stream.lock();
      return dispatcher_.enqueue(*stored, {own, own->running_task()});
    }
    dispatcher_.run(*stored);
    if (on_success) on_success();
    return {};
  };
  return submit(stream, launches ? &StreamImpl::enqueue_exclusive : &StreamImpl::communicate,
                std::move(work), sequencer_.precondition_of(ticket));
}

Request CommunicatorState::enqueue(const Stream& stream, const Operation& arguments,
                                   const std::function<void()>& on_success) {
  group_->check_process();
  const std::shared_ptr<StreamImpl>& impl = Access::impl(stream);
  StoredOperation call(arguments);
  const char* const name = name_of_kind(call.kind);
  Enqueueing how = Enqueueing::never;
  try {
    validate(call);
    how = enqueueing(call, *impl);
    if (how != Enqueueing::at_once) impl->refuse_if_capturing("a collective that needs the host");
    record_use(*call.from, impl);
    if (call.to != call.from) record_use(*call.to, impl);
  } catch (...) {
    enqueue_refusal(impl, call.kind, name, current_error());
  }

  std::optional<ObservedWork> observed;
  std::shared_ptr<EventImpl> before;
  if (how == Enqueueing::at_once) {
    observed.emplace(stream, WorkKind::kernel, name);
    if (tracing() && !impl->is_capturing()) before = impl->record_event(true);
  }
  std::optional<TraceEvent> event;
  std::optional<Request> request;
  const auto at_once = [&] {
    if (how == Enqueueing::at_once) request = try_launch(impl, call, before ? &event : nullptr);
    return request.has_value();
  };
  const auto add = [&](OpSequencer::Ticket ticket) {
    request = how == Enqueueing::at_once && impl->is_capturing()
                  ? capture_in_turn(impl, call, ticket)
                  : submit_collective(impl, call, how, ticket, on_success);
  };
  sequencer_.reserve(impl, name, std::cref(add), std::cref(at_once));
  if (event) trace_on_stream(std::move(*event), *impl, before);
  impl->wait_if_shared();
  return std::move(*request);
}

void CommunicatorState::enqueue_refusal(const std::shared_ptr<StreamImpl>& stream, Kind kind,
                                        const char* name, const Error& error) {
  sequencer_.reserve(stream, name, [&](OpSequencer::Ticket ticket) {
    const auto work = [=, this](RequestState& /*state*/,
                                const StreamImpl::EarlierFailure& /*earlier*/) {
      const OpSequencer::Turn turn(sequencer_, ticket);
      sequencer_.begin(ticket);
      dispatcher_.open(kind);
      dispatcher_.refuse(error.what());
      return Launch();
    };
    submit(stream, &StreamImpl::communicate_on_host, work, sequencer_.precondition_of(ticket));
  });  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): the stream's task owns the work
  throw refusal_of(group_->describe(name), error);
}

Request CommunicatorState::enqueue(const Stream& stream, std::span<const Transfer> transfers,
                                   const char* name, std::function<void(RequestState&)> work,
                                   std::function<void()> withdraw) {
  group_->check_process();
  const bool sends = std::ranges::any_of(transfers, &Transfer::sends);
  const std::shared_ptr<StreamImpl>& impl = Access::impl(stream);
  try {
    impl->refuse_if_capturing(name);
    for (const Transfer& transfer : transfers) record_use(transfer.buffer, impl);
    Work task = [this, name, sends, work = std::move(work), withdraw = std::move(withdraw)](
                    RequestState& state, const StreamImpl::EarlierFailure& earlier) {
      // A receive has no input that a failed call could have left undefined.
      if (earlier && (earlier->source == 0 || sends)) {
        if (withdraw) withdraw();
        inherit(group_->describe(name), state, *earlier);
      }
      work(state);
      return Launch();
    };
    Request request = submit(impl, &StreamImpl::communicate, std::move(task));
    impl->wait_if_shared();
    return request;
  } catch (...) {
    group_->errors.fail_with_current(group_->describe(name));
  }
}

}  // namespace yoke::detail

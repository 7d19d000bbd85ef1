// Calls on a stream. Unless a backend can enqueue a collective itself, the stream's host thread
// makes the blocking call once the stream's earlier work is done, and later work waits for it.
#include "communicator/state.hpp"
#include "memory/foreign_memory.hpp"

namespace yoke::detail {

Request CommunicatorState::submit(const std::shared_ptr<StreamImpl>& stream, Work work,
                                  bool uses_stream) {
  const auto request = std::make_shared<RequestState>();
  request->stream = stream;
  request->source = sequencer_.source();
  auto task = [request, self = shared_from_this(),
               work = std::move(work)](const StreamImpl::EarlierFailure& earlier) mutable {
    std::optional<Error> failure;
    try {
      work(*request, earlier);
    } catch (...) {
      failure = current_error();
    }
    // Whoever has waited for the request may then be the one to destroy the communicator.
    work = nullptr;
    self = nullptr;
    request->settle(failure);
    if (failure) throw Error(*failure);
  };
  request->task_id =
      std::invoke(uses_stream ? &StreamImpl::communicate : &StreamImpl::communicate_on_host, stream,
                  request->source, std::move(task), [request] { request->run_callbacks(); });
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

Request CommunicatorState::enqueue(const Stream& stream, const Operation& arguments,
                                   const std::function<void()>& on_success) {
  group_->check_process();
  const std::shared_ptr<StreamImpl>& impl = Access::impl(stream);
  const auto call = std::make_shared<StoredOperation>(arguments);
  const char* const name = name_of_kind(call->kind);
  try {
    impl->refuse_if_capturing("a collective");
    validate(*call);
    for (const PointerInfo& pointer : call->pointers) record_use(pointer, impl);
  } catch (...) {
    enqueue_refusal(impl, call->kind, name, current_error());
  }

  Request request;
  sequencer_.reserve(impl, name, [&](OpSequencer::Ticket ticket) {
    const bool is_enqueued = sequencer_.is_due(ticket) && dispatcher_.try_enqueue(*call, *impl);
    request =
        submit(impl, [=, this](RequestState& state, const StreamImpl::EarlierFailure& earlier) {
          const OpSequencer::Turn turn(sequencer_, ticket);
          sequencer_.begin(ticket);
          if (!is_enqueued) dispatcher_.open(call->kind);
          if (earlier) inherit(dispatcher_.describe(), state, *earlier);
          if (is_enqueued) return dispatcher_.finish_enqueued();
          dispatcher_.run(*call);
          if (on_success) on_success();
        });
  });
  impl->wait_if_shared();
  return request;
}

void CommunicatorState::enqueue_refusal(const std::shared_ptr<StreamImpl>& stream, Kind kind,
                                        const char* name, const Error& error) {
  sequencer_.reserve(stream, name, [&](OpSequencer::Ticket ticket) {
    Work work = [=, this](RequestState& /*state*/, const StreamImpl::EarlierFailure& /*earlier*/) {
      const OpSequencer::Turn turn(sequencer_, ticket);
      sequencer_.begin(ticket);
      dispatcher_.open(kind);
      dispatcher_.refuse(error.what());
    };
    submit(stream, std::move(work), /*uses_stream=*/false);
  });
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
    Request request =
        submit(impl, [this, name, sends, work = std::move(work), withdraw = std::move(withdraw)](
                         RequestState& state, const StreamImpl::EarlierFailure& earlier) {
          // A receive has no input that a failed call could have left undefined.
          if (!earlier || (earlier->source != 0 && !sends)) return work(state);
          if (withdraw) withdraw();
          inherit(group_->describe(name), state, *earlier);
        });
    impl->wait_if_shared();
    return request;
  } catch (...) {
    group_->errors.fail_with_current(group_->describe(name));
  }
}

}  // namespace yoke::detail

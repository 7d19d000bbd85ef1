#include "backend/executor.hpp"

#include <c10/core/StreamGuard.h>
#include <c10/util/ScopeExit.h>
#include <pthread.h>

#include <thread>

#include "backend/enqueued/failures.hpp"
#include "backend/native_device.hpp"
#include "device/target.hpp"

namespace torch_yoke {
namespace {

struct ExecutorRegistry {
  std::mutex mutex;
  std::vector<std::weak_ptr<Executor>> executors;
};

ExecutorRegistry& executor_registry() {
  static auto* const registry = new ExecutorRegistry;
  return *registry;
}

// On a worker thread, this is its executor.
thread_local const Executor* worker_of = nullptr;

// While a thread runs a callback, this says which one, and to which executor it was added.
struct RunningCallback {
  const Executor* executor = nullptr;
  std::uint64_t number = 0;
};
thread_local RunningCallback running_callback;

// Returns the error if the call's stream is being captured. The call is still to be run, so that
// the other ranks learn of that error, but it no longer touches the device.
std::exception_ptr replace_if_captured(Call& call) try {
  refuse_if_capturing(call.device, call.name);
  return nullptr;
} catch (const std::exception&) {
  const std::exception_ptr refusal = std::current_exception();
  call.task = [refusal](TaskCommunicator& /*communicator*/) { std::rethrow_exception(refusal); };
  call.device = c10::kCPU;
  return refusal;
}

}  // namespace

Executor::Executor(yoke::Communicator communicator, std::vector<std::int64_t> global_ranks)
    : group_(std::move(communicator), std::move(global_ranks)),
      order_(group_, [this](const std::string& reason) { abort(reason); }) {}

std::shared_ptr<Executor> Executor::create(yoke::Communicator communicator, Timeout timeout,
                                           std::vector<std::int64_t> global_ranks) {
  std::shared_ptr<Executor> executor(
      new Executor(std::move(communicator), std::move(global_ranks)));
  executor->set_timeout(timeout);
  executor->group_.get()->before_release(
      [weak = executor->weak_from_this()](const yoke::Error& error) {
        if (const auto own = weak.lock()) handle_failure(*own, error);
      });
  set_wait_check(check_wait);
  auto& [mutex, executors] = executor_registry();
  const std::lock_guard lock(mutex);
  std::erase_if(executors, [](const auto& one) { return one.expired(); });
  executors.push_back(executor);
  return executor;
}

std::vector<std::shared_ptr<Executor>> Executor::all() {
  std::vector<std::shared_ptr<Executor>> live;
  const std::lock_guard lock(executor_registry().mutex);
  for (const auto& weak : executor_registry().executors) {
    auto executor = weak.lock();
    if (executor && !executor->is_inherited()) live.push_back(std::move(executor));
  }
  return live;
}

std::shared_ptr<Executor> Executor::duplicate() {
  std::shared_ptr<Executor> copy;
  run([&](yoke::Communicator& communicator) {
    copy = create(communicator.duplicate(), group_.timeout(), group_.global_ranks());
  });
  const std::lock_guard lock(duplicates_mutex_);
  std::erase_if(duplicates_, [](const auto& one) { return one.expired(); });
  duplicates_.push_back(copy);
  return copy;
}

std::vector<std::shared_ptr<Executor>> Executor::duplicates() const {
  std::vector<std::shared_ptr<Executor>> live;
  const std::lock_guard lock(duplicates_mutex_);
  for (const auto& weak : duplicates_) {
    if (auto copy = weak.lock()) live.push_back(std::move(copy));
  }
  return live;
}

bool Executor::submit(Call call, bool blocking) {
  const bool enqueues = call.is_on_device && !is_inherited() && enqueued_.takes(call.device);
  const bool is_inline = order_.try_begin_inline(running_callback.number, blocking || enqueues);
  if (is_inline && enqueues) {
    const auto end = c10::make_scope_exit([this] { order_.end_inline(); });
    if (const std::exception_ptr failure = enqueued_.enqueue(call, blocking)) report(failure);
    return true;
  }
  const std::exception_ptr refusal = replace_if_captured(call);
  run_on_host(std::move(call), is_inline);
  if (refusal) std::rethrow_exception(refusal);
  return false;
}

void Executor::run_on_host(Call call, bool is_inline) {
  if (is_inline) {
    const std::exception_ptr failure = run_blocking(call.task, call.device, call.timeout);
    order_.end_inline();
    call.work->end(failure);
    return;
  }
  if (is_inherited()) {
    // A forked child has no worker. The communicator refuses the call there, and says why.
    call.work->end(run_blocking(call.task, call.device, call.timeout));
    return;
  }
  const c10::intrusive_ptr<Work> work = call.work;
  push(std::move(call));
  // A callback that C++ has added to a future runs on the worker, and may wait for this call.
  if (worker_of != this) return;
  while (!work->isCompleted()) run_next();
}

std::optional<std::exception_ptr> Executor::try_run_inline(const CollectiveTask& task,
                                                           Timeout timeout) {
  if (!order_.try_begin_inline(running_callback.number, true)) return std::nullopt;
  std::exception_ptr failure = run_blocking(task, c10::kCPU, timeout);
  order_.end_inline();
  return failure;
}

std::exception_ptr Executor::run_blocking(const CollectiveTask& task, c10::Device device,
                                          Timeout timeout) {
  const auto on_communicator = [&](yoke::Communicator& communicator) {
    TaskCommunicator blocking(communicator, device);
    task(blocking);
  };
  return group_.run(std::cref(on_communicator), timeout);
}

void Executor::run(const Task& task) {
  const auto work = c10::make_intrusive<Work>(-1, c10d::OpType::UNKNOWN, nullptr, 0,
                                              std::vector<at::Tensor>(), std::vector<at::Tensor>());
  submit({work, [&](TaskCommunicator& communicator) { task(communicator.own()); }}, true);
  // The task may refer to the caller's variables, so this wait can't be cut short.
  work->wait_until_ended();
  work->wait();
}

void Executor::push(Call call) {
  call.work->set_dependencies({.executors = {weak_from_this()}});
  std::optional<c10::Event> inputs_ready;
  if (!call.device.is_cpu()) {
    const c10::DeviceType type = call.device.type();
    inputs_ready.emplace(type).record(c10::impl::getDeviceGuardImpl(type)->getStream(call.device));
  }
  order_.push({std::move(call), std::move(inputs_ready)},
              [this] { std::thread(&Executor::worker_loop, shared_from_this()).detach(); });
}

void Executor::worker_loop() {
  pthread_setname_np(pthread_self(), "yoke-torch");
  worker_of = this;
  while (run_next()) {
  }
}

// Returns false if the queue is closed and empty.
bool Executor::run_next() {
  std::optional<CallOrder::Queued> queued = order_.pop();
  if (!queued) return false;
  const std::exception_ptr failure = run_queued(*queued);
  order_.mark_executed();
  queued->call.work->end(failure);
  // Dropping a tensor may need Python, so it must happen before the task counts as ended.
  queued.reset();
  order_.mark_ended();
  return true;
}

// On a device, the operators that the task calls run on a side stream, and overlap with the user's.
std::exception_ptr Executor::run_queued(const CallOrder::Queued& queued) {
  const Call& call = queued.call;
  if (!queued.inputs_ready) return run_blocking(call.task, call.device, call.timeout);
  const auto task = [&](yoke::Communicator& communicator) {
    const c10::StreamGuard guard(side_stream_on(queued.call.device));
    queued.inputs_ready->synchronize();
    TaskCommunicator blocking(communicator, call.device);
    call.task(blocking);
    guard.current_stream().synchronize();
  };
  return group_.run(task, call.timeout);
}

const c10::Stream& Executor::side_stream_on(c10::Device device) {
  if (!side_streams_.contains(device)) {
    const auto* const streams = c10::impl::getDeviceGuardImpl(device.type());
    side_streams_.emplace(device, streams->getStreamFromGlobalPool(device, true));
  }
  return side_streams_.at(device);
}

void Executor::start_message(const std::function<yoke::Request(yoke::Communicator&)>& start,
                             c10::intrusive_ptr<Work> work,
                             std::function<int(const yoke::Request&)> on_success) {
  yoke::Request request;
  try {
    request = start(*group_.get());
  } catch (const yoke::Error& error) {
    if (needs_abort(error)) abort(error.what());
    work->end(group_.record_failure(error));
    return;
  } catch (const c10::DistBackendError& error) {
    // A collective has failed on the stream, and the other end must not wait for this message.
    abort(cause_of(error));
    work->end(std::current_exception());
    return;
  }
  work->set_dependencies({.messages = {request}});
  order_.begin_message();
  request.then([self = shared_from_this(), request, work = std::move(work),
                on_success = std::move(on_success)](const yoke::Error* error) mutable {
    self->finish_message(request, error, std::move(work), std::move(on_success));
  });
}

void Executor::finish_message(const yoke::Request& request, const yoke::Error* error,
                              c10::intrusive_ptr<Work> work,
                              std::function<int(const yoke::Request&)> on_success) {
  std::exception_ptr failure = error != nullptr ? group_.record_failure(*error) : nullptr;
  int source = -1;
  try {
    if (!failure) source = on_success(request);
  } catch (...) {
    failure = std::current_exception();
  }
  const bool has_callbacks = work->set_result(failure, source);
  auto notify = [self = shared_from_this(), work = std::move(work),
                 held = std::move(on_success)]() mutable {
    work->notify();
    // Dropping a tensor may need Python, so it must happen before the message counts as ended.
    work = nullptr;
    held = nullptr;
    self->order_.end_message();
  };
  // A callback may wait for a further message, whose work only this thread can complete.
  if (has_callbacks) {
    message_callbacks_.run(std::move(notify));
  } else {
    notify();
  }
}

void Executor::add_callback(std::function<void()> callback) {
  // This lock gives the callbacks the same order in all groups.
  static auto* const adding = new std::mutex;
  static std::uint64_t last_number = 0;
  const std::vector<std::shared_ptr<Executor>> live = all();
  const std::lock_guard lock(*adding);
  const std::uint64_t number = ++last_number;
  order_.begin_callback();
  for (const auto& executor : live) executor->order_.reserve(number);
  collective_callbacks_.run(
      [self = shared_from_this(), number, callback = std::move(callback)]() mutable {
        running_callback = {self.get(), number};
        // Dropping the callback may need Python, so it must happen before that counts as ended.
        std::exchange(callback, nullptr)();
        running_callback = {};
        for (const auto& executor : all()) executor->order_.release(number);
        self->order_.end_callback();
      });
}

const Executor* Executor::of_running_callback() { return running_callback.executor; }
bool Executor::is_worker_thread() { return worker_of != nullptr; }

void Executor::throw_unreported_failure() {
  const std::optional<yoke::Error> failure = enqueued_.unreported_failure();
  if (!failure) return;
  enqueued_.note_reported();
  report(group_.record_failure(*failure));
}

void Executor::finish_awaited_calls() {
  if (!enqueued_.drain_awaited()) {
    enqueued_.drain();
    throw_unreported_failure();
  }
  enqueued_.note_reported();
}

void Executor::set_timeout(Timeout timeout) {
  group_.set_timeout(timeout);
  for (const auto& copy : duplicates()) copy->set_timeout(timeout);
}

void Executor::abort(const AbortReason& reason) {
  group_.abort(reason);
  order_.mark_aborted();
  for (const auto& copy : duplicates()) copy->abort(reason);
}

void Executor::cancel_calls(const std::string& reason) {
  if (!order_.wait_until_quiet(Timeout(0)) || enqueued_.is_pending()) abort(reason);
}

void Executor::shut_down() {
  if (is_inherited()) return;
  // The group's worker and its callbacks would wait for themselves.
  const bool waits = worker_of != this && of_running_callback() != this;
  std::shared_ptr<yoke::Communicator> communicator;  // It is destroyed outside the order's lock.
  // Ctrl-C can abort the group only while that has its communicator.
  enqueued_.drain();
  order_.shut_down(waits, [&] { communicator = group_.release(); });
  enqueued_.close();
  // That may have cleared other groups' failures from the streams too.
  for (const auto& other : all()) {
    if (other->group_.error()) other->enqueued_.note_hidden();
  }
  throw_unreported_failure();
}

void Executor::close() {
  if (!is_inherited()) order_.close();
}

std::function<void(const std::string&)> Executor::snapshot_collectives() {
  struct Busy {
    std::weak_ptr<Executor> executor;
    std::optional<std::uint64_t> ended;
    yoke::Request last_enqueued;
  };
  std::vector<Busy> busy;
  for (const auto& executor : all()) {
    busy.push_back({executor, executor->order_.progress_if_busy(), executor->enqueued_.last()});
  }
  return [busy](const std::string& reason) {
    for (const auto& [weak, ended, last_enqueued] : busy) {
      const auto executor = weak.lock();
      if (!executor) continue;
      if ((ended && executor->order_.progress_if_busy() == ended) ||
          executor->enqueued_.is_pending(last_enqueued)) {
        executor->abort(reason);
      }
    }
  };
}

void Executor::drain_at_exit(bool has_failed) {
  // The program may have waited for its last call, whose thread still needs a moment to finish.
  constexpr std::chrono::milliseconds kGrace{500};
  constexpr std::chrono::seconds kLongest{10};
  set_failure_alarm(nullptr);
  for (const auto& executor : all()) {
    if (!has_failed) executor->enqueued_.drain();
    if (executor->order_.wait_until_quiet(kGrace) && !executor->enqueued_.is_pending()) continue;
    executor->abort("its process is exiting");
    executor->order_.wait_until_quiet(kLongest);
  }
  for (const auto& executor : all()) executor->enqueued_.drain();
  if (has_failed) return;
  for (const auto& executor : all()) executor->throw_unreported_failure();
}

}  // namespace torch_yoke

#include "backend/executor.hpp"

#include <c10/core/StreamGuard.h>
#include <pthread.h>

#include <thread>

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

}  // namespace

Executor::Executor(yoke::Communicator communicator, std::vector<std::int64_t> global_ranks)
    : group_(std::move(communicator), std::move(global_ranks)),
      order_(group_, [this](const std::string& reason) { abort(reason); }) {}

std::shared_ptr<Executor> Executor::create(yoke::Communicator communicator, Timeout timeout,
                                           std::vector<std::int64_t> global_ranks) {
  std::shared_ptr<Executor> executor(
      new Executor(std::move(communicator), std::move(global_ranks)));
  executor->set_timeout(timeout);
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

void Executor::submit(Call call, bool blocking) {
  if (order_.try_begin_inline(running_callback.number, blocking)) {
    const std::exception_ptr failure = group_.run(call.task, call.timeout);
    order_.end_inline();
    call.work->end(failure);
    return;
  }
  if (is_inherited()) {
    // A forked child has no worker. The communicator refuses the call there, and says why.
    call.work->end(group_.run(call.task, call.timeout));
    return;
  }
  const c10::intrusive_ptr<Work> work = call.work;
  enqueue(std::move(call));
  // A callback that C++ has added to a future runs on the worker, and may wait for this call.
  if (worker_of != this) return;
  while (!work->isCompleted()) run_next();
}

void Executor::run(Task task) {
  const auto work = c10::make_intrusive<Work>(-1, c10d::OpType::UNKNOWN, nullptr, 0,
                                              std::vector<at::Tensor>(), std::vector<at::Tensor>());
  submit({work, std::move(task)}, true);
  // The task may refer to the caller's variables, so this wait can't be cut short.
  work->wait_until_ended();
  work->wait();
}

void Executor::enqueue(Call call) {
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
  if (!queued.inputs_ready) return group_.run(call.task, call.timeout);
  const auto task = [&](yoke::Communicator& communicator) {
    const c10::StreamGuard guard(side_stream_on(queued.call.device));
    queued.inputs_ready->synchronize();
    queued.call.task(communicator);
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

void Executor::set_timeout(Timeout timeout) {
  group_.set_timeout(timeout);
  for (const auto& copy : duplicates()) copy->set_timeout(timeout);
}

void Executor::abort(const std::string& reason) {
  group_.abort(reason);
  order_.mark_aborted();
  for (const auto& copy : duplicates()) copy->abort(reason);
}

void Executor::shut_down() {
  if (is_inherited()) return;
  // The group's worker and its callbacks would wait for themselves.
  const bool waits = worker_of != this && of_running_callback() != this;
  std::shared_ptr<yoke::Communicator> communicator;  // It is destroyed outside the order's lock.
  order_.shut_down(waits, [&] { communicator = group_.release(); });
}

void Executor::close() {
  if (!is_inherited()) order_.close();
}

std::function<void(const std::string&)> Executor::snapshot_collectives() {
  std::vector<std::pair<std::weak_ptr<Executor>, std::uint64_t>> busy;
  for (const auto& executor : all()) {
    if (const auto ended = executor->order_.progress_if_busy()) busy.emplace_back(executor, *ended);
  }
  return [busy](const std::string& reason) {
    for (const auto& [weak, ended] : busy) {
      const auto executor = weak.lock();
      if (executor && executor->order_.progress_if_busy() == ended) executor->abort(reason);
    }
  };
}

void Executor::drain_at_exit() {
  // The program may have waited for its last call, whose thread still needs a moment to finish.
  constexpr std::chrono::milliseconds kGrace{500};
  constexpr std::chrono::seconds kLongest{10};
  for (const auto& executor : all()) {
    if (executor->order_.wait_until_quiet(kGrace)) continue;
    executor->abort("its process is exiting");
    executor->order_.wait_until_quiet(kLongest);
  }
}

}  // namespace torch_yoke

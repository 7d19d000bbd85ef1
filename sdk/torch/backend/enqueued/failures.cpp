#include "backend/enqueued/failures.hpp"

#include <cstdio>
#include <cstring>
#include <thread>

#include "backend/executor.hpp"
#include "device/devices.hpp"

namespace torch_yoke {
namespace {

// A main thread that runs no Python code for so long may be waiting for another thread, which
// could go on with undefined results.
constexpr std::chrono::seconds kLongestUnreported{10};

std::atomic<void (*)()> failure_alarm{nullptr};
std::atomic<bool> may_have_hidden_failure{false};

std::shared_ptr<Executor> group_with(const yoke::Error& error) {
  for (const auto& executor : Executor::all()) {
    const std::optional<yoke::Error> own = executor->group().error();
    if (own && std::strcmp(own->what(), error.what()) == 0) return executor;
  }
  return nullptr;
}

// Yoke can't see PyTorch's events, so any other group's call may be waiting for the failed one. It
// would give undefined data to ranks that know of no failure.
void abort_calls_beside(const Executor& failed, c10::Device device, const yoke::Error& error) {
  for (const auto& other : Executor::all()) {
    EnqueuedCalls& calls = other->enqueued();
    if (other.get() == &failed || calls.device() != device || !calls.may_be_running()) continue;
    other->abort(error);
  }
}

void end_process_unless_reported(const std::weak_ptr<Executor>& weak) {
  std::this_thread::sleep_for(kLongestUnreported);
  const auto executor = weak.lock();
  if (!executor || failure_alarm == nullptr) return;
  const std::optional<yoke::Error> failure = executor->enqueued().unreported_failure();
  if (!failure) return;
  std::fprintf(stderr,
               "torch_yoke ends the process, since its main thread has not taken the failure of a "
               "collective, whose results are undefined: %s\n",
               failure->what());
  std::abort();
}

}  // namespace

void handle_failure(Executor& executor, const yoke::Error& error) {
  EnqueuedCalls& calls = executor.enqueued();
  calls.note_error(error);
  const c10::Device device = calls.device();
  if (device.is_cpu() || device.type() == kYoke || !calls.unreported_failure()) return;
  abort_calls_beside(executor, device, error);
  if (const auto alarm = failure_alarm.load()) alarm();
  std::thread(end_process_unless_reported, executor.weak_from_this()).detach();
}

void set_failure_alarm(void (*alarm)()) { failure_alarm = alarm; }
void expect_hidden_failure() { may_have_hidden_failure = true; }

void throw_hidden_failure() {
  if (!may_have_hidden_failure) return;
  for (const auto& executor : Executor::all()) {
    if (executor->enqueued().is_hidden()) executor->throw_unreported_failure();
  }
}

void note_hidden_failure(const yoke::Error& error) {
  if (const auto executor = group_with(error)) executor->enqueued().note_hidden();
}

std::exception_ptr as_group_error(const yoke::Error& error) {
  const auto executor = group_with(error);
  return as_torch_error(error,
                        executor ? executor->group().global_ranks() : std::vector<std::int64_t>());
}

AbortReason cause_of(const c10::DistBackendError& exception) {
  std::string text = exception.what_without_backtrace();
  for (const auto& executor : Executor::all()) {
    const std::optional<yoke::Error> own = executor->group().error();
    if (own && text.find(own->what()) != std::string::npos) return *own;
  }
  return text;
}

void report(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const c10::DistBackendError&) {
    // What a task throws on a worker thread goes no further than its work.
    if (Executor::is_worker_thread()) throw;
    for (const auto& executor : Executor::all()) {
      if (executor->group().error()) executor->enqueued().note_reported();
    }
    throw;
  }
}

void check_wait(const yoke::Error* failure) {
  if (failure == nullptr) {
    if (!Executor::is_worker_thread()) throw_hidden_failure();
  } else if (!failure->ranks().empty() || group_with(*failure)) {
    report(as_group_error(*failure));
  }
}

}  // namespace torch_yoke

#include "backend/futures.hpp"

#include <c10/core/DeviceGuard.h>

#include "backend/executor.hpp"

namespace torch_yoke {
namespace {

struct PendingFutures {
  std::mutex mutex;
  // An entry holds its future, so that no other one gets the address.
  std::unordered_map<const c10::ivalue::Future*, std::pair<FuturePointer, Dependencies>>
      dependencies;
};

PendingFutures& pending_futures() {
  static auto* const all = new PendingFutures;
  return *all;
}

void forget_dependencies(c10::ivalue::Future& future) {
  std::unique_lock lock(pending_futures().mutex);
  const auto entry = pending_futures().dependencies.extract(&future);
  lock.unlock();
}

void open_after(c10::ivalue::Future& gate, c10::ivalue::Future& future) {
  try {
    c10::OptionalDeviceGuard guard;
    if (!future.devices().empty()) guard.reset_device(future.devices()[0]);
    future.waitAndThrow();
    gate.markCompleted(c10::IValue(), future.storages());
  } catch (const std::exception&) {
    gate.setErrorIfNeeded(std::current_exception());
  }
}

// PyTorch keeps the type and the text of the callback's exception, and then its traceback.
std::exception_ptr error_of_callback(const c10::ivalue::Future& future) {
  constexpr std::string_view kStart = "running the callback: DistBackendError: yoke ";
  const std::string text = future.tryRetrieveErrorMessage();
  const std::size_t found = text.find(kStart);
  if (found == std::string::npos) return future.exception_ptr();
  const std::size_t start = found + kStart.rfind("yoke");
  const std::string message = text.substr(start, text.find("\n\nAt:", start) - start);
  return std::make_exception_ptr(c10::DistBackendError({__func__, __FILE__, __LINE__}, message));
}

}  // namespace

void Dependencies::add(const Dependencies& other) {
  for (const std::weak_ptr<Executor>& executor : other.executors) {
    const auto is_same = [&](const auto& known) { return known.lock() == executor.lock(); };
    if (std::ranges::none_of(executors, is_same)) executors.push_back(executor);
  }
  messages.insert(messages.end(), other.messages.begin(), other.messages.end());
}

void track_dependencies(const FuturePointer& future, const Dependencies& dependencies) {
  if (dependencies.executors.empty() && dependencies.messages.empty()) return;
  {
    const std::lock_guard lock(pending_futures().mutex);
    pending_futures().dependencies.try_emplace(future.get(), future, dependencies);
  }
  future->addCallback(forget_dependencies, /*uses_future=*/false);
}

Dependencies dependencies_of(const c10::ivalue::Future& future) {
  if (future.completed()) return {};
  const std::lock_guard lock(pending_futures().mutex);
  const auto found = pending_futures().dependencies.find(&future);
  if (found == pending_futures().dependencies.end()) return {};
  return found->second.second;
}

FuturePointer gate_for(const FuturePointer& future) {
  const Dependencies dependencies = dependencies_of(*future);
  // A message may come at any time, so no collective can wait behind its callback.
  if (dependencies.executors.empty() || !dependencies.messages.empty()) return nullptr;
  const std::shared_ptr<Executor> executor = dependencies.executors[0].lock();
  if (!executor || executor->is_inherited()) return nullptr;
  if (const Executor* const outer = Executor::of_running_callback()) {
    // A callback that another callback adds is part of that one, and uses its reservation.
    if (outer != executor.get() || dependencies.executors.size() > 1) future->wait();
    return nullptr;
  }
  FuturePointer gate = future->createInstance(c10::NoneType::get());
  executor->add_callback([gate, future] { open_after(*gate, *future); });
  return gate;
}

FuturePointer keeping_backend_errors(const FuturePointer& future) {
  FuturePointer kept = future->createInstance(future->elementType());
  future->addCallback([kept](c10::ivalue::Future& ended) {
    if (ended.hasError()) {
      kept->setError(error_of_callback(ended));
    } else {
      kept->markCompleted(ended.constValue(), ended.storages());
    }
  });
  return kept;
}

void start_message_timeouts(c10::ivalue::Future& future) {
  const Dependencies dependencies = dependencies_of(future);
  if (dependencies.messages.empty()) return;
  future.addCallback([waiters = std::make_shared<Waiters>(dependencies, /*may_give_up=*/true)](
                         c10::ivalue::Future& /*ended*/) {},
                     /*uses_future=*/false);
}

void await_messages(c10::ivalue::Future& future) {
  Dependencies dependencies = dependencies_of(future);
  if (dependencies.messages.empty()) return;
  const auto work = c10::make_intrusive<Work>(-1, c10d::OpType::UNKNOWN, nullptr, 0,
                                              std::vector<at::Tensor>(), std::vector<at::Tensor>());
  work->set_dependencies(std::move(dependencies));
  future.addCallback([work](c10::ivalue::Future& /*ended*/) { work->end(nullptr); },
                     /*uses_future=*/false);
  work->wait();
}

}  // namespace torch_yoke

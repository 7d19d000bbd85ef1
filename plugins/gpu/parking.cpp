#include "gpu/parking.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace yoke::gpu {

Signal& Parking::create(const Device& device) {
  const auto is_its = [&](const Signal& signal) { return signal.device == device.index; };
  std::unique_lock lock(mutex_);
  if (std::ranges::none_of(spare_, is_its)) {
    lock.unlock();
    const std::vector<SignalMemory> fresh = vendor::allocate_signals();
    lock.lock();
    for (const SignalMemory& memory : fresh) spare_.push_back({memory, device.index});
  }
  live_.splice(live_.end(), spare_, std::ranges::find_if(spare_, is_its));
  live_.back().awaited = 0;
  live_.back().value() = 0;
  live_.back().lifetime = std::make_shared<char>();
  return live_.back();
}

void Parking::destroy(const Signal& signal) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(live_, &signal, [](const Signal& live) { return &live; });
  if (found == live_.end()) throw plugin::Failure(YOKE_INVALID_ARGUMENT, "no such signal");
  found->lifetime = nullptr;
  spare_.splice(spare_.end(), live_, found);
}

bool Parking::park(YokeStream stream, Signal& signal, std::uint64_t value) {
  std::unique_lock lock(mutex_);
  if (running_ > 0) return false;
  const std::uint64_t before = std::exchange(signal.awaited, std::max(signal.awaited, value));
  lock.unlock();
  try {
    vendor::wait_signal(stream->native, signal.memory, value);
  } catch (...) {
    lock.lock();
    if (signal.awaited == value) signal.awaited = before;
    throw;
  }
  stream->note_parked([now = signal.value(), lifetime = std::weak_ptr(signal.lifetime), value] {
    return now >= value || lifetime.expired();
  });
  return true;
}

bool Parking::try_begin_call() {
  const std::lock_guard lock(mutex_);
  const auto holds_a_stream = [](const Signal& signal) { return signal.value() < signal.awaited; };
  if (std::ranges::any_of(live_, holds_a_stream)) return false;
  ++running_;
  return true;
}

void Parking::end_call() {
  const std::lock_guard lock(mutex_);
  --running_;
}

void Parking::run_or_defer(DeferredCall call) {
  if (try_begin_call()) {
    const std::unique_ptr<Parking, void (*)(Parking*)> end(this,
                                                           [](Parking* it) { it->end_call(); });
    if (call()) return;
  }
  const std::lock_guard lock(mutex_);
  deferred_.push_back(std::move(call));
}

void Parking::run_deferred() {
  std::unique_lock lock(mutex_);
  if (deferred_.empty()) return;
  std::deque<DeferredCall> calls = std::exchange(deferred_, {});
  lock.unlock();
  for (DeferredCall& call : calls) {
    try {
      run_or_defer(std::move(call));
    } catch (const plugin::Failure& failure) {
      // The hook that asked for it has long returned.
      host_.log(YOKE_LOG_WARNING, failure.what());
    }
  }
}

}  // namespace yoke::gpu

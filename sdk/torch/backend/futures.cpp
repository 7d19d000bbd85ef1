#include "backend/futures.hpp"

#include <c10/core/DeviceGuard.h>

#include "backend/channel.hpp"

namespace torch_yoke {
namespace {

struct PendingFutures {
  std::mutex mutex;
  // An entry holds its future, so that no other one gets the address.
  std::unordered_map<const c10::ivalue::Future*, std::pair<FuturePointer, Origin>> origins;
};

PendingFutures& pending_futures() {
  static auto* const all = new PendingFutures;
  return *all;
}

void forget_origin(c10::ivalue::Future& future) {
  std::unique_lock lock(pending_futures().mutex);
  const auto entry = pending_futures().origins.extract(&future);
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

}  // namespace

void Origin::add(const Origin& other) {
  for (const std::weak_ptr<Channel>& channel : other.channels) {
    const auto is_same = [&](const auto& known) { return known.lock() == channel.lock(); };
    if (std::ranges::none_of(channels, is_same)) channels.push_back(channel);
  }
  messages.insert(messages.end(), other.messages.begin(), other.messages.end());
}

void note_origin(const FuturePointer& future, const Origin& origin) {
  if (origin.channels.empty() && origin.messages.empty()) return;
  {
    const std::lock_guard lock(pending_futures().mutex);
    pending_futures().origins.try_emplace(future.get(), future, origin);
  }
  future->addCallback(forget_origin, /*uses_future=*/false);
}

Origin origin_of(const c10::ivalue::Future& future) {
  if (future.completed()) return {};
  const std::lock_guard lock(pending_futures().mutex);
  const auto found = pending_futures().origins.find(&future);
  if (found == pending_futures().origins.end()) return {};
  return found->second.second;
}

FuturePointer gate_for(const FuturePointer& future) {
  const Origin origin = origin_of(*future);
  // A message may come at any time, so no collective can wait behind its callback.
  if (origin.channels.empty() || !origin.messages.empty()) return nullptr;
  const std::shared_ptr<Channel> channel = origin.channels[0].lock();
  if (!channel || channel->is_inherited()) return nullptr;
  if (const Channel* const outer = Channel::calling_back()) {
    // The new callback is part of the one that adds it, and runs in that one's place.
    if (outer != channel.get() || origin.channels.size() > 1) future->wait();
    return nullptr;
  }
  FuturePointer gate = future->createInstance(c10::NoneType::get());
  channel->add_callback([gate, future] { open_after(*gate, *future); });
  return gate;
}

void time_messages(c10::ivalue::Future& future) {
  const Origin origin = origin_of(future);
  if (origin.messages.empty()) return;
  future.addCallback([waiters = std::make_shared<Waiters>(origin, /*may_give_up=*/true)](
                         c10::ivalue::Future& /*ended*/) {},
                     /*uses_future=*/false);
}

void await_messages(c10::ivalue::Future& future) {
  Origin origin = origin_of(future);
  if (origin.messages.empty()) return;
  const auto work = c10::make_intrusive<Work>(-1, c10d::OpType::UNKNOWN, nullptr, 0,
                                              std::vector<at::Tensor>(), std::vector<at::Tensor>());
  work->set_origin(std::move(origin));
  future.addCallback([work](c10::ivalue::Future& /*ended*/) { work->end(nullptr); },
                     /*uses_future=*/false);
  work->wait();
}

}  // namespace torch_yoke

#include "backend/channel.hpp"

#include <ATen/core/LegacyTypeDispatch.h>
#include <c10/core/StreamGuard.h>
#include <pthread.h>

#include <ctime>
#include <thread>

namespace torch_yoke {
namespace {

struct Channels {
  std::mutex mutex;
  std::vector<std::weak_ptr<Channel>> all;
};

Channels& channels() {
  static auto* const one = new Channels;
  return *one;
}

// The channel whose own thread this is.
thread_local const Channel* serving = nullptr;

// The callback that this thread is running, and the channel that it was added to.
struct RunningCallback {
  const Channel* channel = nullptr;
  std::uint64_t number = 0;
};
thread_local RunningCallback running_callback;

constexpr std::chrono::duration<double> kShortestExpiry{0.001};

std::chrono::duration<double> processor_time() {
  return std::chrono::duration<double>(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

// PyTorch's timeout of 0 is none.
double seconds_in(Channel::Timeout timeout) {
  return timeout.count() > 0 ? std::chrono::duration<double>(timeout).count() : 1e9;
}

// Such as a device's fault, from before the communicator was called, which the others would wait
// on.
bool is_news_to_others(const yoke::Error& error) {
  return error.ranks().empty() && error.code() != yoke::ErrorCode::invalid_argument &&
         error.code() != yoke::ErrorCode::failed_precondition;
}

}  // namespace

Channel::Channel(yoke::Communicator communicator, std::vector<std::int64_t> global_ranks)
    : global_ranks_(std::move(global_ranks)),
      communicator_(std::make_shared<yoke::Communicator>(std::move(communicator))) {}

std::shared_ptr<Channel> Channel::open(yoke::Communicator communicator, Timeout timeout,
                                       std::vector<std::int64_t> global_ranks) {
  std::shared_ptr<Channel> channel(new Channel(std::move(communicator), std::move(global_ranks)));
  channel->set_timeout(timeout);
  const std::lock_guard lock(channels().mutex);
  std::erase_if(channels().all, [](const auto& one) { return one.expired(); });
  channels().all.push_back(channel);
  return channel;
}

std::vector<std::shared_ptr<Channel>> Channel::all() {
  std::vector<std::shared_ptr<Channel>> live;
  const std::lock_guard lock(channels().mutex);
  for (const auto& weak : channels().all) {
    auto channel = weak.lock();
    if (channel && !channel->is_inherited()) live.push_back(std::move(channel));
  }
  return live;
}

std::shared_ptr<yoke::Communicator> Channel::communicator() const {
  const std::lock_guard lock(mutex_);
  if (!communicator_)
    throw yoke::Error(yoke::ErrorCode::failed_precondition,
                      "this process group has been destroyed");
  return communicator_;
}

void Channel::set_timeout(Timeout timeout) {
  communicator()->set_timeout(seconds_in(timeout));
  timeout_ = timeout;
  for (const auto& twin : twins()) twin->set_timeout(timeout);
}

std::exception_ptr Channel::translate(const yoke::Error& error) {
  {
    const std::lock_guard lock(mutex_);
    if (!first_failure_) first_failure_ = error.code();
  }
  return as_torch_error(error, global_ranks_);
}

std::optional<yoke::ErrorCode> Channel::first_failure() const {
  const std::lock_guard lock(mutex_);
  return first_failure_;
}

std::exception_ptr Channel::perform(const Call& call) {
  std::shared_ptr<yoke::Communicator> own;
  std::exception_ptr failure;
  try {
    own = communicator();
    if (call.timeout.count() > 0) own->set_timeout(seconds_in(call.timeout));
    // Tensors of inference mode may be written too.
    const at::AutoDispatchBelowADInplaceOrView below;
    try {
      call.job(*own);
    } catch (const UnfitOutput&) {
      failure = std::current_exception();
    } catch (const c10::Error& error) {
      failure = std::current_exception();
      own->refuse(error.what_without_backtrace());
    }
  } catch (const yoke::Error& error) {
    if (!failure) failure = translate(error);
    if (own && is_news_to_others(error)) own->abort(error.what());
  } catch (const std::exception& error) {
    failure = std::current_exception();
    if (own) own->abort(error.what());
  }
  if (own && call.timeout.count() > 0) own->set_timeout(seconds_in(timeout_));
  return failure;
}

void Channel::submit(Call call, bool waits) {
  Lock lock(mutex_);
  const auto own =
      std::ranges::find(reservations_, running_callback.number, &Reservation::callback);
  if (own != reservations_.end()) {
    expiry_.reset();
    if (own->has_expired) {
      lock.unlock();
      abort(
          "a future's callback made a collective after a later one had given up waiting for it, so "
          "ranks may differ in their order; wait for the callback's own future before the group's "
          "next collective");
      lock.lock();
    }
    await_turn(lock, &*own);
    return run_here(call, lock);
  }
  if (waits && queued_ == performed_ && reservations_.empty() && !running_here_) {
    return run_here(call, lock);
  }
  lock.unlock();
  if (is_inherited()) return call.work->end(perform(call));  // Which fails, in a forked child.
  const c10::intrusive_ptr<Work> work = call.work;
  enqueue(std::move(call));
  // A callback that C++ has added to a future runs on the channel's thread, and may wait for this.
  if (serving != this) return;
  while (!work->isCompleted()) {
    lock.lock();
    await_turn(lock);
    run_next(lock);
    lock.unlock();
  }
}

// Lets go of the lock.
void Channel::run_here(const Call& call, Lock& lock) {
  ++begun_;
  running_here_ = true;
  lock.unlock();
  const std::exception_ptr failure = perform(call);
  lock.lock();
  ++ended_;
  running_here_ = false;
  if (!queue_.empty() || !reservations_.empty() || awaited_) changed_.notify_all();
  lock.unlock();
  call.work->end(failure);
}

void Channel::enqueue(Call call) {
  call.work->set_origin({.channels = {weak_from_this()}});
  std::optional<c10::Event> ready;
  if (!call.device.is_cpu()) {
    const c10::DeviceType type = call.device.type();
    ready.emplace(type).record(c10::impl::getDeviceGuardImpl(type)->getStream(call.device));
  }
  const std::lock_guard lock(mutex_);
  if (!has_thread_) std::thread([self = shared_from_this()] { self->serve(); }).detach();
  has_thread_ = true;
  ++begun_;
  ++queued_;
  queue_.push_back({std::move(call), std::move(ready)});
  changed_.notify_all();
}

const Channel* Channel::calling_back() { return running_callback.channel; }

void Channel::add_callback(std::function<void()> callback) {
  // Under this lock, callbacks get the same order on all channels.
  static auto* const adding = new std::mutex;
  static std::uint64_t last_number = 0;
  const std::vector<std::shared_ptr<Channel>> live = all();
  const std::lock_guard order(*adding);
  const std::uint64_t number = ++last_number;
  for (const auto& channel : live) {
    const std::lock_guard lock(channel->mutex_);
    channel->reservations_.push_back({number, channel->queued_});
  }
  const std::lock_guard lock(mutex_);
  collectives_callbacks_.run(
      [self = shared_from_this(), number, callback = std::move(callback)]() mutable {
        running_callback = {self.get(), number};
        // Letting go of it may need Python, so that comes before it counts as ended.
        std::exchange(callback, nullptr)();
        running_callback = {};
        for (const auto& channel : all()) channel->release(number);
        const std::lock_guard ending(self->mutex_);
        ++self->callbacks_ended_;
        self->changed_.notify_all();
      });
  ++callbacks_added_;
}

void Channel::release(std::uint64_t callback) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(reservations_, callback, &Reservation::callback);
  if (found != reservations_.end()) reservations_.erase(found);
  if (!queue_.empty() || !reservations_.empty()) changed_.notify_all();
}

void Channel::run(Job job) {
  const auto work = c10::make_intrusive<Work>(-1, c10d::OpType::UNKNOWN, nullptr, 0,
                                              std::vector<at::Tensor>(), std::vector<at::Tensor>());
  submit({work, std::move(job)}, true);
  // The job may refer to the caller's variables, so this wait can't be cut short.
  work->wait_until_ended();
  work->wait();
}

// On a device, the job's own operators have a stream to themselves.
std::exception_ptr Channel::perform_aside(Queued& queued) {
  Call& call = queued.call;
  if (!queued.ready) return perform(call);
  call.job = [&, job = std::move(call.job)](yoke::Communicator& communicator) {
    if (!side_streams_.contains(call.device)) {
      const auto* const streams = c10::impl::getDeviceGuardImpl(call.device.type());
      side_streams_.emplace(call.device, streams->getStreamFromGlobalPool(call.device, true));
    }
    const c10::StreamGuard guard(side_streams_.at(call.device));
    queued.ready->synchronize();
    job(communicator);
    guard.current_stream().synchronize();
  };
  return perform(call);
}

// The reservation that holds up `own`, or the first in the queue if that is null. After an abort
// every call fails, so the order no longer matters.
Channel::Reservation* Channel::reservation_before(const Reservation* own) {
  const auto first = std::ranges::find(reservations_, false, &Reservation::has_expired);
  if (aborted_ || first == reservations_.end() || &*first == own) return nullptr;
  return first->queued_before <= performed_ ? &*first : nullptr;
}

// A callback that waits for a later collective would hold it up for ever.
void Channel::await_turn(Lock& lock, const Reservation* own) {
  const auto blocker = [&] {
    const Reservation* const first = reservation_before(own);
    return first != nullptr ? first->callback : 0;
  };
  const auto is_due = [&] {
    return !running_here_ && blocker() == 0 && (own == nullptr || performed_ >= own->queued_before);
  };
  const auto progress = [&] { return std::tuple(ended_, blocker(), expiry_); };
  for (Seconds waited{0}; !is_due();) {
    Reservation* const first = reservation_before(own);
    const Seconds timeout(seconds_in(timeout_));
    const Seconds limit =
        expiry_ ? std::max(std::min(*expiry_, timeout / 2), kShortestExpiry) : timeout;
    const auto before = progress();
    const Seconds processor_before = processor_time();
    if (changed_.wait_for(lock, limit, [&] { return progress() != before || is_due(); }) ||
        first == nullptr || running_here_) {
      waited = {};
    } else if (!expiry_) {
      lock.unlock();
      abort(
          "a collective has waited for the group's timeout behind a future's callback that was "
          "added before it");
      lock.lock();
    } else if ((waited += limit) >= timeout || processor_time() - processor_before < limit / 4) {
      first->has_expired = true;
      expiry_ = limit / 2;
      waited = {};
      changed_.notify_all();
    }
  }
}

void Channel::run_next(Lock& lock) {
  {
    Queued queued = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    const std::exception_ptr failure = perform_aside(queued);
    lock.lock();
    ++performed_;
    if (!reservations_.empty()) changed_.notify_all();
    lock.unlock();
    queued.call.work->end(failure);
  }
  lock.lock();
  ++ended_;
  changed_.notify_all();
}

void Channel::serve() {
  pthread_setname_np(pthread_self(), "yoke-torch");
  serving = this;
  Lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return !queue_.empty() || closed_; });
    if (queue_.empty()) break;
    await_turn(lock);
    run_next(lock);
  }
  has_thread_ = false;
}

void Channel::follow(const std::function<yoke::Request(yoke::Communicator&)>& start,
                     c10::intrusive_ptr<Work> work,
                     std::function<int(const yoke::Request&)> afterwards) {
  yoke::Request request;
  try {
    request = start(*communicator());
  } catch (const yoke::Error& error) {
    if (is_news_to_others(error)) abort(error.what());
    return work->end(translate(error));
  }
  work->set_origin({.messages = {request}});
  {
    const std::lock_guard lock(mutex_);
    ++followed_;
  }
  request.then([self = shared_from_this(), request, work = std::move(work),
                afterwards = std::move(afterwards)](const yoke::Error* error) mutable {
    std::exception_ptr failure = error != nullptr ? self->translate(*error) : nullptr;
    int source = -1;
    try {
      if (!failure) source = afterwards(request);
    } catch (...) {
      failure = std::current_exception();
    }
    const bool has_callbacks = work->settle(failure, source);
    auto announce = [self, work = std::move(work), held = std::move(afterwards)]() mutable {
      work->announce();
      // Letting go of a tensor may need Python.
      work = nullptr;
      held = nullptr;
      const std::lock_guard lock(self->mutex_);
      --self->followed_;
      self->changed_.notify_all();
    };
    // A callback may wait for a further message, whose work only this thread can end.
    if (has_callbacks) {
      self->messages_callbacks_.run(std::move(announce));
    } else {
      announce();
    }
  });
}

void Channel::abort(const std::string& reason) {
  std::unique_lock lock(mutex_);
  const auto own = communicator_;
  lock.unlock();
  if (own) own->abort(reason);
  lock.lock();
  aborted_ = true;
  changed_.notify_all();
  lock.unlock();
  for (const auto& twin : twins()) twin->abort(reason);
}

std::shared_ptr<Channel> Channel::duplicate() {
  std::shared_ptr<Channel> twin;
  run([&](yoke::Communicator& ranks) { twin = open(ranks.duplicate(), timeout_, global_ranks_); });
  const std::lock_guard lock(mutex_);
  std::erase_if(twins_, [](const auto& one) { return one.expired(); });
  twins_.push_back(twin);
  return twin;
}

std::vector<std::shared_ptr<Channel>> Channel::twins() const {
  std::vector<std::shared_ptr<Channel>> live;
  const std::lock_guard lock(mutex_);
  for (const auto& weak : twins_) {
    if (auto twin = weak.lock()) live.push_back(std::move(twin));
  }
  return live;
}

void Channel::shut_down() {
  if (is_inherited()) return;
  std::shared_ptr<yoke::Communicator> own;
  std::unique_lock lock(mutex_);
  awaited_ = true;
  changed_.wait(lock, [this] { return serving == this || calling_back() == this || is_idle(); });
  own.swap(communicator_);
  closed_ = true;
  changed_.notify_all();
}

void Channel::close() {
  if (is_inherited()) return;
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

std::function<void(const std::string&)> Channel::note_collectives() {
  std::vector<std::pair<std::weak_ptr<Channel>, std::uint64_t>> busy;
  for (const auto& channel : all()) {
    const std::lock_guard lock(channel->mutex_);
    if (channel->begun_ != channel->ended_) busy.emplace_back(channel, channel->ended_);
  }
  return [busy](const std::string& reason) {
    for (const auto& [weak, ended] : busy) {
      const auto channel = weak.lock();
      if (!channel) continue;
      std::unique_lock lock(channel->mutex_);
      const bool is_stuck = channel->ended_ == ended;
      lock.unlock();
      if (is_stuck) channel->abort(reason);
    }
  };
}

void Channel::settle_all() {
  // The last call may have been waited for, and its thread not be quite done.
  constexpr std::chrono::milliseconds kGrace{500};
  constexpr std::chrono::seconds kLongest{10};
  for (const auto& channel : all()) {
    const auto is_quiet = [&] { return channel->is_idle() && channel->followed_ == 0; };
    std::unique_lock lock(channel->mutex_);
    channel->awaited_ = true;
    if (channel->changed_.wait_for(lock, kGrace, is_quiet)) continue;
    lock.unlock();
    channel->abort("its process is exiting");
    lock.lock();
    channel->changed_.wait_for(lock, kLongest, is_quiet);
  }
}

std::exception_ptr as_torch_error(const yoke::Error& error,
                                  const std::vector<std::int64_t>& global_ranks) {
  std::string message = c10::str("yoke ", yoke::name_of(error.code()), " error: ", error.what());
  constexpr std::string_view kSetting = "YOKE_TIMEOUT";
  if (const auto at = message.find(kSetting); at != std::string::npos) {
    message.replace(at, kSetting.size(), "the group's timeout");
  }
  for (const int rank : error.ranks()) {
    if (rank >= std::ssize(global_ranks) || global_ranks[rank] == rank) continue;
    message += c10::str("; this group's rank ", rank, " is global rank ", global_ranks[rank]);
  }
  return std::make_exception_ptr(c10::DistBackendError({__func__, __FILE__, __LINE__}, message));
}

}  // namespace torch_yoke

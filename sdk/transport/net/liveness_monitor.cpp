#include "transport/net/liveness_monitor.hpp"

#include <netinet/tcp.h>
#include <pthread.h>
#include <sys/eventfd.h>

#include <algorithm>

#include "base/deadline.hpp"
#include "base/fail.hpp"
#include "base/log.hpp"
#include "os/thread.hpp"
#include "transport/identity/identity.hpp"

namespace yoke::detail {
namespace {

// The pause before a new attempt doubles with each failure, up to about 40 s.
constexpr std::chrono::milliseconds kFirstRetry{5};
constexpr int kMostDoublings = 13;
// An ending process closes its sockets one by one, so its port may accept for a moment longer.
constexpr int kAttemptsAfterClose = 8;
// So that a firewall doesn't forget the idle connection.
constexpr int kKeepAliveSeconds = 60;
// Of the connections that haven't said who they are. An observer whose own is closed tries again.
constexpr std::ptrdiff_t kMostSilentObservers = 64;

// The answer to an observer, which has sent its own incarnation.
struct LivenessGreeting {
  std::uint64_t process;
  IpAddress observer;
  std::uint32_t spare = 0;
};

Descriptor open_tcp_socket(const IpAddress& address) {
  Descriptor result(socket(address.family(), SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (!result) return result;
  const int on = 1;
  setsockopt(result.get(), SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
  setsockopt(result.get(), IPPROTO_TCP, TCP_KEEPIDLE, &kKeepAliveSeconds, sizeof(int));
  return result;
}

// A live process never closes an observer's connection in order. This makes the close a reset.
void reset_on_close(const Descriptor& socket, bool resets = true) {
  const linger at_once{.l_onoff = resets ? 1 : 0, .l_linger = 0};
  setsockopt(socket.get(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
}

template <class Record>
bool send_record(const Descriptor& socket, const Record& record) {
  return send(socket.get(), &record, sizeof record, MSG_NOSIGNAL) == sizeof record;
}

template <class Record>
bool receive_record(const Descriptor& socket, Record& record) {
  return recv(socket.get(), &record, sizeof record, 0) == sizeof record;
}

}  // namespace

LivenessMonitor::LivenessMonitor(std::span<const IpAddress> addresses)
    : wakeup_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (!wakeup_) fail_system("make the descriptor that wakes the liveness monitor");
  for (const IpAddress& address : addresses) {
    const Descriptor& listener = listeners_.emplace_back(open_tcp_socket(address));
    if (!listener || bind(listener.get(), address.get(), address.length()) != 0 ||
        listen(listener.get(), SOMAXCONN) != 0) {
      fail_system("listen for other hosts");
    }
    addresses_.push_back(IpAddress::local_end(listener));
  }
  thread_ = start_thread("yoke-liveness", [this] { serve(); });
}

LivenessMonitor::~LivenessMonitor() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  eventfd_write(wakeup_.get(), 1);
  thread_.join();
}

const LivenessMonitor::Watch& LivenessMonitor::watch(std::uint64_t process,
                                                     std::vector<IpAddress> addresses) {
  const std::lock_guard lock(mutex_);
  Watch& watch = watches_.emplace_back();
  watch.process_ = process;
  watch.addresses_ = std::move(addresses);
  eventfd_write(wakeup_.get(), 1);
  return watch;
}

void LivenessMonitor::shut_out(std::uint64_t process) {
  const std::lock_guard lock(mutex_);
  shut_out_.insert(process);
  for (const Observer& observer : observers_) {
    if (observer.process == process) reset_on_close(observer.socket);
  }
}

void LivenessMonitor::readmit(std::uint64_t process) {
  const std::lock_guard lock(mutex_);
  shut_out_.extract(process);
  for (const Observer& observer : observers_) {
    if (observer.process == process) reset_on_close(observer.socket, shut_out_.contains(process));
  }
}

void LivenessMonitor::close_in_forks() {
  static LivenessMonitor* const self = this;
  pthread_atfork([] { self->mutex_.lock(); }, [] { self->mutex_.unlock(); },
                 [] {
                   self->listeners_.clear();
                   self->observers_.clear();
                   for (Watch& watch : self->watches_) watch.socket_ = {};
                   self->mutex_.unlock();
                 });
}

// Only this thread removes a socket from the lists, and others only append to the last of them.
void LivenessMonitor::serve() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    std::vector<pollfd> sockets = list_sockets();
    const int limit = milliseconds_to_next_attempt();
    lock.unlock();
    poll(sockets.data(), sockets.size(), limit);
    lock.lock();

    auto next = sockets.begin();
    const auto is_ready = [&] {
      if (next == sockets.end()) return false;
      return (next++)->revents != 0;
    };
    if (eventfd_t count = 0; is_ready()) eventfd_read(wakeup_.get(), &count);
    for (Observer& observer : observers_) {
      if (is_ready()) answer(observer);
    }
    std::erase_if(observers_, [](const Observer& observer) { return !observer.socket; });
    for (const Descriptor& listener : listeners_) {
      if (is_ready()) accept_from(listener);
    }
    for (Watch& watch : watches_) {
      if (watch.socket_ && is_ready()) advance(watch);
      const bool is_due = !watch.socket_ && Clock::now() >= watch.next_attempt_;
      if (is_due && watch.status() != Status::dead) connect(watch);
    }
  }
}

std::vector<pollfd> LivenessMonitor::list_sockets() const {
  std::vector<pollfd> sockets{{wakeup_.get(), POLLIN, 0}};
  for (const Observer& observer : observers_) sockets.push_back({observer.socket.get(), POLLIN, 0});
  for (const Descriptor& listener : listeners_) sockets.push_back({listener.get(), POLLIN, 0});
  for (const Watch& watch : watches_) {
    const short events = watch.phase_ == Watch::Phase::connecting ? POLLOUT : POLLIN;
    if (watch.socket_) sockets.push_back({watch.socket_.get(), events, 0});
  }
  return sockets;
}

int LivenessMonitor::milliseconds_to_next_attempt() const {
  const auto now = Clock::now();
  auto next = now + std::chrono::hours(1);
  for (const Watch& watch : watches_) {
    if (!watch.socket_ && watch.status() != Status::dead) {
      next = std::clamp(watch.next_attempt_, now, next);
    }
  }
  return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(next - now).count());
}

void LivenessMonitor::accept_from(const Descriptor& listener) {
  while (
      Descriptor socket{accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)}) {
    observers_.push_back({std::move(socket)});
    if (std::ranges::count(observers_, 0, &Observer::process) <= kMostSilentObservers) continue;
    // It may have spoken by now, and otherwise this closes it.
    const auto oldest = std::ranges::find(observers_, 0, &Observer::process);
    answer(*oldest);
    if (!oldest->socket) observers_.erase(oldest);
  }
  // The listener stays ready after an error, such as a lack of descriptors.
  if (errno != EAGAIN) std::this_thread::sleep_for(Deadline::kTick);
}

// An observer says who it is, and after that can only go away.
void LivenessMonitor::answer(Observer& observer) {
  const Descriptor& socket = observer.socket;
  if (observer.process == 0 && receive_record(socket, observer.process) &&
      !shut_out_.contains(observer.process) &&
      send_record(socket, LivenessGreeting{own_incarnation(), IpAddress::remote_end(socket)})) {
    return;
  }
  reset_on_close(socket);
  observer.socket = {};
}

void LivenessMonitor::connect(Watch& watch) {
  const IpAddress& address = watch.addresses_.front();
  watch.socket_ = open_tcp_socket(address);
  watch.phase_ = Watch::Phase::connecting;
  if (!watch.socket_ || (::connect(watch.socket_.get(), address.get(), address.length()) != 0 &&
                         errno != EINPROGRESS)) {
    note_failure(watch, errno);
  }
}

void LivenessMonitor::advance(Watch& watch) {
  const Descriptor& socket = watch.socket_;
  int error = 0;
  socklen_t length = sizeof error;
  getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &error, &length);
  if (error != 0) return note_failure(watch, error);

  if (watch.phase_ == Watch::Phase::connecting) {
    watch.phase_ = Watch::Phase::greeting;
    if (!send_record(socket, own_incarnation())) note_failure(watch, 0);
    return;
  }
  if (watch.phase_ == Watch::Phase::watching) {
    char byte = 0;
    watch.was_closed_in_order_ = watch.is_direct_ && recv(socket.get(), &byte, 1, 0) == 0;
    return note_failure(watch, 0);
  }
  LivenessGreeting greeting{};
  if (!receive_record(socket, greeting) || greeting.process != watch.process_) {
    return note_failure(watch, 0);
  }
  watch.phase_ = Watch::Phase::watching;
  watch.is_direct_ = greeting.observer == IpAddress::local_end(socket);
  watch.was_closed_in_order_ = false;
  watch.failures_ = 0;
  watch.status_ = Status::alive;
}

// `error` is an errno value, or 0.
void LivenessMonitor::note_failure(Watch& watch, int error) {
  watch.socket_ = {};
  if (watch.was_closed_in_order_ && error == ECONNREFUSED) {
    log(Level::debug, "process {:x} has ended", watch.process_);
    watch.time_of_death_ = Clock::now();
    watch.status_ = Status::dead;
    ++deaths_;
    return;
  }
  if (watch.failures_ >= kAttemptsAfterClose) watch.was_closed_in_order_ = false;
  if (!watch.was_closed_in_order_)
    std::ranges::rotate(watch.addresses_, watch.addresses_.begin() + 1);
  watch.next_attempt_ = Clock::now() + kFirstRetry * (1 << watch.failures_);
  watch.failures_ = std::min(watch.failures_ + 1, kMostDoublings);
  watch.status_ = Status::unreachable;
}

}  // namespace yoke::detail

// An observer holds a TCP connection to the process that it watches. That carries nothing after a
// greeting, so the kernel closes it in order, with a FIN, when the process ends. A firewall or a
// broken route gives a reset or silence instead. A process counts as dead only if all of these
// hold:
//
//   - both ends saw the same address and port, so no proxy stood between them;
//   - the connection was closed in order;
//   - right afterwards, the process's port refused a new connection.
#include "transport/net/liveness_monitor.hpp"

#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <set>
#include <thread>

#include "base/deadline.hpp"
#include "base/fail.hpp"
#include "base/log.hpp"
#include "os/thread.hpp"
#include "transport/identity/peer_info.hpp"

namespace yoke::detail {
namespace {

// The pause before a new attempt doubles with each failure, up to about 40 s.
constexpr std::chrono::milliseconds kFirstRetry{5};
constexpr int kMostDoublings = 13;
// An ending process closes its sockets one by one, so its port may accept for a moment longer.
constexpr int kAttemptsAfterClose = 8;
// Keep-alive packets stop a firewall from forgetting the idle connection.
constexpr int kKeepAliveSeconds = 60;
// The limit on observers that haven't said who they are. One that is turned away tries again.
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

// One thread answers this process's observers, and watches other processes.
class TcpMonitor final : public LivenessMonitor {
 public:
  explicit TcpMonitor(std::span<const IpAddress> addresses)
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

  ~TcpMonitor() override {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    eventfd_write(wakeup_.get(), 1);
    thread_.join();
  }

  const std::vector<IpAddress>& addresses() const override { return addresses_; }
  const Watch& watch(std::uint64_t process, std::vector<IpAddress> addresses) override {
    const std::lock_guard lock(mutex_);
    TcpWatch& watch = watches_.emplace_back();
    watch.process = process;
    watch.addresses = std::move(addresses);
    eventfd_write(wakeup_.get(), 1);
    return watch;
  }

  void unwatch(const Watch& watch) override {
    const std::lock_guard lock(mutex_);
    for (TcpWatch& one : watches_) {
      if (&one != &watch) continue;
      one.is_unwanted = true;
      if (one.status == Status::dead) fenced_.erase(one.process);
    }
    eventfd_write(wakeup_.get(), 1);
  }

  std::uint64_t deaths() const override { return deaths_.load(); }
  void fence(std::uint64_t process) override {
    const std::lock_guard lock(mutex_);
    fenced_.insert(process);
    apply_fence(process);
  }

  void unfence(std::uint64_t process) override {
    const std::lock_guard lock(mutex_);
    fenced_.extract(process);
    apply_fence(process);
  }

  void remove_all_fences(std::uint64_t process) override {
    const std::lock_guard lock(mutex_);
    fenced_.erase(process);
    apply_fence(process);
  }

  void close_in_forks() override {
    static TcpMonitor* const self = this;
    pthread_atfork([] { self->mutex_.lock(); }, [] { self->mutex_.unlock(); },
                   [] {
                     self->listeners_.clear();
                     self->observers_.clear();
                     for (TcpWatch& watch : self->watches_) watch.socket = {};
                     self->mutex_.unlock();
                   });
  }

 private:
  using Clock = std::chrono::steady_clock;
  enum class Phase { connecting, greeting, watching };
  struct TcpWatch : Watch {
    std::uint64_t process = 0;
    std::vector<IpAddress> addresses;  // The first is in use.
    Descriptor socket;
    Phase phase = Phase::connecting;
    bool is_unwanted = false;
    bool is_direct = false;
    bool was_closed_in_order = false;
    int failures = 0;  // Counted from the last greeting.
    Clock::time_point next_attempt;
  };
  struct Observer {
    Descriptor socket;
    std::uint64_t process = 0;  // 0 until it has said who it is.
  };

  void apply_fence(std::uint64_t process) const {
    for (const Observer& observer : observers_) {
      if (observer.process == process) reset_on_close(observer.socket, fenced_.contains(process));
    }
  }

  // Only this thread removes a socket from the lists, and others only append to the last of them.
  void serve() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
      std::erase_if(watches_, [](const TcpWatch& watch) { return watch.is_unwanted; });
      std::vector<pollfd> sockets = list_sockets();
      const int limit = milliseconds_to_next_attempt();
      lock.unlock();
      poll(sockets.data(), sockets.size(), limit);
      lock.lock();

      auto next = sockets.begin();
      // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): && fixes the order.
      const auto is_ready = [&] { return next != sockets.end() && (next++)->revents != 0; };
      if (eventfd_t count = 0; is_ready()) eventfd_read(wakeup_.get(), &count);
      for (Observer& observer : observers_) {
        if (is_ready()) answer(observer);
      }
      std::erase_if(observers_, [](const Observer& observer) { return !observer.socket; });
      for (const Descriptor& listener : listeners_) {
        if (is_ready()) accept_from(listener);
      }
      for (TcpWatch& watch : watches_) {
        if (watch.socket && is_ready()) advance(watch);
        const bool is_due = !watch.socket && Clock::now() >= watch.next_attempt;
        if (is_due && watch.status != Status::dead) connect(watch);
      }
    }
  }

  std::vector<pollfd> list_sockets() const {
    std::vector<pollfd> sockets{{wakeup_.get(), POLLIN, 0}};
    for (const Observer& one : observers_) sockets.push_back({one.socket.get(), POLLIN, 0});
    for (const Descriptor& listener : listeners_) sockets.push_back({listener.get(), POLLIN, 0});
    for (const TcpWatch& watch : watches_) {
      const short events = watch.phase == Phase::connecting ? POLLOUT : POLLIN;
      if (watch.socket) sockets.push_back({watch.socket.get(), events, 0});
    }
    return sockets;
  }

  int milliseconds_to_next_attempt() const {
    const auto now = Clock::now();
    auto next = now + std::chrono::hours(1);
    for (const TcpWatch& watch : watches_) {
      if (!watch.socket && watch.status != Status::dead) {
        next = std::clamp(watch.next_attempt, now, next);
      }
    }
    return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(next - now).count());
  }

  void accept_from(const Descriptor& listener) {
    auto silent = std::ranges::count(observers_, 0, &Observer::process);
    while (Descriptor socket{
        accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)}) {
      observers_.push_back({std::move(socket)});
      if (++silent <= kMostSilentObservers) continue;
      // The oldest may have spoken by now, and otherwise this closes its connection.
      const auto oldest = std::ranges::find(observers_, 0, &Observer::process);
      answer(*oldest);
      if (!oldest->socket) observers_.erase(oldest);
      --silent;
    }
    // The listener stays ready after an error, such as a lack of descriptors.
    if (errno != EAGAIN) std::this_thread::sleep_for(Deadline::kTick);
  }

  // An observer says who it is, and after that can only go away.
  void answer(Observer& observer) {
    const Descriptor& socket = observer.socket;
    if (observer.process == 0 && receive_record(socket, observer.process) &&
        !fenced_.contains(observer.process) &&
        send_record(socket, LivenessGreeting{own_incarnation(), IpAddress::remote_end(socket)})) {
      return;
    }
    reset_on_close(socket);
    observer.socket = {};
  }

  void connect(TcpWatch& watch) {
    const IpAddress& address = watch.addresses.front();
    watch.socket = open_tcp_socket(address);
    watch.phase = Phase::connecting;
    if (!watch.socket || (::connect(watch.socket.get(), address.get(), address.length()) != 0 &&
                          errno != EINPROGRESS)) {
      note_failure(watch, errno);
    }
  }

  void advance(TcpWatch& watch) {
    const Descriptor& socket = watch.socket;
    int error = 0;
    socklen_t length = sizeof error;
    getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &error, &length);
    if (error != 0) return note_failure(watch, error);

    if (watch.phase == Phase::connecting) {
      watch.phase = Phase::greeting;
      if (!send_record(socket, own_incarnation())) note_failure(watch, 0);
      return;
    }
    if (watch.phase == Phase::watching) {
      char byte = 0;
      watch.was_closed_in_order = watch.is_direct && recv(socket.get(), &byte, 1, 0) == 0;
      return note_failure(watch, 0);
    }
    LivenessGreeting greeting{};
    if (!receive_record(socket, greeting) || greeting.process != watch.process) {
      return note_failure(watch, 0);
    }
    watch.phase = Phase::watching;
    watch.is_direct = greeting.observer == IpAddress::local_end(socket);
    watch.was_closed_in_order = false;
    watch.failures = 0;
    watch.status = Status::alive;
  }

  // `error` is an errno value, or 0.
  void note_failure(TcpWatch& watch, int error) {
    watch.socket = {};
    if (watch.was_closed_in_order && error == ECONNREFUSED) {
      log(Level::debug, "process {:x} has ended", watch.process);
      watch.time_of_death = Clock::now();
      watch.status = Status::dead;
      ++deaths_;
      return;
    }
    if (watch.failures >= kAttemptsAfterClose) watch.was_closed_in_order = false;
    if (!watch.was_closed_in_order)
      std::ranges::rotate(watch.addresses, watch.addresses.begin() + 1);
    watch.next_attempt = Clock::now() + kFirstRetry * (1 << watch.failures);
    watch.failures = std::min(watch.failures + 1, kMostDoublings);
    watch.status = Status::unreachable;
  }

  std::vector<IpAddress> addresses_;
  Descriptor wakeup_;
  std::atomic<std::uint64_t> deaths_{0};

  std::mutex mutex_;
  std::vector<Descriptor> listeners_;
  std::list<Observer> observers_;
  std::list<TcpWatch> watches_;
  std::multiset<std::uint64_t> fenced_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<LivenessMonitor> start_liveness_monitor(std::span<const IpAddress> addresses) {
  return std::make_unique<TcpMonitor>(addresses);
}

}  // namespace yoke::detail

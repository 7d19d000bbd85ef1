// The process's own Network: how it starts, its thread, and what happens at exit.
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/fail.hpp"
#include "base/immortal.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "os/fork.hpp"
#include "os/thread.hpp"
#include "transport/net/network.hpp"

namespace yoke::detail {
namespace {

// How long the exit waits for packets that hold no data of the user's.
constexpr Seconds kLongestDrain{2};
constexpr itimerspec kSoon{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_nsec = 3'000'000}};

struct ProcessNetwork {
  ProcessMark started;
  std::mutex mutex;
  Network* network = nullptr;
  std::vector<Interface> interfaces;
};

}  // namespace

Network& Network::start(std::vector<Interface> interfaces) {
  static auto& own = immortal<ProcessNetwork>();
  const Lock lock(own.mutex);
  if (own.network != nullptr) return *own.network;

  std::vector<std::string> names;
  std::vector<IpAddress> addresses;
  for (const Interface& interface : interfaces) {
    names.push_back(interface.name);
    addresses.push_back(interface.address);
  }
  auto driver = open_net_driver(names);
  auto network = std::make_unique<Network>(std::move(driver), start_liveness_monitor(addresses),
                                           own_incarnation());
  start_thread("yoke-network", [served = network.get()] { served->serve(); }).detach();
  own.network = network.release();
  own.interfaces = std::move(interfaces);
  own.started.set();
  own.network->monitor_->close_in_forks();
  log(Level::info, "other hosts are reached through {}", format_list(names));
  std::atexit([] {
    if (!own.started.inherited()) own.network->drain_at_exit();
  });
  return *own.network;
}

std::vector<Interface> Network::interfaces_in_use() {
  const Lock lock(immortal<ProcessNetwork>().mutex);
  return immortal<ProcessNetwork>().interfaces;
}

void Network::wake() {
  progressed_ = false;
  if (!woken_.exchange(true)) eventfd_write(wakeup_.get(), 1);
}

void Network::wake_soon() {
  progressed_ = false;
  timerfd_settime(timer_.get(), 0, &kSoon, nullptr);
}

void Network::serve() {
  auto next_tick = Connection::Clock::now();
  // A standard stream that is closed only for a moment may be about to be opened again.
  bool had_closed_stream = false;
  for (;;) {
    std::array<pollfd, 3> watched{
        {{-1, POLLIN, 0}, {wakeup_.get(), POLLIN, 0}, {timer_.get(), POLLIN, 0}}};
    bool busy = false;
    try {
      const bool is_due = Connection::Clock::now() >= next_tick;
      if (is_due) {
        next_tick = Connection::Clock::now() + Deadline::kTick;
        // UCX accepts connections at any time, on a thread of its own.
        if (std::exchange(had_closed_stream, has_closed_standard_descriptor())) {
          reserve_standard_descriptors();
        }
      }
      if ((woken_.exchange(false) || is_due) && !tick(is_due ? Tick::periodic : Tick::woken))
        return;
      if (!progressed_.exchange(false)) {
        const Lock lock(mutex_);
        busy = poll_driver() || (driver_ && (watched[0].fd = driver_->arm()) < 0);
      }
    } catch (const std::exception& error) {
      log(Level::warning, "the network's thread: {}", error.what());
    }
    if (busy) continue;
    poll(watched.data(), watched.size(), Deadline::kTick.count());
    for (const pollfd& waker : std::span(watched).subspan(1)) {
      std::uint64_t times = 0;
      if (waker.revents != 0) std::ignore = read(waker.fd, &times, sizeof times);
    }
  }
}

// A rank may exit as soon as its own part is done, while the last of it is still on its way.
void Network::drain_at_exit() {
  tick(Tick::exiting);
  const Lock lock(mutex_);
  std::vector<const Connection*> awaited;
  for (auto& [process, connection] : connections_) {
    if (connection.health.answered >= connection.last_data) continue;
    send_ping(connection);
    awaited.push_back(&connection);
  }
  for (Deadline deadline(std::max(kLongestDrain, longest_exit_));
       !awaited.empty() && !deadline.expired();) {
    if (!poll_driver()) {
      pollfd events{driver_->arm(), POLLIN, 0};
      if (events.fd >= 0) poll(&events, 1, Deadline::kTick.count());
    }
    std::erase_if(awaited, [&](const Connection* one) {
      const bool is_late = deadline.elapsed() > kLongestDrain;
      // Only TCP breaks a connection as soon as its peer ends.
      const bool has_ended =
          one->watch != nullptr && one->watch->status == LivenessMonitor::Status::dead;
      return one->health.broken() || has_ended ||
             one->health.answered >= (is_late ? one->last_user_data : one->health.pinged);
    });
  }
  driver_ = nullptr;
}

}  // namespace yoke::detail

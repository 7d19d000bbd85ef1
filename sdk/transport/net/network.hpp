// This process's connections to processes on other hosts, which all its communicators share.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "base/deadline.hpp"
#include "transport/identity/peer_info.hpp"
#include "transport/net/liveness_monitor.hpp"
#include "transport/net/net_driver.hpp"

namespace yoke::detail {

class Network;
class Port;

using PortName = std::pair<std::uint64_t, int>;  // The communicator's id and the rank.

struct Interface {
  std::string name;
  IpAddress address;
};

// The connection to another process. It opens with the first packet in either direction, and once
// it has broken it stays broken.
struct Connection {
  using Clock = std::chrono::steady_clock;
  enum class State { unused, open, broken };
  struct Health {
    State state = State::unused;
    Clock::time_point since = {};  // When it broke.
    Clock::time_point heard = {};  // When `Network::health` last found that packets had come.
    std::uint64_t pinged = 0;      // The packet numbers of the last ping,
    std::uint64_t answered = 0;    // and of the last ping that has had its pong.
    // Set once the process's host has shown its death, which a broken connection does not.
    std::optional<Clock::time_point> time_of_death = {};

    bool broken() const { return state == State::broken; }
  };

  // Long data that can't leave at once goes by rendezvous, on a second endpoint. Only closing an
  // endpoint makes a driver give memory back early, and this one can be replaced.
  struct Bulk {
    struct Send {
      Packet start;
      ByteSpan data;
    };
    NetDriver::Endpoint* endpoint = nullptr;
    bool is_ready = false;                          // Whether the peer's end is connected.
    std::uint16_t generation = 0;                   // The endpoints that it has had before.
    std::deque<Send> sends = {};                    // Those that have had no pong, oldest first.
    std::map<std::uint64_t, Packet> receives = {};  // Those under way, by their numbers.
  };

  Network* network = nullptr;
  std::uint64_t process = 0;  // Its incarnation.
  PublicKey public_key = {};
  std::optional<SessionKeys> keys = {};  // Derived on first use.
  Bytes address = {};
  std::vector<IpAddress> liveness_addresses = {};
  const LivenessMonitor::Watch* watch = nullptr;
  int holders = 0;       // The results of `admit` that are alive.
  bool dropped = false;  // Whether `shrink` has left the process out.
  NetDriver::Endpoint* endpoint = nullptr;
  Health health = {};
  std::uint64_t sent = 0;
  // The exit waits briefly for `last_data`, and up to the timeout for `last_user_data`.
  std::uint64_t last_data = 0;
  std::uint64_t last_user_data = 0;
  std::uint64_t received = 0;
  std::uint64_t received_when_heard = 0;
  std::uint64_t owes_pong = 0;
  std::map<std::uint64_t, Packet> out_of_order = {};
  std::set<PortName> blocked = {};  // These wait for the endpoint to be writable.
  Bulk bulk = {};
};

// Uses a rank's next collective packets in the driver's own buffer, which saves a copy.
struct Consumer {
  // It gets a payload that is cut after `head_bytes`. It runs under the network's lock, and neither
  // waits nor throws.
  using Use = std::function<void(ByteSpan head, ByteSpan data)>;

  const Use& use;
  int from;
  std::size_t head_bytes;
  std::size_t most_packets;

  // The port sets these.
  Connection* sender = nullptr;
  PortName receiver = {};
  // What it has used, headers included.
  std::size_t packets = 0;
  std::size_t bytes = 0;
};

// Lives while a communicator is being made, from before any other rank can have finished making it.
// Meanwhile the network keeps packets for ports that aren't open, which it otherwise drops.
class PortsPending {
 public:
  PortsPending() { ++count; }
  PortsPending(const PortsPending&) = delete;
  PortsPending& operator=(const PortsPending&) = delete;
  ~PortsPending() { --count; }

  static bool any() { return count.load() != 0; }

 private:
  static inline std::atomic<int> count{0};
};

// Any thread may call any method. Threads that wait for a packet call `progress` themselves, and
// the network's own thread then stays out of their way.
class Network {
 public:
  enum class Tick { woken, periodic, exiting };

  // The process's network and its thread, which start on those interfaces the first time.
  static Network& start(std::vector<Interface> interfaces);
  // The interfaces that it has started on, or none.
  static std::vector<Interface> interfaces_in_use();

  // One that is made here has no thread, so its owner calls `tick` and `progress`.
  Network(std::unique_ptr<NetDriver> driver, std::unique_ptr<LivenessMonitor> monitor,
          std::uint64_t incarnation);

  // From now on, that process's packets are let in. Once it has died and no result of this call is
  // left, the network forgets it.
  std::shared_ptr<Connection> admit(const PeerInfo& peer);
  // What another process needs to reach this one.
  Bytes address() const;
  // Returns false if the bytes are not what `address` returns.
  bool set_address(Connection& connection, ByteSpan address);
  // Begins to watch for the process's death, as its first packet in either direction would.
  const LivenessMonitor::Watch& watch(Connection& connection);

  // Fences a process that `shrink` has left out, and no longer waits for it at exit.
  void drop(Connection& connection);
  // Undoes that, for a process that `grow` has let in again.
  void readmit(Connection& connection);
  // The process's exit waits for users' data to arrive, up to the longest of these timeouts.
  void allow_at_exit(Seconds timeout);
  // Keeps the exit from waiting for the users' data that has been sent so far.
  void abandon_user_data(Connection& connection);

  // Returns the number that the pong will have.
  std::uint64_t ping(Connection& connection);
  // Returns false if the connection breaks or the deadline expires first.
  bool await_pong(Connection& connection, std::uint64_t number, Deadline& deadline);
  Connection::Health health(Connection& connection);
  std::string interface_of(const Connection& to);
  // Rises whenever a connection breaks, or a process is found dead.
  std::uint64_t losses() const { return breaks_.load() + monitor_->deaths(); }

  // Returns whether anything happened.
  bool progress() {
    const auto lock = lock_for_progress();
    return lock && poll_driver();
  }
  // Calls the `on_tick` functions of the ports that are awake, or of all at exit. Returns false
  // once the driver is closed.
  bool tick(Tick cause);
  // Each periodic tick calls `check` first, until it is replaced by null. `owner` names it.
  void on_period(const void* owner, std::function<void()> check);
  // Wakes the thread, because the caller has something to report or stops making progress.
  void wake();
  // Wakes it in a moment, unless another thread makes progress before then. Woken at once, it would
  // take the caller's core, and copy packets that the next call could use in place.
  void wake_soon();

 private:
  friend class Port;
  using Lock = std::lock_guard<std::mutex>;

  void serve();
  void drain_at_exit();

  // It is empty if another thread has the lock.
  std::unique_lock<std::mutex> lock_for_progress() {
    progressed_.store(true, std::memory_order_relaxed);
    return {mutex_, std::try_to_lock};
  }

  // These need the lock. The first two are inline, because the kernel's defences against
  // speculation make each return after a system call a mispredicted branch.
  [[gnu::always_inline]] bool poll_driver(int attempts = 1, Consumer* consumer = nullptr) {
    if (!driver_) return false;
    const auto reset = [](Consumer** own) { *own = nullptr; };
    const std::unique_ptr<Consumer*, decltype(reset)> consuming(&(consumer_ = consumer));
    if (!driver_->progress(events_, attempts)) return false;
    if (!events_.empty()) handle_events();
    return true;
  }
  [[gnu::always_inline]] bool send(Connection& connection, Packet packet, ByteSpan rest = {}) {
    return !stamp(connection, packet, rest.size()) ||
           driver_->send(connection.endpoint, std::move(packet), rest);
  }
  void handle_events();
  Port* port_of(const PortName& name) const;  // Null unless it is open.
  Packet arrive(ByteSpan start, ByteSpan rest);
  bool consume(const PacketHeader& header, ByteSpan head, ByteSpan data);
  Connection* sender_of(const PacketHeader& header);  // Null for one from outside the job.
  const LivenessMonitor::Watch& start_watch(Connection& connection);
  void receive(Packet packet);
  void deliver(Connection& connection, Packet packet);
  bool stamp(Connection& connection, Packet& packet, std::size_t rest_bytes);
  void note_sent(const PacketHeader& header);
  void unblock(Connection& connection);
  void open(Connection& connection);
  std::uint64_t send_ping(Connection& connection);
  void send_pong(Connection& connection);
  void mark_broken(Connection& connection);
  bool release(Connection& connection);

  void send_final_report(const PacketHeader& request, const Bytes& report);

  // These need the lock too, and are in zero_copy.cpp.
  NetDriver::Attempt send_in_place(Connection& connection, Packet packet, ByteSpan data);
  void open_bulk(Connection& connection);
  void send_ready(Connection& connection);
  void close_bulk(Connection& connection);
  void replace_bulk(Connection& connection);
  void follow_generation(Connection& connection, std::uint16_t generation);
  void fetch(const NetDriver::Offer& offer);
  void finish_fetch(const PacketHeader& header);
  void finish_sends(Connection& connection);
  void revoke(const PortName& name, TrafficClass traffic);

  std::mutex mutex_;
  std::unique_ptr<NetDriver> driver_;  // Null once the process is exiting.
  const std::unique_ptr<LivenessMonitor> monitor_;
  const std::uint64_t incarnation_;
  const Bytes address_;
  NetDriver::Events events_;
  std::map<std::uint64_t, Connection> connections_;
  std::set<std::uint64_t> unheld_;  // The connections that have no holder, but still a watch.
  Consumer* consumer_ = nullptr;
  std::map<PortName, Port*> ports_;
  std::set<Port*> awake_;  // The next tick is for these.
  std::uint64_t losses_seen_ = 0;
  // Packets for ports that are yet to open. Their senders' credits limit them.
  std::map<PortName, std::vector<Packet>> undelivered_;
  std::deque<std::pair<PortName, Bytes>> closed_;  // The last few ports, with their final reports.
  std::size_t closed_bytes_ = 0;
  std::atomic<std::uint64_t> breaks_{0};
  bool has_new_connection_ = false;
  Seconds longest_exit_{0};

  std::mutex tick_mutex_;  // Held during `tick`, and taken before `mutex_`.
  std::map<const void*, std::function<void()>> periodic_;
  Descriptor wakeup_;
  Descriptor timer_;
  std::atomic<bool> woken_{false};
  std::atomic<bool> progressed_{false};  // Whether another thread has made progress lately.
};

}  // namespace yoke::detail

// This process's connections to processes on other hosts, and the thread that tends them.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <map>
#include <mutex>

#include "base/deadline.hpp"
#include "os/handles.hpp"
#include "transport/interfaces.hpp"
#include "transport/net/liveness_monitor.hpp"
#include "transport/net/net_driver.hpp"

namespace yoke::detail {

class NetChannel;

// What is known about the way to another process. It opens with the first packet in either
// direction, and once broken stays so.
struct Connection {
  using Clock = std::chrono::steady_clock;
  enum class State { unused, open, broken };
  struct Health {
    State state = State::unused;
    Clock::time_point since = {};
    Clock::time_point heard = {};
    std::uint64_t pinged = 0;  // Packet numbers.
    std::uint64_t answered = 0;
    // Set once the process's host has shown that it has ended. A broken connection doesn't show
    // that.
    std::optional<Clock::time_point> time_of_death = {};

    bool broken() const { return state == State::broken; }
  };

  std::uint64_t process = 0;
  PublicKey public_key = {};
  std::optional<SessionKeys> keys = {};  // Derived on first use.
  Bytes address = {};
  std::vector<IpAddress> liveness_addresses = {};
  const LivenessMonitor::Watch* watch = nullptr;
  bool dropped = false;  // By `shrink`.
  NetDriver::Endpoint* line = nullptr;
  Health health = {};
  std::uint64_t sent = 0;
  // The last packets that the process's exit waits for: briefly, and up to the timeout.
  std::uint64_t last_data = 0;
  std::uint64_t last_user_data = 0;
  std::uint64_t received = 0;
  std::uint64_t owes_pong = 0;
  std::map<std::uint64_t, Packet> early = {};
};

// Held while a communicator is being made, from before any other rank can have finished making it.
// Packets for ports that aren't open are kept meanwhile. At other times their ports have closed.
class ChannelsPending {
 public:
  ChannelsPending() { ++count; }
  ChannelsPending(const ChannelsPending&) = delete;
  ChannelsPending& operator=(const ChannelsPending&) = delete;
  ~ChannelsPending() { --count; }

  static bool any() { return count.load() != 0; }

 private:
  static inline std::atomic<int> count{0};
};

// Any thread may call any method. Threads that wait for a packet call `progress` themselves, and
// the network's own thread then stays out of their way.
class Network {
 public:
  // Starts it on those interfaces, unless it has started.
  static Network& start(std::vector<Interface> interfaces);
  // Once it has started.
  static Network& instance();
  // Those that it has started on, or none.
  static std::vector<Interface> interfaces_in_use();
  ~Network() = delete;

  // From now on, that process's packets are let in.
  Connection& introduce(const PeerInfo& card);
  // What another process needs to reach this one.
  Bytes address() const;
  // Returns false if it is no such address.
  bool set_address(Connection& connection, std::span<const std::byte> address);
  // Begins to watch for the process's death, as its first packet in either direction would.
  const LivenessMonitor::Watch& watch(Connection& connection);
  // As the liveness monitor's.
  void shut_out(const Connection& connection) { monitor_.shut_out(connection.process); }
  void readmit(const Connection& connection) { monitor_.readmit(connection.process); }
  // For a process that `shrink` has left out.
  void drop(Connection& connection);
  // The process's exit waits up to the longest of these for users' data to arrive.
  void allow_at_exit(Seconds timeout);
  // After an error, it doesn't for what has been sent so far.
  void abandon_user_data(Connection& connection);

  // Returns the number that the pong will have.
  std::uint64_t ping(Connection& connection);
  // Returns false if the connection breaks first, or `deadline` is spent.
  bool await_pong(const Connection& connection, std::uint64_t number, Deadline& deadline);
  Connection::Health health(const Connection& connection);
  std::string interface_of(const Connection& connection);

  // Rises whenever a connection breaks, or a process is found dead.
  std::uint64_t losses() const { return breaks_.load() + monitor_.deaths(); }

  // Returns whether anything happened. `glance` is as for the wire, but runs under the network's
  // lock, and sees only a packet from within the job that is the next of its connection.
  bool progress(const NetDriver::Glance& glance = nullptr);
  // Has the thread look now: the caller has news for the ports' councils, or stops making progress.
  void rouse();
  // Has it look in a moment, unless another thread makes progress before then. Woken at once, it
  // would take the caller's core, and copy packets that the next call could use in place.
  void rouse_soon();

 private:
  friend class NetChannel;
  using Lock = std::lock_guard<std::mutex>;
  using PortName = std::pair<std::uint64_t, int>;  // The communicator and the rank.

  explicit Network(std::vector<Interface> interfaces);
  void serve();
  bool tend_ports(bool exiting);
  void linger();

  // These need the lock.
  bool turn(const NetDriver::Glance& glance = nullptr);
  // Null for a packet from outside the job.
  Connection* sender_of(const PacketHeader& header);
  const LivenessMonitor::Watch& start_watch(Connection& connection);
  void receive(Packet packet);
  void deliver(Connection& connection, Packet packet);
  // As the wire's.
  bool send(Connection& connection, Packet packet, std::span<const std::byte> rest = {});
  void open(Connection& connection);
  void pong(Connection& connection);
  void break_off(Connection& connection);
  void attach(NetChannel& port);
  void detach(NetChannel& port, Bytes last_words);
  void send_last_words(const PacketHeader& question, const Bytes& words);

  const std::vector<Interface> interfaces_;
  std::mutex mutex_;
  std::unique_ptr<NetDriver> wire_;  // Null once the process is exiting.
  const Bytes address_;
  LivenessMonitor monitor_;
  NetDriver::News news_;
  std::map<std::uint64_t, Connection> connections_;
  std::map<PortName, NetChannel*> ports_;
  // For ports that are yet to open. Their senders' credit limits them.
  std::map<PortName, std::vector<Packet>> unclaimed_;
  std::deque<std::pair<PortName, Bytes>> closed_;  // The last few, and their last words.
  std::atomic<std::uint64_t> breaks_{0};
  bool has_new_connection_ = false;
  Seconds longest_exit_{0};

  std::mutex tending_;  // Held while the ports' councils run, and taken before the other.
  Descriptor alarm_;
  Descriptor timer_;
  std::atomic<bool> roused_{false};
  std::atomic<bool> helped_{false};  // Another thread has made progress lately.
};

}  // namespace yoke::detail

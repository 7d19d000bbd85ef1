#include "fakes/cluster.hpp"

#include <linux/futex.h>

#include <list>
#include <numeric>
#include <set>

#include "p2p/protocol.hpp"

namespace {

constexpr yoke::detail::Time kStart(std::chrono::hours(1));
thread_local yoke::detail::Time simulated_time;  // It is zero unless the thread has a cluster.
thread_local long simulated_clock_reads = 0;

}  // namespace

// This takes the place of the C++ library's own in the program of the unit tests.
std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
  ++simulated_clock_reads;
  if (simulated_time != time_point()) return simulated_time;
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time_point(seconds(time.tv_sec) + nanoseconds(time.tv_nsec));
}

namespace yoke::detail {

// A process's incarnation is its rank + 1.
struct FakeCluster::Process {
  struct Arrival {
    int from;
    Time due;
    Packet packet;  // It is empty for the news that the connection has broken.
  };

  bool dead = false;
  bool stopped = false;
  Time death_shows_at;
  std::list<Arrival> arrivals;
  std::set<int> broken;
  std::multiset<std::uint64_t> fenced;
  std::map<int, NetDriver::Endpoint> endpoints;
  std::map<int, LivenessMonitor::Watch> watches;
  std::uint64_t deaths = 0;
  std::unique_ptr<Network> network;
  std::shared_ptr<Group> group;
  pthread_mutex_t* liveness_lock = nullptr;
};

class FakeCluster::FakeDriver final : public NetDriver {
 public:
  FakeDriver(FakeCluster& cluster, int rank)
      : cluster_(cluster), rank_(rank), own_(*cluster.processes_[rank]) {}

  const Bytes& address() const override { return address_; }
  std::string describe(Endpoint* /*endpoint*/) override { return "fake"; }
  int arm() override { return -1; }
  void keep_from_children() override {}
  void disconnect(Endpoint* /*endpoint*/) override {}
  void settle() override {}
  void await_writable(Endpoint* /*endpoint*/) override {}
  bool has_rendezvous(Endpoint* /*endpoint*/) override { return false; }
  void offer(Endpoint* /*endpoint*/, ByteSpan /*start*/, ByteSpan /*rest*/) override {}
  void fetch(Endpoint* /*endpoint*/, const Offer& /*offer*/,
             std::span<std::byte> /*rest*/) override {}

  Attempt send_now(Endpoint* endpoint, ByteSpan start, ByteSpan rest) override {
    send(endpoint, Packet::of_message(start), rest);
    return Attempt::sent;
  }

  Endpoint* connect(const Bytes& /*address*/, std::uint64_t id) override {
    const int peer = static_cast<int>(id) - 1;
    if (own_.broken.contains(peer)) own_.arrivals.push_back({peer, cluster_.after_delay(), {}});
    return &own_.endpoints[peer];
  }

  bool send(Endpoint* endpoint, Packet packet, std::span<const std::byte> rest) override {
    const int peer =
        std::ranges::find(own_.endpoints, endpoint, [](auto& one) { return &one.second; })->first;
    if (own_.broken.contains(peer)) return true;
    if (cluster_.on_send) cluster_.on_send(packet);
    cluster_.processes_[peer]->arrivals.push_back(
        {rank_, cluster_.after_delay(), Packet::of_message(packet.whole(), rest)});
    return true;
  }

  bool progress(Events& events, int /*attempts*/) override {
    for (auto arrival = own_.arrivals.begin(); arrival != own_.arrivals.end();) {
      if (arrival->due > now() || !cluster_.are_connected(arrival->from, rank_)) {
        ++arrival;
        continue;
      }
      if (arrival->packet) {
        events.received.push_back(std::move(arrival->packet));
      } else if (own_.endpoints.contains(arrival->from)) {
        events.broken.push_back(arrival->from + 1);
      }
      arrival = own_.arrivals.erase(arrival);
    }
    return !events.received.empty() || !events.broken.empty();
  }

 private:
  FakeCluster& cluster_;
  const int rank_;
  Process& own_;
  const Bytes address_ = Bytes(1);
};

class FakeCluster::FakeMonitor final : public LivenessMonitor {
 public:
  explicit FakeMonitor(Process& own) : own_(own) {}

  const std::vector<IpAddress>& addresses() const override { return addresses_; }
  const Watch& watch(std::uint64_t process, std::vector<IpAddress> /*addresses*/) override {
    return own_.watches[static_cast<int>(process) - 1];
  }
  void unwatch(const Watch& /*watch*/) override {}
  std::uint64_t deaths() const override { return own_.deaths; }
  void fence(std::uint64_t process) override { own_.fenced.insert(process); }
  void unfence(std::uint64_t process) override { own_.fenced.extract(process); }
  void remove_all_fences(std::uint64_t process) override { own_.fenced.erase(process); }
  void close_in_forks() override {}

 private:
  Process& own_;
  const std::vector<IpAddress> addresses_ = {IpAddress()};
};

FakeCluster::FakeCluster(unsigned seed, Seconds timeout) : random_(seed), side_(2 + pick(3)) {
  simulated_time = kStart;
  for (int host = 0; host < std::ssize(side_); ++host)
    hosts_.insert(hosts_.end(), 1 + pick(3), host);
  if (one_in(2)) std::ranges::shuffle(hosts_, random_);

  trust(own_public_key());
  std::vector<PeerInfo> peers(size());
  for (int rank = 0; rank < size(); ++rank) {
    peers[rank].ranks = 1;
    peers[rank].incarnation = rank + 1;
    peers[rank].public_key = own_public_key();
    Process& process = *processes_.emplace_back(std::make_unique<Process>());
    process.network = std::make_unique<Network>(std::make_unique<FakeDriver>(*this, rank),
                                                std::make_unique<FakeMonitor>(process), rank + 1);
  }

  std::vector<Descriptor> arenas(side_.size());
  for (Descriptor& arena : arenas) arena = create_shared_memory("fake", ShmArena::kFirstSegment);
  const auto segment_bytes = [](GroupShape shape) {
    return Group::shared_bytes(shape) + Protocol::shared_bytes(shape);
  };
  for (int rank = 0; rank < size(); ++rank) {
    Process& process = *processes_[rank];
    ProcessTable table{rank, peers, hosts_, std::vector<std::shared_ptr<Connection>>(size())};
    for (int peer = 0; peer < size(); ++peer) {
      if (host_of(peer) == host_of(rank)) continue;
      table.connections[peer] = process.network->admit(peers[peer]);
      process.network->set_address(*table.connections[peer], processes_[peer]->network->address());
      process.network->watch(*table.connections[peer]);
    }
    const GroupInfo info{"world", 1, ShmArena::kFirstSegment, table.of_ranks()};
    const auto job =
        std::make_shared<Job>(std::move(table), Descriptor::duplicate(arenas[host_of(rank)].get()),
                              segment_bytes, Tuning{}, false);
    // A held mutex has its owner's thread id in this word.
    const auto index = std::count(hosts_.begin(), hosts_.begin() + rank, host_of(rank));
    process.liveness_lock = reinterpret_cast<pthread_mutex_t*>(&job->arena.liveness_lock(index));
    process.liveness_lock->__data.__lock = 1;
    process.group = Group::make(job, info, rank, timeout);
  }
}

FakeCluster::~FakeCluster() {
  for (const auto& process : processes_) process->group = nullptr;
  simulated_time = {};
}

Group& FakeCluster::group(int rank) const { return *processes_[rank]->group; }
Seconds FakeCluster::elapsed() const { return now() - kStart; }
long FakeCluster::clock_reads() { return simulated_clock_reads; }
bool FakeCluster::is_dead(int rank) const { return processes_[rank]->dead; }
void FakeCluster::set_stopped(int rank, bool stopped) { processes_[rank]->stopped = stopped; }

Time FakeCluster::after_delay() {
  return now() + std::chrono::milliseconds(pick(one_in(4) ? 100 : 10));
}

void FakeCluster::step(const std::function<void(int)>& act) {
  simulated_time += std::chrono::milliseconds(1 + pick(50));
  std::vector<int> order(size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random_);
  for (const int rank : order) {
    Process& process = *processes_[rank];
    if (process.dead || process.stopped || one_in(8)) continue;
    for (auto& [peer, watch] : process.watches) {
      const Process& other = *processes_[peer];
      if (!other.dead || watch.status == LivenessMonitor::Status::dead ||
          other.death_shows_at > now() || other.fenced.contains(rank + 1) ||
          !are_connected(rank, peer)) {
        continue;
      }
      watch.time_of_death = now();
      watch.status = LivenessMonitor::Status::dead;
      ++process.deaths;
    }
    process.network->progress();
    process.network->tick(Network::Tick::periodic);
    if (act) act(rank);
  }
}

void FakeCluster::run_for(Seconds time, const std::function<void(int)>& act) {
  for (const Seconds end = elapsed() + time; elapsed() < end;) step(act);
}

void FakeCluster::kill(int rank) {
  Process& process = *processes_[rank];
  if (std::exchange(process.dead, true)) return;
  process.liveness_lock->__data.__lock = FUTEX_OWNER_DIED;
  process.death_shows_at = after_delay();
  for (int peer = 0; peer < size(); ++peer) {
    if (host_of(peer) != host_of(rank)) reset(rank, peer);
  }
}

void FakeCluster::reset(int one, int other) {
  for (const auto& [own, peer] : {std::pair(one, other), std::pair(other, one)}) {
    Process& process = *processes_[own];
    if (!process.broken.insert(peer).second) continue;
    const Time due = after_delay();
    std::erase_if(process.arrivals, [due, from = peer](auto& arrival) {
      return arrival.from == from && arrival.due >= due;
    });
    process.arrivals.push_back({peer, due, {}});
  }
}

bool FakeCluster::is_reset(int one, int other) const {
  return processes_[one]->broken.contains(other);
}

void FakeCluster::partition() {
  while (std::ranges::count(side_, side_[0]) == std::ssize(side_)) {
    for (int& side : side_) side = pick(2);
  }
}

int FakeCluster::rank_on_other_host(int rank) {
  for (;;) {
    if (const int other = pick(size()); host_of(other) != host_of(rank)) return other;
  }
}

void for_each_seed(unsigned seeds, const std::function<void(unsigned)>& test) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  seeds /= 25;
#endif
  for (unsigned seed = 0; seed < seeds; ++seed) {
    INFO("with the seed " << seed);
    REQUIRE_NOTHROW(test(seed));
  }
}

double share_of_seeds(unsigned seeds, const std::function<bool(unsigned)>& test) {
  double tried = 0;
  double reached = 0;
  for_each_seed(seeds, [&](unsigned seed) {
    ++tried;
    if (test(seed)) ++reached;
  });
  return reached / tried;
}

}  // namespace yoke::detail

// Running ranks admit newcomers through a store.
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <future>
#include <set>

#include "base/format.hpp"
#include "support/collectives.hpp"
#include "support/file_store.hpp"
#include "support/hosts.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

constexpr const char* kSecret = "sixteen bytes or more";

// The stores of one job. Notes pass between its processes without Yoke.
struct Stores {
  Stores(const JobFolder& folder, const std::string& job)
      : first(folder.path, job + "-first"),
        growing(folder.path, job + "-grow"),
        notes(folder.path, job + "-notes") {}

  std::string await(const std::string& name) { return notes.get(name, 60).value(); }

  FileStore first;
  FileStore growing;
  FileStore notes;
};

// Calls a function after each write.
class WatchedStore final : public KeyValueStore {
 public:
  explicit WatchedStore(KeyValueStore& store,
                        std::function<void(const std::string& key)> after_set = nullptr)
      : store_(store), after_set_(std::move(after_set)) {}

  void set(const std::string& key, const std::string& value) override {
    store_.set(key, value);
    if (after_set_) after_set_(key);
  }
  std::optional<std::string> get(const std::string& key, double seconds) override {
    return hides && hides(key) ? std::nullopt : store_.get(key, seconds);
  }

  std::function<bool(const std::string& key)> hides;

 private:
  KeyValueStore& store_;
  std::function<void(const std::string&)> after_set_;
};

Communicator newcomer(KeyValueStore& store, int rank, double timeout = 60) {
  return Communicator::from_running_job(device("cpu"), store, kSecret, rank, timeout);
}

void require_grow_error(Communicator& world, int size, KeyValueStore& store, ErrorCode code,
                        std::initializer_list<std::string> words, const Ranks& ranks) {
  const Error error =
      require_error(code, words, [&] { std::ignore = world.grow(size, store, kSecret); });
  ENSURE(error.ranks() == ranks);
}

// Three ranks lose one, and grow to four.
void replace_and_add(const Ranks& hosts, int victim, const char* on, Backend backend) {
  const JobFolder folder;
  on_each_process({.ranks = 5, .lost = 1, .hosts = hosts}, [&](int process) {
    Stores stores(folder, "job");
    const int rank = process == 4 ? victim : process;
    const auto enter = [&] {
      if (process >= 3)
        return Communicator::from_running_job(device(on), stores.growing, kSecret, rank, 60);
      Communicator first = Communicator::from_store(device(on), stores.first, rank, 3, 60);
      kill_rank(first, victim);
      require_error(ErrorCode::peer_failed, {}, [&] { first.barrier(); });
      Communicator rest = first.shrink().shrink();
      Communicator grown = rest.grow(4, stores.growing, kSecret);
      require_error(ErrorCode::aborted, {"called grow"}, [&] { rest.barrier(); });
      return grown;
    };
    Communicator world = enter();
    Ranks parents{0, 1, -1};
    parents.insert(parents.begin() + victim, -1);
    REQUIRE(world.parent_ranks() == parents);
    REQUIRE(world.rank() == rank);
    REQUIRE(world.size() == 4);
    REQUIRE(world.name() == "world");
    REQUIRE(world.backend() == backend);
    require_all_reduce(world, DType::f32, Op::sum, 300000, {on});
    require_random_calls(world, {on, "malloc"}, 1, 12, 1 << 20);
    REQUIRE(world.split(rank % 2).size() == 2);
    // One rank's shrink would interrupt the split of a rank that is slow to return from it.
    stores.notes.set(fmt::format("split {}", rank), "");
    for (int other = 0; other < 4; ++other) stores.await(fmt::format("split {}", other));
    REQUIRE(world.shrink().size() == 4);
  });
}

// Ranks 0 and 1 run, and rank 2 is a newcomer. The victim dies after its nth write to the store, or
// else after its call, and process 3 then comes in its place.
void die_in_grow(const Ranks& hosts, int victim, int writes) {
  const JobFolder folder;
  on_each_process({.ranks = 4, .lost = 1, .hosts = hosts}, [&](int process) {
    Stores stores(folder, "job");
    const auto die = [&] {
      stores.notes.set("death", "");
      if (writes % 2 == 0) raise(SIGKILL);
      raise_after(SIGKILL, 1 + 150 * writes);
    };
    int written = 0;
    WatchedStore store(stores.growing, [&](const std::string& /*key*/) {
      if (process == victim && ++written == writes) die();
    });
    if (process == 3) stores.await("death");
    const int rank = process == 3 ? victim : process;
    Communicator world = process < 2
                             ? Communicator::from_store(device("cpu"), stores.first, rank, 2, 60)
                             : newcomer(store, rank);
    std::string history;
    for (bool is_whole = process >= 2;; is_whole = false) {
      try {
        if (!is_whole) world = world.grow(3, store, kSecret);
        if (process == victim && written < writes) die();
        if (process == victim) pause();
        history += fmt::format("{:x} ", peer_of(world, victim).incarnation);
        require_all_reduce(world, DType::f32, Op::sum, 1000);
        break;
      } catch (const Error& error) {
        INFO(error.what());
        REQUIRE(error.code() == ErrorCode::peer_failed);
        REQUIRE(std::ranges::count(error.ranks(), world.rank()) == 0);
        world = world.shrink();
        history += fmt::format("{} ", world.size());
      }
    }
    REQUIRE(world.rank() == rank);
    REQUIRE(world.size() == 3);
    // The ranks that ran from the start have gone through the same communicators.
    stores.notes.set(fmt::format("history {}", process), history);
    if (victim == 2 && process < 2)
      REQUIRE(stores.await(fmt::format("history {}", 1 - process)) == history);
  });
}

void die_at_each_write(const Ranks& hosts, int step) {
  for (int victim = 0; victim < 3; ++victim) {
    Ranks layout = hosts;
    if (!layout.empty()) layout.push_back(layout[victim]);
    for (int writes = 1 + victim % step; writes <= 18; writes += step)
      die_in_grow(layout, victim, writes);
  }
}

// Runs `body` on two ranks that are threads, with a store of their own.
void on_two_threads(
    const std::function<void(Communicator& world, Stores& stores)>& body,
    const std::function<void(Stores& stores)>& beside = [](Stores&) {}) {
  const JobFolder folder;
  Stores stores(folder, "job");
  // Otherwise `on_each_thread` would add this to the environment while `beside` reads that.
  setenv("YOKE_TIMEOUT", "120", 1);
  auto other = std::async(std::launch::async, [&] { beside(stores); });
  on_each_thread({device("cpu"), device("cpu")}, [&](Communicator& world) { body(world, stores); });
  other.get();
}

}  // namespace

TEST_CASE("newcomers take a lost rank's number and a further one, and sums keep their bits") {
  for (int victim = 0; victim < 3; ++victim) replace_and_add({}, victim, "cpu", Backend::host);
  replace_and_add({}, 0, "sim", Backend::device);
}

TEST_CASE("a job on one host grows onto others, and one on several hosts grows on any") {
  replace_and_add({0, 0, 0, 1, 2}, 0, "cpu", Backend::host);
  replace_and_add({0, 1, 1, 0, 2}, 1, "cpu", Backend::host);
  replace_and_add({0, 0, 1, 1, 0}, 0, "sim", Backend::hierarchical);
}

TEST_CASE("whoever dies at whichever step of grow, the rest agree and try again",
          "[full under sanitizers]") {
  die_at_each_write({}, 1);
}

TEST_CASE("across hosts, a death in grow leaves the rest agreed", "[full under sanitizers]") {
  die_at_each_write({0, 1, 2}, 7);
}

TEST_CASE("across hosts, a death at each step of grow leaves the rest agreed", "[full]") {
  die_at_each_write({0, 1, 2}, 1);
  die_at_each_write({0, 1, 1}, 1);
}

TEST_CASE("a newcomer's death is named at once, although no other comes") {
  const JobFolder folder;
  on_each_process({.ranks = 3, .lost = 1}, [&](int rank) {
    Stores stores(folder, "job");
    WatchedStore store(stores.growing, [](const std::string& /*key*/) { raise(SIGKILL); });
    if (rank == 2) newcomer(store, 2);
    Communicator world = Communicator::from_store(device("cpu"), stores.first, rank, 2, 1000);
    require_grow_error(world, 3, stores.growing, ErrorCode::peer_failed,
                       {R"(grow on "world": the newcomer for rank 2 died)"}, {});
    REQUIRE(world.shrink().parent_ranks() == Ranks{0, 1});
  });
}

TEST_CASE("the survivors of a failed grow take the timeout that was set before shrink") {
  on_two_threads([](Communicator& world, Stores& stores) {
    world.barrier();
    world.set_timeout(1);
    require_grow_error(world, 3, stores.growing, ErrorCode::timeout, {"rank 2"}, {});
    world.set_timeout(1, "the later timeout");
    Communicator rest = world.shrink();
    require_grow_error(rest, 3, stores.growing, ErrorCode::timeout, {"the later timeout"}, {});
  });
}

TEST_CASE("a rank that stops in grow is named and dropped, and the newcomer joins the next try") {
  for (const int victim : {0, 1}) {
    const JobFolder folder;
    on_each_process({.ranks = 5, .lost = 1}, [&](int process) {
      Stores stores(folder, "job");
      WatchedStore store(stores.growing, [&](const std::string& key) {
        if (process != victim || key.find("/yoke/rank/") == std::string::npos) return;
        stores.notes.set("stopped", std::to_string(getpid()));
        raise(SIGSTOP);
      });
      const auto enter = [&] {
        if (process == 4) stores.await("stopped");
        const Device cpu = device("cpu");
        if (process == 3) stores.notes.set("started", "");
        if (process >= 3) return newcomer(store, process == 3 ? 3 : victim);
        Communicator first = Communicator::from_store(cpu, stores.first, process, 3, 60);
        stores.await("started");
        first.barrier();
        first.set_timeout(2);
        require_grow_error(first, 4, store, ErrorCode::timeout, {"set_timeout"}, {victim});
        Communicator rest = first.shrink();
        kill(std::stoi(stores.await("stopped")), SIGKILL);
        rest.set_timeout(60);
        return rest.grow(4, store, kSecret);
      };
      Communicator world = enter();
      require_all_reduce(world, DType::f32, Op::sum, 1000);
    });
  }
}

TEST_CASE("a rank that was dropped for being late comes back, and then sees the others' deaths") {
  const JobFolder folder;
  on_each_rank({.ranks = 2, .lost = 1, .hosts = {0, 1}}, [&](Communicator& world) {
    Stores stores(folder, "job");
    if (world.rank() == 0) {
      world.set_timeout(1);
      require_error(ErrorCode::timeout, {"rank 1"}, [&] { world.barrier(); });
      world.set_timeout(60);
      world = world.shrink();
      stores.notes.set("dropped", "");
      world = world.grow(2, stores.growing, kSecret);
    } else {
      stores.await("dropped");
      world = newcomer(stores.growing, 1);
    }
    require_all_reduce(world, DType::f32, Op::sum, 1000);
    meet("reduced");
    if (world.rank() == 0) raise(SIGKILL);
    require_error(ErrorCode::peer_failed, {"rank 0 died"}, [&] { world.barrier(); });
    REQUIRE(world.shrink().size() == 1);
  });
}

TEST_CASE("a process whose connection has broken is told that it can't come back",
          "[full under sanitizers]") {
  const JobFolder folder;
  on_each_rank({.ranks = 2, .hosts = {0, 1}}, [&](Communicator& world) {
    Stores stores(folder, "job");
    world.barrier();
    meet("connected");
    if (world.rank() == 0) cut_off({0, 1}, How::reset);
    meet("cut");
    require_error(ErrorCode::timeout, {"the connection broke"}, [&] { world.barrier(); });
    require_error(ErrorCode::failed_precondition, {"broke earlier", "restarted"}, [&] {
      std::ignore = world.rank() == 0 ? world.shrink().grow(2, stores.growing, kSecret)
                                      : newcomer(stores.growing, 1);
    });
  });
}

TEST_CASE("a rank that stalls at the very end of the join doesn't fail the grow") {
  const JobFolder folder;
  on_each_process({.ranks = 3, .hosts = {0, 1, 2}}, [&](int rank) {
    Stores stores(folder, "job");
    if (rank == 2) return newcomer(stores.growing, 2).barrier();
    Communicator first = Communicator::from_store(device("cpu"), stores.first, rank, 2, 60);
    // Rank 1 just misses each result of the join, and stalls until rank 0 has begun the next round
    // or has ended the old communicator.
    std::set<std::string> missed;
    WatchedStore store(stores.growing);
    store.hides = [&](const std::string& key) {
      if (rank != 1 || !key.ends_with("/all/0") || !missed.insert(key).second) return false;
      const std::string round = key.substr(0, key.size() - std::strlen("/all/0"));
      const std::size_t at = round.rfind('/') + 1;
      const std::string next =
          fmt::format("{}{}/0", round.substr(0, at), std::stoi(round.substr(at)) + 1);
      wait_until([&] {
        return stores.growing.get(next, 0) || throws(ErrorCode::aborted, [&] { first.check(); });
      });
      return true;
    };
    first.grow(3, store, kSecret).barrier();
  });
}

TEST_CASE("grow succeeds with a store whose writes arrive only with the writer's next call") {
  struct WriteBehind final : KeyValueStore {
    explicit WriteBehind(KeyValueStore& inner) : store(inner) {}
    void set(const std::string& key, const std::string& value) override {
      flush();
      pending.emplace(key, value);
    }
    std::optional<std::string> get(const std::string& key, double seconds) override {
      flush();
      return store.get(key, seconds);
    }
    void flush() {
      if (const auto last = std::exchange(pending, {})) store.set(last->first, last->second);
    }

    KeyValueStore& store;
    std::optional<std::pair<std::string, std::string>> pending;
  };
  on_two_threads(
      [](Communicator& world, Stores& stores) {
        WriteBehind store(stores.growing);
        Communicator grown = world.grow(3, store, kSecret);
        store.flush();
        grown.barrier();
      },
      [](Stores& stores) { newcomer(stores.growing, 2).barrier(); });
}

TEST_CASE("a process with another secret is not admitted, and both sides say whom they missed") {
  on_two_threads(
      [](Communicator& world, Stores& stores) {
        world.barrier();
        world.set_timeout(1);
        require_grow_error(world, 4, stores.growing, ErrorCode::timeout,
                           {"grow on", "ranks 2 and 3 did not arrive within 1 s"}, {});
        ENSURE(world.shrink().size() == 2);
      },
      [](Stores& stores) {
        require_error(ErrorCode::timeout, {"rank 2 was not admitted", "secret"}, [&] {
          Communicator::from_running_job(device("cpu"), stores.growing, "the secret of another job",
                                         2, 1.5);
        });
      });
}

TEST_CASE("a claim that was written to the store without the secret admits nobody") {
  on_two_threads([](Communicator& world, Stores& stores) {
    WatchedStore forging(stores.growing, [&](const std::string& key) {
      ENSURE((key + stores.growing.get(key, 0).value()).find(kSecret) == std::string::npos);
    });
    forging.hides = [&](const std::string& key) {
      if (key.ends_with("/claim/2")) stores.growing.set(key, std::string(80, 'x'));
      return false;
    };
    require_grow_error(world, 3, forging, ErrorCode::mismatch, {"without the job's secret"}, {0});
    ENSURE(world.shrink().size() == 2);
  });
}

TEST_CASE("a newcomer whose rank is taken waits for a later grow, and its timeout says why") {
  on_two_threads(
      [](Communicator& world, Stores& stores) {
        Communicator grown = world.grow(3, stores.growing, kSecret);
        require_all_reduce(grown, DType::f32, Op::sum, 1 << 20);
      },
      [](Stores& stores) {
        Communicator world = newcomer(stores.growing, 2);
        require_all_reduce(world, DType::f32, Op::sum, 1 << 20);
        require_error(ErrorCode::timeout, {"to 3 ranks, had no room", "from_running_job"},
                      [&] { newcomer(stores.growing, 1, 0.1); });
        // The grow that admitted this rank is over, so it admits no other.
        require_error(ErrorCode::timeout, {"not admitted"},
                      [&] { newcomer(stores.growing, 2, 0.1); });
      });
}

TEST_CASE("of two newcomers for one rank the later is admitted, and the earlier gets an error") {
  const JobFolder folder;
  on_each_process({4}, [&](int process) {
    Stores stores(folder, "job");
    WatchedStore store(stores.growing, [&](const std::string& /*key*/) {
      stores.notes.set(fmt::format("claim {}", process), "");
    });
    if (process == 1) {
      require_error(ErrorCode::mismatch, {"rank 1 is claimed twice"}, [&] { newcomer(store, 1); });
      return stores.notes.set("refused", "");
    }
    const auto enter = [&] {
      if (process == 2) stores.await("claim 1");
      if (process == 3) stores.await("refused");
      if (process != 0) return newcomer(store, process - 1);
      Communicator first = Communicator::from_store(device("cpu"), stores.first, 0, 1, 60);
      // The leader keeps an attempt open until the earlier newcomer has seen the later.
      WatchedStore slow(stores.growing,
                        [&](const std::string& /*key*/) { stores.await("refused"); });
      return first.grow(3, slow, kSecret);
    };
    Communicator world = enter();
    require_all_reduce(world, DType::i32, Op::sum, 10);
  });
}

TEST_CASE("a newcomer with other settings gets the reason, and so do the running ranks") {
  const JobFolder folder;
  on_each_process({2}, [&](int rank) {
    Stores stores(folder, "job");
    if (rank == 1) {
      setenv("YOKE_BACKEND", "host", 1);
      require_error(ErrorCode::mismatch, {"YOKE_BACKEND"}, [&] { newcomer(stores.growing, 1); });
      return;
    }
    Communicator world = Communicator::from_store(device("cpu"), stores.first, 0, 1, 60);
    require_error(ErrorCode::mismatch, {"YOKE_BACKEND differs"},
                  [&] { std::ignore = world.grow(2, stores.growing, kSecret); });
    world.shrink().barrier();
  });
}

TEST_CASE("the running ranks get the reason why a newcomer has given up") {
  on_two_threads(
      [](Communicator& world, Stores& stores) {
        // So they find the withdrawn claim before they look for an error of the join again.
        WatchedStore store(stores.growing);
        store.hides = [&](const std::string& key) {
          return key.ends_with("/error") && !stores.notes.get("leaving", 0);
        };
        require_grow_error(world, 3, store, ErrorCode::system, {"disk full"}, {});
      },
      [](Stores& stores) {
        WatchedStore store(stores.growing, [&](const std::string& key) {
          if (key.ends_with("/left/2")) stores.notes.set("leaving", "");
          if (key.ends_with("/1/2")) throw std::runtime_error("disk full");
        });
        require_error(ErrorCode::system, {"disk full"}, [&] { newcomer(store, 2); });
      });
}

TEST_CASE("bad arguments to grow are named on every rank, and leave the communicator usable") {
  on_two_threads([](Communicator& world, Stores& stores) {
    const auto fails = [&](ErrorCode code, const char* words, int size, const std::string& secret) {
      require_error(code, {words}, [&] { std::ignore = world.grow(size, stores.growing, secret); });
    };
    fails(ErrorCode::invalid_argument, "must be from 2 to 16384", 1, kSecret);
    fails(ErrorCode::invalid_argument, "the size is 16385", 16385, kSecret);
    fails(ErrorCode::invalid_argument, "the secret has 5 bytes", 3, "short");
    fails(ErrorCode::mismatch, "size 4", 3 + world.rank(), kSecret);
    fails(ErrorCode::mismatch, "secret", 3, kSecret + std::to_string(world.rank()));
    require_error(ErrorCode::unavailable, {"rank 2", "yoke run --respawn"},
                  [&] { std::ignore = world.grow(3); });
    require_error(ErrorCode::invalid_argument, {"the rank is -1"},
                  [&] { newcomer(stores.growing, -1); });
    Communicator same = world.grow(2);
    ENSURE(same.parent_ranks() == Ranks{0, 1});
    require_all_reduce(same, DType::i32, Op::sum, 10);
  });
}

TEST_CASE("a store that throws fails the grow on every rank, and names the one that it failed on") {
  on_two_threads([](Communicator& world, Stores& stores) {
    WatchedStore store(stores.growing,
                       [](const std::string& /*key*/) { throw std::runtime_error("disk full"); });
    require_grow_error(world, 3, store, ErrorCode::system, {"disk full"}, {0});
    ENSURE(world.shrink().size() == 2);
  });
}

TEST_CASE("the shrink that follows a failed grow leaves out the excluded ranks", "[over UCX]") {
  const JobFolder folder;
  on_each_rank({.ranks = 3, .lost = 1}, [&](Communicator& world) {
    Stores stores(folder, "job");
    // Rank 0 dies after its invitation, once the others are waiting for the newcomer.
    WatchedStore store(stores.growing, [&](const std::string& /*key*/) {
      if (world.rank() != 0) return;
      for (const char* name : {"1", "2"}) stores.await(name);
      raise(SIGKILL);
    });
    store.hides = [&](const std::string& /*key*/) {
      stores.notes.set(std::to_string(world.rank()), "");
      return false;
    };
    require_grow_error(world, 4, store, ErrorCode::peer_failed, {}, {0});
    if (world.rank() == 2) {
      Communicator rest = world.shrink({0, 1});
      stores.notes.set("shrunk", "");
      REQUIRE(rest.parent_ranks() == Ranks{2});
      REQUIRE(rest.first_unfinished() > 1);
      return require_all_reduce(rest, DType::f32, Op::sum, 1000);
    }
    stores.await("shrunk");
    const Error error =
        require_error(ErrorCode::failed_precondition, {"on \"world\":", "excluded rank 1"},
                      [&] { std::ignore = world.shrink(); });
    REQUIRE(error.ranks() == Ranks{1});
  });
}

TEST_CASE("after grow a call allocates nothing, and the process holds no more than before") {
  const JobFolder folder;
  on_each_process({3}, [&](int rank) {
    Stores stores(folder, "job");
    Communicator world = rank == 2
                             ? newcomer(stores.growing, 2)
                             : Communicator::from_store(device("cpu"), stores.first, rank, 2, 60);
    const int threads = running_threads();
    const int segments = mappings("yoke-arena");
    if (rank != 2) world = world.grow(3, stores.growing, kSecret);
    int value = 1;
    world.all_reduce(one(value), Op::sum);
    const long allocations = allocations_on_this_thread();
    for (int call = 0; call < 100; ++call) world.all_reduce(one(value), Op::max);
    const long since = allocations_on_this_thread() - allocations;
    REQUIRE(since == 0);
    REQUIRE(value == 3);
    REQUIRE(running_threads() == threads);
    REQUIRE(mappings("yoke-arena") == segments);
  });
}

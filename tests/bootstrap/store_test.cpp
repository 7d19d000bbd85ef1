#include <sys/resource.h>

#include "bootstrap/store_launcher.hpp"
#include "bootstrap/thread_ranks.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

Communicator from(KeyValueStore& store, int rank, int size) {
  return Communicator::from_store(device("cpu"), store, rank, size);
}

auto launcher_on(KeyValueStore& store, int rank, int size) {
  return detail::store_launcher(store, rank, size, detail::Seconds(120));
}

}  // namespace

TEST_CASE("one store serves one communicator after another, of any size") {
  setenv("YOKE_TIMEOUT", "120", 1);
  MapStore store;
  run_concurrently(5, [&](int rank) {
    for (const int size : {3, 3, 1, 5, 2, 5, 5, 5}) {
      if (rank < size) require_world(from(store, rank, size), rank, size);
    }
  });
}

TEST_CASE("a store's caller can set the timeout for joining") {
  setenv("YOKE_TIMEOUT", "1000", 1);
  MapStore store;
  require_error(ErrorCode::timeout, {"rank 1"},
                [&] { Communicator::from_store(device("cpu"), store, 0, 2, 0.1); });
  require_error(ErrorCode::invalid_argument, {"timeout"},
                [&] { Communicator::from_store(device("cpu"), store, 0, 1, 0); });
}

TEST_CASE("errors call a communicator and its timeout by the names that they were given") {
  MapStore store;
  const JoinOptions options{.name = "pipeline", .timeout = 0.1, .timeout_name = "the job's limit"};
  require_error(ErrorCode::timeout, {"joining \"pipeline\"", "0.1 s (the job's limit)"},
                [&] { Communicator::from_store(store, 0, 2, options); });

  auto ranks = Communicator::for_threads({device("cpu"), device("cpu")});
  ranks[0].set_timeout(0.1, "the step's limit");
  require_error(ErrorCode::timeout, {"0.1 s (the step's limit)"}, [&] { ranks[0].barrier(); });
  require_error(ErrorCode::timeout, {"0.1 s (the step's limit)"}, [&] { ranks[1].check(); });
}

TEST_CASE("too many ranks are refused without a wait for them") {
  setenv("YOKE_TIMEOUT", "1000", 1);
  MapStore store;
  require_error(ErrorCode::invalid_argument, {"16385", "16384"}, [&] { from(store, 0, 16385); });
  require_error(ErrorCode::invalid_argument, {"20000 ranks", "64"},
                [] { Communicator::for_threads(std::vector(20000, device("cpu"))); });
}

TEST_CASE("a process is refused one communicator too many, until it has let one go", "[full]") {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  if (files.rlim_max < 16384 || setrlimit(RLIMIT_NOFILE, &files) != 0) skip("too few descriptors");
  MapStore store;
  std::vector<Communicator> held;
  while (held.size() < 2000) held.push_back(from(store, 0, 1));
  require_error(ErrorCode::failed_precondition, {"2000"}, [&] { from(store, 0, 1); });
  held.pop_back();
  from(store, 0, 1).barrier();
}

TEST_CASE("a store gathers unequal lengths from many ranks, beyond what one value holds",
          "[full under TSan]") {
  constexpr int kSize = 130;
  const auto bytes_from = [](int rank) {
    return detail::Bytes(rank % 5 == 0 ? 0 : 12000 + rank, static_cast<std::byte>(rank));
  };
  MapStore store;
  run_concurrently(kSize, [&](int rank) {
    const auto launcher = launcher_on(store, rank, kSize);
    ENSURE(launcher->all_gather({}) == std::vector<detail::Bytes>(kSize));
    const auto all = launcher->all_gather(bytes_from(rank));
    for (int other = 0; other < kSize; ++other) ENSURE(all.at(other) == bytes_from(other));
  });
}

TEST_CASE("ranks that never come to the store are named, and a later attempt works") {
  MapStore store;
  // Rank 3 has been there before, so its key is stale.
  setenv("YOKE_TIMEOUT", "120", 1);
  run_concurrently(4, [&](int rank) { require_world(from(store, rank, 4), rank, 4); });
  setenv("YOKE_TIMEOUT", "1", 1);
  for (const Ranks& absent : {Ranks{3, 4}, Ranks{0, 4}}) {
    run_concurrently(5, [&](int rank) {
      if (std::ranges::count(absent, rank) != 0) return;
      const auto join = [&] { from(store, rank, 5); };
      ENSURE(require_error(ErrorCode::timeout, {"and 4 did not", "1 s"}, join).ranks() == absent);
    });
  }
  setenv("YOKE_TIMEOUT", "120", 1);
  run_concurrently(5, [&](int rank) { require_world(from(store, rank, 5), rank, 5); });
}

TEST_CASE("if rank 0 dies between its invitations, no rank that waits for one is named") {
  class DyingStore final : public KeyValueStore {
   public:
    explicit DyingStore(KeyValueStore& store) : store_(store) {}
    void set(const std::string& key, const std::string& value) override {
      if (is_dead_) throw std::runtime_error("dead");
      store_.set(key, value);
      is_dead_ = key.ends_with("/invitation");
    }
    std::optional<std::string> get(const std::string& key, double seconds) override {
      if (is_dead_) throw std::runtime_error("dead");
      return store_.get(key, seconds);
    }

   private:
    KeyValueStore& store_;
    bool is_dead_ = false;
  };

  setenv("YOKE_TIMEOUT", "1", 1);
  MapStore store;
  run_concurrently(4, [&](int rank) {
    if (DyingStore dying(store); rank == 0) {
      require_error(ErrorCode::system, {"dead"}, [&] { from(dying, 0, 4); });
    } else {
      ENSURE(require_error(ErrorCode::timeout, {}, [&] { from(store, rank, 4); }).ranks() ==
             Ranks{0});
    }
  });
}

TEST_CASE("a rank that fails while it joins tells the others through the store") {
  setenv("YOKE_TIMEOUT", "120", 1);
  MapStore store;
  for (const int victim : {0, 2}) {
    run_concurrently(3, [&](int rank) {
      if (rank == victim) {
        launcher_on(store, rank, 3)->abandon({ErrorCode::system, "no files", {rank, 70}});
        return;
      }
      const Error error =
          require_error(ErrorCode::system, {"no files"}, [&] { from(store, rank, 3); });
      ENSURE(error.ranks() == Ranks{victim, 70});
    });
    // The next join follows a failed one that has left its keys.
    run_concurrently(3, [&](int rank) { require_world(from(store, rank, 3), rank, 3); });
  }
}

TEST_CASE("a store that throws fails the join with its message") {
  struct Broken : MapStore {
    void set(const std::string&, const std::string&) override { throw std::runtime_error("full"); }
  } store;
  require_error(ErrorCode::system, {"rank 1", "full"}, [&] { from(store, 1, 2); });
  require_error(ErrorCode::invalid_argument, {"rank is 2", "0 to 1"}, [&] { from(store, 2, 2); });
  require_error(ErrorCode::invalid_argument, {"size is 0"}, [&] { from(store, 0, 0); });
}

TEST_CASE("a rank that two processes claim at a store is named") {
  setenv("YOKE_TIMEOUT", "120", 1);
  for (const Ranks& ranks : {Ranks{0, 1, 1}, Ranks{0, 0}}) {
    MapStore store;
    run_concurrently(static_cast<int>(ranks.size()), [&](int index) {
      const Error error = require_error(ErrorCode::mismatch, {"claimed twice", "process"},
                                        [&] { from(store, ranks[index], 3); });
      ENSURE(error.ranks() == Ranks{ranks[1]});
    });
  }
}

TEST_CASE("ranks that come to a store with different world sizes are named") {
  setenv("YOKE_TIMEOUT", "120", 1);
  MapStore store;
  run_concurrently(2, [&](int rank) {
    require_error(ErrorCode::mismatch, {"rank 0 has 2, rank 1 has 3"},
                  [&] { from(store, rank, 2 + rank); });
  });
  // Rank 0 doesn't look for this one.
  setenv("YOKE_TIMEOUT", "0.1", 1);
  require_error(ErrorCode::mismatch, {"rank 0 has 2, rank 2 has 3"}, [&] { from(store, 2, 3); });
}

TEST_CASE("a rank with another wire version is named") {
  setenv("YOKE_TIMEOUT", "120", 1);
  MapStore store;
  run_concurrently(3, [&](int rank) {
    if (rank == 1) {
      const auto peer_info =
          detail::concatenate(detail::bytes_of(std::uint32_t{999}), detail::Bytes(4000));
      try {
        launcher_on(store, 1, 3)->all_gather(peer_info);
      } catch (const Error& error) {
        ENSURE(error.code() == ErrorCode::mismatch);
      }
      return;
    }
    const auto join = [&] { from(store, rank, 3); };
    ENSURE(require_error(ErrorCode::mismatch, {"rank 1", "wire version"}, join).ranks() ==
           Ranks{1});
  });

  store.set("yoke/rank/1", std::string("yoke\x4d\0\0\0", 8));
  require_error(ErrorCode::mismatch, {"rank 1", "protocol 77"}, [&] { from(store, 0, 2); });
}

#include <unistd.h>

#include <csignal>

#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// Rank 0 posts to rank 1.
Request transfer(Communicator& world, Rendezvous& step, const std::string& key, View data,
                 const std::stop_token& stop = {}) {
  return world.rank() == 0 ? step.post_to_peer(1, key, data, stop)
                           : step.recv_from_peer(0, key, data, stop);
}

Error failure_of(const Request& request, ErrorCode code, std::initializer_list<std::string> words) {
  return require_error(code, words, [&] { request.wait(); });
}

// Runs `body` for each order in which the two ends can come.
void in_both_orders(const std::function<void(Communicator&, Rendezvous&, bool first)>& body) {
  on_threads_and_processes(2, [&](Communicator& world) {
    for (const int first : {0, 1}) {
      Rendezvous step(world, first);
      body(world, step, world.rank() == first);
      world.barrier();
    }
  });
}

}  // namespace

TEST_CASE("whichever end comes first waits, and the key is then free again", "[over UCX]") {
  in_both_orders([](Communicator& world, Rendezvous& step, bool first) {
    for (const int sent : {7, 8}) {
      int value = world.rank() == 0 ? sent : 0;
      Request request;
      if (first) ENSURE(!(request = transfer(world, step, "k", one(value))).ready());
      world.barrier();
      if (!first) request = transfer(world, step, "k", one(value));
      // Nobody helps: the library's own thread has to do the work.
      std::atomic<int> calls = 0;
      const Request done = request.then([&](const Error* failure) { calls += failure ? 100 : 1; });
      wait_until([&] { return done.ready(); });
      ENSURE(value == sent && calls == 1);
    }
  });
}

TEST_CASE("steps, keys and peers are apart, and a key is any text", "[over UCX]") {
  on_threads_and_processes(3, [](Communicator& world) {
    std::array steps = {Rendezvous(world, -1), Rendezvous(world, INT64_MAX)};
    require_error(ErrorCode::failed_precondition, {"step -1", "already"},
                  [&] { Rendezvous(world, -1); });
    const std::vector<std::string> keys = {
        "", {"a\0b", 3}, {"a\0c", 3}, "{} \"é\"", std::string(4096, 'k')};
    std::vector<int> sent(30);
    std::vector<int> received(30);
    std::vector<Request> requests;
    for (int i = 0; i < 30; ++i) {
      const int j = 29 - i;
      sent[i] = 100 * world.rank() + i;
      requests.push_back(steps[i % 2].post_to_peer(i / 10, keys[i / 2 % 5], one(sent[i])));
      requests.push_back(steps[j % 2].recv_from_peer(j / 10, keys[j / 2 % 5], one(received[j])));
    }
    for (const Request& request : requests) request.wait();
    for (int i = 0; i < 30; ++i) ENSURE(received[i] == i / 10 * 100 + 10 * world.rank() + i % 10);
    world.barrier();
    failure_of(steps[0].post_to_peer(0, std::string(4097, 'k'), {}), ErrorCode::invalid_argument,
               {"4097"});
  });
}

TEST_CASE("a second call for a waiting key is refused, and the first keeps waiting", "[over UCX]") {
  in_both_orders([](Communicator& world, Rendezvous& step, bool first) {
    int value = world.rank() == 0 ? 7 : 0;
    int other = 9;
    Request request;
    if (first) {
      request = transfer(world, step, "twice", one(value));
      failure_of(transfer(world, step, "twice", one(other)), ErrorCode::failed_precondition,
                 {"\"twice\"", "waiting already"});
    }
    world.barrier();
    if (!first) request = transfer(world, step, "twice", one(value));
    request.wait();
    ENSURE(value == 7 && other == 9);
  });
}

TEST_CASE("a keyed transfer copies between any two kinds of memory, on a stream too",
          "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    Rendezvous step(world, 1);
    const Stream stream = device("sim").create_stream();
    const Data data = long_data(DType::u8, 100001, 1);
    for (const char* from : {"malloc", "pinned", "sim"}) {
      for (const char* to : {"malloc", "pinned", "sim"}) {
        for (const int peer : {world.rank(), 1 - world.rank()}) {
          const Placed source("malloc", data);
          const Placed input(from, Data(data.size()));
          const Placed output(to, Data(data.size()));
          const Request received =
              step.recv_from_peer(peer, "k", {output.data(), data.size(), DType::u8});
          stream.copy(input.data(), source.data(), data.size());
          step.post_to_peer(stream, peer, "k", {input.data(), data.size(), DType::u8});
          stream.synchronize();
          received.wait();
          ENSURE(difference(DType::u8, data, output.read()).empty());
        }
      }
    }
    int value = world.rank();
    if (world.rank() == 0) {
      step.recv_from_peer(stream, 1, "k", one(value)).wait();
    } else {
      step.post_to_peer(0, "k", one(value)).wait();
    }
    ENSURE(value == 1);
  });
}

TEST_CASE("both ends of a keyed transfer hear of a difference in size, and go on", "[over UCX]") {
  in_both_orders([](Communicator& world, Rendezvous& step, bool first) {
    std::array data = {world.rank(), world.rank()};
    if (!first) world.barrier();
    const Request request = transfer(world, step, "k", {data.data(), 1 + world.rank(), DType::i32});
    if (first) world.barrier();
    ENSURE(failure_of(request, ErrorCode::mismatch, {"\"k\"", "sent 1", "expected 2"}).ranks() ==
           Ranks{0, 1});
    ENSURE(data[0] == world.rank());
    transfer(world, step, "k", one(data[0])).wait();
    ENSURE(data[0] == 0);
  });
}

TEST_CASE("the producer hears of a copy that failed", "[over UCX]") {
  on_each_process({2}, [](int rank) {
    setenv("YOKE_SIM_FAULT", "work", 1);
    Communicator world = join();
    Rendezvous step(world, 1);
    const Buffer buffer = device(rank == 0 ? "cpu" : "sim").allocate(4);
    const Request request = transfer(world, step, "k", {buffer.data(), 4, DType::u8});
    REQUIRE(failure_of(request, ErrorCode::device_failed, {"\"k\""}).ranks() == Ranks{1});
  });
}

TEST_CASE(
    "an abort fails a step's waiting and later calls on all ranks, but not those that have met",
    "[over UCX]") {
  in_both_orders([](Communicator& world, Rendezvous& step, bool aborts) {
    const Data data = long_data(DType::u8, 3000000, 1);
    const Placed large("malloc", world.rank() == 0 ? data : Data(data.size()));
    Rendezvous other(world, 5);
    int value = world.rank();
    const Request elsewhere = aborts ? transfer(world, other, "k", one(value)) : Request();
    const Request waiting = transfer(world, step, aborts ? "one" : "another", {});
    if (aborts) world.barrier();
    const Request met = transfer(world, step, "large", {large.data(), data.size(), DType::u8});
    if (aborts) {
      step.start_abort({ErrorCode::unavailable, "a worker is gone"});
      step.start_abort({ErrorCode::aborted, "a second reason"});
    } else {
      world.barrier();
    }
    failure_of(waiting, ErrorCode::unavailable, {"a worker is gone"});
    failure_of(transfer(world, step, "later", {}), ErrorCode::unavailable, {"a worker is gone"});
    met.wait();
    ENSURE(difference(DType::u8, data, large.read()).empty());
    const Request last = aborts ? elsewhere : transfer(world, other, "k", one(value));
    last.wait();
    ENSURE(value == 0);
  });
}

TEST_CASE("an abort reaches a rank that makes its Rendezvous afterwards", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    if (world.rank() == 0) Rendezvous(world, 1).start_abort({ErrorCode::aborted, "early"});
    world.barrier();
    Rendezvous step(world, 1);
    if (world.rank() == 1)
      failure_of(transfer(world, step, "k", {}), ErrorCode::aborted, {"early"});
  });
}

TEST_CASE("an aborted step stays so on every rank, whoever had a Rendezvous for it", "[over UCX]") {
  on_threads_and_processes(3, [](Communicator& world) {
    {
      std::optional<Rendezvous> step;
      if (world.rank() != 2) step.emplace(world, 1);
      if (world.rank() == 0) step->start_abort({ErrorCode::aborted, "once"});
      if (world.rank() == 1)
        failure_of(step->recv_from_peer(0, "k", {}), ErrorCode::aborted, {"once"});
    }
    world.barrier();
    Rendezvous again(world, 1);
    failure_of(again.post_to_peer(0, "k", {}), ErrorCode::aborted, {"once"});
  });
}

TEST_CASE("a callback may wait for another's end, but not for its own", "[over UCX]") {
  Communicator world = std::move(Communicator::for_threads({device("cpu")})[0]);
  Rendezvous step(world, 1);
  const Request first = step.recv_from_peer(0, "first", {});
  const Request other = step.recv_from_peer(0, "second", {}).then([](const Error*) {});
  Request sibling;
  Request own;
  const Request waits = first.then([&](const Error*) {
    step.post_to_peer(0, "second", {});
    other.wait();
    sibling.wait();
  });
  sibling = first.then([](const Error*) {});
  own = first.then([&](const Error*) { own.wait(); });
  step.post_to_peer(0, "first", {});
  waits.wait();
  failure_of(own, ErrorCode::failed_precondition, {"own end"});
}

TEST_CASE("cancellation fails only a call that waits, and names its key", "[over UCX]") {
  in_both_orders([](Communicator& world, Rendezvous& step, bool first) {
    std::stop_source source;
    int stale = 1;
    int value = world.rank() == 0 ? 7 : 0;
    Request request;
    if (first) {
      const Request waiting = transfer(world, step, "k", one(stale), source.get_token());
      ENSURE(!waiting.ready());
      source.request_stop();
      failure_of(waiting, ErrorCode::cancelled, {"\"k\""});
      failure_of(transfer(world, step, "k", one(stale), source.get_token()), ErrorCode::cancelled,
                 {"\"k\""});
      request = transfer(world, step, "k", one(value));
    }
    world.barrier();
    // This one doesn't have to wait.
    source.request_stop();
    if (!first) request = transfer(world, step, "k", one(value), source.get_token());
    request.wait();
    ENSURE(value == 7 && stale == 1);
  });
}

TEST_CASE("when cancellation races with a match, both ends agree on who won", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    Rendezvous step(world, 1);
    for (int round = 0; round < 300; ++round) {
      std::stop_source source;
      int value = world.rank() == 0 ? round : -1;
      const Request request = transfer(world, step, "k", one(value), source.get_token());
      source.request_stop();
      std::array met = {throws(ErrorCode::cancelled, [&] { request.wait(); }) ? 0 : 1};
      ENSURE((value == round) == (met[0] == 1 || world.rank() == 0));
      world.all_reduce({met.data(), 1, DType::i32}, Op::sum);
      ENSURE(met[0] != 1);
    }
  });
}

TEST_CASE("cancellations wait for a stopped peer only once, and again after it has gone on",
          "[over UCX]") {
  // A wait for each would take far longer than the job may.
  on_each_rank({.ranks = 2, .seconds = 100}, [](Communicator& world) {
    Rendezvous step(world, 1);
    int value = world.rank() == 0 ? 7 : 0;
    Request met = world.rank() == 1 ? transfer(world, step, "met", one(value)) : Request();
    std::int32_t pid = getpid();
    world.broadcast({&pid, 1, DType::i32}, 1);
    std::stop_source stopped;
    stopped.request_stop();
    if (world.rank() == 0) {
      kill(pid, SIGSTOP);
      wait_until([&] { return is_stopped(pid); });
      for (int key = 0; key < 1000; ++key) {
        failure_of(transfer(world, step, std::to_string(key), {}, stopped.get_token()),
                   ErrorCode::cancelled, {});
      }
      kill(pid, SIGCONT);
      world.send({}, 1);
      met = transfer(world, step, "met", one(value), stopped.get_token());
    } else {
      world.recv({}, 0);
    }
    met.wait();
    REQUIRE(value == 7);
  });
}

TEST_CASE("destroying a Rendezvous fails its waiters, whose callbacks run once and may call Yoke",
          "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    Rendezvous other(world, 2);
    std::vector<Request> requests;
    int calls = 0;
    {
      Rendezvous step(world, 1);
      for (int i = 0; i < 200; ++i) {
        const std::string key = std::to_string(1000 * world.rank() + i);
        transfer(world, step, key, {}).then([&, i](const Error* failure) {
          calls += failure != nullptr && failure->code() == ErrorCode::cancelled ? 1 : 1000;
          requests.push_back(transfer(world, other, std::to_string(i), {}));
        });
      }
    }
    ENSURE(calls == 200);
    for (const Request& request : requests) request.wait();
  });
}

TEST_CASE("pending transfers get the communicator's error, whatever withdraws them after it",
          "[over UCX]") {
  enum class Withdrawal { stop, abort_step, destroy_step, destroy_communicator };
  using enum Withdrawal;
  on_threads_and_processes(2, [](Communicator& world) {
    // The progress thread may happen to see the error first, so each is tried several times.
    for (int round = 0; round < 5; ++round) {
      for (const Withdrawal way : {stop, abort_step, destroy_step, destroy_communicator}) {
        std::optional<Communicator> copy = world.duplicate();
        world.barrier();
        if (world.rank() == 0) {
          int value = 0;
          std::stop_source source;
          std::optional<Rendezvous> step;
          const Request pending =
              way == destroy_communicator
                  ? copy->start_recv(one(value), 1, 0)
                  : step.emplace(*copy, 1).recv_from_peer(1, "k", one(value), source.get_token());
          copy->abort("the first reason");
          if (way == stop) source.request_stop();
          if (way == abort_step) step->start_abort({ErrorCode::unavailable, "a later reason"});
          step.reset();
          copy.reset();
          failure_of(pending, ErrorCode::aborted, {"the first reason"});
        }
        world.barrier();
      }
    }
  });
}

TEST_CASE("a callback may be what destroys the Rendezvous and its communicator", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    auto step = std::make_shared<Rendezvous>(world.duplicate(), 1);
    if (world.rank() == 1) world.barrier();
    const Request done =
        transfer(world, *step, "k", {}).then([&](const Error*) { step = nullptr; });
    if (world.rank() == 0) world.barrier();
    done.wait();
  });
}

TEST_CASE("ten thousand keys wait at once", "[over UCX][full under TSan]") {
  on_threads_and_processes(2, [](Communicator& world) {
    constexpr int kKeys = 10000;
    Rendezvous step(world, 1);
    std::vector<int> values(kKeys, -1);
    std::vector<Request> requests;
    if (world.rank() == 1) world.barrier();
    for (int i = 0; i < kKeys; ++i) {
      const int key = world.rank() == 0 ? values[i] = i : kKeys - 1 - i;
      requests.push_back(transfer(world, step, std::to_string(key), one(values[key])));
    }
    if (world.rank() == 0) world.barrier();
    for (const Request& request : requests) request.wait();
    for (int i = 0; i < kKeys; ++i) ENSURE(values[i] == i);
  });
}

TEST_CASE("ten thousand keys that nobody meets time out, and name the peer",
          "[over UCX][full under TSan]") {
  on_threads_and_processes(2, [](Communicator& control) {
    Communicator world = control.duplicate();
    if (world.rank() == 0) {
      world.set_timeout(0.3);
      Rendezvous step(world, 1);
      std::vector<Request> requests(10000);
      for (std::size_t key = 0; key < requests.size(); ++key)
        requests[key] = step.recv_from_peer(1, std::to_string(key), {});
      for (const Request& request : requests)
        ENSURE(failure_of(request, ErrorCode::timeout, {}).ranks() == Ranks{1});
    }
    control.barrier();
  });
}

TEST_CASE("another incarnation of a peer is refused", "[over UCX]") {
  on_each_rank({2}, [](Communicator& world) {
    Rendezvous step(world, 1);
    const Peer peer = peer_of(world, 1 - world.rank());
    REQUIRE(peer_of(join(), peer.rank).incarnation == peer.incarnation);
    // What a peer's rank would have had in another process.
    const Peer stale{peer.rank, peer_of(world, world.rank()).incarnation};
    failure_of(step.post_to_peer(stale, "k", {}), ErrorCode::failed_precondition, {"restarted"});
    failure_of(step.recv_from_peer(stale, "k", {}), ErrorCode::failed_precondition, {"restarted"});
    require_error(ErrorCode::failed_precondition, {"restarted"},
                  [&] { check_peer_health(world, stale, 10); });
    const Request posted = step.post_to_peer(peer, "k", {});
    step.recv_from_peer(peer, "k", {}).wait();
    posted.wait();
  });
}

TEST_CASE("the health check tells a live peer from a stopped and a dead one", "[over UCX]") {
  on_each_rank({2, 1}, [](Communicator& world) {
    std::int32_t pid = getpid();
    world.broadcast({&pid, 1, DType::i32}, 1);
    if (world.rank() == 1) pause();
    Rendezvous step(world, 1);
    const Request waiting = step.post_to_peer(1, "k", {});
    const auto check = [&](double seconds) {
      check_peer_health(world, peer_of(world, 1), seconds);
    };
    check(60);
    check_peer_health(world, 0, 60);
    kill(pid, SIGSTOP);
    wait_until([&] { return is_stopped(pid); });
    REQUIRE(require_error(ErrorCode::timeout, {"0.05 s"}, [&] { check(0.05); }).ranks() ==
            Ranks{1});
    kill(pid, SIGCONT);
    check(60);
    REQUIRE(!waiting.ready());
    kill(pid, SIGKILL);
    const auto check_request = [&] { waiting.ready(); };
    wait_until([&] { return throws(ErrorCode::peer_failed, check_request); });
    REQUIRE(require_error(ErrorCode::peer_failed, {}, [&] { check(60); }).ranks() == Ranks{1});
  });
}

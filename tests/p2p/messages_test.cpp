#include <csignal>
#include <cstring>
#include <future>
#include <random>

#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

void transfer_messages(Communicator& world, int tag, bool sends) {
  for (int i = 0; i < 30; ++i) {
    const Data expected = long_data(DType::u8, 10 + i * 3000, i + tag);
    Data data = sends ? expected : Data(expected.size());
    const View view{data.data(), data.size(), DType::u8};
    if (sends) {
      world.send(view, 1 - world.rank(), tag);
    } else {
      world.recv(view, any_source, tag);
    }
    ENSURE(difference(DType::u8, expected, data).empty());
  }
}

void wait_by_polling(const Request& request) {
  const Request::Waiter waiter(request);
  wait_until([&] { return request.ready(); });
}

}  // namespace

TEST_CASE("a message arrives whole at every size, from and to every kind of memory", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    const std::vector<std::string> memories = {"cpu", "malloc", "sim"};
    for (const std::size_t bytes : {0, 1, 24, 25, 16384, 16385, 700001}) {
      const Data data = long_data(DType::u8, bytes, bytes);
      for (const std::string& from : memories) {
        for (const std::string& to : memories) {
          const Placed mine =
              world.rank() == 0 ? Placed(from, data, 1) : Placed(to, Data(bytes), 3);
          const View view{mine.data(), bytes, DType::u8};
          if (world.rank() == 0) {
            world.send(view, 1);
          } else {
            ENSURE(world.recv(view, 0) == 0);
          }
          ENSURE(difference(DType::u8, data, mine.read()).empty());
        }
      }
    }
  });
}

TEST_CASE("messages arrive whole whichever way the ones before them went",
          "[over UCX][full under TSan]") {
  on_threads_and_processes(2, [](Communicator& world) {
    std::mt19937 random(7);
    for (unsigned round = 0; round < 300; ++round) {
      // One way, the other way, or both at once.
      const unsigned senders = 1 + random() % 3;
      const std::size_t bytes = 1 + random() % (std::size_t{40} << random() % 14);
      const int other = 1 - world.rank();
      const Data mine = long_data(DType::u8, bytes, 2 * round + world.rank());
      Data theirs(bytes);
      std::vector<Send> sends;
      std::vector<Recv> recvs;
      if ((senders >> world.rank() & 1) != 0)
        sends.push_back({{mine.data(), bytes, DType::u8}, other});
      if ((senders >> other & 1) != 0) recvs.push_back({{theirs.data(), bytes, DType::u8}, other});
      world.exchange(sends, recvs);
      ENSURE(recvs.empty() || theirs == long_data(DType::u8, bytes, 2 * round + other));
    }
  });
}

TEST_CASE("long messages stay whole as a sender changes between the ring and zero-copy",
          "[over UCX]") {
  on_each_rank({2}, [](Communicator& world) {
    constexpr std::size_t kBytes = (512 << 10) + 3;
    const Buffer buffer = yoke::device("cpu").allocate(kBytes);
    auto* const bytes = static_cast<unsigned char*>(buffer.data());
    for (int round = 1; round <= 150; ++round) {
      if (world.rank() == 0) std::memset(bytes, round, kBytes);
      const View view{bytes, kBytes, DType::u8};
      if (world.rank() == 0) {
        world.send(view, 1);
      } else {
        world.recv(view, 0);
      }
      ENSURE(bytes[0] == round && std::memcmp(bytes, bytes + 1, kBytes - 1) == 0);
    }
  });
}

TEST_CASE("a message that is read in several pieces arrives whole", "[over UCX][full under TSan]") {
  on_threads_and_processes(2, [](Communicator& world) {
    const Data data = long_data(DType::u8, (33 << 20) + 5, 1);
    const Placed mine("sim", world.rank() == 0 ? data : Data(data.size()));
    const View view{mine.data(), data.size(), DType::u8};
    if (world.rank() == 0) {
      world.send(view, 1);
    } else {
      world.recv(view, 0);
    }
    ENSURE(difference(DType::u8, data, mine.read()).empty());
  });
}

TEST_CASE("messages are received in any order of tags, and in order within a tag", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    // Far more than a channel holds.
    constexpr int kMessages = 1000;
    std::vector<int> values(kMessages);
    std::vector<Send> sends;
    sends.reserve(kMessages);
    for (int i = 0; i < kMessages; ++i) sends.push_back({one(values[i] = i), 1, i / 2 - 7});
    if (world.rank() == 0) {
      world.exchange(sends, {});
      return;
    }
    for (int pair = kMessages / 2 - 1; pair >= 0; --pair) {
      for (const int expected : {2 * pair, 2 * pair + 1}) {
        int value = -1;
        world.recv(one(value), 0, pair - 7);
        ENSURE(value == expected);
      }
    }
  });
}

TEST_CASE("a lone receive takes a send that was read early, before one that has just come",
          "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    std::array values = {1, 2};
    if (world.rank() == 0) {
      const Request opening = world.start_send({}, 1, 8);
      const Request first = world.start_send(one(values[0]), 1);
      world.send({}, 1, 9);
      opening.wait();
      const Request second = world.start_send(one(values[1]), 1);
      world.barrier();
      first.wait();
      second.wait();
      return;
    }
    world.recv({}, 0, 9);
    world.recv({}, 0, 8);
    world.barrier();
    for (const int expected : {1, 2}) {
      world.recv(one(values[0]), 0);
      ENSURE(values[0] == expected);
    }
  });
}

TEST_CASE("round trips of any size have the right data, whichever end is early",
          "[full under TSan]") {
  on_threads_and_processes(2, [](Communicator& world) {
    constexpr std::size_t kLongest = 320 << 10;
    const Data source = long_data(DType::u8, 2 * kLongest, 1);
    Data received(kLongest);
    std::mt19937 random(3);
    for (int round = 0; round < 4000; ++round) {
      // The rank that has just received mostly sends next.
      const int sender = (round + (random() % 8 == 0 ? 1 : 0)) % 2;
      const std::size_t bytes = random() % (kLongest >> random() % 14);
      const auto* const data = source.data() + random() % kLongest;
      const bool differs = random() % 16 == 0;
      const auto call = [&] {
        if (world.rank() == sender) return world.send({data, bytes, DType::u8}, 1 - sender);
        world.recv({received.data(), bytes + (differs ? 1 : 0), DType::u8}, sender);
      };
      ENSURE(throws(ErrorCode::mismatch, call) == differs);
      ENSURE(differs || world.rank() == sender || std::memcmp(received.data(), data, bytes) == 0);
    }
  });
}

TEST_CASE("a receive from any source says who sent, and outlasts those who have left",
          "[over UCX]") {
  on_threads_and_processes(4, [](Communicator& world) {
    int value = 100 + world.rank();
    if (world.rank() != 0) return world.send(one(value), 0, 5);
    const Stream stream = world.device().create_stream();
    Ranks sources;
    for (int i = 0; i < 3; ++i) {
      sources.push_back(i == 0 ? world.recv(stream, one(value), any_source, 5).source()
                               : world.recv(one(value), any_source, 5));
      ENSURE(value == 100 + sources.back());
    }
    std::ranges::sort(sources);
    ENSURE(sources == Ranks{1, 2, 3});
    const auto more = [&] { world.recv(one(value), any_source, 5); };
    ENSURE(require_error(ErrorCode::peer_failed, {"any rank", "left"}, more).ranks() == sources);
  });
}

TEST_CASE("threads of one rank send and receive at once, beside a collective", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    const auto stream_of = [&](int tag, bool sends) {
      return std::async(std::launch::async, transfer_messages, std::ref(world), tag, sends);
    };
    std::array workers = {stream_of(1, true), stream_of(1, false), stream_of(2, true),
                          stream_of(2, false)};
    for (int i = 0; i < 30; ++i) world.barrier();
    for (auto& worker : workers) worker.get();
  });
}

TEST_CASE("a send and a receive that differ both hear of it, and nobody else", "[over UCX]") {
  on_threads_and_processes(3, [](Communicator& world) {
    for (const int count : {2, 100000}) {
      for (const bool in_type : {false, true}) {
        std::vector<int> data(count + 1, world.rank());
        const View wanted{data.data(), in_type ? count : count + 1,
                          in_type ? DType::f32 : DType::i32};
        if (world.rank() != 1) {
          const Error error =
              require_error(ErrorCode::mismatch,
                            {in_type ? "type differs" : "count differs",
                             "rank 0 sent " + std::to_string(count) + " of i32",
                             "rank 2 expected " + std::to_string(wanted.count), "tag 9"},
                            [&] {
                              if (world.rank() == 0) {
                                world.send({data.data(), count, DType::i32}, 2, 9);
                              } else {
                                world.recv(wanted, 0, 9);
                              }
                            });
          ENSURE(error.ranks() == Ranks{0, 2});
        }
        ENSURE(std::ranges::count(data, world.rank()) == count + 1);
        world.barrier();
      }
    }
  });
}

TEST_CASE("started sends and receives meet in order, and end while nobody waits", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    const int other = 1 - world.rank();
    constexpr std::array<std::size_t, 4> kSizes = {700001, 0, 8, 20000};
    std::vector<Placed> sent;
    std::vector<Placed> received;
    std::vector<Request> requests;
    for (const std::size_t bytes : kSizes) {
      sent.emplace_back("sim", long_data(DType::u8, bytes, world.rank()));
      requests.push_back(world.start_send({sent.back().data(), bytes, DType::u8}, other, 5));
    }
    for (const std::size_t bytes : kSizes) {
      received.emplace_back("malloc", Data(bytes));
      requests.push_back(
          world.start_recv({received.back().data(), bytes, DType::u8}, any_source, 5));
    }
    wait_until([&] { return std::ranges::all_of(requests, &Request::ready); });
    for (std::size_t i = 0; i < kSizes.size(); ++i) {
      ENSURE(requests[kSizes.size() + i].source() == other);
      ENSURE(received[i].read() == long_data(DType::u8, kSizes[i], other));
    }
    int value = 0;
    const Request unmet = world.start_recv(one(value), other);
    world.barrier();
    if (world.rank() == 1) world.abort("enough");
    require_error(ErrorCode::aborted, {"enough"}, [&] { unmet.wait(); });
    require_error(ErrorCode::aborted, {"enough"},
                  [&] { world.start_send(one(value), other).wait(); });
  });
}

TEST_CASE("a receive that nobody waits for fails alone when its sender leaves", "[over UCX]") {
  on_threads_and_processes(3, [](Communicator& control) {
    std::optional<Communicator> world = control.duplicate();
    if (world->rank() == 0) {
      Rendezvous step(*world, 1);
      const std::array early = {world->start_recv({}, 2), step.recv_from_peer(2, "stop", {})};
      control.barrier();
      for (const Request& request : early) {
        const auto check = [&] { std::ignore = request.ready(); };
        wait_until([&] { return throws(ErrorCode::peer_failed, check); });
      }
      world->send({}, 1);
      // One that is waited for needs its sender.
      require_error(ErrorCode::peer_failed, {"rank 2 left"},
                    [&] { world->start_recv({}, 2).wait(); });
    } else if (control.barrier(); world->rank() == 1) {
      world->recv({}, 0);
      require_error(ErrorCode::peer_failed, {"rank 2 left"}, [&] { world->recv({}, 0); });
    }
    world.reset();
    control.barrier();
  });
}

TEST_CASE("transfers that nobody waits for outlast the timeout", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    std::array<int, 4> values{};
    values.fill(world.rank());
    Rendezvous step(world, 1);
    const int other = 1 - world.rank();
    const auto do_nothing = [](const Error* /*error*/) {};
    const auto start = [&] {
      return std::array{world.start_send(one(values[0]), other),
                        world.start_recv(one(values[1]), other).then(do_nothing),
                        step.post_to_peer(other, "key", one(values[2])),
                        step.recv_from_peer(other, "key", one(values[3]))};
    };
    std::array<Request, 4> requests;
    Communicator control = world.duplicate();
    if (world.rank() == 0) {
      world.set_timeout(0.1);
      requests = start();
      const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
      wait_until([&] {
        ENSURE(std::ranges::none_of(requests, &Request::ready));
        return std::chrono::steady_clock::now() > end;
      });
      world.set_timeout(60);
    }
    control.barrier();
    if (world.rank() == 1) requests = start();
    for (const Request& request : requests) request.wait();
    ENSURE(values[1] == other);
    ENSURE(values[3] == other);
  });
}

TEST_CASE("a started receive times out in every kind of wait", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& control) {
    const auto pass_on = [](const Error* error) {
      if (error != nullptr) throw Error(*error);
    };
    const std::vector<std::function<void(const Request&)>> waits = {
        [](const Request& request) { request.wait(); },
        [&](const Request& request) { request.then(pass_on).then(pass_on).wait(); },
        wait_by_polling};
    for (const auto& wait : waits) {
      Communicator world = control.duplicate();
      if (world.rank() == 0) {
        world.set_timeout(0.1);
        const Error error = require_error(ErrorCode::timeout, {"recv from rank 1"},
                                          [&] { wait(world.start_recv({}, 1)); });
        ENSURE(error.ranks() == Ranks{1});
      }
      control.barrier();
    }
  });
}

TEST_CASE("a bad argument to a send is named at the end that waits for it", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    int value = 0;
    for (const bool bad_rank : {false, true}) {
      Communicator own = world.duplicate();
      const Error error =
          require_error(ErrorCode::invalid_argument,
                        {"rank 1 passed", bad_rank ? "destination is 7" : "null"}, [&] {
                          if (own.rank() == 0) own.recv(one(value), 1);
                          own.send({bad_rank ? &value : nullptr, 1, DType::i32}, bad_rank ? 7 : 0);
                        });
      ENSURE(error.ranks() == Ranks{1});
    }
  });
}

TEST_CASE("a send from a buffer that has been freed since the last send is refused") {
  on_each_process({2}, [](int rank) {
    Communicator world = join("120", "cpu");
    Buffer buffer = world.device().allocate(8);
    const View data{buffer.data(), 8, DType::u8};
    const auto transfer = [&] {
      if (rank == 0) return world.send(data, 1);
      world.recv(data, 0);
    };
    transfer();
    world.barrier();
    if (rank == 0) buffer = {};
    require_error(ErrorCode::invalid_argument, {"rank 0 passed", "was it freed"}, transfer);
  });
}

TEST_CASE("a rank that has left fails only the transfers that need it", "[over UCX]") {
  on_threads_and_processes(3, [](Communicator& world) {
    if (world.rank() == 2) return;
    const auto check = [&] { check_peer_health(world, 2, 10); };
    wait_until([&] { return throws(ErrorCode::peer_failed, check); });
    int sent = world.rank();
    int received = -1;
    world.exchange({{one(sent), 1 - sent}}, {{one(received), any_source}});
    ENSURE(received == 1 - sent);
    const auto send = [&] {
      if (sent == 0) {
        world.recv(one(received), 1);
      } else {
        world.send(one(sent), 2);
      }
    };
    ENSURE(require_error(ErrorCode::peer_failed, {"rank 2 left"}, send).ranks() == Ranks{2});
  });
}

TEST_CASE("a rank that dies fails a receive from any source", "[death][over UCX]") {
  on_each_rank({3, 1}, [](Communicator& world) {
    if (world.rank() == 2) raise(SIGKILL);
    const auto recv = [&] { world.recv({}, any_source); };
    REQUIRE(require_error(ErrorCode::peer_failed, {"rank 2 died"}, recv).ranks() == Ranks{2});
  });
}

TEST_CASE("a timeout names the rank at the end of a chain of waits", "[over UCX]") {
  on_threads_and_processes(4, [](Communicator& control) {
    Communicator world = control.duplicate();
    world.barrier();
    world.set_timeout(control.rank() == 0 ? 1.5 : 2);
    const auto wait = [&] {
      if (world.rank() == 0) {
        world.barrier();
      } else {
        world.recv({}, world.rank() + 1);
      }
    };
    if (world.rank() != 3) {
      const Error error = require_error(ErrorCode::timeout, {"rank 3 last finished #1"}, wait);
      ENSURE(error.ranks() == Ranks{3});
    }
    control.barrier();
  });
}

TEST_CASE("more transfers at once than the limit are refused", "[over UCX]") {
  Communicator world = std::move(Communicator::for_threads({device("cpu")})[0]);
  require_error(ErrorCode::out_of_memory, {"65536"},
                [&] { world.exchange({}, std::vector(65537, Recv{{}, 0})); });
}

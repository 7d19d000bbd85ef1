#include <sys/resource.h>
#include <sys/stat.h>

#include <filesystem>

#include "support/collectives.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// The shared memory that the segments of this process's communicators take.
long arena_bytes() {
  long bytes = 0;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    std::error_code closed;
    struct stat file {};
    if (read_symlink(entry, closed).string().find("yoke-arena") != std::string::npos &&
        stat(entry.path().c_str(), &file) == 0) {
      bytes += 512 * file.st_blocks;
    }
  }
  return bytes;
}

}  // namespace

TEST_CASE("split groups the ranks by colour, in the order of their keys", "[over UCX]") {
  on_threads_and_processes(5, [](Communicator& world) {
    const std::array colours = {3, -1, 3, 3, 8};
    const std::array keys = {1, 0, 1, -5, 0};
    const std::array<Ranks, 5> members = {{{3, 0, 2}, {1}, {3, 0, 2}, {3, 0, 2}, {4}}};
    std::optional<Communicator> part;
    if (world.rank() % 2 == 0) {
      part = world.split(colours[world.rank()], keys[world.rank()]);
    } else {
      world.split(world.device().create_stream(), part, colours[world.rank()], keys[world.rank()])
          .wait();
    }
    ENSURE(part->parent_ranks() == members[world.rank()]);
    ENSURE(part->parent_ranks()[part->rank()] == world.rank());
    ENSURE(part->name() == "world/split #1 colour " + std::to_string(colours[world.rank()]));
    int own = world.rank();
    Ranks all(part->size());
    part->all_gather({&own, 1, DType::i32}, {all.data(), all.size(), DType::i32});
    ENSURE(all == members[world.rank()]);

    Communicator inner = part->split(part->rank() / 2);
    part.reset();
    require_random_calls(inner, {"cpu"}, 1, 10, 1 << 20);
  });
}

TEST_CASE("an error or a message in one communicator doesn't reach its duplicate", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    std::optional<Communicator> twin;
    const Stream stream = world.device().create_stream();
    world.duplicate(stream, twin).wait();
    ENSURE(twin->rank() == world.rank() && twin->size() == 2);
    int value = world.rank();
    const Request stray = world.rank() == 0 ? twin->send(stream, {}, 1) : Request();
    if (world.rank() == 0) {
      world.send({&value, 1, DType::i32}, 1);
    } else {
      world.recv({&value, 1, DType::i32}, 0);
    }
    if (world.rank() == 1) twin->abort("done");
    require_error(ErrorCode::aborted, {"world/duplicate #1"}, [&] { twin->barrier(); });
    ENSURE(value == 0 && throws(ErrorCode::aborted, [&] { stray.wait(); }) == (world.rank() == 0));
    world.barrier();
  });
}

TEST_CASE("a thousand communicators leave no descriptor, mapping, thread or memory",
          "[over UCX][full under TSan]") {
  on_each_rank({2}, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    const Buffer buffer = device("cpu").allocate(5 << 20);
    const Buffer discrete = device("sim").allocate(4);
    const auto cycle = [&](int i) {
      Communicator other = i % 4 == 0   ? join()
                           : i % 4 == 1 ? world.duplicate()
                           : i % 4 == 2 ? world.split(0, -world.rank())
                                        : world.duplicate().shrink();
      other.broadcast(stream, {buffer.data(), 30000, DType::u8}, 0).wait();
      if (i % 25 != 0) return;
      other.all_reduce({buffer.data(), buffer.size(), DType::u8}, Op::max);
      other.broadcast({other.rank() == 0 ? buffer.data() : discrete.data(), 4, DType::u8}, 0);
      Rendezvous step(other, 1);
      if (other.rank() == 0) {
        step.post_to_peer(1, "k", {}).wait();
      } else {
        step.recv_from_peer(0, "k", {}).wait();
      }
    };
    const auto holdings = [&] {
      world.barrier();
      return std::array<long, 4>{open_descriptors(), mappings("memfd:"), running_threads(),
                                 arena_bytes()};
    };
    for (int i = 0; i < 100; ++i) cycle(i);
    const auto before = holdings();
    for (int i = 0; i < 1000; ++i) cycle(i);
    // A thread may still be closing its last connection, or ending.
    wait_until([&] {
      const std::array<long, 4> now = {open_descriptors(), mappings("memfd:"), running_threads(),
                                       arena_bytes()};
      return std::ranges::equal(now, before, std::less_equal());
    });
    world.barrier();
  });
}

TEST_CASE("communicators that come and go reuse their shared memory, under a file size limit",
          "[over UCX]") {
  on_each_process({3}, [](int /*rank*/) {
    const rlimit limit{256 << 20, 256 << 20};
    REQUIRE(setrlimit(RLIMIT_FSIZE, &limit) == 0);
    Communicator world = join();
    for (int round = 0; round < 150; ++round) {
      Communicator copy = world.duplicate();
      require_all_reduce(copy, DType::i32, Op::sum, round % 10 == 0 ? 100000 : 10, {"malloc"});
      Communicator part = world.split(world.rank() == round % 3 ? 0 : 1);
      const int own = round + part.rank();
      int next = -1;
      part.exchange({{ConstView{&own, 1, DType::i32}, (part.rank() + 1) % part.size()}},
                    {{one(next), any_source}});
      REQUIRE(next == round + (part.rank() + 1) % part.size());
      world.barrier();
      if (round % 2 == 0) world = world.shrink();
    }
  });
}

TEST_CASE("two jobs on one host never meet", "[over UCX]") {
  on_jobs_at_once({{2}, {2}, {3}}, [](int /*rank*/) {
    const std::size_t token = std::hash<std::string>()(std::getenv("YOKE_JOB"));
    for (int round = 0; round < 30; ++round) {
      Communicator world = join();
      std::vector<std::size_t> tokens(world.size());
      world.all_gather({&token, 1, DType::u64}, {tokens.data(), tokens.size(), DType::u64});
      REQUIRE(std::ranges::count(tokens, token) == world.size());
    }
  });
}

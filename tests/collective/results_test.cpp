#include <sys/sysinfo.h>

#include <cstring>

#include "support/collectives.hpp"
#include "support/toy.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// In bytes: on both sides of each change of algorithm, and past several slots and pieces.
const std::vector<std::size_t> kSizes = {0,     4,     32,     36,     1000,   16384,  16388,
                                         24580, 65540, 262148, 524288, 524292, 5000004};

}  // namespace

TEST_CASE("all_reduce gives the reference's bits at every size and in every kind of memory",
          "[full under sanitizers]") {
  for (const int ranks : {1, 2, 3, 4, 7}) {
    on_each_rank({ranks}, [](Communicator& world) {
      toy();
      for (const std::size_t bytes : kSizes) {
        for (const std::string memory : {"cpu", "malloc", "toy"}) {
          require_all_reduce(world, DType::f32, Op::sum, bytes / 4, {memory});
          require_all_reduce(world, DType::f32, Op::sum, bytes / 4, {memory, memory, 1});
        }
      }
    });
  }
}

TEST_CASE("all_reduce works for every type and operation on every path", "[full under TSan]") {
  for (const int ranks : {1, 2, 3}) {
    on_each_rank({ranks}, [](Communicator& world) {
      for (const DType type : all_types()) {
        for (const Op op : all_ops()) {
          if (!is_defined(type, op)) continue;
          require_all_reduce(world, type, op, 2);
          require_all_reduce(world, type, op, 50001 / size_of(type), {"malloc", "in place", 5});
          if (op == Op::sum) require_all_reduce(world, type, op, 600001 / size_of(type));
        }
      }
    });
  }
}

TEST_CASE("broadcast works from every root, at every size and in every kind of memory",
          "[full under sanitizers]") {
  for (const int ranks : {1, 2, 3}) {
    on_each_rank({ranks}, [](Communicator& world) {
      toy();
      for (int root = 0; root < world.size(); ++root) {
        for (const std::size_t bytes : kSizes) {
          for (const std::string memory : {"cpu", "malloc", "toy"}) {
            require_broadcast(world, bytes, root, {memory, "", bytes % 7});
          }
        }
      }
      require_broadcast(world, (33 << 20) + 1, 0);
    });
  }
}

TEST_CASE("64 ranks work, with fewer elements than ranks too", "[full under sanitizers]") {
  on_each_rank({64}, [](Communicator& world) {
    for (const std::size_t count : {0, 1, 63, 300, 140000}) {
      require_all_reduce(world, DType::f32, Op::sum, count);
    }
    require_broadcast(world, 100000, 63);
    require_random_calls(world, {"cpu", "malloc"}, 2, 12, 100000);
    world.barrier();
  });
}

TEST_CASE("a null pointer is fine with no elements") {
  on_each_rank({2}, [](Communicator& world) {
    world.all_reduce(View{nullptr, 0, DType::f32}, Op::sum);
    world.broadcast(View{nullptr, 0, DType::f32}, 1);
    require_all_reduce(world, DType::f32, Op::sum, 1);
  });
}

TEST_CASE("counts over 2^31 work", "[full]") {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  skip("a sanitizer needs too much memory for this");
#endif
  struct sysinfo system {};
  sysinfo(&system);
  if (system.totalram * system.mem_unit < std::uint64_t{7} << 30)
    skip("this needs 7 GiB of memory");
  for (const bool shareable : {true, false}) {
    on_each_rank({2}, [&](Communicator& world) {
      constexpr std::size_t kCount = (std::size_t{1} << 31) + 4099;
      constexpr std::size_t kRun = 1 << 20;
      const Buffer buffer = device("cpu").allocate(shareable ? kCount : 0);
      const auto host = std::make_unique_for_overwrite<std::uint8_t[]>(shareable ? 0 : kCount);
      auto* data = shareable ? static_cast<std::uint8_t*>(buffer.data()) : host.get();
      // Runs of equal bytes, whose values don't repeat after 2^31.
      const auto fill = [&](std::size_t factor) {
        for (std::size_t at = 0; at < kCount; at += kRun) {
          std::memset(data + at, static_cast<int>((at / kRun % 61 + 1) * factor),
                      std::min(kRun, kCount - at));
        }
      };
      const auto holds = [&](std::size_t factor) {
        for (std::size_t at = 0; at < kCount; at += kRun) {
          if (data[at] != (at / kRun % 61 + 1) * factor) return false;
          if (std::memcmp(data + at, data + at + 1, std::min(kRun, kCount - at) - 1) != 0)
            return false;
        }
        return true;
      };
      fill(world.rank() + 1);
      world.all_reduce(View{data, kCount, DType::u8}, Op::sum);
      REQUIRE(holds(3));
      if (world.rank() == 1) fill(4);
      world.broadcast(View{data, kCount, DType::u8}, 1);
      REQUIRE(holds(4));
    });
  }
}

TEST_CASE("a program without a launcher is a world of one") {
  Communicator world = Communicator::from_environment(device("cpu"));
  CHECK(world.rank() == 0);
  CHECK(world.size() == 1);
  require_all_reduce(world, DType::bf16, Op::avg, 10, {"cpu", "malloc"});
  world.barrier();

  setenv("OMPI_COMM_WORLD_SIZE", "4", 1);
  require_error(ErrorCode::unsupported, {"OMPI_COMM_WORLD_SIZE", "yoke run"}, [] { join(); });
  unsetenv("OMPI_COMM_WORLD_SIZE");
}

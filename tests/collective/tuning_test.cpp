// Every processor's paths, and every algorithm at every size, on whichever machine this is.
#include <cstring>

#include "support/collectives.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

Communicator join_with(const char* tuning, const char* algorithm, const std::string& on = "cpu") {
  setenv("YOKE_TUNING", tuning, 1);
  setenv("YOKE_ALGORITHM", algorithm, 1);
  return join("120", on);
}

}  // namespace

TEST_CASE("each processor's tuning gives the reference's bits", "[full under TSan]") {
  for (const int ranks : {2, 3}) {
    on_each_process({ranks}, [ranks](int /*rank*/) {
      for (unsigned seed = 0; const char* tuning : {"generic", "amd"}) {
        Communicator world = join_with(tuning, "auto");
        require_random_calls(world, {"cpu", "cpu", "malloc"}, ++seed, 25, 1200000);
        require_all_reduce(world, DType::f32, Op::sum, ranks == 2 ? 1200000 : 30000);
        if (ranks == 2)
          require_broadcast(world, (8 << 20) + 3, 1, {.input = "malloc", .offset = 1});
      }
    });
  }
}

TEST_CASE("a reduction whose long output bypasses the cache has the reference's bits",
          "[full under TSan]") {
  on_each_process({2}, [](int rank) {
    Communicator world = join_with("amd", "auto");
    constexpr std::size_t kCount = (2 << 20) + 77;
    const Buffer input = world.device().allocate(4 * kCount);
    const Buffer output = world.device().allocate(4 * kCount + 8);
    std::memcpy(input.data(), long_data(DType::f32, kCount, 5 + rank).data(), 4 * kCount);
    std::memset(output.data(), 0x55, output.size());
    auto* const result = static_cast<std::byte*>(output.data()) + 4;
    world.reduce(ConstView{input.data(), kCount, DType::f32}, View{result, kCount, DType::f32},
                 Op::avg, 1);
    if (rank != 1) return;
    REQUIRE(std::memcmp(result, long_reduction(DType::f32, Op::avg, kCount, 5, 2).data(),
                        4 * kCount) == 0);
    REQUIRE((result[-1] == std::byte{0x55} && result[4 * kCount] == std::byte{0x55}));
  });
}

TEST_CASE("each algorithm of one host gives the reference's bits at every size") {
  setenv("YOKE_SIM_DELAY", "20", 1);
  for (const int ranks : {1, 2, 3}) {
    on_each_process({ranks}, [](int /*rank*/) {
      for (unsigned seed = 0; const char* algorithm : {"one_shot", "two_shot", "zero_copy"}) {
        for (const char* on : {"cpu", "sim"}) {
          Communicator world = join_with("generic", algorithm, on);
          require_random_calls(world, {on}, ++seed, 15, 300000);
          require_all_reduce(world, DType::f32, Op::sum, 150000, {.input = on});
        }
      }
    });
  }
}

TEST_CASE("a repeated collective tries zero-copy and staging, and every call has the same bits",
          "[full under TSan]") {
  for (const int ranks : {2, 3}) {
    on_each_process({ranks}, [ranks](int rank) {
      Communicator world = join_with("auto", "auto");
      // At first this size is staged, which maps nothing of another rank's.
      require_all_reduce(world, DType::f32, Op::sum, 10000);
      const int imports = mappings("memfd:", "r--s");
      for (int call = 0; call < 11; ++call) require_all_reduce(world, DType::f32, Op::sum, 10000);
      REQUIRE(mappings("memfd:", "r--s") >= imports + ranks - 1);

      for (const char* memory : {"cpu", "malloc", "sim"}) {
        Communicator fresh = world.duplicate();
        for (int repeat = 0; repeat < 11; ++repeat)
          require_random_calls(fresh, {rank == 1 ? memory : "cpu"}, 7, 16, 100000);
      }
    });
  }
}

TEST_CASE("each algorithm across hosts gives the reference's bits at every size",
          "[full under TSan]") {
  for (const Job& job :
       {Job{.ranks = 2, .hosts = {0, 1}}, Job{.ranks = 4, .hosts = {0, 1, 0, 2}}}) {
    on_each_process(job, [](int /*rank*/) {
      for (unsigned seed = 0; const char* algorithm : {"recursive_doubling", "pipeline"}) {
        Communicator world = join_with("auto", algorithm);
        require_random_calls(world, {"cpu"}, ++seed, 25, 600000);
      }
    });
  }
}

TEST_CASE("a tuning or an algorithm that is unknown, or differs between ranks, is refused") {
  on_each_process({2}, [](int rank) {
    require_error(ErrorCode::mismatch, {"YOKE_TUNING", "ranks 0 and 1"},
                  [&] { join_with(rank == 0 ? "generic" : "amd", "auto"); });
    require_error(ErrorCode::mismatch, {"YOKE_ALGORITHM", "ranks 0 and 1"},
                  [&] { join_with("auto", rank == 0 ? "auto" : "two_shot"); });
    require_error(ErrorCode::invalid_argument, {"YOKE_ALGORITHM", "ring", "two_shot"},
                  [] { join_with("auto", "ring"); });
  });
}

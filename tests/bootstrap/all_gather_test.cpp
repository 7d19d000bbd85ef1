#include "bootstrap/gather_launcher.hpp"
#include "bootstrap/thread_ranks.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

void require_gather_refused(Ranks ranks, Ranks sizes, const std::string& words) {
  ThreadGather gather(3);
  run_concurrently(3, [&](int index) {
    require_error(ErrorCode::mismatch, {words}, [&] {
      Communicator::from_all_gather(device("cpu"), ranks[index], sizes[index], gather.at(index));
    });
  });
  REQUIRE(gather.has_equal_call_counts());
}

}  // namespace

TEST_CASE("processes join through an all-gather that the caller supplies") {
  on_each_rank({3}, [](Communicator& outer) {
    const auto gather = [&](const void* mine, void* all, std::size_t bytes) {
      outer.all_gather({mine, bytes, DType::u8}, {all, 3 * bytes, DType::u8});
    };
    for (int round = 0; round < 3; ++round) {
      Communicator world = Communicator::from_all_gather(device("cpu"), outer.rank(), 3, gather);
      REQUIRE(world.rank() == outer.rank());
      require_all_reduce(world, DType::f32, Op::sum, 300000);
      outer.barrier();
    }
  });
}

TEST_CASE("ranks call the supplied all-gather equally often, whenever one of them fails") {
  for (const int rounds : {0, 1, 2}) {
    ThreadGather gather(3);
    run_concurrently(3, [&](int rank) {
      const auto launcher = detail::gather_launcher(gather.at(rank), rank, 3);
      const auto exchange = [&] {
        const auto all = launcher->all_gather(detail::Bytes(2000UL * rank, std::byte{7}));
        ENSURE(all.size() == 3 && all[0].empty() && all[2] == detail::Bytes(4000, std::byte{7}));
      };
      for (int round = 0; round < rounds; ++round) exchange();
      if (rank == 1) {
        launcher->abandon({ErrorCode::system, "no files", {1}});
        return;
      }
      if (rounds == 2) return launcher->finish();
      const Error error = require_error(ErrorCode::system, {"no files"}, exchange);
      ENSURE(error.ranks() == Ranks{1});
      launcher->abandon(error);
    });
    REQUIRE(gather.has_equal_call_counts());
  }
}

TEST_CASE("ranks and sizes that contradict the supplied all-gather are named") {
  require_gather_refused({0, 1, 1}, {3, 3, 3}, "rank 1 is claimed twice, by blocks 1 and 2");
  require_gather_refused({0, 2, 1}, {3, 3, 3}, "block 1 of the all-gather is from rank 2");
  require_gather_refused({0, 1, 2}, {3, 2, 3}, "rank 0 has 3, rank 1 has 2");
  require_gather_refused({0, 1, 2}, {4, 4, 4}, "size is 4, but the all-gather gave 3");
  require_error(ErrorCode::invalid_argument, {"empty"},
                [] { Communicator::from_all_gather(device("cpu"), 0, 1, nullptr); });
}

#include "support/collectives.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

using Ranks = std::vector<int>;

// On a new communicator, `call` must fail as described and leave its buffer alone.
void require_mismatch(const Ranks& at_fault, std::initializer_list<std::string> words,
                      const std::function<void(Communicator&, void*)>& call) {
  Communicator world = join();
  const Data before = random_elements(DType::f32, 1 << 19, world.rank());
  const Placed buffer("cpu", before);
  const Error error =
      require_error(ErrorCode::mismatch, words, [&] { call(world, buffer.data()); });
  REQUIRE(error.ranks() == at_fault);
  REQUIRE(difference(DType::u8, before, buffer.read()) == "");
  require_error(ErrorCode::mismatch, {error.what()}, [&] { world.barrier(); });
}

}  // namespace

TEST_CASE("a rank with another count is named on all, whichever algorithms they chose") {
  for (const int ranks : {2, 3}) {
    on_each_process({ranks}, [&](int rank) {
      const std::vector<std::size_t> counts = {0, 3, 1000, 50000, 400000, 400001};
      for (const std::size_t usual : counts) {
        for (const std::size_t odd : counts) {
          if (odd == usual) continue;
          require_mismatch(ranks == 2 ? Ranks{0, 1} : Ranks{1},
                           {"all_reduce #1", "count", "rank 1 passed " + std::to_string(odd) + " ",
                            "passed " + std::to_string(usual) + " "},
                           [&](Communicator& world, void* data) {
                             world.all_reduce({data, rank == 1 ? odd : usual, DType::f32}, Op::sum);
                           });
        }
      }
    });
  }
}

TEST_CASE("another type, operation, root or kind is a mismatch with both values") {
  on_each_process({3}, [](int rank) {
    for (const std::size_t count : {1, 400000}) {
      require_mismatch({2}, {"type", "rank 2 passed i32", "ranks 0 and 1 passed f32"},
                       [&](Communicator& world, void* data) {
                         world.all_reduce({data, count, rank == 2 ? DType::i32 : DType::f32},
                                          Op::sum);
                       });
      require_mismatch({0}, {"operation", "max", "sum"}, [&](Communicator& world, void* data) {
        world.all_reduce({data, count, DType::f32}, rank == 0 ? Op::max : Op::sum);
      });
      require_mismatch({0, 1, 2}, {"root 0", "root 1", "root 2"},
                       [&](Communicator& world, void* data) {
                         world.broadcast({data, count, DType::f32}, rank);
                       });
      require_mismatch({1}, {"broadcast #2", "rank 1 called barrier"},
                       [&](Communicator& world, void* data) {
                         world.barrier();
                         if (rank != 1) world.broadcast({data, count, DType::f32}, 0);
                         world.barrier();
                       });
    }
  });
}

TEST_CASE("a call that all ranks reject changes nothing") {
  for (const int ranks : {1, 2, 3}) {
    on_each_rank({ranks}, [](Communicator& world) {
      const Buffer buffer = device("cpu").allocate(64);
      auto* data = static_cast<char*>(buffer.data());
      const auto refused = [&](const std::string& word, const std::function<void()>& call) {
        REQUIRE(require_error(ErrorCode::invalid_argument, {word}, call).ranks() ==
                Ranks{world.rank()});
      };
      for (const DType type : all_types()) {
        for (const Op op : all_ops()) {
          if (!is_defined(type, op))
            refused(name_of(op), [&] { world.all_reduce({data, 1, type}, op); });
        }
      }
      const View all{data, 16, DType::f32};
      world.all_reduce(all, Op::max);
      refused("only 64", [&] { world.all_reduce({data, 17, DType::f32}, Op::sum); });
      refused("null", [&] { world.all_reduce({nullptr, 1, DType::f32}, Op::sum); });
      refused("negative", [&] { world.all_reduce({data, -1, DType::f32}, Op::sum); });
      refused("DType", [&] { world.broadcast({data, 1, static_cast<DType>(99)}, 0); });
      refused("Op", [&] { world.all_reduce(all, static_cast<Op>(99)); });
      refused("root is 64", [&] { world.broadcast(all, 64); });
      refused("root is -1", [&] { world.broadcast(all, -1); });
      refused("output is 8", [&] { world.all_reduce(all, {data, 8, DType::f32}, Op::sum); });
      refused("overlap",
              [&] { world.all_reduce({data, 8, DType::f32}, {data + 4, 8, DType::f32}, Op::sum); });
      require_all_reduce(world, DType::f32, Op::sum, 100);

      Buffer freed = device("cpu").allocate(64);
      const View stale{freed.data(), 1, DType::u8};
      world.broadcast(stale, 0);
      freed = {};
      refused("freed", [&] { world.broadcast(stale, 0); });
      world.barrier();
    });
  }
}

TEST_CASE("one rank's bad argument is named on the others") {
  for (const int ranks : {2, 3}) {
    on_each_rank({ranks}, [](Communicator& world) {
      float value = 1;
      const View view{world.rank() == 1 ? nullptr : &value, 1, DType::f32};
      const auto call = [&] { world.all_reduce(view, Op::sum); };
      REQUIRE(require_error(ErrorCode::invalid_argument, {"rank 1", "null"}, call).ranks() ==
              Ranks{1});
      REQUIRE(value == 1);
      require_error(ErrorCode::invalid_argument, {"#1", "rank 1"}, [&] { world.barrier(); });
    });
  }
}

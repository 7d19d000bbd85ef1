#include <cmath>

#include "support/collectives.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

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

TEST_CASE("a rank with another count is named on all, whichever algorithms they chose",
          "[over UCX][full under sanitizers]") {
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

TEST_CASE("another type, operation, root or kind is a mismatch with both values",
          "[over UCX][full under TSan]") {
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

TEST_CASE("a call that all ranks reject changes nothing", "[over UCX]") {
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

TEST_CASE("one rank's bad argument is named on the others", "[over UCX]") {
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

TEST_CASE("a collective that all refuse changes nothing, and one that one refuses names it",
          "[over UCX]") {
  on_each_rank({3}, [](Communicator& world) {
    world.refuse("a list is too short");
    require_all_reduce(world, DType::f32, Op::sum, 10);
    if (world.rank() == 2) world.refuse("a list is too {long}");
    REQUIRE(require_error(ErrorCode::invalid_argument, {"rank 2", "too {long}"}, [&] {
              require_all_reduce(world, DType::f32, Op::sum, 10);
            }).ranks() == Ranks{2});
  });
}

TEST_CASE("another scale or uneven count is a mismatch with both values",
          "[over UCX][full under TSan]") {
  on_each_process({3}, [](int rank) {
    require_mismatch({1}, {"scale", "rank 1 passed 0.25", "ranks 0 and 2 passed 1"},
                     [&](Communicator& world, void* data) {
                       world.all_reduce({data, 5, DType::f32}, {Op::sum, rank == 1 ? 0.25 : 1});
                     });
    for (const std::size_t size : {1, 50000}) {
      const auto part = [](void* data, std::size_t first, std::size_t count) {
        return View{static_cast<float*>(data) + first, count, DType::f32};
      };
      const std::string twice = std::to_string(2 * size);
      for (const Counts& odd : {Counts{size, 3 * size, size}, Counts{}}) {
        require_mismatch({2}, {"count", "ranks 0 and 1 passed " + twice + " elements for rank 1"},
                         [&](Communicator& world, void* data) {
                           const Counts counts = rank == 2 ? odd : Counts{size, 2 * size, size};
                           const std::size_t total = rank != 2 ? 4 : odd.empty() ? 3 : 5;
                           world.all_gather(part(data, 0, rank == 1 ? 2 * size : size),
                                            part(data, 2 * size, total * size), counts);
                         });
      }
      require_mismatch({0, 2}, {"rank 2 has " + twice + " elements for rank 0, which expects"},
                       [&](Communicator& world, void* data) {
                         const Counts sent = {rank == 2 ? 2 * size : size, size, size};
                         world.all_to_all(part(data, 0, sent[0] + 2 * size),
                                          part(data, 4 * size, 3 * size), sent, {size, size, size});
                       });
      require_mismatch({1}, {"rank 1 called gather", "called scatter"},
                       [&](Communicator& world, void* data) {
                         const View block = part(data, 0, size);
                         const View all = part(data, size, 3 * size);
                         if (rank == 1) {
                           world.gather(block, all, 0);
                         } else {
                           world.scatter(all, block, 0);
                         }
                       });
    }
  });
}

TEST_CASE("of several uneven pairs on one host, the error names the lowest sender's") {
  on_each_process({3}, [](int rank) {
    const std::array<Counts, 3> sent = {Counts{1, 1, 2}, Counts{2, 1, 1}, Counts{1, 1, 1}};
    require_mismatch({0, 2}, {"rank 0 has 2 elements for rank 2, which expects 1"},
                     [&](Communicator& world, void* data) {
                       const View input{data, rank == 2 ? 3 : 4, DType::f32};
                       const View output{static_cast<float*>(data) + 4, 3, DType::f32};
                       world.all_to_all(input, output, sent.at(rank), {1, 1, 1});
                     });
  });
}

TEST_CASE("blocks that don't fit their buffer are refused, with the figures", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    std::array<float, 32> memory{};
    const auto part = [&](int first, int count) { return View{&memory[first], count, DType::f32}; };
    const auto refused = [](const std::string& words, const std::function<void()>& call) {
      require_error(ErrorCode::invalid_argument, {words}, call);
    };
    refused("7 elements, which is not 4 for each of 2",
            [&] { world.all_gather(part(0, 4), part(8, 7)); });
    refused("3 counts", [&] { world.all_gather(part(0, 1), part(8, 3), {1, 1, 1}); });
    refused("is 2", [&] { world.reduce_scatter(part(8, 4), part(0, 1), Op::sum, {2, 2}); });
    refused("negative", [&] { world.gather(part(0, 1), part(8, 2), 0, {1, SIZE_MAX}); });
    refused("block of it", [&] { world.all_gather(part(1, 4), part(0, 8)); });
    refused("of i32", [&] { world.all_gather(part(0, 1), {&memory[8], 2, DType::i32}); });
    refused("overlap", [&] { world.all_to_all(part(0, 4), part(0, 4)); });
    refused("add up to 3", [&] { world.all_to_all(part(0, 4), part(8, 4), {1, 2}, {2, 2}); });
    refused("only one", [&] { world.all_to_all(part(0, 4), part(8, 4), {2, 2}); });
    refused("root is 2", [&] { world.scatter(part(0, 2), part(8, 1), 2); });
    refused("not max", [&] { world.all_reduce(part(0, 1), {Op::max, 2}); });
    refused("of i32", [&] { world.all_reduce({memory.data(), 1, DType::i32}, {Op::sum, 2}); });
    refused("not a number", [&] { world.all_reduce(part(0, 1), {Op::sum, NAN}); });
    refused("above 0", [&] { world.set_timeout(0); });
    refused("needs a device", [] { Communicator::for_threads({}); });
    refused("65 ranks", [] { Communicator::for_threads(std::vector(65, device("cpu"))); });
    world.barrier();
  });
}

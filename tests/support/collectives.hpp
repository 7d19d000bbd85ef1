// Collective calls that are checked against the reference.
#pragma once

#include <chrono>

#include "support/memory.hpp"
#include "support/ranks.hpp"

namespace yoke::test {

inline View one(int& value) { return {&value, 1, DType::i32}; }

// Where this rank keeps its data. Ranks may differ.
struct Placement {
  std::string input = "cpu";
  std::string output = "in place";
  std::size_t offset = 0;
};

void require_all_reduce(Communicator& world, DType type, Op op, std::size_t count,
                        const Placement& placement = {});
void require_broadcast(Communicator& world, std::size_t bytes, int root,
                       const Placement& placement = {});

// Makes calls of random kinds, types, counts and forms, with this rank's data in random ones of
// `memories`. All ranks pass the same seed. Any thread may call it.
void require_random_calls(Communicator& world, const std::vector<std::string>& memories,
                          unsigned seed, int calls, std::size_t most_bytes);

struct FailedCalls {
  int succeeded;  // These came first, and all later calls have failed.
  Error error;
  std::chrono::steady_clock::time_point
      released;  // When the streams were first seen idle after it.
};
// Makes such collectives until one fails, with several at a time queued on random ones of
// `streams`. It checks the result of each that succeeds.
FailedCalls queue_random_calls(Communicator& world, const std::vector<std::string>& memories,
                               const std::vector<Stream>& streams, unsigned seed,
                               std::size_t most_bytes);

// Repeats a run of random elements, which keeps the reference quick.
Data long_data(DType type, std::size_t count, std::uint64_t seed);
Data long_reduction(DType type, ReduceOp op, std::size_t count, std::uint64_t first_seed,
                    int ranks);

}  // namespace yoke::test

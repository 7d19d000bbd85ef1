// Collective calls that are checked against the reference.
#pragma once

#include "support/memory.hpp"
#include "support/ranks.hpp"

namespace yoke::test {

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

}  // namespace yoke::test

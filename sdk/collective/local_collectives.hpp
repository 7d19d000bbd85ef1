// Kernels among the ranks of one host, as a backend for several hosts uses them.
#pragma once

#include <yoke/stream.hpp>

#include "collective/operation.hpp"
#include "topology/topology.hpp"

namespace yoke::detail {

// All local ranks make the same calls. Each adds a kernel to `stream` and returns. The block of
// local rank i has the bytes from starts[i] to starts[i + 1].
class LocalCollectives {
 public:
  using Starts = std::span<const std::size_t>;

  // Whether this rank's memory is on its device, and the kernels can compute the reduction.
  virtual bool takes(const Operation& call) const = 0;
  virtual const Stream& stream() const = 0;

  // Gives each rank its block of the reduction over a subtree of local ranks, scaled but neither
  // divided nor rounded. `partial` is aligned to 16 bytes, and has 64 bytes to spare.
  virtual void reduce_scatter(const Reduction& whole, Subtree subtree, const PointerInfo& input,
                              Starts starts, const PointerInfo& partial) = 0;
  // Gives all blocks to `root`, or to every rank if there is none.
  virtual void gather(const PointerInfo& block, Starts starts, const PointerInfo& output,
                      std::optional<int> root) = 0;

 protected:
  ~LocalCollectives() = default;
};

}  // namespace yoke::detail

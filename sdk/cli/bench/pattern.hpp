// Data whose right result every rank can work out for itself.
#pragma once

#include <yoke/view.hpp>

#include <cstddef>
#include <vector>

namespace yoke::cli {

// A sequence of elements that repeats with a prime period, so that no slice or slot lines up with
// it.
class Pattern {
 public:
  // The input differs from rank to rank. Floats are near 1 in magnitude and use all their digits.
  static Pattern input(DType type, int rank);
  // Reduces all ranks' inputs with the element math, which is independent of the kernels being
  // timed.
  static Pattern reduction(DType type, Op op, int ranks);
  // The result differs from this pattern in every element.
  Pattern inverted() const;

  // Returns the sequence from element `first` on.
  Pattern from(std::size_t first) const;

  // `memory` is the host's or any device's.
  void write(void* memory, std::size_t count) const;
  std::uint64_t count_wrong(const void* memory, std::size_t count) const;

 private:
  explicit Pattern(DType type);
  DType type_;
  std::vector<std::byte> period_;
};

}  // namespace yoke::cli

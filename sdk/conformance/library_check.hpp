// Running a task of the vendor's math library on guarded memory, and holding it to its tolerance.
#pragma once

#include <yoke/view.hpp>

#include <array>

#include "conformance/objects.hpp"

namespace yoke::conformance {

// A task's three operands, and the exact sum that each element of its result should be near.
class LibraryCase {
 public:
  using Pointers = std::array<YokePointer, 3>;
  using Call = std::function<Outcome(const Pointers&, YokeStream)>;

  // The operands have these numbers of elements, and start as NaNs. So whatever reads an element
  // that the task doesn't name spoils its result.
  LibraryCase(DType type, const std::array<std::uint64_t, 3>& counts, std::size_t result);

  // Returns an element, after giving it a random value if it has none.
  long double value(std::size_t operand, std::size_t index);
  void add_term(std::size_t index, long double term);
  // Says that the result has an element there, even if it gets no term.
  void expect(std::size_t index) { sums_[index].expected = true; }

  // These return false if the plugin declined. The operands begin `shift` elements past an aligned
  // address. On a stream, earlier work brings them.
  bool run(Probe& probe, std::size_t shift, const Call& call) const;
  bool run_in_order(Probe& probe, const Call& call) const;

 private:
  struct Sum {
    bool expected = false;
    std::size_t terms = 0;
    long double exact = 0;
    long double magnitudes = 0;
  };

  long double load(const std::byte* element) const;
  bool judge(Probe& probe, const Outcome& outcome, std::span<const std::byte> found) const;

  DType type_;
  std::size_t size_;
  std::size_t result_;
  std::array<Bytes, 3> operands_;
  std::array<Bytes, 3> random_;
  std::vector<Sum> sums_;
};

}  // namespace yoke::conformance

// A kernel over strided tensors, put together from expressions in C. For example, a softmax along
// the second axis is:
//
//   Kernel(target, x.sizes, DType::f32).over({1}).input("x", x)
//       .reduce("top", Op::max, "x").reduce("total", Op::sum, "exp(x - top)")
//       .output(y, "divide(exp(x - top), total)").run();
//
// An expression may use the names that were given before it, the functions of source/math.h and
// source/special.h without their prefix, and what source/elements.h defines. A float literal is
// written R(0.5), and floats are divided by `divide`, since not every device's own division is
// exact.
//
// Shapes and numbers are arguments, so only new expressions or types need a new program.
#pragma once

#include "tensor/definition.hpp"

namespace yoke::tensor {

// Each method throws Unsupported for a tensor that doesn't fit. A tensor's memory must stay valid
// until `run` returns.
class Kernel {
 public:
  // The kernel runs for each index of `shape`, and computes in T, which is `type` or, for a narrow
  // one, f32 or i32.
  Kernel(const Target& target, Sizes shape, DType type);

  // Names the reduced axes, as a bit for each. `count` is then the number of indices along them. A
  // kernel with no reduction takes those indices one after another, in row-major order.
  Kernel& over(std::uint64_t axes);

  // The tensor is broadcast to the shape.
  Kernel& input(std::string name, const Tensor& tensor, Kind kind = Kind::value);
  // An integer that is the sum of the index along each axis times that axis's stride.
  Kernel& position(std::string name, Sizes strides);
  // A tensor whose elements are reached by their offset, with name(offset) and
  // set_name(offset, value). The caller makes sure that each offset is inside it.
  Kernel& table(std::string name, const Tensor& tensor, Kind kind = Kind::value);
  Kernel& number(std::string name, double value);
  Kernel& integer(std::string name, std::int64_t value, Kind kind = Kind::integer);

  Kernel& let(std::string name, std::string code, Kind kind = Kind::value);
  // Statements that run for each index, before the outputs, which may use what they declare.
  Kernel& statements(std::string code);
  // A sum, product, min or max of `code` over the reduced axes. If there is a `finish`, the name
  // stands for the reduced value within it, and for its result afterwards. Like a reduced output,
  // it may use only inputs that are constant along those axes.
  Kernel& reduce(std::string name, Op op, std::string code, std::string finish = "",
                 Kind kind = Kind::value);
  // A running value along the reduced axes. Within `code` the name stands for the previous one.
  Kernel& scan(std::string name, std::string start, std::string code, Kind kind = Kind::value);
  // Lets expressions use `check` and `in_range`, whose failure Compiler::take_failure then returns.
  Kernel& checks(std::string_view label);

  // The tensor has the kernel's shape. It is one of the inputs, or overlaps none.
  Kernel& output(const Tensor& tensor, std::string code);
  // The tensor has the kernel's shape, but for a size of 1 along the reduced axes.
  Kernel& reduced_output(const Tensor& tensor, std::string code);

  // Returns the program, or throws Unsupported as `run` would.
  const Program& compile() const;
  // Enqueues the kernel, having compiled it if it is new.
  void run();

 private:
  Kernel& add(Part part, const Tensor& tensor);

  Target target_;
  Definition definition_;
  std::vector<std::int64_t> shape_;
  std::uint64_t reduced_ = 0;
  bool has_checks_ = false;
  std::vector<const void*> pointers_;
  std::vector<std::int64_t> strides_;  // For each cursor, one for each axis.
  std::vector<std::uint64_t> numbers_;
};

}  // namespace yoke::tensor

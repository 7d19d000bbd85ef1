// yoke::tensor::Kernel, for PyTorch's tensors and scalars. tensor/kernel.hpp describes the methods.
#pragma once

#include <ATen/ATen.h>

#include "tensor/kernel.hpp"

namespace torch_yoke {

using at::Tensor;
using yoke::Op;
using yoke::tensor::Kind;
using yoke::tensor::require;

// The result is valid for as long as the tensor is unchanged.
yoke::tensor::Tensor strided_view_of(const Tensor& tensor);

// It keeps its tensors alive, so they may be temporaries.
class Kernel {
 public:
  // A kernel that only moves elements sees them as integers of their size, and so takes any type.
  enum class Elements : std::uint8_t { values, bits };

  Kernel(const yoke::tensor::Target& target, at::IntArrayRef shape, at::ScalarType type,
         Elements elements = Elements::values);

  // Negative axes count from the end.
  Kernel& over(at::IntArrayRef axes);
  Kernel& over_all();

  // A scalar on the CPU becomes a number.
  Kernel& input(std::string name, const Tensor& tensor, Kind kind = Kind::value);
  // A tensor that is undefined becomes the number `otherwise`.
  Kernel& input_or(std::string name, const Tensor& tensor, double otherwise);
  Kernel& table(std::string name, const Tensor& tensor, Kind kind = Kind::value);
  Kernel& number(std::string name, const at::Scalar& value);
  Kernel& integer(std::string name, std::int64_t value);
  Kernel& position(std::string name, at::IntArrayRef strides);
  // The position in row-major order along those axes alone.
  Kernel& index_along(std::string name, at::IntArrayRef axes);

  Kernel& let(std::string name, std::string code, Kind kind = Kind::value);
  Kernel& statements(std::string code);
  Kernel& reduce(std::string name, Op op, std::string code, std::string finish = "",
                 Kind kind = Kind::value);
  Kernel& scan(std::string name, std::string start, std::string code, Kind kind = Kind::value);
  Kernel& checks(std::string_view label);

  // Both do nothing for a tensor that is undefined. A reduced output may lack the reduced axes.
  Kernel& output(const Tensor& tensor, std::string code);
  Kernel& reduced_output(const Tensor& tensor, std::string code);

  void compile() { kernel_.compile(); }
  void run() { kernel_.run(); }

 private:
  yoke::tensor::Tensor kept(const Tensor& tensor, Kind kind = Kind::value);

  yoke::tensor::Kernel kernel_;
  Elements elements_;
  at::DimVector shape_;
  std::uint64_t reduced_ = 0;
  c10::SmallVector<Tensor, 8> tensors_;
};

// Returns the axes from `first` to before `end`.
at::DimVector axes_between(std::int64_t first, std::int64_t end);

}  // namespace torch_yoke

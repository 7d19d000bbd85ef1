// One call of an operator that Yoke's own kernels carry out.
#pragma once

#include <ATen/core/dispatch/Dispatcher.h>

#include "kernels/kernel.hpp"
#include "operators/layout.hpp"

namespace torch_yoke {

// Gives an operator's function its arguments by their names in the schema, and collects its
// results. One function serves the operator's functional, in-place and `out` forms.
//
// Where anything is unusual or wrong, `require` declines the call. PyTorch's CPU kernel then
// computes the result, or raises its own error. So a function changes no argument before its last
// `require`.
class Call {
 public:
  Call(const c10::FunctionSchema& schema, at::ArrayRef<c10::IValue> arguments, c10::Device device);

  const c10::FunctionSchema& schema() const { return schema_; }
  at::ArrayRef<c10::IValue> arguments() const { return arguments_; }
  const yoke::tensor::Target& target() const { return target_; }
  at::TensorOptions options(at::ScalarType type) const;

  // Returns None if the schema has no such argument.
  const c10::IValue& operator[](std::string_view name) const;
  bool has(std::string_view name) const { return !(*this)[name].isNone(); }
  // Returns an undefined tensor for None. A scalar on the CPU is put on the device.
  Tensor tensor(std::string_view name) const;
  // Like `tensor`, but the argument must be there, with a float type.
  Tensor floats(std::string_view name) const;
  // Returns two arguments, of which one may be a scalar, as tensors of their common type.
  std::pair<Tensor, Tensor> promoted(std::string_view one, std::string_view other) const;
  std::int64_t integer(std::string_view name) const { return (*this)[name].toInt(); }
  double real(std::string_view name) const { return (*this)[name].toScalar().toDouble(); }
  bool flag(std::string_view name) const { return has(name) && (*this)[name].toBool(); }
  // Takes None, one integer or a list.
  at::DimVector integers(std::string_view name) const;
  // Returns the argument "dim" as an axis of the tensor. A scalar has the axis 0.
  std::int64_t axis_of(const Tensor& tensor) const;
  // Returns whether "output_mask" asks for that result.
  bool wants(std::size_t result) const;

  Kernel kernel(at::IntArrayRef shape, at::ScalarType type) const { return {target_, shape, type}; }
  Kernel moving_kernel(at::IntArrayRef shape, at::ScalarType type) const {
    return {target_, shape, type, Kernel::Elements::bits};
  }

  // Returns the tensor that the caller has given for the next result, or an undefined one.
  Tensor given_result() const;
  // Each of these adds the next result. The first three return where to write it: the caller's
  // tensor, resized, or else a new one. The caller's may overlap no input, except that for the
  // second and third it may be their own argument.
  Tensor result(at::IntArrayRef sizes, at::ScalarType type,
                at::MemoryFormat format = at::MemoryFormat::Contiguous);
  Tensor result_like(const Tensor& like, at::ScalarType type);
  Tensor result_starting_as(const Tensor& values);
  void give(const Tensor& values);
  void give_unchanged(c10::IValue value) { results_.push_back(std::move(value)); }

  // Adds the caller's tensor as the next result. If it has to be resized, it gets the layout of
  // `model`, where that is defined. It may be as many of the inputs as `most_aliases` says, and
  // overlaps no other.
  static constexpr std::size_t kAnyAliases = SIZE_MAX;
  Tensor take_given(at::IntArrayRef sizes, const Tensor& model, std::size_t most_aliases);

  at::ArrayRef<c10::IValue> results() const { return results_; }

 private:
  const c10::FunctionSchema& schema_;
  at::ArrayRef<c10::IValue> arguments_;
  c10::Device device_;
  yoke::tensor::Target target_;
  c10::SmallVector<c10::IValue, 3> results_;
};

// One line of a table of operators. A name has no overload, no underscore for the in-place form,
// and "Nd" for 1d, 2d or 3d.
struct DeviceOperator {
  const char* name;
  std::function<void(Call&)> run;
};

using DeviceOperators = std::vector<DeviceOperator>;

}  // namespace torch_yoke

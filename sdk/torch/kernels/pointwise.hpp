// The rules by which a pointwise operator's arguments reach its formula. A single operator and a
// fused chain both follow them, and so give the same bits.
#pragma once

#include <ATen/core/function_schema.h>

#include "kernels/formulas.hpp"

namespace torch_yoke {

// A formula for one call's types. It looks at no tensor's sizes or elements, and keeps no argument.
// Its methods throw Unsupported for what the formula doesn't take.
class Pointwise {
 public:
  // A name in the code. It stands for an argument, or else for the number `implied`.
  struct Operand {
    std::string name;
    std::optional<std::size_t> argument;
    at::Scalar implied = 0;
  };

  Pointwise(const c10::FunctionSchema& schema, at::ArrayRef<c10::IValue> arguments);

  // Returns whether the argument has a say in the result's shape, if it is a tensor.
  static bool is_input(const c10::Argument& argument);

  const Formula& formula() const { return *formula_; }
  std::string_view code() const { return code_; }
  at::ScalarType promoted_type() const { return type_; }
  at::ScalarType result_type() const;
  at::ArrayRef<Operand> operands() const { return operands_; }

  // Returns whether a tensor of that type is rounded to the promoted type before it is widened.
  bool converts(at::ScalarType type) const;
  // Returns the number that the code gets for a scalar, or for a tensor on the CPU.
  at::Scalar number(std::string_view name, const c10::IValue& value) const;

 private:
  void add_operand(const std::string& name, std::size_t index, const c10::IValue& value);

  const Formula* formula_;
  at::ScalarType type_;
  std::string_view code_;
  bool rounds_scalars_;
  c10::SmallVector<Operand, 4> operands_;
};

inline bool is_device_tensor(const c10::IValue& value) {
  return value.isTensor() && value.toTensor().defined() && !value.toTensor().is_cpu();
}

}  // namespace torch_yoke

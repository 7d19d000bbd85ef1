// A chain of pointwise operators as one kernel, for torch.compile. Each step rounds its result to
// its own type, so the chain gives the bits that its operators give one by one.
#pragma once

#include <yoke/error.hpp>

#include "kernels/pointwise.hpp"

namespace torch_yoke {

class Fusion {
 public:
  // An operator, the values that are its arguments, and the value that is its result. With no
  // operator, the step copies its one argument to the result's type.
  using Step = std::tuple<const c10::FunctionSchema*, std::vector<std::size_t>, std::size_t>;
  // A step's result, and its axes in the order of their strides, from the least.
  using Output = std::pair<std::size_t, std::vector<std::int64_t>>;

  // The first `inputs` of the values are examples of what `run` is given. The others are constants,
  // and examples of the steps' results, which all have one shape. Only an example's type, device
  // and number of axes matter. Returns nothing if no single kernel can do the steps.
  YOKE_API static std::optional<Fusion> plan(at::ArrayRef<c10::IValue> values, std::size_t inputs,
                                             const std::vector<Step>& steps,
                                             std::vector<Output> outputs);

  // Enqueues the kernel and returns its outputs, which are new tensors. Returns nothing if the
  // device can't compile it, or it doesn't take these inputs. Any thread may call this.
  YOKE_API std::optional<std::vector<at::Tensor>> run(at::ArrayRef<c10::IValue> inputs) const;

 private:
  // An operand that is no tensor on the device. It is the input of that index, or else `constant`.
  struct Number {
    std::size_t rules;
    std::string name;
    std::optional<std::size_t> input;
    at::Scalar constant;
  };

  Fusion(at::ArrayRef<c10::IValue> values, std::size_t inputs, const std::vector<Step>& steps,
         std::vector<Output> outputs);
  std::string read(std::size_t value);
  std::string compute(const Step& step, at::ArrayRef<c10::IValue> values);
  std::vector<at::Tensor> launch(at::ArrayRef<c10::IValue> inputs) const;

  std::size_t inputs_;
  std::vector<Output> outputs_;
  std::vector<at::ScalarType> types_;  // Undefined for a value that is no tensor on the device.
  c10::Device device_;
  at::ScalarType real_ = at::kFloat;  // The type of the kernel's math functions.
  std::vector<std::size_t> loaded_;   // The inputs that are tensors on the device.
  std::vector<Pointwise> rules_;
  std::vector<Number> numbers_;
  std::string code_;
};

}  // namespace torch_yoke

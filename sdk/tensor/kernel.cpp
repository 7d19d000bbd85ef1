#include "tensor/kernel.hpp"

#include <algorithm>

#include "tensor/schedule.hpp"

namespace yoke::tensor {
namespace {

constexpr std::size_t kMostPointers = 32;

DType widened(DType type) {
  if (type == DType::f64 || type == DType::i64) return type;
  return is_float(type) ? DType::f32 : DType::i32;
}

bool is_supported(DType type) {
  using enum DType;
  constexpr std::array kTypes = {boolean, i8, u8, i16, i32, i64, f16, bf16, f32, f64};
  return std::ranges::count(kTypes, type) != 0;
}

}  // namespace

Kernel::Kernel(const Target& target, Sizes shape, DType type)
    : target_(target),
      definition_{widened(type)},
      shape_(shape.begin(), shape.end()),
      pointers_(Definition::kOwnPointers, target.compiler.failure_record()),
      strides_(shape.size()) {
  require(is_supported(type) && shape.size() <= 64);
  definition_.parts.reserve(8);
  number("count", 1);
}

Kernel& Kernel::over(std::uint64_t axes) {
  reduced_ = axes;
  std::int64_t count = 1;
  for (std::size_t axis = 0; axis < shape_.size(); ++axis) {
    if ((axes >> axis & 1) != 0) count *= shape_[axis];
  }
  const DType type = definition_.type;
  numbers_[0] = is_float(type) ? word_of(static_cast<double>(count), type == DType::f64) : count;
  return *this;
}

Kernel& Kernel::add(Part part, const Tensor& tensor) {
  require(is_supported(tensor.type), "a type that no kernel takes");
  // With an f64 operand the math functions are those for f64, so T must be that too.
  require(tensor.type != DType::f64 || definition_.type != DType::f32);
  part.stored = tensor.type;
  const bool is_empty = std::ranges::count(tensor.sizes, 0) != 0;
  pointers_.push_back(is_empty ? target_.compiler.failure_record() : tensor.data);
  if (part.has_cursor()) {
    require(tensor.sizes.size() <= shape_.size(), "shapes that don't fit together");
    const std::size_t missing = shape_.size() - tensor.sizes.size();
    for (std::size_t axis = 0; axis < shape_.size(); ++axis) {
      const std::int64_t size = axis < missing ? 1 : tensor.sizes[axis - missing];
      const bool is_one_result =
          part.role == Part::Role::reduced_output && (reduced_ >> axis & 1) != 0;
      require(size == (is_one_result ? 1 : shape_[axis]) || (size == 1 && !part.is_output()),
              "shapes that don't fit together");
      strides_.push_back(size == 1 ? 0 : tensor.strides[axis - missing]);
    }
  }
  definition_.parts.push_back(std::move(part));
  return *this;
}

Kernel& Kernel::input(std::string name, const Tensor& tensor, Kind kind) {
  return add({.role = Part::Role::input, .name = std::move(name), .kind = kind}, tensor);
}

Kernel& Kernel::position(std::string name, Sizes strides) {
  require(strides.size() == shape_.size());
  strides_.insert(strides_.end(), strides.begin(), strides.end());
  definition_.parts.push_back({Part::Role::position, std::move(name), Kind::integer});
  return *this;
}

Kernel& Kernel::table(std::string name, const Tensor& tensor, Kind kind) {
  return add({.role = Part::Role::table, .name = std::move(name), .kind = kind}, tensor);
}

Kernel& Kernel::number(std::string name, double value) {
  const DType type = definition_.type;
  numbers_.push_back(is_float(type) ? word_of(value, type == DType::f64)
                                    : static_cast<std::int64_t>(value));
  definition_.parts.push_back({Part::Role::number, std::move(name)});
  return *this;
}

Kernel& Kernel::integer(std::string name, std::int64_t value, Kind kind) {
  if (kind == Kind::value && is_float(definition_.type)) {
    return number(std::move(name), static_cast<double>(value));
  }
  numbers_.push_back(value);
  definition_.parts.push_back({Part::Role::number, std::move(name), kind});
  return *this;
}

Kernel& Kernel::let(std::string name, std::string code, Kind kind) {
  definition_.parts.push_back(
      {.role = Part::Role::local, .name = std::move(name), .kind = kind, .code = std::move(code)});
  return *this;
}

Kernel& Kernel::statements(std::string code) {
  definition_.parts.push_back({.role = Part::Role::statements, .code = std::move(code)});
  return *this;
}

Kernel& Kernel::reduce(std::string name, Op op, std::string code, std::string finish, Kind kind) {
  // The identities of min and max are those of 64 bits.
  if (definition_.type == DType::i32) kind = Kind::integer;
  definition_.parts.push_back({.role = Part::Role::reduction,
                               .name = std::move(name),
                               .kind = kind,
                               .op = op,
                               .code = std::move(code),
                               .other_code = std::move(finish)});
  return *this;
}

Kernel& Kernel::scan(std::string name, std::string start, std::string code, Kind kind) {
  definition_.parts.push_back({.role = Part::Role::scan,
                               .name = std::move(name),
                               .kind = kind,
                               .code = std::move(code),
                               .other_code = std::move(start)});
  return *this;
}

Kernel& Kernel::checks(std::string_view label) {
  has_checks_ = true;
  return integer("check_code_", target_.compiler.code_of(label));
}

Kernel& Kernel::output(const Tensor& tensor, std::string code) {
  return add({.role = Part::Role::output, .code = std::move(code)}, tensor);
}

Kernel& Kernel::reduced_output(const Tensor& tensor, std::string code) {
  return add({.role = Part::Role::reduced_output, .code = std::move(code)}, tensor);
}

const Program& Kernel::compile() const {
  require(pointers_.size() <= kMostPointers && definition_.rank() != 0, "too many operands");
  const Program* program = target_.compiler.program(
      definition_.key(), [&] { return definition_.source(target_.compiler); });
  require(program != nullptr, "a kernel that the device can't compile");
  return *program;
}

void Kernel::run() {
  const Schedule schedule(target_.compiler, definition_, shape_, reduced_, strides_);
  if (schedule.is_empty()) return;
  schedule.launch(compile(), target_.stream, pointers_, numbers_);
  if (has_checks_) target_.may_have_failed = true;
}

}  // namespace yoke::tensor

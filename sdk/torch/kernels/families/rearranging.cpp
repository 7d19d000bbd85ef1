// Copies, and the operators that put a tensor's elements in other places.
#include <ATen/WrapDimUtilsMulti.h>
#include <ATen/native/TypeProperties.h>
#include <ATen/ops/roll_native.h>

#include "device/target.hpp"
#include "kernels/families.hpp"
#include "kernels/table.hpp"

namespace torch_yoke {
namespace {

template <class Launch>
bool try_kernel(const Tensor& to, const Launch& launch) {
  if (compiler_on(to.get_device()) == nullptr || to.is_neg()) return false;
  try {
    launch(current_target(to.get_device()));
    return true;
  } catch (const yoke::tensor::Unsupported&) {
    return false;
  }
}

void cat(Call& call) {
  std::vector<Tensor> parts = call["tensors"].toTensorVector();
  require(!parts.empty());
  const at::ScalarType type = at::native::result_type(parts);
  // For old programs' sake, PyTorch lets an empty vector stand among tensors of any shape.
  std::erase_if(parts, [](const Tensor& part) { return part.dim() == 1 && part.numel() == 0; });
  if (parts.empty()) return static_cast<void>(call.result({0}, type));
  require(parts[0].dim() > 0);
  const std::int64_t axis = call.axis_of(parts[0]);
  at::DimVector sizes(parts[0].sizes());
  std::int64_t length = 0;
  for (const Tensor& part : parts) {
    require(part.dim() == parts[0].dim() && !part.is_cpu());
    sizes[axis] = part.size(axis);
    require(part.sizes() == at::IntArrayRef(sizes));
    length += part.size(axis);
  }
  sizes[axis] = length;
  const at::MemoryFormat format = parts[0].suggest_memory_format();
  const bool share_format = std::ranges::all_of(
      parts, [&](const Tensor& part) { return part.suggest_memory_format() == format; });
  const Tensor out = call.result(sizes, type, share_format ? format : at::MemoryFormat::Contiguous);
  std::int64_t start = 0;
  for (const Tensor& part : parts)
    out.narrow(axis, std::exchange(start, start + part.size(axis)), part.size(axis)).copy_(part);
}

void flip(Call& call) {
  const Tensor self = call.tensor("self");
  const auto flipped = at::dim_list_to_bitset(call.integers("dims"), self.dim());
  at::DimVector strides(self.strides());
  std::int64_t last = 0;
  for (std::int64_t axis = 0; axis < self.dim(); ++axis) {
    if (flipped[axis]) last += (self.size(axis) - 1) * std::exchange(strides[axis], -strides[axis]);
  }
  Kernel kernel = call.moving_kernel(self.sizes(), self.scalar_type());
  kernel.table("x", self).position("offset", strides).integer("last", last);
  kernel.output(call.result_like(self, self.scalar_type()), "x(last + offset)").run();
}

// The CPU's kernel for this only slices and concatenates.
void roll(Call& call) {
  const at::DimVector shifts = call.integers("shifts");
  call.give(at::native::roll(call.tensor("self"), shifts, call.integers("dims")));
}

auto triangle(const char* is_kept) {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    require(self.dim() >= 2);
    at::DimVector strides(self.dim());
    strides.end()[-2] = -1;
    strides.end()[-1] = 1;
    Kernel kernel = call.moving_kernel(self.sizes(), self.scalar_type());
    kernel.input("x", self).position("own", strides).integer("diagonal", call.integer("diagonal"));
    kernel.output(call.result_like(self, self.scalar_type()), c10::str(is_kept, " ? x : 0")).run();
  };
}

// Returns a kernel over the two halves of "self" as a and b.
Kernel glu_kernel(const Call& call, const Tensor& self) {
  require(self.dim() > 0 && self.size(call.axis_of(self)) % 2 == 0);
  const std::vector<Tensor> halves = self.tensor_split(2, call.axis_of(self));
  Kernel kernel = call.kernel(halves[0].sizes(), self.scalar_type());
  kernel.input("a", halves[0]).input("b", halves[1]).let("gate", "sigmoid(b)");
  return kernel;
}

void glu(Call& call) {
  const Tensor self = call.floats("self");
  Kernel kernel = glu_kernel(call, self);
  at::DimVector sizes(self.sizes());
  sizes[call.axis_of(self)] /= 2;
  kernel.output(call.result(sizes, self.scalar_type()), "a * gate").run();
}

void glu_backward(Call& call) {
  const Tensor self = call.floats("self");
  Kernel kernel = glu_kernel(call, self);
  const std::vector<Tensor> halves =
      call.result(self.sizes(), self.scalar_type()).tensor_split(2, call.axis_of(self));
  kernel.input("g", call.floats("grad_output"))
      .output(halves[0], "g * gate")
      .output(halves[1], "g * a * gate * (1 - gate)")
      .run();
}

void channel_shuffle(Call& call) {
  const Tensor self = call.tensor("self");
  const std::int64_t groups = call.integer("groups");
  require(self.dim() > 2 && groups > 0 && self.size(1) % groups == 0);
  const std::int64_t width = self.size(1) / groups;
  const Tensor out = call.result(self.sizes(), self.scalar_type(), self.suggest_memory_format());
  out.unflatten(1, {width, groups}).copy_(self.unflatten(1, {groups, width}).transpose(1, 2));
}

// Each element adds up the windows that hold it.
void unfold_backward(Call& call) {
  const Tensor g = call.floats("grad_in");
  const Tensor out = call.result(call.integers("input_sizes"), g.scalar_type());
  const std::int64_t size = call.integer("size");
  const std::int64_t step = call.integer("step");
  require(out.unfold(call.integer("dim"), size, step).sizes() == g.sizes());
  if (out.dim() == 0) return static_cast<void>(out.copy_(g.sum()));
  const std::int64_t axis = call.axis_of(out);
  at::DimVector strides(g.strides().slice(0, out.dim()));
  strides[axis] = 0;
  Kernel kernel = call.kernel(out.sizes(), g.scalar_type());
  kernel.table("g", g)
      .position("base", strides)
      .index_along("i", {axis})
      .integer("size", size)
      .integer("step", step);
  kernel.integer("windows", g.size(axis))
      .integer("window_stride", g.stride(axis))
      .integer("stride", g.stride(-1));
  kernel.statements(R"(
    T total = 0;
    for (i64 w = i < size ? 0 : quotient(i - size, step) + 1; w < windows && w * step <= i; ++w) {
      total += g(base + w * window_stride + (i - w * step) * stride);
    })");
  kernel.output(out, "total").run();
}

}  // namespace

bool try_copy_kernel(const Tensor& to, const Tensor& from) {
  return !from.is_neg() && try_kernel(to, [&](const yoke::tensor::Target& target) {
    if (to.scalar_type() == from.scalar_type()) {
      if (to.is_conj() != from.is_conj()) return copy_conjugate(target, to, from);
      return Kernel(target, to.sizes(), to.scalar_type(), Kernel::Elements::bits)
          .input("x", from)
          .output(to, "x")
          .run();
    }
    const bool truncates = from.is_floating_point() && at::isIntegralType(to.scalar_type(), false);
    Kernel(target, to.sizes(), to.scalar_type() == at::kDouble ? at::kDouble : from.scalar_type())
        .input("x", from)
        .output(to, truncates ? "to_integer(x)" : "x")
        .run();
  });
}

bool try_fill_kernel(const Tensor& to, const Tensor& element_on_cpu) {
  return try_kernel(to, [&](const yoke::tensor::Target& target) {
    Kernel(target, to.sizes(), to.scalar_type(), Kernel::Elements::bits)
        .input("x", element_on_cpu)
        .output(to, "x")
        .run();
  });
}

DeviceOperators rearranging_operators() {
  return {{"cat", cat},
          {"flip", flip},
          {"roll", roll},
          {"tril", triangle("own <= diagonal")},
          {"triu", triangle("own >= diagonal")},
          {"glu", glu},
          {"glu_backward", glu_backward},
          {"channel_shuffle", channel_shuffle},
          {"unfold_backward", unfold_backward}};
}

}  // namespace torch_yoke

// Operators that reduce a tensor along some of its axes.
#include <ATen/WrapDimUtilsMulti.h>

#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

// A kernel over "self" as x, along the axes of "dim" or else all.
class Reduction : public Kernel {
 public:
  Reduction(Call& call, const Tensor& x, at::ScalarType type, bool needs_elements = false)
      : Kernel(call.target(), x.sizes(), type), call_(call), axes_(call.integers("dim")) {
    if (axes_.empty()) axes_ = axes_between(0, x.dim());
    over(axes_).input("x", x);
    const auto reduced = at::dim_list_to_bitset(axes_, x.dim());
    for (std::int64_t axis = 0; axis < x.dim(); ++axis) {
      require(!needs_elements || !reduced[axis] || x.size(axis) != 0);
      if (!reduced[axis] || call.flag("keepdim"))
        sizes_.push_back(reduced[axis] ? 1 : x.size(axis));
    }
  }

  void result(at::ScalarType type, std::string code) {
    reduced_output(call_.result(sizes_, type), std::move(code));
  }

  // Reduces `best`, and `first`, the index of its first occurrence.
  void find(Op op) {
    reduce("best", op, "x").index_along("i", axes_);
    reduce("first", Op::min, "x == best || x != x ? i : LARGEST_I64", "", Kind::integer);
  }

 private:
  Call& call_;
  at::DimVector axes_;
  at::DimVector sizes_;
};

// Returns the type that "dtype" or the given result asks for, or else `otherwise`.
at::ScalarType asked_type(const Call& call, at::ScalarType otherwise) {
  if (call.has("dtype")) return call["dtype"].toScalarType();
  return call.given_result().defined() ? call.given_result().scalar_type() : otherwise;
}

// Loading an element widens it by itself.
Tensor self_as(const Call& call, at::ScalarType type) {
  const Tensor self = call.tensor("self");
  const bool widens =
      at::promote_types(self.scalar_type(), type) == type && !at::isReducedFloatingType(type);
  return widens ? self : self.to(type);
}

auto accumulating(Op op, const char* term, const char* result = "total") {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    const at::ScalarType type = asked_type(
        call, at::isIntegralType(self.scalar_type(), true) ? at::kLong : self.scalar_type());
    require(at::isFloatingType(type) ||
            (!self.is_floating_point() && result == std::string_view("total")));
    Reduction kernel(call, self_as(call, type), type);
    kernel.reduce("total", op, term);
    kernel.result(type, result);
    kernel.run();
  };
}

// An operator with a second result gives the index there.
auto extreme(Op op) {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    Reduction kernel(call, self, self.scalar_type(), true);
    kernel.find(op);
    kernel.result(self.scalar_type(), "best");
    kernel.result(at::kLong, "first");
    kernel.run();
  };
}

auto extreme_value(std::vector<Op> ops) {
  return [ops = std::move(ops)](Call& call) {
    if (call.schema().returns().size() > ops.size()) return extreme(ops[0])(call);
    const Tensor self = call.tensor("self");
    Reduction kernel(call, self, self.scalar_type(), true);
    for (const Op op : ops) kernel.reduce(std::string("best_") + name_of(op), op, "x");
    for (const Op op : ops) kernel.result(self.scalar_type(), std::string("best_") + name_of(op));
    kernel.run();
  };
}

auto extreme_index(Op op) {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    require(self.scalar_type() != at::kBool);
    Reduction kernel(call, self, self.scalar_type(), true);
    kernel.find(op);
    kernel.result(at::kLong, "first");
    kernel.run();
  };
}

// Counts the elements for which `term` holds.
auto counting(const char* term, const char* result, bool is_logical) {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    // Here an empty list means no axis at all.
    require(!is_logical || !call["dim"].isList() || !call.integers("dim").empty());
    Reduction kernel(call, self, self.scalar_type());
    kernel.reduce("found", Op::sum, term, "", Kind::integer);
    kernel.result(!is_logical                       ? at::kLong
                  : self.scalar_type() == at::kByte ? at::kByte
                                                    : at::kBool,
                  result);
    kernel.run();
  };
}

auto deviation(const char* result) {
  return [=](Call& call) {
    const Tensor self = call.floats("self");
    Reduction kernel(call, self, self.scalar_type());
    kernel.number("correction", call.has("correction") ? call.real("correction") : 1);
    kernel.reduce("mean", Op::sum, "x", "divide(mean, count)");
    kernel.reduce("variance", Op::sum, "(x - mean) * (x - mean)",
                  "divide(variance, maximum(count - correction, 0))");
    kernel.result(self.scalar_type(), result);
    if (call.schema().returns().size() == 2) kernel.result(self.scalar_type(), "mean");
    kernel.run();
  };
}

// Adds the reduction `norm` of x.
void reduce_norm(Kernel& kernel, double order) {
  if (std::isinf(order)) {
    kernel.reduce("norm", order > 0 ? Op::max : Op::min, "fabs(x)");
  } else if (order == 0 || order == 1) {
    kernel.reduce("norm", Op::sum, order == 0 ? "x != 0" : "fabs(x)");
  } else if (order == 2) {
    kernel.reduce("norm", Op::sum, "x * x", "sqrt(norm)");
  } else {
    kernel.number("order", order)
        .reduce("norm", Op::sum, "pow(fabs(x), order)", "pow(norm, divide(1, order))");
  }
}

void vector_norm(Call& call) {
  const char* name = call.has("ord") ? "ord" : "p";
  const double order = call.has(name) ? call.real(name) : 2;
  const at::ScalarType type = asked_type(call, call.floats("self").scalar_type());
  require(at::isFloatingType(type) &&
          at::promote_types(call.floats("self").scalar_type(), type) == type);
  Reduction kernel(call, call.floats("self"), type, order < 0 || std::isinf(order));
  reduce_norm(kernel, order);
  kernel.result(type, "norm");
  kernel.run();
}

void distances(Call& call) {
  const Tensor a = call.floats("x1");
  const Tensor b = call.floats("x2");
  require(a.dim() >= 2 && b.dim() >= 2 && a.size(-1) == b.size(-1) && a.size(-1) != 0);
  require(a.scalar_type() == b.scalar_type() && call.real("p") >= 0);
  const at::DimVector shape =
      at::infer_size_dimvector(a.unsqueeze(-2).sizes(), b.unsqueeze(-3).sizes());
  Kernel kernel = call.kernel(shape, a.scalar_type());
  kernel.over({-1}).input("a", a.unsqueeze(-2)).input("b", b.unsqueeze(-3)).let("x", "a - b");
  reduce_norm(kernel, call.real("p"));
  kernel
      .reduced_output(
          call.result(at::IntArrayRef(shape).slice(0, shape.size() - 1), a.scalar_type()), "norm")
      .run();
}

void equal(Call& call) {
  const Tensor self = call.tensor("self");
  const Tensor other = call.tensor("other");
  call.give_unchanged(self.sizes() == other.sizes() && self.eq(other).all().item<bool>());
}

void trace(Call& call) {
  const Tensor self = call.tensor("self");
  require(self.dim() == 2 && self.scalar_type() != at::kBool);
  call.give(self.diagonal().sum());
}

void is_in(Call& call) {
  const auto [elements, list] =
      call.promoted(call.has("element") ? "element" : "elements",
                    call.has("test_element") ? "test_element" : "test_elements");
  const Tensor tested = list.flatten();
  const at::ScalarType type = elements.scalar_type();
  // The CPU sorts, which is quicker for two long lists.
  require(elements.numel() * tested.numel() < std::int64_t{1} << 32);
  at::DimVector shape(elements.sizes());
  shape.push_back(tested.numel());
  Kernel kernel = call.kernel(shape, type);
  kernel.over({-1}).input("x", elements.unsqueeze(-1)).input("y", tested);
  kernel.integer("invert", call.flag("invert") ? 1 : 0)
      .reduce("found", Op::sum, "x == y", "", Kind::integer);
  kernel.reduced_output(call.result(elements.sizes(), at::kBool), "(found != 0) != invert").run();
}

void assert_async(Call& call) {
  const Tensor self = call.tensor("self");
  require(self.numel() == 1);
  const std::string message = call.has("assert_msg") ? call["assert_msg"].toStringRef() : "";
  Kernel kernel = call.kernel(self.sizes(), self.scalar_type());
  kernel.input("x", self).checks(
      message.empty() ? "Expected Tensor with single nonzero value, but got zero" : message);
  kernel.statements("(void)check(x != 0);").run();
}

}  // namespace

DeviceOperators reduction_operators() {
  return {
      {"sum", accumulating(Op::sum, "x")},
      {"nansum", accumulating(Op::sum, "x != x ? 0 : x")},
      {"mean", accumulating(Op::sum, "x", "divide(total, count)")},
      {"prod", accumulating(Op::product, "x")},
      {"amax", extreme_value({Op::max})},
      {"amin", extreme_value({Op::min})},
      {"max", extreme_value({Op::max})},
      {"min", extreme_value({Op::min})},
      {"aminmax", extreme_value({Op::min, Op::max})},
      {"argmax", extreme_index(Op::max)},
      {"argmin", extreme_index(Op::min)},
      {"any", counting("x != 0", "found != 0", true)},
      {"all", counting("x == 0", "found == 0", true)},
      {"count_nonzero", counting("x != 0", "found", false)},
      {"var", deviation("variance")},
      {"var_mean", deviation("variance")},
      {"std", deviation("sqrt(variance)")},
      {"std_mean", deviation("sqrt(variance)")},
      {"norm", vector_norm},
      {"linalg_vector_norm", vector_norm},
      {"_cdist_forward", distances},
      {"equal", equal},
      {"trace", trace},
      {"isin", is_in},
      {"_assert_async", assert_async},
  };
}

}  // namespace torch_yoke

// Products of matrices and vectors.
#include "kernels/families.hpp"
#include "tensor/matmul.hpp"

namespace torch_yoke {
namespace {

// A tensor with three axes, to which a smaller one is broadcast.
class Batch {
 public:
  Batch(const Tensor& tensor, at::IntArrayRef sizes) : view_(strided_view_of(tensor)) {
    require(sizes.size() <= 3 && tensor.dim() <= std::ssize(sizes));
    std::ranges::copy(sizes, sizes_.end() - sizes.size());
    for (std::int64_t axis = -tensor.dim(); axis < 0; ++axis) {
      require(tensor.size(axis) == 1 || tensor.size(axis) == sizes_[3 + axis]);
      if (tensor.size(axis) == sizes_[3 + axis]) strides_[3 + axis] = tensor.stride(axis);
    }
  }
  yoke::tensor::Tensor view() const { return {view_.data, view_.type, sizes_, strides_}; }

 private:
  yoke::tensor::Tensor view_;
  std::array<std::int64_t, 3> sizes_{1, 1, 1};
  std::array<std::int64_t, 3> strides_{};
};

// Writes the product, to which an operator with "beta" adds "self".
void give_product(Call& call, const Tensor& left, const Tensor& right) {
  const bool is_vector = right.dim() == 1;
  require(!call.has("out_dtype") && left.size(-1) == right.size(is_vector ? 0 : -2));
  at::DimVector sizes(left.sizes());
  sizes.pop_back();
  if (!is_vector) sizes.push_back(right.size(-1));
  Tensor addend = call.has("beta") ? call.floats("self") : Tensor();
  const Tensor given = call.given_result();
  const bool is_in_place = addend.defined() && given.defined() && given.is_same(addend) &&
                           given.sizes() == at::IntArrayRef(sizes) &&
                           !extents_overlap(given, left) && !extents_overlap(given, right);
  const Tensor result = is_in_place ? call.result_like(addend, left.scalar_type())
                                    : call.result(sizes, left.scalar_type());
  const auto as_matrix = [&](const Tensor& tensor) {
    return is_vector && tensor.defined() ? tensor.unsqueeze(-1) : tensor;
  };
  multiply(call, as_matrix(result), left, as_matrix(right),
           call.has("alpha") ? call.real("alpha") : 1, as_matrix(addend),
           call.has("beta") ? call.real("beta") : 0);
}

auto product(const char* left_name, std::int64_t left_axes, const char* right_name,
             std::int64_t right_axes) {
  return [=](Call& call) {
    const Tensor left = call.floats(left_name);
    const Tensor right = call.floats(right_name);
    require(left.dim() == left_axes && right.dim() == right_axes);
    give_product(call, left, right);
  };
}

// The sum over a batch is one product, whose depth runs through the whole batch.
void addbmm(Call& call) {
  const Tensor left = call.floats("batch1");
  const Tensor right = call.floats("batch2");
  require(left.dim() == 3 && right.dim() == 3 && left.size(0) == right.size(0));
  give_product(call, left.transpose(0, 1).flatten(1), right.flatten(0, 1));
}

void dot(Call& call) {
  const Tensor x = call.tensor("self");
  const Tensor y = call.tensor(call.has("other") ? "other" : "tensor");
  require(x.dim() == 1 && x.sizes() == y.sizes() && x.scalar_type() == y.scalar_type() &&
          x.scalar_type() != at::kBool);
  Kernel kernel = call.kernel(x.sizes(), x.scalar_type());
  kernel.over_all().input("x", x).input("y", y).reduce("total", Op::sum, "x * y");
  kernel.reduced_output(call.result({}, x.scalar_type()), "total").run();
}

void cross(Call& call) {
  const Tensor x = call.tensor("self");
  const Tensor y = call.tensor("other");
  const std::int64_t axis = call.axis_of(x);
  require(x.dim() == y.dim() && x.dim() > 0 && x.size(axis) == 3 && y.size(axis) == 3 &&
          x.scalar_type() == y.scalar_type());
  call.give(x.roll(-1, axis) * y.roll(1, axis) - x.roll(1, axis) * y.roll(-1, axis));
}

// One work item solves for one column of the result, by substitution.
void solve_triangular(Call& call) {
  const bool is_left = call.flag("left");
  const auto oriented = [&](const Tensor& tensor) { return is_left ? tensor : tensor.mT(); };
  require(call.floats("self").dim() >= 2 && call.floats("B").dim() >= 2);
  Tensor a = oriented(call.floats("self"));
  const Tensor b = oriented(call.floats("B"));
  const std::int64_t size = a.size(-1);
  require(a.size(-2) == size && b.size(-2) == size && a.scalar_type() == b.scalar_type() &&
          a.itemsize() >= sizeof(float));
  at::DimVector shape =
      at::infer_size_dimvector(a.sizes().slice(0, a.dim() - 2), b.sizes().slice(0, b.dim() - 2));
  shape.append({size, size});
  a = a.expand(shape);
  shape.back() = b.size(-1);
  const Tensor x = b.expand(shape).clone(at::MemoryFormat::Contiguous);
  shape.end()[-2] = 1;
  at::DimVector strides(a.strides());
  strides.back() = 0;

  Kernel kernel = call.kernel(shape, x.scalar_type());
  kernel.table("a", a)
      .position("matrix", strides)
      .integer("down", a.stride(-2))
      .integer("across", a.stride(-1));
  kernel.table("x", x)
      .position("column", x.strides())
      .integer("pitch", x.stride(-2))
      .integer("size", size);
  kernel.integer("upper", call.flag("upper") == is_left ? 1 : 0)
      .integer("unit", call.flag("unitriangular") ? 1 : 0);
  kernel.statements(R"(
    for (i64 solved = 0; solved < size; ++solved) {
      const i64 i = upper ? size - 1 - solved : solved;
      const i64 first = upper ? i + 1 : 0;
      T rest = x(column + i * pitch);
      for (i64 j = first; j < first + solved; ++j) rest -= a(matrix + i * down + j * across) * x(column + j * pitch);
      set_x(column + i * pitch, unit ? rest : divide(rest, a(matrix + i * (down + across))));
    })");
  kernel.run();
  call.give(oriented(x));
}

}  // namespace

void multiply(const Call& call, const Tensor& result, const Tensor& left, const Tensor& right,
              double alpha, const Tensor& addend, double beta) {
  yoke::tensor::matmul(call.target(), Batch(result, result.sizes()).view(),
                       Batch(left, left.sizes()).view(), Batch(right, right.sizes()).view(), alpha,
                       Batch(addend.defined() ? addend : result, result.sizes()).view(), beta);
}

DeviceOperators product_operators() {
  return {{"mm", product("self", 2, "mat2", 2)},
          {"bmm", product("self", 3, "mat2", 3)},
          {"addmm", product("mat1", 2, "mat2", 2)},
          {"addmv", product("mat", 2, "vec", 1)},
          {"baddbmm", product("batch1", 3, "batch2", 3)},
          {"addbmm", addbmm},
          {"linalg_solve_triangular", solve_triangular},
          {"dot", dot},
          {"vdot", dot},
          {"linalg_cross", cross}};
}

}  // namespace torch_yoke

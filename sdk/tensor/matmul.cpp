#include "tensor/matmul.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tensor/kernel.hpp"
#include "tensor/sources.hpp"

namespace yoke::tensor {
namespace {

Matrices matrices_of(const Tensor& tensor) {
  const auto stride = [&](int axis) { return static_cast<std::uint64_t>(tensor.strides[axis]); };
  return {tensor.data, stride(0), stride(1), stride(2)};
}

std::int64_t tile_size(const Compiler& compiler, DType type) {
  return compiler.group_size() == 1 && type != DType::f64 ? 128 : 64;
}

const Program* own_program(Compiler& compiler, DType type) {
  return compiler.program(std::string("matmul ") + name_of(type), [&] {
    return Source{
        "yoke_matmul", 4, type == DType::f64,
        fmt::format("#define TILE {0}\n#define stored stored_{1}\n#define widen widen_{1}\n"
                    "#define narrow narrow_{1}\n{2}",
                    tile_size(compiler, type), name_of(type), matmul_template())};
  });
}

// The library adds only to the result itself, so any other addend takes a second kernel.
bool multiply_in_library(const Target& target, Matmul task, const Tensor& result,
                         const Tensor& addend) {
  if (target.reproducible || !target.compiler.has_matmul_library() || task.depth == 0) return false;
  const bool is_in_place =
      addend.data == result.data && std::ranges::equal(addend.strides, result.strides);
  const double beta = is_in_place ? 0 : std::exchange(task.beta, 0);
  if (!try_library(target.stream, task)) return false;
  if (beta != 0) {
    Kernel kernel(target, result.sizes, result.type);
    kernel.input("product", result).input("addend", addend).number("beta", beta);
    kernel.output(result, "product + beta * addend").run();
  }
  return true;
}

}  // namespace

void matmul(const Target& target, const Tensor& result, const Tensor& left, const Tensor& right,
            double alpha, const Tensor& addend, double beta) {
  const DType type = result.type;
  require(type >= DType::f16 && type <= DType::f64, "a type that no kernel takes");
  for (const Tensor* tensor : {&result, &left, &right, &addend}) {
    require(tensor->type == type && tensor->sizes.size() == 3 &&
            tensor->sizes[0] == result.sizes[0]);
  }
  require(left.sizes[1] == result.sizes[1] && right.sizes[2] == result.sizes[2] &&
              left.sizes[2] == right.sizes[1] && std::ranges::equal(addend.sizes, result.sizes),
          "shapes that don't fit together");
  if (std::ranges::count(result.sizes, 0) != 0) return;
  const auto size = [](const Tensor& tensor, int axis) {
    return static_cast<std::uint64_t>(tensor.sizes[axis]);
  };
  const Matmul task{matrices_of(result),
                    matrices_of(left),
                    matrices_of(right),
                    size(result, 0),
                    size(result, 1),
                    size(result, 2),
                    alpha == 0 ? 0 : size(left, 2),
                    alpha,
                    beta,
                    type};
  // The library may decline another shape later, which must not start a compilation.
  const Program* program = own_program(target.compiler, type);
  if (multiply_in_library(target, task, result, addend)) return;
  require(program != nullptr, "a kernel that the device can't compile");

  Compiler& compiler = target.compiler;
  const std::int64_t tile = tile_size(compiler, type);
  const std::int64_t tiles =
      result.sizes[0] * divide_up(result.sizes[1], tile) * divide_up(result.sizes[2], tile);
  const std::int64_t groups = compiler.groups_for(
      tiles, static_cast<std::int64_t>(task.batches * task.rows * task.columns * task.depth / 8));
  std::vector<std::uint64_t> words = {static_cast<std::uint64_t>(tiles),
                                      static_cast<std::uint64_t>(groups), task.rows, task.columns,
                                      task.depth};
  for (const Tensor* tensor : {&result, &left, &right, &addend}) {
    words.insert(words.end(), tensor->strides.begin(), tensor->strides.end());
  }
  words.push_back(word_of(alpha, type == DType::f64));
  words.push_back(word_of(beta, type == DType::f64));
  // Inputs with no depth have no memory.
  const std::array<const void*, 4> pointers = {
      result.data, task.depth != 0 ? left.data : result.data,
      task.depth != 0 ? right.data : result.data, addend.data};
  program->launch(target.stream, groups, pointers, words);
}

}  // namespace yoke::tensor

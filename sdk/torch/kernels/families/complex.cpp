// The arithmetic on complex numbers that rotary position embeddings use. A kernel sees the real and
// the imaginary parts as two tensors.
#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

// Returns the real or the imaginary parts as they are stored, whether or not the view is conjugate.
Tensor stored_part(const Tensor& tensor, std::int64_t which) {
  return at::view_as_real(tensor.is_conj() ? tensor.conj() : tensor).select(-1, which);
}

void write_complex(Kernel& kernel, const Tensor& out, const char* real, const char* imaginary) {
  kernel.output(stored_part(out, 0), real).output(stored_part(out, 1), imaginary).run();
}

auto from_two_reals(const char* first, const char* second, const char* real,
                    const char* imaginary) {
  return [=](Call& call) {
    const Tensor a = call.floats(first);
    const Tensor b = call.floats(second);
    require(a.scalar_type() == b.scalar_type() && a.itemsize() >= sizeof(float));
    const at::DimVector shape = at::infer_size_dimvector(a.sizes(), b.sizes());
    Kernel kernel = call.kernel(shape, a.scalar_type());
    write_complex(kernel.input("a", a).input("b", b),
                  call.result(shape, c10::toComplexType(a.scalar_type())), real, imaginary);
  };
}

}  // namespace

bool try_complex_product(Call& call) {
  if (!call["self"].isTensor() || !call["other"].isTensor() || call.schema().name() != "aten::mul")
    return false;
  const Tensor& self = call["self"].toTensor();
  const Tensor& other = call["other"].toTensor();
  if (!self.is_complex() && !other.is_complex()) return false;
  const at::ScalarType type = at::result_type(self, other);
  const at::DimVector shape = at::infer_size_dimvector(self.sizes(), other.sizes());
  const Tensor given = call.given_result();
  require(given.defined() && given.scalar_type() == type);
  Kernel kernel = call.kernel(shape, c10::toRealValueType(type));
  for (const auto& [name, factor] : {std::pair<std::string, Tensor>("a", self), {"b", other}}) {
    require(factor.scalar_type() == type || !factor.is_complex() || factor.is_cpu());
    kernel.input(name, factor.is_complex() ? stored_part(factor, 0) : factor);
    kernel.input_or(name + "i", factor.is_complex() ? stored_part(factor, 1) : Tensor(), 0);
  }
  write_complex(kernel, call.take_given(shape, {}, Call::kAnyAliases), "a * b - ai * bi",
                "a * bi + ai * b");
  return true;
}

void copy_conjugate(const yoke::tensor::Target& target, const Tensor& to, const Tensor& from) {
  Kernel kernel(target, to.sizes(), c10::toRealValueType(to.scalar_type()));
  write_complex(kernel.input("a", stored_part(from, 0)).input("b", stored_part(from, 1)), to, "a",
                "-b");
}

DeviceOperators complex_operators() {
  return {{"complex", from_two_reals("real", "imag", "a", "b")},
          {"polar", from_two_reals("abs", "angle", "a * cos(b)", "a * sin(b)")}};
}

}  // namespace torch_yoke

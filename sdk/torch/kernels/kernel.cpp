#include "kernels/kernel.hpp"

#include <numeric>

#include "device/views.hpp"

namespace torch_yoke {
namespace {

yoke::DType element_type(at::ScalarType type, Kernel::Elements elements) {
  using enum yoke::DType;
  if (elements == Kernel::Elements::bits) {
    switch (c10::elementSize(type)) {
      case 1: return u8;
      case 2: return i16;
      case 4: return i32;
      case 8: return i64;
      default: break;
    }
  }
  const std::optional<yoke::DType> own = type_of(type);
  if (!own) throw yoke::tensor::Unsupported("a type that no kernel takes");
  return *own;
}

}  // namespace

yoke::tensor::Tensor strided_view_of(const Tensor& tensor) {
  require(tensor.is_privateuseone());
  return {tensor.data_ptr(), element_type(tensor.scalar_type(), Kernel::Elements::values),
          tensor.sizes(), tensor.strides()};
}

at::DimVector axes_between(std::int64_t first, std::int64_t end) {
  at::DimVector axes(std::max<std::int64_t>(end - first, 0));
  std::iota(axes.begin(), axes.end(), first);
  return axes;
}

Kernel::Kernel(const yoke::tensor::Target& target, at::IntArrayRef shape, at::ScalarType type,
               Elements elements)
    : kernel_(target, shape, element_type(type, elements)), elements_(elements), shape_(shape) {}

yoke::tensor::Tensor Kernel::kept(const Tensor& tensor, Kind kind) {
  require(tensor.is_privateuseone());
  tensors_.push_back(tensor);
  return {tensor.data_ptr(),
          element_type(tensor.scalar_type(), kind == Kind::value ? elements_ : Elements::values),
          tensor.sizes(), tensor.strides()};
}

Kernel& Kernel::over(at::IntArrayRef axes) {
  for (const std::int64_t axis : axes) {
    const std::uint64_t bit = std::uint64_t{1} << c10::maybe_wrap_dim(axis, std::ssize(shape_));
    require((reduced_ & bit) == 0, "an axis that is named twice");
    reduced_ |= bit;
  }
  kernel_.over(reduced_);
  return *this;
}

Kernel& Kernel::over_all() { return over(axes_between(0, std::ssize(shape_))); }

Kernel& Kernel::input(std::string name, const Tensor& tensor, Kind kind) {
  if (!tensor.is_cpu()) {
    kernel_.input(std::move(name), kept(tensor, kind), kind);
    return *this;
  }
  require(tensor.dim() == 0);
  if (kind == Kind::integer) return integer(std::move(name), tensor.item<std::int64_t>());
  if (elements_ == Elements::values) return number(std::move(name), tensor.item());
  std::int64_t bits = 0;
  std::memcpy(&bits, tensor.const_data_ptr(),
              std::min<std::size_t>(tensor.itemsize(), sizeof bits));
  kernel_.integer(std::move(name), bits, kind);
  return *this;
}

Kernel& Kernel::input_or(std::string name, const Tensor& tensor, double otherwise) {
  return tensor.defined() ? input(std::move(name), tensor) : number(std::move(name), otherwise);
}

Kernel& Kernel::table(std::string name, const Tensor& tensor, Kind kind) {
  kernel_.table(std::move(name), kept(tensor, kind), kind);
  return *this;
}

Kernel& Kernel::number(std::string name, const at::Scalar& value) {
  require(!value.isComplex() && value.type() != at::kUInt64);
  if (value.isFloatingPoint()) {
    kernel_.number(std::move(name), value.toDouble());
  } else {
    kernel_.integer(std::move(name), value.toLong(), Kind::value);
  }
  return *this;
}

Kernel& Kernel::integer(std::string name, std::int64_t value) {
  kernel_.integer(std::move(name), value);
  return *this;
}

Kernel& Kernel::position(std::string name, at::IntArrayRef strides) {
  kernel_.position(std::move(name), strides);
  return *this;
}

Kernel& Kernel::index_along(std::string name, at::IntArrayRef axes) {
  at::DimVector strides(shape_.size());
  std::int64_t stride = 1;
  for (std::size_t i = shape_.empty() ? 0 : axes.size(); i-- > 0;) {
    const std::int64_t wrapped = c10::maybe_wrap_dim(axes[i], std::ssize(shape_));
    strides[wrapped] = std::exchange(stride, stride * shape_[wrapped]);
  }
  return position(std::move(name), strides);
}

Kernel& Kernel::let(std::string name, std::string code, Kind kind) {
  kernel_.let(std::move(name), std::move(code), kind);
  return *this;
}

Kernel& Kernel::statements(std::string code) {
  kernel_.statements(std::move(code));
  return *this;
}

Kernel& Kernel::reduce(std::string name, Op op, std::string code, std::string finish, Kind kind) {
  kernel_.reduce(std::move(name), op, std::move(code), std::move(finish), kind);
  return *this;
}

Kernel& Kernel::scan(std::string name, std::string start, std::string code, Kind kind) {
  kernel_.scan(std::move(name), std::move(start), std::move(code), kind);
  return *this;
}

Kernel& Kernel::checks(std::string_view label) {
  kernel_.checks(label);
  return *this;
}

Kernel& Kernel::output(const Tensor& tensor, std::string code) {
  if (tensor.defined()) kernel_.output(kept(tensor), std::move(code));
  return *this;
}

Kernel& Kernel::reduced_output(const Tensor& tensor, std::string code) {
  if (!tensor.defined()) return *this;
  yoke::tensor::Tensor view = kept(tensor);
  at::DimVector sizes(view.sizes.begin(), view.sizes.end());
  at::DimVector strides(view.strides.begin(), view.strides.end());
  for (std::size_t axis = 0; axis < shape_.size() && sizes.size() < shape_.size(); ++axis) {
    if ((reduced_ >> axis & 1) == 0) continue;
    require(axis <= sizes.size());
    sizes.insert(sizes.begin() + axis, 1);
    strides.insert(strides.begin() + axis, 0);
  }
  kernel_.reduced_output({view.data, view.type, sizes, strides}, std::move(code));
  return *this;
}

}  // namespace torch_yoke

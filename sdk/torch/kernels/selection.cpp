#include "kernels/selection.hpp"

#include <bit>

#include "tensor/compiler.hpp"

namespace torch_yoke {
namespace {

// Replaces each mask with the indices of its true elements, which has to wait for their number.
std::vector<Tensor> without_masks(const Tensor& tensor, const std::vector<Tensor>& given) {
  std::vector<Tensor> indices;
  for (Tensor index : given) {
    const bool is_mask =
        index.defined() && (index.scalar_type() == at::kBool || index.scalar_type() == at::kByte);
    if (is_mask) {
      require(indices.size() + index.dim() <= tensor.sizes().size() && index.dim() > 0 &&
              tensor.sizes().slice(indices.size(), index.dim()) == index.sizes());
      index = index.nonzero();
    }
    if (index.defined() && index.is_cpu())
      index = index.to(tensor.device(), index.scalar_type(), true);
    const std::vector<Tensor> columns = is_mask ? index.unbind(1) : std::vector{index};
    indices.insert(indices.end(), columns.begin(), columns.end());
  }
  require(std::ssize(indices) <= tensor.dim());
  indices.resize(tensor.dim());
  return indices;
}

}  // namespace

Selection::Selection(const Call& call, Tensor tensor, at::IntArrayRef shape,
                     at::IntArrayRef strides, Negative negative)
    : call_(call),
      tensor_(std::move(tensor)),
      shape_(shape),
      strides_(strides),
      negative_(negative) {}

Selection Selection::by_element(const Call& call, const Tensor& tensor, std::int64_t axis,
                                const Tensor& index) {
  const Tensor whole = at::atleast_1d(tensor);
  const Tensor own = at::atleast_1d(index);
  require(own.dim() == whole.dim() || own.numel() == 0);
  at::DimVector strides(own.dim());
  for (std::int64_t other = 0; other < own.dim() && own.numel() != 0; ++other) {
    require(other == axis || own.size(other) <= whole.size(other));
    if (other != axis) strides[other] = whole.stride(other);
  }
  Selection selection(call, whole, own.sizes(), strides, Negative::fails);
  selection.add_index(own, axis);
  return selection;
}

Selection Selection::by_slice(const Call& call, const Tensor& tensor, std::int64_t axis,
                              const Tensor& index, Negative negative) {
  require(index.dim() <= 1);
  const Tensor whole = at::atleast_1d(tensor);
  at::DimVector shape(whole.sizes());
  at::DimVector strides(whole.strides());
  at::DimVector along(whole.dim() - axis, 1);
  along[0] = shape[axis] = index.numel();
  strides[axis] = 0;
  Selection selection(call, whole, shape, strides, negative);
  selection.add_index(index.view(along), axis);
  return selection;
}

// As in NumPy, the indices' broadcast shape takes the place of their axes if those are adjacent,
// and otherwise comes first.
Selection Selection::by_indices(const Call& call, const Tensor& tensor,
                                const std::vector<Tensor>& given) {
  const std::vector<Tensor> indices = without_masks(tensor, given);
  at::DimVector common;
  at::DimVector indexed;
  at::DimVector shape;
  at::DimVector strides;
  for (std::int64_t axis = 0; axis < tensor.dim(); ++axis) {
    if (indices[axis].defined()) {
      require(at::are_expandable(common, indices[axis].sizes()));
      common = at::infer_size_dimvector(common, indices[axis].sizes());
      indexed.push_back(axis);
    } else {
      shape.push_back(tensor.size(axis));
      strides.push_back(tensor.stride(axis));
    }
  }
  require(!indexed.empty());
  const std::int64_t place =
      indexed.back() - indexed[0] + 1 == std::ssize(indexed) ? indexed[0] : 0;
  const std::size_t axes_after = shape.size() - place;
  shape.insert(shape.begin() + place, common.begin(), common.end());
  strides.insert(strides.begin() + place, common.size(), 0);
  Selection selection(call, tensor, shape, strides, Negative::wraps);
  for (const std::int64_t axis : indexed) {
    at::DimVector sizes(indices[axis].sizes());
    sizes.append(axes_after, 1);
    selection.add_index(indices[axis].view(sizes), axis);
  }
  return selection;
}

void Selection::add_index(const Tensor& index, std::int64_t axis) {
  require(index.scalar_type() == at::kLong || index.scalar_type() == at::kInt);
  indices_.emplace_back(index, axis);
}

void Selection::describe(Kernel& kernel, at::IntArrayRef strides) const {
  kernel.table("picked", tensor_).position("base", strides).checks(call_.schema().name());
  std::string valid = "1";
  std::string offset = "0";
  for (std::size_t i = 0; i < indices_.size(); ++i) {
    const auto& [tensor, axis] = indices_[i];
    const std::string index = c10::str("index", i);
    const std::string size = c10::str("size", i);
    const std::string stride = c10::str("stride", i);
    kernel.input(index, tensor, Kind::integer)
        .integer(size, tensor_.size(axis))
        .integer(stride, tensor_.stride(axis));
    valid += c10::str(" && in_range(", index, ", ", negative_ == Negative::wraps ? "-" + size : "0",
                      ", ", size, ")");
    offset += c10::str(" + (", index, " < 0 ? ", index, " + ", size, " : ", index, ") * ", stride);
  }
  kernel.let("valid", valid, Kind::integer)
      .let("jump", offset, Kind::integer)
      .let("offset", "base + jump", Kind::integer);
}

void Selection::gather(const Tensor& out) const {
  Kernel kernel = call_.moving_kernel(shape_, tensor_.scalar_type());
  describe(kernel, strides_);
  kernel.output(out.sizes() == shape() ? out : out.view(shape_), "valid ? picked(offset) : 0")
      .run();
}

// Indices that differ only along axes with no stride may pick the same element, so one work item
// takes them in turn. That needs no atomics, and gives the same sums on every device. To fill a
// GPU, several work items go through those indices, and each updates its own part of the elements.
void Selection::scatter(const Tensor& values, const char* code) const {
  at::DimVector in_turn;
  std::int64_t independent = 1;
  for (std::int64_t axis = 0; axis < std::ssize(shape_); ++axis) {
    if (strides_[axis] == 0) in_turn.push_back(axis + 1);
    if (strides_[axis] != 0) independent *= std::max<std::int64_t>(shape_[axis], 1);
  }
  const yoke::tensor::Compiler& compiler = call_.target().compiler;
  const std::int64_t work_items =
      compiler.group_size() == 1 ? 1 : compiler.group_size() * compiler.info().compute_units;
  const std::int64_t parts =
      std::bit_ceil<std::uint64_t>(std::clamp<std::int64_t>(work_items / independent, 1, 1024));
  at::DimVector shape = {parts};
  at::DimVector strides = {0};
  shape.append(shape_);
  strides.append(strides_);

  Kernel kernel = code != nullptr ? call_.kernel(shape, tensor_.scalar_type())
                                  : call_.moving_kernel(shape, tensor_.scalar_type());
  describe(kernel.over(in_turn), strides);
  kernel.input("value", values).index_along("part", {0}).integer("last_part", parts - 1);
  // The jump is often a multiple of a power of two, so the part comes from Fibonacci hashing: its
  // top ten bits tell 1,024 parts apart.
  kernel.statements(c10::str("if (valid && ((u32)jump * 2654435761U >> 22 & last_part) == part) {",
                             code != nullptr ? "const T old = picked(offset);" : "",
                             "set_picked(offset, ", code != nullptr ? code : "value", ");}"));
  kernel.run();
}

}  // namespace torch_yoke

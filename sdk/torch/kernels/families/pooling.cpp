// Max pooling. Average pooling is a resampling.
#include <ATen/native/Pool.h>

#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

// Returns the tensor with its spatial axes as one.
Tensor as_planes(const Call& call, const Tensor& tensor) {
  return tensor.flatten(tensor.dim() - spatial_axes_of(call));
}

void max_pool(Call& call) {
  const Tensor x = call.floats("self");
  const std::int64_t axes = spatial_axes_of(call);
  const std::int64_t first = x.dim() - axes;
  require((first == 1 || first == 2) && x.size(first - 1) > 0);
  const bool is_adaptive = call.has("output_size");
  const auto argument = [&](const char* name, std::int64_t otherwise) {
    return at::DimVector(
        at::IntArrayRef(window_argument(call, name, axes, otherwise)).slice(3 - axes));
  };
  const at::DimVector window = argument(is_adaptive ? "output_size" : "kernel_size", 1);
  const at::DimVector stride = call.integers("stride").empty() ? window : argument("stride", 1);
  const at::DimVector padding = is_adaptive ? window : argument("padding", 0);
  const at::DimVector dilation = is_adaptive ? at::DimVector(axes, 1) : argument("dilation", 1);

  at::DimVector sizes(x.sizes());
  at::DimVector strides(x.strides());
  for (std::int64_t a = 0; a < axes; ++a) {
    require(x.size(first + a) > 0 && window[a] > 0 && stride[a] > 0 && dilation[a] > 0 &&
            padding[a] >= 0);
    sizes[first + a] = is_adaptive ? window[a]
                                   : at::native::pooling_output_shape(
                                         x.size(first + a), window[a], padding[a], stride[a],
                                         dilation[a], call.flag("ceil_mode"));
    require(sizes[first + a] > 0);
    strides[first + a] = 0;
  }

  // One loop for each axis goes through the window. `at` is the offset, and `index` that in the
  // plane.
  Kernel kernel = call.kernel(sizes, x.scalar_type());
  kernel.table("x", x).position("base", strides);
  std::string loops;
  std::string at = "base";
  std::string index = "0";
  for (std::int64_t a = 0; a < axes; ++a) {
    const auto own = [&](const char* name) { return c10::str(name, a); };
    kernel.index_along(own("o"), {first + a})
        .integer(own("size"), x.size(first + a))
        .integer(own("apart"), x.stride(first + a));
    kernel.integer(own("window"), window[a])
        .integer(own("stride"), stride[a])
        .integer(own("padding"), padding[a])
        .integer(own("dilation"), dilation[a]);
    std::string loop = is_adaptive ? "for (i64 i# = quotient(o# * size#, window#); i# * window# < "
                                     "(o# + 1) * size#; ++i#)\n"
                                   : "for (i64 k# = 0, i# = o# * stride# - padding#; k# < window# "
                                     "&& i# < size#; ++k#, i# += dilation#) if (i# >= 0)\n";
    std::ranges::replace(loop, '#', static_cast<char>('0' + a));
    loops += loop;
    at += c10::str(" + i", a, " * apart", a);
    index = c10::str("(", index, ") * size", a, " + i", a);
  }
  kernel.statements(c10::str(
      "T best = -INF; i64 found = -1;\n", loops, "{ const T value = x(", at, ");\n",
      "if (value > best || value != value || found < 0) { best = value; found = ", index, "; } }"));
  const at::MemoryFormat format =
      first == 2 ? x.suggest_memory_format() : at::MemoryFormat::Contiguous;
  kernel.output(call.result(sizes, x.scalar_type(), format), "best");
  kernel.output(call.result(sizes, at::kLong, format), "maximum(found, 0)").run();
}

// Returns planes of that shape, which are zero but for the values at the indices.
Tensor unpooled(const Call& call, const Tensor& values, at::IntArrayRef sizes, bool adds) {
  const Tensor indices = call.tensor("indices");
  const std::int64_t first = values.dim() - spatial_axes_of(call);
  require((first == 1 || first == 2) && indices.sizes() == values.sizes() &&
          indices.scalar_type() == at::kLong);
  require(sizes.size() == values.sizes().size() &&
          sizes.slice(0, first) == values.sizes().slice(0, first));
  Tensor out = at::zeros(sizes, values.options());
  Tensor planes = as_planes(call, out);
  if (adds) {
    planes.scatter_add_(-1, as_planes(call, indices), as_planes(call, values));
  } else {
    planes.scatter_(-1, as_planes(call, indices), as_planes(call, values));
  }
  return out;
}

void max_pool_backward(Call& call) {
  call.give(unpooled(call, call.floats("grad_output"), call.floats("self").sizes(), true));
}

void max_unpool(Call& call) {
  const Tensor self = call.floats("self");
  const at::DimVector plane = call.integers("output_size");
  require(std::ssize(plane) == spatial_axes_of(call) && self.dim() > std::ssize(plane));
  for (const std::int64_t stride : call.integers("stride")) require(stride > 0);
  at::DimVector sizes(self.sizes());
  std::ranges::copy(plane, sizes.end() - plane.size());
  call.give(unpooled(call, self, sizes, false));
}

}  // namespace

DeviceOperators pooling_operators() {
  return {{"max_poolNd_with_indices", max_pool},
          {"max_poolNd_with_indices_backward", max_pool_backward},
          {"adaptive_max_poolNd", max_pool},
          {"adaptive_max_poolNd_backward", max_pool_backward},
          {"max_unpoolNd", max_unpool}};
}

}  // namespace torch_yoke

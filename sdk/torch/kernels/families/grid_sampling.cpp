// grid_sample on images, with bilinear or nearest interpolation.
#include <ATen/OpMathType.h>

#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

// Finds where the grid's coordinate lies along the axis #: between the pixels #0 and #0 + 1, with
// the weights #w0 and #w1. `#slope` is the derivative of that place. The paddings are zeros, border
// and reflection. A place that is far outside, or NaN, is moved to just outside.
constexpr const char* kPlace = R"(
  T #slope = R(0.5) * (#size - aligned);
  T #place = (#grid + 1) * #slope - (aligned ? 0 : R(0.5));
  if (padding == 2 && #size > aligned) {
    const T span = #size - aligned, from = #place + (aligned ? 0 : R(0.5));
    const T within = fmod(fabs(from), 2 * span);
    if ((from < 0) != (within >= span)) #slope = -#slope;
    #place = (within < span ? within : 2 * span - within) - (aligned ? 0 : R(0.5));
  }
  if (padding != 0 && (#place <= 0 || #place >= #size - 1)) {
    #place = #place <= 0 ? 0 : #size - 1;
    #slope = 0;
  }
  if (!(#place > -2 && #place < #size + 1)) #place = -2;
  if (nearest) #place = rint(#place);
  const i64 #0 = to_integer(floor(#place));
  const T #w1 = #place - #0, #w0 = 1 - #w1;)";

// The kernel's shape is the output's. Statements that follow can use `pixel`, which is the offset
// of one of the four neighbours in `image`, `is_inside` and `weight`.
Kernel grid_kernel(const Call& call, const Tensor& image, at::IntArrayRef reduced) {
  const Tensor grid = call.floats("grid");
  require(image.dim() == 4 && grid.dim() == 4 && grid.size(0) == image.size(0) &&
          grid.size(3) == 2);
  require(call.integer("interpolation_mode") <= 1 && image.size(2) > 0 && image.size(3) > 0);
  require(grid.scalar_type() == call.floats("input").scalar_type());
  Kernel kernel =
      call.kernel({image.size(0), image.size(1), grid.size(1), grid.size(2)}, image.scalar_type());
  kernel.over(reduced)
      .table("image", image)
      .position("base", {image.stride(0), image.stride(1), 0, 0});
  kernel.integer("nearest", call.integer("interpolation_mode"))
      .integer("padding", call.integer("padding_mode"));
  kernel.integer("aligned", call.flag("align_corners") ? 1 : 0);
  for (const auto& [name, axis] : {std::pair<std::string, int>("x", 3), {"y", 2}}) {
    kernel.input(name + "grid", grid.select(3, 3 - axis).unsqueeze(1));
    kernel.integer(name + "size", image.size(axis)).integer(name + "stride", image.stride(axis));
    std::string code = kPlace;
    std::ranges::replace(code, '#', name[0]);
    kernel.statements(code);
  }
  kernel.statements(R"(
    #define pixel(i, j) (base + (y0 + i) * ystride + (x0 + j) * xstride)
    #define is_inside(i, j) ((u64)(y0 + i) < (u64)ysize && (u64)(x0 + j) < (u64)xsize && !(nearest && i + j))
    #define weight(i, j) (yw##i * xw##j)
    #define value(i, j) (is_inside(i, j) ? image(pixel(i, j)) : 0))");
  return kernel;
}

void grid_sample(Call& call) {
  const Tensor image = call.floats("input");
  const Tensor grid = call.floats("grid");
  Kernel kernel = grid_kernel(call, image, {});
  kernel
      .output(call.result({image.size(0), image.size(1), grid.size(1), grid.size(2)},
                          image.scalar_type()),
              "value(0, 0) * weight(0, 0) + value(0, 1) * weight(0, 1) + value(1, 0) * weight(1, "
              "0) + value(1, 1) * weight(1, 1)")
      .run();
}

void grid_sample_backward(Call& call) {
  const Tensor image = call.floats("input");
  const Tensor g = call.floats("grad_output");
  const at::TensorOptions wide = call.options(at::toOpMathType(image.scalar_type()));
  const Tensor by_image = call.wants(0) ? at::zeros(image.sizes(), wide) : Tensor();
  if (call.wants(0)) {
    grid_kernel(call, by_image, {2, 3})
        .input("g", g)
        .statements(R"(
      #define add(i, j) if (is_inside(i, j)) set_image(pixel(i, j), image(pixel(i, j)) + g * weight(i, j))
      add(0, 0); add(0, 1); add(1, 0); add(1, 1);)")
        .run();
  }
  const Tensor by_x = at::empty(g.sizes(), wide);
  const Tensor by_y = at::empty(g.sizes(), wide);
  Kernel kernel = grid_kernel(call, image, {});
  kernel.input("g", g);
  kernel.output(by_x,
                "nearest ? 0 : g * xslope * ((value(0, 1) - value(0, 0)) * yw0 + (value(1, 1) - "
                "value(1, 0)) * yw1)");
  kernel
      .output(by_y,
              "nearest ? 0 : g * yslope * ((value(1, 0) - value(0, 0)) * xw0 + (value(1, 1) - "
              "value(0, 1)) * xw1)")
      .run();
  call.give(call.wants(0) ? by_image.to(image.scalar_type()) : by_image);
  call.give(at::stack({by_x.sum(1), by_y.sum(1)}, 3).to(image.scalar_type()));
}

}  // namespace

DeviceOperators grid_sampling_operators() {
  return {{"grid_sampler_Nd", grid_sample}, {"grid_sampler_Nd_backward", grid_sample_backward}};
}

}  // namespace torch_yoke

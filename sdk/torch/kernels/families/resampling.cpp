// Interpolation, average pooling and padding. Along each axis, every one of these makes an output
// element from a few weighted input elements. So one description gives the operator, which is
// applied to one axis after another, and its gradient too.
#include <ATen/OpMathType.h>
#include <ATen/native/Pool.h>

#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

// Statements that, for the output element o of `outputs`, define the inputs from `first` to before
// `end`, and an expression for the weight of input i. An i outside the `inputs` is clamped.
struct Taps {
  const char* range;
  const char* weight = "1";
};

// One axis, and the integers a, b and c and the `scale` that its taps may use.
struct Resampled {
  std::int64_t inputs;
  std::int64_t outputs;
  double scale = 0;
  std::int64_t a = 0, b = 0, c = 0;
};

// Runs along one axis, from the input to the output, or from the output's gradient to the input's.
Tensor resample_axis(const Call& call, const Tensor& from, std::int64_t axis,
                     const Resampled& along, const Taps& taps, bool is_backward) {
  at::DimVector sizes(from.sizes());
  sizes[axis] = is_backward ? along.inputs : along.outputs;
  const Tensor to = at::empty(sizes, call.options(at::toOpMathType(from.scalar_type())));
  const Tensor& inputs = is_backward ? to.zero_() : from;
  at::DimVector strides(inputs.strides());
  const std::int64_t stride = std::exchange(strides[axis], 0);

  Kernel kernel = call.kernel(is_backward ? from.sizes() : to.sizes(), from.scalar_type());
  if (is_backward) kernel.over({axis}).input("g", from);
  kernel.table("x", inputs)
      .position("base", strides)
      .index_along("o", {axis})
      .integer("stride", stride);
  kernel.integer("inputs", along.inputs)
      .integer("outputs", along.outputs)
      .number("scale", along.scale);
  kernel.integer("a", along.a).integer("b", along.b).integer("c", along.c);
  kernel.statements(c10::str("T total = 0;", taps.range, R"(
      for (i64 i = first; i < end; ++i) {
        const i64 at = base + minimum(maximum(i, 0), inputs - 1) * stride;
        const T weight = )",
                             taps.weight, ";",
                             is_backward
                                 ? "set_x(at, x(at) + weight * g);"
                                 : "total = i == first ? weight * x(at) : total + weight * x(at);",
                             "}"));
  if (!is_backward) kernel.output(to, "total");
  kernel.run();
  return to;
}

// `describe` is given the call, the number of a spatial axis, and the input's size along it.
using Describe = Resampled (*)(const Call& call, std::int64_t axis, std::int64_t inputs);
Resampled interpolated(const Call& call, std::int64_t axis, std::int64_t inputs);

auto resampling(Taps taps, Describe describe) {
  return [=](Call& call) {
    const bool is_backward = call.has("grad_output");
    const Tensor given = call.floats(is_backward ? "grad_output" : "self");
    const at::DimVector sizes = call.has("input_size") ? call.integers("input_size")
                                                       : at::DimVector(call.floats("self").sizes());
    const std::int64_t first = given.dim() - spatial_axes_of(call);
    require((first == 2 || (first == 1 && describe != interpolated)) &&
            std::ssize(sizes) == given.dim());
    Tensor values = given;
    for (std::int64_t axis = given.dim(); axis-- > 0;) {
      const Resampled along = axis < first ? Resampled{sizes[axis], sizes[axis]}
                                           : describe(call, axis - first, sizes[axis]);
      require(given.size(axis) == (is_backward ? along.outputs : along.inputs));
      if (axis < first) continue;
      require(along.inputs > 0 && along.outputs > 0);
      values = resample_axis(call, values, axis, along, taps, is_backward);
    }
    if (call.has("divisor_override")) values.div_(call.integer("divisor_override"));
    const at::MemoryFormat format =
        first == 2 ? given.suggest_memory_format() : at::MemoryFormat::Contiguous;
    call.give(values.to(given.scalar_type()).contiguous(format));
  };
}

// Returns the element of a list that has one for each spatial axis, or one for all.
std::int64_t along_axis(const Call& call, const char* name, std::int64_t axis) {
  return window_argument(call, name, spatial_axes_of(call), 1)[3 - spatial_axes_of(call) + axis];
}

// `a` says whether the corners are aligned.
Resampled interpolated(const Call& call, std::int64_t axis, std::int64_t inputs) {
  constexpr std::array kScales = {"scales_d", "scales_h", "scales_w"};
  const char* name =
      spatial_axes_of(call) == 1 ? "scales" : kScales.at(3 - spatial_axes_of(call) + axis);
  const std::int64_t outputs = along_axis(call, "output_size", axis);
  const auto ratio = [](std::int64_t from, std::int64_t to) {
    return to > 0 ? static_cast<double>(from) / static_cast<double>(to) : 0;
  };
  if (call.flag("align_corners")) return {inputs, outputs, ratio(inputs - 1, outputs - 1), 1};
  const bool has_scale = call.has(name) && call.real(name) > 0;
  return {inputs, outputs, has_scale ? 1 / call.real(name) : ratio(inputs, outputs)};
}

constexpr Taps kNearest = {R"(
    const i64 first = outputs == inputs ? o : outputs == 2 * inputs ? o / 2 : to_integer((float)o * (float)scale);
    const i64 end = first + 1;)"};
constexpr Taps kNearestExact = {
    "const i64 first = to_integer((float)((o + R(0.5)) * (float)scale)), end = first + 1;"};
constexpr Taps kLinear = {R"(
    const T at_input = outputs == inputs ? o : a ? scale * o : maximum(fma(scale, o + R(0.5), R(-0.5)), 0);
    const i64 first = minimum(to_integer(at_input), inputs - 1), end = first + 1 + (outputs != inputs);
    const T past = minimum(at_input - first, 1);)",
                          "i == first ? 1 - past : past"};
constexpr Taps kCubic = {R"(
    const T at_input = a ? scale * o : fma(scale, o + R(0.5), R(-0.5));
    const i64 first = minimum(to_integer(floor(at_input)), inputs - 1) - 1, end = first + 4;
    const T past = minimum(at_input - (first + 1), 1);)",
                         "cubic_weight(i - first - 1 - past, R(-0.75))"};

// With antialiasing the filter widens as the image shrinks, and its weights are scaled to a sum
// of 1.
#define YOKE_ANTIALIASED(radius, filter)                                \
  Taps {                                                                \
    "const T center = scale * (o + R(0.5)), width = maximum(scale, 1);" \
    "const i64 first = maximum(to_integer(center - " radius             \
    " * width + R(0.5)), 0);"                                           \
    "const i64 end = minimum(to_integer(center + " radius               \
    " * width + R(0.5)), inputs);"                                      \
    "\n#define distance divide(i - center + R(0.5), width)\n"           \
    "T sum = 0; for (i64 i = first; i < end; ++i) sum += " filter ";",  \
        "sum == 0 ? 0 : divide(" filter ", sum)"                        \
  }
constexpr Taps kSmoothLinear = YOKE_ANTIALIASED("1", "maximum(1 - fabs(distance), 0)");
constexpr Taps kSmoothCubic = YOKE_ANTIALIASED("2", "cubic_weight(distance, R(-0.5))");
#undef YOKE_ANTIALIASED

Resampled adaptive(const Call& call, std::int64_t axis, std::int64_t inputs) {
  if (!call.has("grad_output")) return {inputs, along_axis(call, "output_size", axis)};
  return {inputs, call.floats("grad_output").size(axis - spatial_axes_of(call))};
}

constexpr Taps kAdaptiveMean = {
    "const i64 first = quotient(o * inputs, outputs), end = quotient((o + 1) * inputs + outputs - "
    "1, outputs);",
    "divide(1, end - first)"};

// `a`, `b` and `c` are the window's size, stride and padding. The scale is 1 if the padding counts
// in the mean, 0 if it doesn't, and -1 if the caller gives the divisor.
Resampled pooled(const Call& call, std::int64_t axis, std::int64_t inputs) {
  const std::int64_t size = along_axis(call, "kernel_size", axis);
  const std::int64_t stride =
      call.integers("stride").empty() ? size : along_axis(call, "stride", axis);
  const std::int64_t padding = along_axis(call, "padding", axis);
  require(size > 0 && stride > 0 && padding >= 0 &&
          (!call.has("divisor_override") || call.integer("divisor_override") != 0));
  const std::int64_t outputs = at::native::pooling_output_shape<std::int64_t>(
      inputs, size, padding, stride, 1, call.flag("ceil_mode"));
  return {inputs,
          outputs,
          call.has("divisor_override") ? -1.0 : call.flag("count_include_pad") ? 1.0 : 0.0,
          size,
          stride,
          padding};
}

constexpr Taps kMean = {R"(
    const i64 start = o * b - c, stop = minimum(start + a, inputs + c);
    const i64 first = maximum(start, 0), end = minimum(stop, inputs);)",
                        "scale < 0 ? 1 : divide(1, scale > 0 ? stop - start : end - first)"};

// `a` is the padding before the first element. The list begins with the last axis.
Resampled padded(const Call& call, std::int64_t axis, std::int64_t inputs) {
  const at::DimVector padding = call.integers("padding");
  require(std::ssize(padding) == 2 * spatial_axes_of(call));
  const std::int64_t* own = padding.end() - 2 * (axis + 1);
  return {inputs, inputs + own[0] + own[1], 0, own[0]};
}

Resampled reflected(const Call& call, std::int64_t axis, std::int64_t inputs) {
  const Resampled along = padded(call, axis, inputs);
  require(along.a < inputs && along.outputs - inputs - along.a < inputs);
  return along;
}

constexpr Taps kReplicated = {"const i64 first = o - a, end = first + 1;"};
constexpr Taps kReflected = {
    "const i64 first = o < a ? a - o : o - a < inputs ? o - a : 2 * (inputs - 1) - (o - a), end = "
    "first + 1;"};

}  // namespace

DeviceOperators resampling_operators() {
  const std::vector<std::tuple<const char*, const char*, Taps, Describe>> table = {
      {"upsample_nearestNd", "upsample_nearestNd_backward", kNearest, interpolated},
      {"_upsample_nearest_exactNd", "_upsample_nearest_exactNd_backward", kNearestExact,
       interpolated},
      {"upsample_linearNd", "upsample_linearNd_backward", kLinear, interpolated},
      {"upsample_bilinearNd", "upsample_bilinearNd_backward", kLinear, interpolated},
      {"upsample_trilinearNd", "upsample_trilinearNd_backward", kLinear, interpolated},
      {"upsample_bicubicNd", "upsample_bicubicNd_backward", kCubic, interpolated},
      {"_upsample_bilinearNd_aa", "_upsample_bilinearNd_aa_backward", kSmoothLinear, interpolated},
      {"_upsample_bicubicNd_aa", "_upsample_bicubicNd_aa_backward", kSmoothCubic, interpolated},
      {"_adaptive_avg_poolNd", "_adaptive_avg_poolNd_backward", kAdaptiveMean, adaptive},
      {"avg_poolNd", "avg_poolNd_backward", kMean, pooled},
      {"replication_padNd", "replication_padNd_backward", kReplicated, padded},
      {"reflection_padNd", "reflection_padNd_backward", kReflected, reflected}};
  DeviceOperators lines;
  for (const auto& [forward, backward, taps, describe] : table) {
    for (const char* name : {forward, backward})
      lines.push_back({name, resampling(taps, describe)});
  }
  return lines;
}

}  // namespace torch_yoke

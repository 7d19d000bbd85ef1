// Convolutions, by the vendor's library or as a product with the input's windows (im2col).
#include "device/views.hpp"
#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

using Triple = std::array<std::int64_t, 3>;
using Pass = yoke::Convolution::Pass;

// Here images have five axes: batch, channels, depth, height and width. Their windows have eight:
// channels, the three within a window, batch, and the three of the windows' places.
struct Windows {
  Windows(const Call& call, std::int64_t axes, const Triple& own_size)
      : size(own_size),
        stride(window_argument(call, "stride", axes, 1)),
        padding(window_argument(call, "padding", axes, 0)),
        dilation(window_argument(call, "dilation", axes, 1)) {
    for (int a = 0; a < 3; ++a)
      require(size[a] > 0 && stride[a] > 0 && padding[a] >= 0 && dilation[a] > 0);
  }

  std::int64_t reach(int a) const { return dilation[a] * (size[a] - 1) + 1; }

  at::DimVector sizes_for(at::IntArrayRef image) const {
    at::DimVector sizes = {image[1], size[0], size[1], size[2], image[0]};
    for (int a = 0; a < 3; ++a) {
      require(image[2 + a] + 2 * padding[a] >= reach(a));
      sizes.push_back((image[2 + a] + 2 * padding[a] - reach(a)) / stride[a] + 1);
    }
    return sizes;
  }

  Triple size, stride, padding, dilation;
};

constexpr std::array kAxisNames = {"z", "y", "x"};

void unfold_windows(const Call& call, const Windows& windows, const Tensor& image,
                    const Tensor& out) {
  Kernel kernel = call.moving_kernel(out.sizes(), image.scalar_type());
  at::DimVector offsets = {image.stride(1), 0, 0, 0, image.stride(0), 0, 0, 0};
  std::int64_t corner = 0;
  std::string inside = "1";
  for (int a = 0; a < 3; ++a) {
    at::DimVector along(8);
    along[1 + a] = windows.dilation[a];
    along[5 + a] = windows.stride[a];
    for (const int axis : {1 + a, 5 + a}) offsets[axis] = along[axis] * image.stride(2 + a);
    corner += windows.padding[a] * image.stride(2 + a);
    // Without padding every window is inside, and axes that nothing tells apart can be merged.
    const std::string name = kAxisNames.at(a);
    kernel.position(name, windows.padding[a] != 0 ? along : at::DimVector(8));
    kernel.integer(name + "_first", windows.padding[a]).integer(name + "_size", image.size(2 + a));
    inside += c10::str(" & ((u64)(", name, " - ", name, "_first) < (u64)", name, "_size)");
  }
  kernel.table("image", image).position("offset", offsets).integer("corner", corner);
  kernel.output(out, inside + " ? image(offset - corner) : 0").run();
}

// Each element of the image adds up the windows' elements that stand for it.
void fold_windows(const Call& call, const Windows& windows, const Tensor& from,
                  const Tensor& image) {
  Kernel kernel = call.kernel(image.sizes(), image.scalar_type());
  kernel.table("windows", from).position("base", {from.stride(4), from.stride(0), 0, 0, 0});
  std::string code = "T total = 0; i64 at = base;\n";
  for (int a = 0; a < 3; ++a) {
    const std::string name = kAxisNames.at(a);
    kernel.index_along(name, {2 + a})
        .integer(name + "_size", windows.size[a])
        .integer(name + "_places", from.size(5 + a));
    kernel.integer(name + "_stride", windows.stride[a])
        .integer(name + "_padding", windows.padding[a])
        .integer(name + "_dilation", windows.dilation[a]);
    kernel.integer(name + "_within", from.stride(1 + a))
        .integer(name + "_between", from.stride(5 + a));
    std::string loop = R"(
      for (i64 k = 0, start = # + #_padding, #_at = at; k < #_size && start >= 0; ++k, start -= #_dilation) {
        const i64 place = #_stride == 1 ? start : quotient(start, #_stride);
        if (place * #_stride != start || place >= #_places) continue;
        const i64 at = #_at + k * #_within + place * #_between;)";
    std::ranges::replace(loop, '#', name[0]);
    code += loop;
  }
  kernel.statements(code + "total += windows(at); }}}").output(image, "total").run();
}

Tensor with_five_axes(Tensor tensor) {
  while (tensor.dim() < 5) tensor = tensor.unsqueeze(2);
  return tensor;
}

Triple spatial_sizes(const Tensor& tensor) {
  return {tensor.size(2), tensor.size(3), tensor.size(4)};
}

// The three tensors of a convolution that isn't transposed, of which a pass writes one.
class Convolution {
 public:
  Convolution(const Call& call, const Tensor& weight)
      : call_(call),
        groups_(call.integer("groups")),
        windows_(call, weight.dim() - 2, spatial_sizes(with_five_axes(weight))) {
    require(groups_ > 0 && weight.numel() != 0 && weight.size(0) % groups_ == 0);
  }

  const Windows& windows() const { return windows_; }

  // The tensor that is written is contiguous.
  void run(Pass pass, const Tensor& given_input, const Tensor& given_weight,
           const Tensor& given_output) const {
    const Tensor input = with_five_axes(given_input);
    const Tensor weight = with_five_axes(given_weight).contiguous();
    const Tensor output = with_five_axes(given_output);
    const at::DimVector sizes = windows_.sizes_for(input.sizes());
    require(input.size(1) == weight.size(1) * groups_ && output.size(1) == weight.size(0) &&
            output.size(0) == input.size(0));
    require(input.scalar_type() == weight.scalar_type() &&
            output.scalar_type() == weight.scalar_type());
    // A transposed convolution's output padding may leave room for windows that it doesn't have.
    for (int a = 0; a < 3; ++a)
      require(output.size(2 + a) <= sizes[5 + a] && output.size(2 + a) > 0 &&
              input.size(2 + a) > 0);
    if (input.size(0) == 0 && pass == Pass::weight_gradient) weight.zero_();
    if (input.size(0) == 0 || (at::IntArrayRef(sizes).slice(5) == output.sizes().slice(2) &&
                               try_library(pass, input, weight, output)))
      return;

    // The windows take many times the input's memory, so a large batch goes in parts.
    constexpr std::int64_t kMostElements = 1 << 24;
    const std::int64_t part =
        std::max<std::int64_t>(kMostElements / (c10::multiply_integers(sizes) / input.size(0)), 1);
    for (std::int64_t first = 0; first < input.size(0); first += part) {
      run_part(pass, input.slice(0, first, first + part), weight,
               output.slice(0, first, first + part), first == 0);
    }
  }

 private:
  bool try_library(Pass pass, const Tensor& input, const Tensor& weight,
                   const Tensor& output) const {
    const auto& hooks = call_.target().stream.device().info().vendor_hooks;
    if (call_.target().reproducible || std::ranges::count(hooks, "convolution") == 0) return false;
    const auto sizes = [](const Triple& own) {
      return std::bit_cast<yoke::Convolution::Sizes>(own);
    };
    const auto count = [](std::int64_t own) { return static_cast<std::uint64_t>(own); };
    const Tensor plain_input = input.contiguous();
    const Tensor plain_output = output.contiguous();
    return yoke::try_library(
        call_.target().stream,
        yoke::Convolution{plain_input.data_ptr(), weight.data_ptr(), plain_output.data_ptr(),
                          count(input.size(0)), count(input.size(1)), count(output.size(1)),
                          count(groups_), sizes(spatial_sizes(input)), sizes(spatial_sizes(output)),
                          sizes(windows_.size), sizes(windows_.stride), sizes(windows_.padding),
                          sizes(windows_.dilation), pass, strided_view_of(weight).type});
  }

  // For each group, output = weight x windows, where a column is one place in one image.
  void run_part(Pass pass, const Tensor& input, const Tensor& weight, const Tensor& output,
                bool is_first) const {
    at::DimVector sizes = windows_.sizes_for(input.sizes());
    std::ranges::copy(output.sizes().slice(2), sizes.begin() + 5);
    const Tensor windows = at::empty(sizes, input.options());
    const Tensor by_channel = output.transpose(0, 1);
    const Tensor weights = weight.view({groups_, weight.size(0) / groups_, -1});
    const Tensor columns = windows.view({groups_, weights.size(2), -1});
    const at::DimVector product = {groups_, weights.size(1), columns.size(2)};
    if (pass == Pass::input_gradient) {
      multiply(call_, columns, weights.mT(), by_channel.reshape(product));
      return fold_windows(call_, windows_, windows, input);
    }
    unfold_windows(call_, windows_, input, windows);
    if (pass == Pass::weight_gradient)
      return multiply(call_, weights, by_channel.reshape(product), columns.mT(), 1, weights,
                      is_first ? 0 : 1);
    const Tensor result = at::empty(product, input.options());
    multiply(call_, result, weights, columns);
    by_channel.copy_(result.view(by_channel.sizes()));
  }

  const Call& call_;
  std::int64_t groups_;
  Windows windows_;
};

// A transposed convolution is the gradient of the plain one with respect to its input.
void convolution(Call& call) {
  const Tensor x = call.floats("input");
  const Tensor weight = call.floats("weight");
  require(x.dim() == weight.dim() && x.dim() >= 3 && x.dim() <= 5);
  const Convolution own(call, weight);
  const Windows& windows = own.windows();
  const bool is_transposed = call.flag("transposed");
  at::DimVector sizes = {x.size(0),
                         is_transposed ? weight.size(1) * call.integer("groups") : weight.size(0)};
  for (int a = static_cast<int>(5 - x.dim()); a < 3; ++a) {
    if (is_transposed) {
      const std::int64_t extra = window_argument(call, "output_padding", x.dim() - 2, 0)[a];
      require(extra >= 0 && extra < std::max(windows.stride[a], windows.dilation[a]));
      sizes.push_back((x.size(a - 3) - 1) * windows.stride[a] - 2 * windows.padding[a] +
                      windows.reach(a) + extra);
      require(sizes.back() > 0);
    } else {
      sizes.push_back(windows.sizes_for(with_five_axes(x).sizes())[5 + a]);
    }
  }
  Tensor y = at::empty(sizes, x.options());
  own.run(is_transposed ? Pass::input_gradient : Pass::output, is_transposed ? y : x, weight,
          is_transposed ? x : y);
  if (call.has("bias")) {
    const Tensor bias = call.floats("bias");
    require(bias.dim() == 1 && bias.numel() == sizes[1] && bias.scalar_type() == y.scalar_type());
    with_five_axes(y).add_(bias.view({-1, 1, 1, 1}));
  }
  const at::MemoryFormat format = x.suggest_memory_format();
  call.give(y.contiguous(format != at::MemoryFormat::Contiguous ? format
                                                                : weight.suggest_memory_format()));
}

void convolution_backward(Call& call) {
  const Tensor x = call.floats("input");
  const Tensor weight = call.floats("weight");
  const Tensor g = call.floats("grad_output");
  require(x.dim() == weight.dim() && x.dim() == g.dim() && x.dim() >= 3 && x.dim() <= 5);
  const Convolution own(call, weight);
  const bool is_transposed = call.flag("transposed");
  const Tensor by_input = call.wants(0) ? at::empty(x.sizes(), x.options()) : Tensor();
  const Tensor by_weight = call.wants(1) ? at::empty(weight.sizes(), x.options()) : Tensor();
  if (call.wants(0))
    own.run(is_transposed ? Pass::output : Pass::input_gradient, is_transposed ? g : by_input,
            weight, is_transposed ? by_input : g);
  if (call.wants(1))
    own.run(Pass::weight_gradient, is_transposed ? g : x, by_weight, is_transposed ? x : g);
  call.give(call.wants(0) ? by_input.contiguous(x.suggest_memory_format()) : by_input);
  call.give(by_weight);
  call.give(call.wants(2) ? with_five_axes(g).sum({0, 2, 3, 4}) : Tensor());
}

// Returns a view, with the eight axes of windows, of PyTorch's batch x (channels x window) x
// places.
Tensor as_windows(const Tensor& columns, at::IntArrayRef sizes) {
  return columns.unflatten(2, sizes.slice(5)).unflatten(1, sizes.slice(0, 4)).movedim(0, 4);
}

void im2col(Call& call) {
  const Tensor self = call.floats("self");
  require((self.dim() == 3 || self.dim() == 4) && self.numel() != 0);
  const Tensor image = with_five_axes(self.dim() == 3 ? self.unsqueeze(0) : self);
  const Windows windows(call, 2, window_argument(call, "kernel_size", 2, 1));
  const at::DimVector sizes = windows.sizes_for(image.sizes());
  const Tensor columns =
      at::empty({sizes[4], sizes[0] * sizes[2] * sizes[3], sizes[6] * sizes[7]}, self.options());
  unfold_windows(call, windows, image, as_windows(columns, sizes));
  call.give(self.dim() == 3 ? columns[0] : columns);
}

void col2im(Call& call) {
  const Tensor self = call.floats("self");
  require((self.dim() == 2 || self.dim() == 3) && self.numel() != 0);
  const Tensor columns = self.dim() == 2 ? self.unsqueeze(0) : self;
  const Windows windows(call, 2, window_argument(call, "kernel_size", 2, 1));
  const Triple plane = window_argument(call, "output_size", 2, 1);
  const std::int64_t window = windows.size[1] * windows.size[2];
  const Tensor image =
      at::empty({columns.size(0), columns.size(1) / window, 1, plane[1], plane[2]}, self.options());
  const at::DimVector sizes = windows.sizes_for(image.sizes());
  require(columns.size(1) % window == 0 && columns.size(2) == sizes[6] * sizes[7]);
  fold_windows(call, windows, as_windows(columns, sizes), image);
  call.give(self.dim() == 2 ? image.squeeze(2)[0] : image.squeeze(2));
}

}  // namespace

std::array<std::int64_t, 3> window_argument(const Call& call, const char* name, std::int64_t axes,
                                            std::int64_t otherwise) {
  const at::DimVector given = call.integers(name);
  require(axes <= 3 && (given.size() == 1 || std::ssize(given) == axes));
  Triple all = {otherwise, otherwise, otherwise};
  for (std::int64_t a = 0; a < axes; ++a) all.at(3 - axes + a) = given[given.size() == 1 ? 0 : a];
  return all;
}

DeviceOperators convolution_operators() {
  return {{"convolution_overrideable", convolution},
          {"convolution_backward_overrideable", convolution_backward},
          {"im2col", im2col},
          {"col2im", col2im}};
}

}  // namespace torch_yoke

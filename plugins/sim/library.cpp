#include "sim/library.hpp"

#include <yoke/element.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

namespace yoke::sim {
namespace {

using std::uint64_t;

// The elements of one operand. Two bytes are a bf16.
template <class Stored>
struct Elements {
  using Real = std::conditional_t<sizeof(Stored) == 8, double, float>;

  explicit Elements(const Span& span) : data(reinterpret_cast<Stored*>(span.data())) {}
  Real get(uint64_t at) const {
    if constexpr (sizeof(Stored) == 2) return yoke_from_bf16(data[at]);
    return data[at];
  }
  void set(uint64_t at, Real value) const {
    if constexpr (sizeof(Stored) == 2) {
      data[at] = static_cast<Stored>(yoke_to_bf16(value));
    } else {
      data[at] = value;
    }
  }

  Stored* data;
};

constexpr uint64_t kTileRows = 4;
template <class Real>
constexpr uint64_t kTileColumns = 64 / sizeof(Real);
template <class Real>
using Tile = std::array<std::array<Real, kTileColumns<Real>>, kTileRows>;

// `left` has kTileRows numbers for each step of the depth, and `right` has kTileColumns.
template <class Real>
[[gnu::always_inline]] inline Tile<Real> multiply_tile(const Real* left, const Real* right,
                                                       uint64_t depth) {
  using Vector [[gnu::vector_size(32)]] = Real;
  Vector sums[2 * kTileRows] = {};
  for (uint64_t k = depth; k-- > 0;) {
#pragma GCC unroll 8
    for (uint64_t i = 0; i < 2 * kTileRows; ++i) {
      Vector half;
      std::memcpy(&half, right + (2 * k + i % 2) * kTileColumns<Real> / 2, sizeof half);
      sums[i] += left[k * kTileRows + i / 2] * half;
    }
  }
  Tile<Real> tile;
  std::memcpy(&tile, sums, sizeof tile);
  return tile;
}

#ifdef __x86_64__
template <class Real>
[[gnu::target("avx")]] Tile<Real> multiply_tile_with_avx(const Real* left, const Real* right,
                                                         uint64_t depth) {
  return multiply_tile(left, right, depth);
}
#endif

template <class Real>
Tile<Real> product_tile(const Real* left, const Real* right, uint64_t depth) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx")) return multiply_tile_with_avx(left, right, depth);
#endif
  return multiply_tile(left, right, depth);
}

// Calls store(i, j, sum) with each element of the product of left(i, k) and right(k, j).
template <class Left, class Right, class Store>
void multiply(uint64_t rows, uint64_t columns, uint64_t depth, Left left, Right right,
              Store store) {
  using Real = decltype(left(0, 0));
  constexpr uint64_t kWidth = kTileColumns<Real>;
  std::vector<Real> lefts((rows + kTileRows - 1) / kTileRows * kTileRows * depth);
  for (uint64_t row = 0; row < rows; row += kTileRows) {
    for (uint64_t k = 0; k < depth; ++k) {
      for (uint64_t i = 0; i < std::min(kTileRows, rows - row); ++i) {
        lefts[row * depth + k * kTileRows + i] = left(row + i, k);
      }
    }
  }
  std::vector<Real> rights(kWidth * depth);
  for (uint64_t column = 0; column < columns; column += kWidth) {
    const uint64_t width = std::min(kWidth, columns - column);
    for (uint64_t k = 0; k < depth; ++k) {
      for (uint64_t j = 0; j < width; ++j) rights[k * kWidth + j] = right(k, column + j);
    }
    for (uint64_t row = 0; row < rows; row += kTileRows) {
      const Tile<Real> tile = product_tile(&lefts[row * depth], rights.data(), depth);
      for (uint64_t i = 0; i < std::min(kTileRows, rows - row); ++i) {
        for (uint64_t j = 0; j < width; ++j) store(row + i, column + j, tile[i][j]);
      }
    }
  }
}

// `body` takes a value of the type in which elements are stored.
template <class Body>
Work for_stored_type(YokeType type, const Body& body) {
  switch (type) {
    case YOKE_BF16: return with_own_float_mode([body] { body(std::uint16_t{}); });
    case YOKE_F32: return with_own_float_mode([body] { body(float{}); });
    case YOKE_F64: return with_own_float_mode([body] { body(double{}); });
    default: throw plugin::Failure(YOKE_UNSUPPORTED, "the library lacks this type");
  }
}

uint64_t element_at(const YokeMatrices& matrices, uint64_t batch, uint64_t i, uint64_t j) {
  return batch * matrices.batch_stride + i * matrices.row_stride + j * matrices.column_stride;
}

uint64_t volume(std::span<const uint64_t, 3> sizes) { return sizes[0] * sizes[1] * sizes[2]; }

constexpr uint64_t kNowhere = UINT64_MAX;

// For each tap of the kernel and each place in the output, returns the place in the input that is
// read, or kNowhere. For the input's gradient, the input and the output change roles.
std::vector<uint64_t> places_of(const YokeConvolution& task) {
  const bool inverse = task.pass == YOKE_CONVOLUTION_INPUT_GRADIENT;
  const uint64_t count = volume(inverse ? task.input_size : task.output_size);
  std::vector<uint64_t> places(volume(task.kernel_size) * count, kNowhere);
  for (uint64_t tap = 0; tap < volume(task.kernel_size); ++tap) {
    for (uint64_t out = 0; out < volume(task.output_size); ++out) {
      uint64_t in = 0, scale = 1, tap_rest = tap, out_rest = out;
      bool inside = true;
      for (int axis = 2; axis >= 0; --axis) {
        // A place in the padding before the input wraps round to a huge one.
        const uint64_t place = out_rest % task.output_size[axis] * task.stride[axis] +
                               tap_rest % task.kernel_size[axis] * task.dilation[axis] -
                               task.padding[axis];
        inside = inside && place < task.input_size[axis];
        in += place * scale;
        scale *= task.input_size[axis];
        out_rest /= task.output_size[axis];
        tap_rest /= task.kernel_size[axis];
      }
      if (inside) places[tap * count + (inverse ? in : out)] = inverse ? out : in;
    }
  }
  return places;
}

// Each pass is a product of matrices for each group.
template <class Tensor>
void convolve(const YokeConvolution& task, Tensor input, Tensor weight, Tensor output) {
  const std::vector<uint64_t> places = places_of(task);
  const uint64_t taps = volume(task.kernel_size);
  const uint64_t ins = volume(task.input_size), outs = volume(task.output_size);
  const uint64_t from = task.input_channels / task.groups, to = task.output_channels / task.groups;
  for (uint64_t group = 0; group < task.groups; ++group) {
    const auto in_at = [&](uint64_t batch, uint64_t channel) {
      return (batch * task.input_channels + group * from + channel) * ins;
    };
    const auto out_at = [&](uint64_t batch, uint64_t channel) {
      return (batch * task.output_channels + group * to + channel) * outs;
    };
    const auto weight_at = [&](uint64_t channel) { return (group * to + channel) * from * taps; };
    // `k` counts through the channels and their taps, and `n` through the batches and their places.
    const auto patch = [&](uint64_t k, uint64_t n) {
      const uint64_t place = places[k % taps * outs + n % outs];
      return place == kNowhere ? 0 : input.get(in_at(n / outs, k / taps) + place);
    };
    if (task.pass == YOKE_CONVOLUTION_OUTPUT) {
      multiply(
          to, task.batches * outs, from * taps,
          [&](uint64_t i, uint64_t k) { return weight.get(weight_at(i) + k); }, patch,
          [&](uint64_t i, uint64_t n, auto sum) {
            output.set(out_at(n / outs, i) + n % outs, sum);
          });
    } else if (task.pass == YOKE_CONVOLUTION_WEIGHT_GRADIENT) {
      multiply(
          to, from * taps, task.batches * outs,
          [&](uint64_t i, uint64_t n) { return output.get(out_at(n / outs, i) + n % outs); },
          [&](uint64_t n, uint64_t k) { return patch(k, n); },
          [&](uint64_t i, uint64_t k, auto sum) { weight.set(weight_at(i) + k, sum); });
    } else {
      multiply(
          from, task.batches * ins, to * taps,
          [&](uint64_t i, uint64_t k) {
            return weight.get(weight_at(k / taps) + i * taps + k % taps);
          },
          [&](uint64_t k, uint64_t n) {
            const uint64_t place = places[k % taps * ins + n % ins];
            return place == kNowhere ? 0 : output.get(out_at(n / ins, k / taps) + place);
          },
          [&](uint64_t i, uint64_t n, auto sum) { input.set(in_at(n / ins, i) + n % ins, sum); });
    }
  }
}

}  // namespace

Work matmul_kernel(Memory& memory, std::int32_t device, const YokeMatmul& task) {
  if (task.depth == 1) throw plugin::Failure(YOKE_UNSUPPORTED, "the library has no outer product");
  const auto span_of = [&](const YokeMatrices& matrices, uint64_t rows, uint64_t columns) {
    const uint64_t last = element_at(matrices, task.batches - 1, rows - 1, columns - 1);
    return operand(memory, device, *matrices.data, (last + 1) * yoke_size_of(task.type));
  };
  const std::array spans = {span_of(*task.left, task.rows, task.depth),
                            span_of(*task.right, task.depth, task.columns),
                            span_of(*task.result, task.rows, task.columns)};
  const std::array strides = {*task.left, *task.right, *task.result};
  return for_stored_type(task.type, [task, spans, strides]<class Stored>(Stored /*type*/) {
    using Real = typename Elements<Stored>::Real;
    const Elements<Stored> left(spans[0]), right(spans[1]), result(spans[2]);
    const auto alpha = static_cast<Real>(task.alpha), beta = static_cast<Real>(task.beta);
    for (uint64_t batch = 0; batch < task.batches; ++batch) {
      multiply(
          task.rows, task.columns, task.depth,
          [&](uint64_t i, uint64_t k) { return left.get(element_at(strides[0], batch, i, k)); },
          [&](uint64_t k, uint64_t j) { return right.get(element_at(strides[1], batch, k, j)); },
          [&](uint64_t i, uint64_t j, Real sum) {
            const uint64_t at = element_at(strides[2], batch, i, j);
            result.set(at, beta == 0 ? alpha * sum : alpha * sum + beta * result.get(at));
          });
    }
  });
}

Work convolution_kernel(Memory& memory, std::int32_t device, const YokeConvolution& task) {
  if (task.groups > 1 && task.groups == task.input_channels) {
    throw plugin::Failure(YOKE_UNSUPPORTED, "the library has no depthwise convolution");
  }
  const auto span_of = [&](const YokePointer* tensor, uint64_t count) {
    return operand(memory, device, *tensor, count * yoke_size_of(task.type));
  };
  const uint64_t filters = task.output_channels * task.input_channels / task.groups;
  const std::array spans = {
      span_of(task.input, task.batches * task.input_channels * volume(task.input_size)),
      span_of(task.weight, filters * volume(task.kernel_size)),
      span_of(task.output, task.batches * task.output_channels * volume(task.output_size))};
  return for_stored_type(task.type, [task, spans]<class Stored>(Stored /*type*/) {
    using Tensor = Elements<Stored>;
    convolve(task, Tensor(spans[0]), Tensor(spans[1]), Tensor(spans[2]));
  });
}

}  // namespace yoke::sim

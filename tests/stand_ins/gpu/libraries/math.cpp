#include "gpu/libraries/math.hpp"

#include <yoke/element.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace stand_in::gpu {
namespace {

// A range of device memory, as numbers.
class Numbers {
 public:
  Numbers(const void* address, std::uint64_t count, YokeType type, const Reach& reach)
      : data_(reach(address, count * yoke_size_of(type))), type_(type) {
    if (reinterpret_cast<std::uintptr_t>(address) % yoke_size_of(type) != 0) {
      throw Refusal{Reason::illegal_address, "a misaligned operand"};
    }
  }

  double get(std::uint64_t i) const {
    if (type_ == YOKE_F32) return static_cast<float*>(data_)[i];
    if (type_ == YOKE_F64) return static_cast<double*>(data_)[i];
    const std::uint16_t code = static_cast<std::uint16_t*>(data_)[i];
    return type_ == YOKE_F16 ? yoke_from_f16(code) : yoke_from_bf16(code);
  }

  void set(std::uint64_t i, double value) const {
    const auto single = static_cast<float>(value);
    if (type_ == YOKE_F64) {
      static_cast<double*>(data_)[i] = value;
    } else if (type_ == YOKE_F32) {
      static_cast<float*>(data_)[i] = single;
    } else {
      static_cast<std::uint16_t*>(data_)[i] =
          type_ == YOKE_F16 ? yoke_to_f16(single) : yoke_to_bf16(single);
    }
  }

 private:
  void* data_;
  YokeType type_;
};

std::int64_t offset_in(const Product::Matrix& matrix, std::int64_t batch, std::int64_t row,
                       std::int64_t column) {
  if (matrix.transposed) std::swap(row, column);
  return batch * matrix.batch_stride + column * matrix.leading + row;
}

template <class Real>
void multiply_as(const Product& task, const Reach& reach) {
  const std::int64_t m = task.m, n = task.n, k = task.k;
  const auto numbers = [&](const Product::Matrix& it, std::int64_t rows, std::int64_t columns) {
    return Numbers(it.data, offset_in(it, task.batches - 1, rows - 1, columns - 1) + 1, task.type,
                   reach);
  };
  const Numbers a = numbers(task.a, m, k), b = numbers(task.b, k, n), c = numbers(task.c, m, n);
  // A panel of a's rows stays in the cache while it meets every column of b.
  constexpr std::int64_t kPanel = 64;
  std::vector<Real> panel(kPanel * k);
  for (std::int64_t batch = 0; batch < task.batches; ++batch) {
    for (std::int64_t first = 0; first < m; first += kPanel) {
      const std::int64_t rows = std::min(kPanel, m - first);
      for (std::int64_t p = 0; p < k; ++p) {
        for (std::int64_t i = 0; i < rows; ++i) {
          panel[p * kPanel + i] = a.get(offset_in(task.a, batch, first + i, p));
        }
      }
      for (std::int64_t j = 0; j < n; ++j) {
        std::array<Real, kPanel> sums{};
        for (std::int64_t p = 0; p < k; ++p) {
          const Real factor = b.get(offset_in(task.b, batch, p, j));
          for (std::int64_t i = 0; i < kPanel; ++i) sums[i] += panel[p * kPanel + i] * factor;
        }
        for (std::int64_t i = 0; i < rows; ++i) {
          const std::int64_t at = offset_in(task.c, batch, first + i, j);
          c.set(at, task.alpha * sums[i] + (task.beta == 0 ? 0 : task.beta * c.get(at)));
        }
      }
    }
  }
}

std::uint64_t volume_of(const std::uint64_t* size) { return size[0] * size[1] * size[2]; }

// Returns the input position that a position of the kernel meets, unless that is padding.
std::optional<std::uint64_t> input_position(const YokeConvolution& task, std::uint64_t output,
                                            std::uint64_t tap) {
  std::uint64_t position = 0;
  std::uint64_t step = 1;
  for (int axis = 2; axis >= 0; --axis) {
    const std::uint64_t at = output % task.output_size[axis] * task.stride[axis] +
                             tap % task.kernel_size[axis] * task.dilation[axis] -
                             task.padding[axis];
    if (at >= task.input_size[axis]) return std::nullopt;
    position += at * step;
    step *= task.input_size[axis];
    output /= task.output_size[axis];
    tap /= task.kernel_size[axis];
  }
  return position;
}

}  // namespace

void misuse(const char* what) {
  std::fprintf(stderr, "stand-in: %s\n", what);
  std::abort();
}

MathHandle::MathHandle() : device_(context()) {
  check_unsafe_call();
  wait_inside_the_driver();
}

void MathHandle::set_stream(void* stream) {
  if (stream != stream_ && pending_.use_count() > 1) misuse("a handle has work on two streams");
  stream_ = stream;
}

void MathHandle::enqueue(const char* name, const Launch& work) {
  if (context() != device_) misuse("the handle is not the current device's");
  enqueue_kernel(name, 1, 1, stream_, [work, held = pending_](const Reach& reach) { work(reach); });
}

double factor_at(const void* address, YokeType type) {
  return type == YOKE_F64 ? *static_cast<const double*>(address)
                          : *static_cast<const float*>(address);
}

bool Product::is_valid() const {
  return std::min({m, n, k, batches}) > 0 && a.leading >= (a.transposed ? k : m) &&
         b.leading >= (b.transposed ? n : k) && c.leading >= m;
}

void Product::operator()(const Reach& reach) const {
  if (type == YOKE_F64) return multiply_as<double>(*this, reach);
  multiply_as<float>(*this, reach);
}

void convolve(const YokeConvolution& task, const void* input, const void* weight,
              const void* output, const Reach& reach) {
  const std::uint64_t inputs = volume_of(task.input_size), outputs = volume_of(task.output_size);
  const std::uint64_t taps = volume_of(task.kernel_size), fan = task.input_channels / task.groups;
  // These are in the order of the passes that write them.
  const std::array counts = {task.batches * task.output_channels * outputs,
                             task.batches * task.input_channels * inputs,
                             task.output_channels * fan * taps};
  const std::array tensors = {Numbers(output, counts[0], task.type, reach),
                              Numbers(input, counts[1], task.type, reach),
                              Numbers(weight, counts[2], task.type, reach)};
  const int result = task.pass, one = (result + 1) % 3, other = (result + 2) % 3;
  std::vector<double> sums(counts[result]);
  for (std::uint64_t y = 0; y < counts[0]; ++y) {
    const std::uint64_t channel = y / outputs % task.output_channels;
    const std::uint64_t first = y / outputs / task.output_channels * task.input_channels +
                                channel / (task.output_channels / task.groups) * fan;
    for (std::uint64_t tap = 0; tap < taps; ++tap) {
      const auto position = input_position(task, y % outputs, tap);
      for (std::uint64_t i = 0; position && i < fan; ++i) {
        const std::array at = {y, (first + i) * inputs + *position,
                               (channel * fan + i) * taps + tap};
        sums[at[result]] += tensors[one].get(at[one]) * tensors[other].get(at[other]);
      }
    }
  }
  for (std::uint64_t i = 0; i < sums.size(); ++i) tensors[result].set(i, sums[i]);
}

}  // namespace stand_in::gpu

// Kernels that are compiled at run time, and the vendor's math libraries. Any thread may call
// anything here. <yoke/plugin.h> describes the dialects, and the tasks of the libraries.
#pragma once

#include <yoke/stream.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace yoke {

namespace detail {
class ProgramImpl;
}

enum class Dialect : std::uint8_t { c = 1, opencl, cuda, hip };

struct CompilerInfo {
  Dialect dialect = Dialect::c;
  std::uint32_t largest_group = 1;  // In work items.
  std::uint32_t group_memory = 0;   // In bytes.
  std::uint32_t compute_units = 1;
  bool has_f64 = false;
  bool exact_division = false;
};

// Returns nothing if the plugin has no program hooks, or this machine lacks its compiler. It
// initialises the device.
YOKE_API std::optional<CompilerInfo> compiler_of(const Device& device);

// One compiled kernel. Copies are the same program, and its pending launches keep it alive.
class YOKE_API Program {
 public:
  // Compiles the kernel of that name, or loads it from the disk cache. Throws `unsupported` if the
  // device has no compiler, and `invalid_argument` with the compiler's message for a bad source.
  Program(const Device& device, const std::string& source, const std::string& kernel,
          std::uint32_t group_size);

  // Enqueues 1 to 65,535 groups. The kernel takes each of the 1 to 32 `pointers`, which point into
  // the device's memory, and then a struct of at most 96 words of 64 bits. Its first words, one for
  // each pointer, are the bytes that the kernel must add to that pointer. `numbers` follow them.
  void launch(const Stream& stream, std::uint32_t groups, std::span<const void* const> pointers,
              std::span<const std::uint64_t> numbers) const;

 private:
  std::shared_ptr<detail::ProgramImpl> impl_;
};

// The strides are in elements.
struct Matrices {
  const void* data = nullptr;
  std::uint64_t batch_stride = 0;
  std::uint64_t row_stride = 0;
  std::uint64_t column_stride = 0;
};

// result = alpha * left * right + beta * result.
struct Matmul {
  Matrices result, left, right;
  std::uint64_t batches = 1, rows = 1, columns = 1, depth = 1;
  double alpha = 1, beta = 0;
  DType type = DType::f32;
};

struct Convolution {
  enum class Pass : std::uint8_t { output, input_gradient, weight_gradient };
  using Sizes = std::array<std::uint64_t, 3>;

  const void *input = nullptr, *weight = nullptr, *output = nullptr;
  std::uint64_t batches = 1, input_channels = 1, output_channels = 1, groups = 1;
  Sizes input_size{1, 1, 1}, output_size{1, 1, 1}, kernel_size{1, 1, 1};
  Sizes stride{1, 1, 1}, padding{0, 0, 0}, dilation{1, 1, 1};
  Pass pass = Pass::output;
  DType type = DType::f32;
};

// These give the task to the vendor's library, on the stream, and never wait for earlier work. They
// return false, with nothing done, if the plugin has no such library, or can't take the task now.
// So they do for an empty task, for other types than f16, bf16, f32 and f64, and for a result that
// may overlap itself or an operand.
[[nodiscard]] YOKE_API bool try_library(const Stream& stream, const Matmul& task);
[[nodiscard]] YOKE_API bool try_library(const Stream& stream, const Convolution& task);

}  // namespace yoke

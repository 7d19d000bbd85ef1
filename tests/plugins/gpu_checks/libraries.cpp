// The vendors' math libraries. Their operands here are small integers, so every sum is exact.
#include <vector>

#include "sdk.hpp"

namespace checks {
namespace {

struct Operand {
  std::vector<float> values = std::vector<float>(kCount);
  std::byte* memory = native_memory(kBytes);

  explicit Operand(std::size_t seed) {
    for (std::size_t i = 0; i < kCount; ++i)
      values[i] = static_cast<float>((i * i + seed) % 11) - 5;
    yoke::copy(memory, values.data(), kBytes);
  }
  bool is_on_the_device() const {
    std::vector<float> found(kCount);
    yoke::copy(found.data(), memory, kBytes);
    return found == values;
  }
};

// Rows that are contiguous, or else columns, with a gap after each.
yoke::Matrices matrices_of(const Operand& operand, bool by_rows) {
  return {operand.memory, 100, by_rows ? 9U : 1U, by_rows ? 1U : 9U};
}

float& element_of(Operand& operand, const yoke::Matrices& layout, std::uint64_t batch,
                  std::uint64_t row, std::uint64_t column) {
  return operand.values.at(batch * layout.batch_stride + row * layout.row_stride +
                           column * layout.column_stride);
}

struct Multiplication {
  Operand result{1}, left{2}, right{3};
  yoke::Matmul task;

  explicit Multiplication(unsigned layouts = 7, std::uint64_t rows = 3, std::uint64_t columns = 5,
                          std::uint64_t depth = 7)
      : task{matrices_of(result, (layouts & 1) != 0),
             matrices_of(left, (layouts & 2) != 0),
             matrices_of(right, (layouts & 4) != 0),
             2,
             rows,
             columns,
             depth,
             2,
             -3} {}

  // Call this once for each time that the task ran.
  bool is_right() {
    for (std::uint64_t i = 0; i < task.batches * task.rows * task.columns; ++i) {
      const std::uint64_t batch = i % task.batches, row = i / task.batches % task.rows;
      const std::uint64_t column = i / task.batches / task.rows;
      float& sum = element_of(result, task.result, batch, row, column) *= -3;
      for (std::uint64_t k = 0; k < task.depth; ++k) {
        sum += 2 * element_of(left, task.left, batch, row, k) *
               element_of(right, task.right, batch, k, column);
      }
    }
    return result.is_on_the_device();
  }
};

CHECK_THAT(blas_takes_every_order_of_rows_and_columns) {
  const yoke::Stream stream = yoke::device(kPlugin).create_stream();
  for (unsigned layouts = 0; layouts < 8; ++layouts) {
    for (unsigned ones = 0; ones < 8; ++ones) {
      Multiplication it(layouts, (ones & 1) != 0 ? 1 : 3, (ones & 2) != 0 ? 1 : 5,
                        (ones & 4) != 0 ? 1 : 7);
      if (ones == layouts) it.task.right.batch_stride = 0;
      REQUIRE(yoke::try_library(stream, it.task));
      stream.synchronize();
      REQUIRE(it.is_right());
    }
  }
}

CHECK_THAT(blas_declines_strides_that_it_cannot_express) {
  const yoke::Stream stream = yoke::device(kPlugin).create_stream();
  for (const auto& [down, across] : {std::pair(0, 1), {1, 0}, {18, 2}, {1, 1}, {6, 1}}) {
    Multiplication it;
    it.task.left.row_stride = down;
    it.task.left.column_stride = across;
    REQUIRE(!yoke::try_library(stream, it.task));
    stream.synchronize();
    REQUIRE(it.result.is_on_the_device());
  }
}

CHECK_THAT(blas_has_a_handle_for_each_stream) {
  const yoke::Device device = yoke::device(kPlugin);
  NativeStream native = native_stream();
  const yoke::Stream held = device.wrap_stream(native), free = device.create_stream();
  Multiplication first, second;
  const auto multiply = [&] {
    REQUIRE(yoke::try_library(held, first.task) && yoke::try_library(free, second.task));
    free.synchronize();
    REQUIRE(second.is_right());
  };
  multiply();
  held.synchronize();
  REQUIRE(first.is_right());
  Gate gate(native);
  multiply();
  gate.open();
  held.synchronize();
  REQUIRE(first.is_right());
}

CHECK_THAT(without_blas) {
  const yoke::Stream stream = yoke::device(kPlugin).create_stream();
  const Multiplication it;
  REQUIRE(!yoke::try_library(stream, it.task));
}

// The gradients are the convolution's adjoints, so each tensor's product with what the library
// gives for it is the same number.
CHECK_THAT(dnn_gives_a_convolution_and_its_gradients) {
  const yoke::Stream stream = yoke::device(kPlugin).create_stream();
  for (const std::uint64_t depth : {1, 2}) {
    const std::array<Operand, 3> given = {Operand(1), Operand(2), Operand(3)};
    const yoke::Convolution task{
        given[1].memory, given[2].memory, given[0].memory, 2,         4,         6,        2,
        {depth, 5, 7},   {1, 3, 3},       {depth, 2, 3},   {1, 2, 1}, {0, 1, 0}, {1, 1, 2}};
    const std::array<std::uint64_t, 3> counts = {2 * 6 * 9, 2 * 4 * 35 * depth, 6 * 2 * 6 * depth};
    float expected = 0;
    for (std::uint64_t y = 0; y < counts[0]; ++y) {
      for (std::uint64_t tap = 0; tap < 12 * depth; ++tap) {
        const std::uint64_t channel = y / 9 % 6, row = y / 3 % 3 * 2 + tap / 3 % 2 - 1;
        const std::uint64_t plane = (y / 54 * 4 + channel / 3 * 2) * depth + tap / 6;
        if (row >= 5) continue;
        expected += given[0].values[y] * given[2].values[channel * 12 * depth + tap] *
                    given[1].values[plane * 35 + row * 7 + y % 3 + tap % 3 * 2];
      }
    }
    for (std::size_t pass = 0; pass < 3; ++pass) {
      Operand result(4);
      yoke::Convolution one = task;
      one.pass = static_cast<yoke::Convolution::Pass>(pass);
      *std::array{&one.output, &one.input, &one.weight}[pass] = result.memory;
      REQUIRE(yoke::try_library(stream, one));
      stream.synchronize();
      yoke::copy(result.values.data(), result.memory, kBytes);
      float product = 0;
      for (std::size_t i = 0; i < counts[pass]; ++i)
        product += result.values[i] * given[pass].values[i];
      REQUIRE(product == expected && expected != 0);
    }
  }
}

}  // namespace
}  // namespace checks

#include "gpu/libraries.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <utility>

namespace yoke::gpu {
namespace {

std::optional<Gemm::Operand> as_operand(const YokeMatrices& matrices, std::uint64_t rows,
                                        std::uint64_t columns) {
  // The stride along an axis of one element means nothing.
  const std::uint64_t down = rows == 1 ? 0 : matrices.row_stride;
  const std::uint64_t across = columns == 1 ? 0 : matrices.column_stride;
  // Some of the libraries' kernels index a matrix with 32 bits.
  if (std::max({rows, columns, down, across}) > INT_MAX ||
      (rows - 1) * down + (columns - 1) * across >= INT_MAX) {
    return std::nullopt;
  }
  const auto operand = [&](bool transposed, std::uint64_t leading) {
    return Gemm::Operand{matrices.data->address, transposed, static_cast<int>(leading),
                         static_cast<std::int64_t>(matrices.batch_stride)};
  };
  if ((rows == 1 || down == 1) && (columns == 1 || across >= rows)) {
    return operand(false, std::max(across, rows));
  }
  if ((columns == 1 || across == 1) && (rows == 1 || down >= columns)) {
    return operand(true, std::max(down, columns));
  }
  return std::nullopt;
}

}  // namespace

// Pending work may use the old workspace. The sizes double, so all old ones together are smaller
// than the new one.
bool LibraryHandles::reserve(std::size_t bytes) {
  constexpr std::size_t kLeast = 1 << 20;
  constexpr std::size_t kMost = 256 << 20;
  if (bytes <= workspace_bytes) return true;
  if (bytes > kMost) return false;
  const std::size_t size = std::bit_ceil(std::max(bytes, kLeast));
  void* fresh = nullptr;
  if (clear_last_error(GPU(Malloc)(&fresh, size)) != GPU(Success)) return false;
  workspace = fresh;
  workspace_bytes = size;
  return true;
}

LibraryHandles& LibraryHandlePool::of(YokeStream stream) {
  const std::lock_guard lock(mutex_);
  if (const auto found = taken_.find(stream); found != taken_.end()) return *found->second;
  if (spare_.empty()) spare_.push_back(&all_.emplace_back());
  LibraryHandles* handles = taken_[stream] = spare_.back();
  spare_.pop_back();
  return *handles;
}

void LibraryHandlePool::give_back(YokeStream stream) {
  const std::lock_guard lock(mutex_);
  if (const auto entry = taken_.extract(stream)) spare_.push_back(entry.mapped());
}

std::optional<Gemm> as_gemm(const YokeMatmul& task) {
  const auto a = as_operand(*task.left, task.rows, task.depth);
  const auto b = as_operand(*task.right, task.depth, task.columns);
  const auto c = as_operand(*task.result, task.rows, task.columns);
  if (!a || !b || !c || task.batches > INT_MAX) return std::nullopt;
  const auto narrow = [](std::uint64_t size) { return static_cast<int>(size); };
  Gemm gemm{*a,
            *b,
            *c,
            narrow(task.rows),
            narrow(task.columns),
            narrow(task.depth),
            narrow(task.batches),
            task.alpha,
            task.beta,
            task.type};
  // BLAS never transposes the result, but (a b)' = b' a'.
  if (gemm.c.transposed) {
    std::swap(gemm.a, gemm.b);
    std::swap(gemm.m, gemm.n);
    for (Gemm::Operand* it : {&gemm.a, &gemm.b, &gemm.c}) it->transposed = !it->transposed;
  }
  return gemm;
}

void check_library(int status, const char* call, const char* text, NativeStream stream) {
  if (status == 0) return;
  if (const Code code = vendor::query(stream); vendor::is_fatal(code)) check(code, call);
  throw plugin::Failure(YOKE_FAILED, std::string(call) + ": " + text);
}

}  // namespace yoke::gpu

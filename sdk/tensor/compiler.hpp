// The programs of one device, and the record in which its kernels report a failure.
#pragma once

#include <functional>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "tensor/tensor.hpp"

namespace yoke::tensor {

// A kernel's text, without what every program begins with.
struct Source {
  const char* kernel;
  std::size_t pointers;
  bool needs_f64;
  // The kernel lies between BEGIN_KERNEL and END_KERNEL. There it has the pointers p0_, p1_ and so
  // on, and p_ of the type Parameters, which the text defines.
  std::string text;
};

// A check that failed in a kernel.
struct Failure {
  std::string label;  // As Compiler::code_of was given it.
  std::int64_t index;
  std::int64_t size;
};

// Any thread may use it.
class Compiler {
 public:
  Compiler(const Device& device, const CompilerInfo& info);

  const CompilerInfo& info() const { return info_; }
  bool has_matmul_library() const { return has_matmul_library_; }
  // This is 1 on a CPU, where a group is a loop on one core.
  std::int64_t group_size() const { return group_size_; }
  // Returns the number of groups for `work` pieces that take `cost` simple operations in all.
  std::int64_t groups_for(std::int64_t work, std::int64_t cost) const;

  // Calls `generate` and compiles only for a new key. Returns null if that fails.
  const Program* program(const std::string& key, const std::function<Source()>& generate);

  // Also serves as the pointer for an operand that has no memory.
  void* failure_record() const { return record_.data(); }
  // Returns the number, never 0, by which a kernel refers to the label.
  std::int64_t code_of(std::string_view label);
  // Returns and forgets the first failure of the kernels that have run. It waits for no stream.
  std::optional<Failure> take_failure();

 private:
  struct Entry {
    std::once_flag compiled;
    std::optional<Program> program;
  };

  std::string full_text(const Source& source) const;

  Device device_;
  CompilerInfo info_;
  std::int64_t group_size_;
  bool has_matmul_library_;
  Buffer record_;
  std::mutex mutex_;
  std::unordered_map<std::string, Entry> programs_;
  std::vector<std::string> labels_;
};

// Returns a number as kernels take it: the bits of an f64, or else of an f32.
std::uint64_t word_of(double value, bool as_f64);

}  // namespace yoke::tensor

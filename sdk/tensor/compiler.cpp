#include "tensor/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "tensor/sources.hpp"

namespace yoke::tensor {
namespace {

constexpr std::int64_t kGpuGroupSize = 128;
constexpr std::uint32_t kGpuGroupMemory = 17 << 10;  // For the panels of an f64 matmul.
constexpr std::int64_t kMostGroups = 65534;          // PoCL compiles again for a larger grid.

using FailureWords = std::array<std::int64_t, 3>;

// Returns the definitions of BEGIN_KERNEL and END_KERNEL.
std::string kernel_frame(const Source& source, Dialect dialect, std::int64_t group_size) {
  std::string arguments;
  std::string bases;
  std::string pointers;
  for (std::size_t i = 0; i < source.pointers; ++i) {
    arguments += fmt::format("GLOBAL char* base{}_, ", i);
    bases += fmt::format("base{}_, ", i);
    pointers += fmt::format(" GLOBAL char* const p{0}_ = bases_[{0}] + p_.skip[{0}];", i);
  }
  const std::string kernel =
      fmt::format("KERNEL {}({}const Parameters p_) {{ GLOBAL char* const bases_[] = {{{}}};",
                  source.kernel, arguments, bases);
  const std::string as_in_c =
      "(GLOBAL char* const* bases_, const void* parameters_, u64 group) {"
      " const Parameters p_ = *(const Parameters*)parameters_;";
  std::string begin = kernel;
  std::string end = "}";
  if (dialect == Dialect::c) begin = fmt::format("KERNEL {}{}", source.kernel, as_in_c);
  // PoCL compiles a function in little over half the time that it takes for the same code in a
  // kernel.
  if (dialect == Dialect::opencl && group_size == 1) {
    begin = "static __attribute__((noinline)) void body_" + as_in_c;
    end = fmt::format("}} {} body_(bases_, &p_, get_group_id(0)); }}", kernel);
  }
  return fmt::format("#define BEGIN_KERNEL {}{}\n#define END_KERNEL {}\n", begin, pointers, end);
}

}  // namespace

Compiler::Compiler(const Device& device, const CompilerInfo& info)
    : device_(device),
      info_(info),
      group_size_(device.info().runs_on_host || info.largest_group < kGpuGroupSize ||
                          info.group_memory < kGpuGroupMemory
                      ? 1
                      : kGpuGroupSize),
      has_matmul_library_(std::ranges::count(device.info().vendor_hooks, "matmul") != 0),
      record_(device.allocate(sizeof(FailureWords))) {
  const FailureWords none{};
  copy(record_.data(), none.data(), sizeof none);
}

std::int64_t Compiler::groups_for(std::int64_t work, std::int64_t cost) const {
  // Less work than this isn't worth waking another core for.
  constexpr std::int64_t kLeastCost = 1 << 16;
  const std::int64_t units = std::max<std::int64_t>(info_.compute_units, 1);
  const std::int64_t useful =
      group_size_ == 1 ? std::min(4 * units, cost / kLeastCost) : 64 * units;
  return std::clamp<std::int64_t>(std::min(work, useful), 1, kMostGroups);
}

std::string Compiler::full_text(const Source& source) const {
  constexpr std::array kDialects = {"C", "OPENCL", "CUDA", "HIP"};
  return fmt::format(
      "#define DIALECT_{}\n#define GROUP_SIZE {}\n#define EXACT_DIVISION {:d}\n"
      "#define REAL_BITS {}\n{}{}{}",
      kDialects.at(static_cast<std::size_t>(info_.dialect) - 1), group_size_, info_.exact_division,
      source.needs_f64 ? 64 : 32, prelude_for(source.text),
      kernel_frame(source, info_.dialect, group_size_), source.text);
}

const Program* Compiler::program(const std::string& key, const std::function<Source()>& generate) {
  std::unique_lock lock(mutex_);
  Entry& entry = programs_[key];
  lock.unlock();
  std::call_once(entry.compiled, [&] {
    const Source source = generate();
    if (source.needs_f64 && !info_.has_f64) return;
    try {
      entry.program.emplace(device_, full_text(source), source.kernel, group_size_);
    } catch (const Error& error) {
      // Program has logged the compiler's message. Other failures may pass, or are the device's.
      if (error.code() != ErrorCode::invalid_argument && error.code() != ErrorCode::unsupported)
        throw;
    }
  });
  return entry.program ? &*entry.program : nullptr;
}

std::int64_t Compiler::code_of(std::string_view label) {
  const std::lock_guard lock(mutex_);
  auto found = std::ranges::find(labels_, label);
  if (found == labels_.end()) found = labels_.emplace(labels_.end(), label);
  return found - labels_.begin() + 1;
}

std::optional<Failure> Compiler::take_failure() {
  const std::lock_guard lock(mutex_);
  FailureWords words{};
  copy(words.data(), record_.data(), sizeof words);
  if (words[0] == 0) return std::nullopt;
  const FailureWords none{};
  copy(record_.data(), none.data(), sizeof none);
  return Failure{labels_.at(words[0] - 1), words[1], words[2]};
}

std::uint64_t word_of(double value, bool as_f64) {
  return as_f64 ? std::bit_cast<std::uint64_t>(value)
                : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

}  // namespace yoke::tensor

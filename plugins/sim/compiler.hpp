// Sim's programs: shared libraries that the system's C compiler builds while the process runs.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "sim/settings.hpp"

namespace yoke::sim {

struct Program {
  using Kernel = void (*)(char* const* pointers, const void* parameters, unsigned long long group);

  std::shared_ptr<void> library;
  Kernel kernel = nullptr;
};

// Any thread may call this. Both methods throw YOKE_UNAVAILABLE if there is no compiler.
class Compiler {
 public:
  explicit Compiler(const Settings& settings) : command_(settings.compiler) {}

  // Names the compiler's version, and has a hash of its options and of the processor's features.
  std::string identity();
  // Leaves no file and no descriptor behind.
  Program compile(const YokeSource& source);

 private:
  std::string command_;
  std::mutex mutex_;
  std::string identity_;
};

}  // namespace yoke::sim

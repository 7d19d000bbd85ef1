// Modules of OpenCL C source, which Intel's driver takes as the format 3. This machine's OpenCL
// runtime for the CPU compiles and runs them.
#pragma once

#include "spirv.hpp"

namespace stand_in::level_zero {

class SourceModule {
 public:
  // Throws a std::runtime_error whose text is the build log.
  SourceModule(const std::string& text, const std::string& options);
  SourceModule(const SourceModule&) = delete;
  SourceModule& operator=(const SourceModule&) = delete;
  ~SourceModule();

  // A parameter that is no pointer has 0 bytes, which stands for any size.
  std::map<std::string, std::vector<Parameter>> kernels() const;
  // The kernel takes those pointers, and then the bytes of one struct.
  void run(const std::string& kernel, std::span<const std::uint64_t> pointers,
           const std::string& last, std::size_t groups, std::size_t group_size) const;

 private:
  void* program_ = nullptr;
};

}  // namespace stand_in::level_zero

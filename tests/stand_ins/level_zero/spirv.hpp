// Reads what a driver has to know of a SPIR-V module, and makes it into code for the host.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace stand_in::level_zero {

struct Parameter {
  std::uint32_t bytes;
  bool is_pointer;
};

struct Program {
  bool uses_f64 = false;
  std::map<std::string, std::vector<Parameter>> kernels;
  // This is the handle from dlopen. The library exports the kernels, and what builtins.c defines.
  void* library = nullptr;
};

// Both throw a std::runtime_error whose text is the build log. Parameters must be integers or
// pointers.
Program read_spirv(std::span<const std::uint8_t> module);
void* compile_spirv(std::span<const std::uint8_t> module);

}  // namespace stand_in::level_zero

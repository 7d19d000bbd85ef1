// The source of a kernel that is built into the library.
#pragma once

#include <span>

#include "base/format.hpp"
#include "device/driver.hpp"

namespace yoke::detail {

// Puts the macros that tensor/source/dialect.h needs before `text`. The device has a compiler.
inline std::string source_for(const Driver& driver, std::uint32_t group_size,
                              std::span<const unsigned char> text) {
  constexpr std::array kDialects = {"C", "OPENCL", "CUDA", "HIP"};
  const YokeDeviceInfo& info = driver.description();
  return fmt::format("#define DIALECT_{}\n#define GROUP_SIZE {}\n#define EXACT_DIVISION {}\n",
                     kDialects.at(info.dialect - 1), group_size, info.exact_division != 0 ? 1 : 0) +
         std::string(text.begin(), text.end());
}

}  // namespace yoke::detail

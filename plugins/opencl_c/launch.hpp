// The kernel and generator hooks over kernels.cl, for any API that can launch it.
#pragma once

#include <yoke/plugin.h>

#include <cstdint>
#include <string>
#include <vector>

namespace yoke::opencl_c {

// What a device computes exactly. All else is declined.
struct Arithmetic {
  bool f32 = false;  // f32 has subnormals, infinities and NaNs, and rounds to nearest.
  bool f64 = false;  // f64 exists, and has the same properties.
};

// One launch. The kernel's arguments are the pointers and then the numbers.
struct Launch {
  std::string kernel;
  std::vector<void*> pointers;
  std::vector<std::uint64_t> numbers;
  std::uint64_t pieces = 0;

  // Returns how many groups to launch. Work items take several pieces each if there are too few.
  std::uint32_t groups(std::uint32_t group_size) const;
};

constexpr std::uint32_t kPreferredGroupSize = 256;

// This goes before the source of each program, since OpenCL C fuses products by default.
constexpr const char* kProgramPrologue = "#pragma OPENCL FP_CONTRACT OFF\n#line 1\n";

// Fills the text of identify_compiler. A hash comes first, so that cutting the rest loses nothing.
inline void write_identity(const std::string& identity, char* text, std::size_t size) {
  const std::string whole = std::to_string(std::hash<std::string>()(identity)) + ' ' + identity;
  text[whole.copy(text, size - 1)] = '\0';
}

// Returns the kernels that a build of kernels.cl has.
std::vector<std::string> kernel_names(bool with_f64);

// A plugin's class inherits these hooks.
class KernelHooks {
 public:
  YokeStatus reduce(std::int32_t device, YokeStream stream, const YokeReduction* task);
  YokeStatus convert(std::int32_t device, YokeStream stream, const YokeReduction* task);
  YokeStatus fill(std::int32_t device, YokeStream stream, const YokePointer* destination,
                  const void* pattern, std::uint32_t pattern_bytes, std::uint64_t count);
  YokeStatus copy_strided(std::int32_t device, YokeStream stream, const YokeStridedCopy* task);
  YokeStatus fill_random(std::int32_t device, YokeStream stream, const YokeRandomFill* task);

 protected:
  ~KernelHooks() = default;

 private:
  virtual Arithmetic arithmetic(std::int32_t device) const = 0;
  // Enqueues on `stream`, or without one runs to the end beside all streams. Returns
  // YOKE_UNSUPPORTED if the device has no kernels.
  virtual YokeStatus run(std::int32_t device, YokeStream stream, const Launch& launch) = 0;
};

}  // namespace yoke::opencl_c

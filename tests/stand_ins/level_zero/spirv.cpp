#include "spirv.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <stdexcept>

namespace stand_in::level_zero {
namespace {

using std::uint32_t;

// From the SPIR-V specification.
constexpr uint32_t kMagic = 0x07230203;
constexpr std::size_t kHeaderWords = 5;
constexpr uint32_t kCapabilityFloat64 = 10;
enum Opcode : uint32_t {
  kEntryPoint = 15,
  kCapability = 17,
  kTypeInt = 21,
  kTypePointer = 32,
  kFunction = 54,
  kFunctionParameter = 55,
};

void expect(bool condition, const char* otherwise) {
  if (!condition) throw std::runtime_error(otherwise);
}

}  // namespace

Program read_spirv(std::span<const std::uint8_t> module) {
  expect(module.size() % 4 == 0 && module.size() >= 4 * kHeaderWords, "not a SPIR-V module");
  std::vector<uint32_t> words(module.size() / 4);
  std::memcpy(words.data(), module.data(), module.size());
  expect(words[0] == kMagic, "not a SPIR-V module");

  Program program;
  std::map<uint32_t, std::string> entry_points;
  std::map<uint32_t, Parameter> types;
  std::vector<Parameter>* parameters = nullptr;
  for (std::size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16) {
    const std::size_t length = words[at] >> 16;
    expect(length != 0 && length <= words.size() - at, "an instruction is cut short");
    const auto operand = [&](std::size_t index) { return words.at(at + index); };
    switch (words[at] & 0xffff) {
      case kCapability: program.uses_f64 |= operand(1) == kCapabilityFloat64; break;
      case kEntryPoint: {
        expect(length > 3, "an entry point has no name");
        const auto* name = reinterpret_cast<const char*>(&words[at + 3]);
        entry_points[operand(2)].assign(name, strnlen(name, 4 * (length - 3)));
        break;
      }
      case kTypeInt: types[operand(1)] = {operand(2) / 8, false}; break;
      case kTypePointer: types[operand(1)] = {8, true}; break;
      case kFunction:
        parameters = entry_points.contains(operand(2)) ? &program.kernels[entry_points[operand(2)]]
                                                       : nullptr;
        break;
      case kFunctionParameter:
        if (parameters == nullptr) break;
        expect(types.contains(operand(1)), "a parameter is neither an integer nor a pointer");
        parameters->push_back(types[operand(1)]);
        break;
      default: break;
    }
  }
  return program;
}

void* compile_spirv(std::span<const std::uint8_t> module) {
  const int file = memfd_create("stand-in-module", MFD_CLOEXEC);
  expect(write(file, module.data(), module.size()) == static_cast<ssize_t>(module.size()),
         "the module can't be handed to the compiler");
  const std::string command = "'" TRANSLATE "' '" CLANG "' '" TRANSLATOR "' '" CACHE "' /proc/" +
                              std::to_string(getpid()) + "/fd/" + std::to_string(file) + " 2>&1";
  std::string output;
  if (FILE* pipe = popen(command.c_str(), "re")) {
    for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
    pclose(pipe);
  }
  close(file);
  const std::string last_line = output.substr(output.rfind('\n') + 1);
  expect(last_line.ends_with(".so"), output.c_str());
  void* library = dlopen(last_line.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  return library;
}

}  // namespace stand_in::level_zero

#include "tensor/sources.hpp"

#include <cctype>
#include <set>
#include <vector>

// Declares the bytes that the build has embedded, and a function that returns them as text.
#define YOKE_EMBEDDED(name)                                                                  \
  extern "C" const unsigned char yoke_##name##_source[];                                     \
  extern "C" const std::size_t yoke_##name##_source_size;                                    \
  static std::string_view name##_text() {                                                    \
    return {reinterpret_cast<const char*>(yoke_##name##_source), yoke_##name##_source_size}; \
  }

YOKE_EMBEDDED(prelude)
YOKE_EMBEDDED(philox)
YOKE_EMBEDDED(special)
YOKE_EMBEDDED(strided)
YOKE_EMBEDDED(matmul)

namespace yoke::tensor {
namespace {

constexpr std::string_view kMathPrefix = "real_";

using Names = std::set<std::string_view>;

std::vector<std::string_view> identifiers_in(std::string_view code) {
  std::vector<std::string_view> found;
  for (std::size_t begin = 0, end = 0; begin < code.size(); begin = ++end) {
    while (end < code.size() && (std::isalnum(code[end]) != 0 || code[end] == '_')) ++end;
    if (end > begin) found.push_back(code.substr(begin, end - begin));
  }
  return found;
}

// Returns the math functions that stand in the code, without their prefix.
Names math_names_in(std::string_view code) {
  Names names;
  for (const std::string_view name : identifiers_in(code)) {
    if (name.starts_with(kMathPrefix)) names.insert(name.substr(kMathPrefix.size()));
  }
  return names;
}

const Names& basic_functions() {
  static const auto* const names = new Names(math_names_in(prelude_text()));
  return *names;
}

const Names& special_functions() {
  static const auto* const names = new Names(math_names_in(special_text()));
  return *names;
}

}  // namespace

std::string_view strided_template() { return strided_text(); }
std::string_view matmul_template() { return matmul_text(); }

std::string prelude_for(std::string_view text) {
  std::string prelude(prelude_text());
  if (mentions(text, "yoke_philox")) prelude += philox_text();
  for (const std::string_view name : math_names_in(text)) {
    if (!basic_functions().contains(name)) return prelude.append(special_text());
  }
  return prelude;
}

std::string with_own_math(std::string_view code) {
  std::string result;
  std::size_t copied = 0;
  for (const std::string_view name : identifiers_in(code)) {
    const auto begin = static_cast<std::size_t>(name.data() - code.data());
    const bool is_math = basic_functions().contains(name) || special_functions().contains(name);
    if (!is_math || !code.substr(begin + name.size()).starts_with('(')) continue;
    result.append(code.substr(copied, begin - copied)).append(kMathPrefix);
    copied = begin;
  }
  return result.append(code.substr(copied));
}

bool mentions(std::string_view code, std::string_view name) {
  const auto continues = [&](std::size_t at) {
    return at < code.size() && (std::isalnum(code[at]) != 0 || code[at] == '_');
  };
  for (std::size_t at = code.find(name); at != std::string_view::npos;
       at = code.find(name, at + 1)) {
    if (!continues(at - 1) && !continues(at + name.size())) return true;
  }
  return false;
}

}  // namespace yoke::tensor

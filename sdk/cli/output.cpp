#include "cli/output.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>

#include "base/fail.hpp"

namespace yoke::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    detail::fail_system("write the output");
  }
}

void print_json(const Json& document) {
  print(document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    result += code < 0x20 || code == 0x7f ? fmt::format("\\x{:02x}", code) : std::string{letter};
  }
  return result;
}

}  // namespace yoke::cli

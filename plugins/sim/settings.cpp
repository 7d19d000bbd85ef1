#include "sim/settings.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>

namespace yoke::sim {
namespace {

constexpr std::string_view kFeatures =
    "streams signals kernels generator sharing peers pinned registration memory_use lookup "
    "addresses f64 stream_query copy_strided programs library collectives map_host";
constexpr std::string_view kFaults =
    "work init init_device allocate release copy allocate_pinned register_host create_stream "
    "copy_async create_event record_event reduce fill fill_random export_memory import_memory "
    "enable_peer create_signal wait_signal copy_strided compile launch matmul convolution "
    "map_host create_communicator enqueue_collective progress link";

[[noreturn]] void refuse(const char* key, std::string_view text, std::string_view wanted) {
  throw plugin::Failure(YOKE_INVALID_ARGUMENT, std::string("YOKE_SIM_") + key + " has \"" +
                                                   std::string(text) + "\", but wants " +
                                                   std::string(wanted));
}

bool is_among(std::string_view words, const std::string& word) {
  return (' ' + std::string(words) + ' ').find(' ' + word + ' ') != std::string::npos;
}

// Returns the setting trimmed, in lower case, and with commas as spaces.
std::string read(const plugin::Host& host, const char* key) {
  const char* value = host.setting(key);
  std::string text = value != nullptr ? value : "";
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    if (letter == ',' || letter == '\r' || letter == '\n' || letter == '\t') letter = ' ';
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

std::uint64_t number(const char* key, std::string_view text, std::uint64_t most) {
  std::uint64_t value = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size() || value > most) {
    refuse(key, text, "a whole number up to " + std::to_string(most));
  }
  return value;
}

std::uint64_t number(const plugin::Host& host, const char* key, std::uint64_t default_value,
                     std::uint64_t most) {
  const std::string text = read(host, key);
  return text.empty() ? default_value : number(key, text, most);
}

std::uint64_t size(const std::string& text) {
  if (text.empty()) return std::uint64_t{16} << 30;
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  std::string unit = text.substr(digits);
  std::erase(unit, ' ');
  if (digits == 0 || !(unit.empty() || is_among("b k kb kib m mb mib g gb gib", unit))) {
    refuse("MEMORY", text, "a size such as 512M or 16G");
  }
  const std::size_t shift = unit.empty() ? 0 : 10 * std::string_view("bkmg").find(unit[0]);
  return number("MEMORY", text.substr(0, digits), std::uint64_t{1} << (40 - shift)) << shift;
}

}  // namespace

Settings::Settings(const plugin::Host& host)
    : devices(static_cast<std::int32_t>(number(host, "DEVICES", 2, 64))),
      memory(size(read(host, "MEMORY"))),
      seed(number(host, "SEED", 0, UINT64_MAX)),
      longest_delay(number(host, "DELAY", 200, 1'000'000)) {
  if (const std::string threads = read(host, "THREADS"); threads == "serial") {
    threading = 0;
  } else if (threads == "one") {
    threading = YOKE_PLUGIN_ONE_THREAD;
  } else if (!threads.empty() && threads != "safe") {
    refuse("THREADS", threads, "safe, serial or one");
  }

  if (const char* command = host.setting("COMPILER")) compiler = command;

  std::istringstream features(read(host, "DISABLE"));
  for (std::string feature; features >> feature;) {
    if (!is_among(kFeatures, feature))
      refuse("DISABLE", feature, "some of: " + std::string(kFeatures));
    disabled.insert(feature);
  }
  if (!has("streams")) disabled.insert({"signals", "collectives"});

  if (const std::string fault = read(host, "FAULT"); !fault.empty()) {
    const std::size_t colon = fault.find(':');
    faulty_hook = fault.substr(0, colon);
    faulty_call =
        colon == std::string::npos ? 1 : number("FAULT", fault.substr(colon + 1), UINT64_MAX);
    if (!is_among(kFaults, faulty_hook) || faulty_call == 0) {
      refuse("FAULT", fault,
             "NAME or NAME:N, with N from 1 and NAME among: " + std::string(kFaults));
    }
  }
}

}  // namespace yoke::sim

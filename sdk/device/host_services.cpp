#include "device/host_services.hpp"

#include <array>
#include <cstdlib>

#include "base/fail.hpp"
#include "base/log.hpp"
#include "base/text.hpp"

namespace yoke::detail {
namespace {

// This is no std::string, since hooks also run after a thread's destructors have.
thread_local std::array<char, 1024> hook_message;

void write_log(YokeLogLevel level, const char* plugin, const char* message) noexcept {
  if (plugin == nullptr || message == nullptr) return;
  const bool known = level >= YOKE_LOG_TRACE && level <= YOKE_LOG_ERROR;
  log(known ? static_cast<Level>(level) : Level::error, "{}: {}", plugin, message);
}

YokeStatus attach_message(YokeStatus status, const char* message) noexcept {
  store_text(hook_message, message != nullptr ? message : "");
  return status;
}

const char* plugin_setting(const char* plugin, const char* key) noexcept {
  if (plugin == nullptr || key == nullptr) return nullptr;
  const char* value = std::getenv(upper_case(fmt::format("YOKE_{}_{}", plugin, key)).c_str());
  return value != nullptr && *value != '\0' ? value : nullptr;
}

struct Meaning {
  ErrorCode code;
  const char* words;
};

Meaning meaning_of(YokeStatus status) {
  switch (status) {
    case YOKE_OK: return {ErrorCode::device_failed, "success"};
    case YOKE_FAILED: return {ErrorCode::device_failed, "device error"};
    case YOKE_INVALID_ARGUMENT: return {ErrorCode::invalid_argument, "invalid argument"};
    case YOKE_OUT_OF_MEMORY: return {ErrorCode::out_of_memory, "out of memory"};
    case YOKE_UNSUPPORTED: return {ErrorCode::unsupported, "unsupported"};
    case YOKE_NOT_READY: return {ErrorCode::device_failed, "not ready"};
    case YOKE_DEVICE_LOST: return {ErrorCode::device_failed, "device lost"};
    case YOKE_UNAVAILABLE: return {ErrorCode::unavailable, "unavailable"};
    default: return {ErrorCode::device_failed, nullptr};
  }
}

}  // namespace

const YokeHost* host_services() {
  static constexpr YokeHost kHost = {sizeof(YokeHost), YOKE_ABI_MAJOR, YOKE_ABI_MINOR,
                                     write_log,        attach_message, plugin_setting};
  return &kHost;
}

std::string take_hook_message() {
  std::string message = load_text(hook_message);
  hook_message[0] = '\0';
  return message;
}

std::string Outcome::text() const {
  const char* words = meaning_of(status).words;
  const std::string kind = words != nullptr ? words : fmt::format("unknown status {}", status);
  return message.empty() ? kind : fmt::format("{} ({})", message, kind);
}

void Outcome::check(std::string_view subject, std::string_view action) const {
  if (!ok()) fail(meaning_of(status).code, "{}: {} failed: {}", subject, action, text());
}

}  // namespace yoke::detail

#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <mutex>

#include "base/settings.hpp"
#include "base/text.hpp"

namespace yoke::detail {
namespace {

// This sink writes each line with one system call. Unlike spdlog's console sinks it shares no
// static state, so it works during exit.
class StandardErrorSink : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
  }
  void flush_() override {}
};

// Yoke's logger stays outside spdlog's registry, which belongs to the program.
spdlog::logger* make_logger() {
  const auto setting = read_setting("YOKE_LOG");
  const std::string wanted = lower_case(setting.value_or("off"));
  if (wanted == "off" || wanted == "0") return nullptr;
  auto* logger = new spdlog::logger("yoke", std::make_shared<StandardErrorSink>());
  const auto rank = read_setting("YOKE_RANK");
  const auto number = parse_integer(rank.value_or(""));
  logger->set_pattern(
      fmt::format("[%T.%e yoke {} %l] %v", number ? fmt::format("rank {}", *number) : "pid %P"));
  logger->set_level(spdlog::level::from_str(wanted));
  if (logger->level() == spdlog::level::off) {
    logger->set_level(spdlog::level::warn);
    logger->warn("YOKE_LOG is \"{}\", but must be trace, debug, info, warning, error or off",
                 *setting);
  }
  return logger;
}

spdlog::logger* logger() {
  static spdlog::logger* const instance = make_logger();
  return instance;
}

spdlog::level::level_enum to_spdlog(Level level) {
  return static_cast<spdlog::level::level_enum>(level);
}

}  // namespace

bool log_enabled(Level level) noexcept {
  return logger() != nullptr && logger()->should_log(to_spdlog(level));
}

void log_formatted(Level level, fmt::string_view format, fmt::format_args values) noexcept {
  logger()->log(to_spdlog(level), fmt::vformat(format, values));
}

}  // namespace yoke::detail

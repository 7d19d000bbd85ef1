#include <yoke/error.hpp>

#include <array>

namespace yoke {

struct Error::Details {
  ErrorCode code;
  std::vector<int> ranks;
};

Error::Error(ErrorCode code, const std::string& message, std::vector<int> ranks)
    : std::runtime_error(message),
      details_(std::make_shared<Details>(Details{code, std::move(ranks)})) {}

ErrorCode Error::code() const noexcept { return details_->code; }

const std::vector<int>& Error::ranks() const noexcept { return details_->ranks; }

const char* name_of(ErrorCode code) noexcept {
  static constexpr std::array kNames = {
      "invalid_argument", "out_of_memory",       "mismatch",   "peer_failed", "timeout",
      "aborted",          "cancelled",           "bad_plugin", "unavailable", "unsupported",
      "device_failed",    "failed_precondition", "system"};
  const auto index = static_cast<std::size_t>(code);
  return index < kNames.size() ? kNames[index] : "unknown";
}

}  // namespace yoke

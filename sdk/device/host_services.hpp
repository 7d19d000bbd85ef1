// The services that Yoke offers to a plugin, and the results of the plugin's hooks.
#pragma once

#include <yoke/plugin.h>

#include <string>
#include <string_view>

namespace yoke::detail {

const YokeHost* host_services();

// Returns and forgets the text that a hook on this thread passed to YokeHost.fail.
std::string take_hook_message();

// A hook's status, with its message.
struct [[nodiscard]] Outcome {
  YokeStatus status = YOKE_OK;
  std::string message;

  bool ok() const { return status == YOKE_OK; }
  bool declined() const { return status == YOKE_UNSUPPORTED; }
  // Returns the status in words, with the message if there is one.
  std::string text() const;
  // Unless the status is ok, throws "<subject>: <action> failed: <text>" with the matching code.
  void check(std::string_view subject, std::string_view action) const;
};

}  // namespace yoke::detail

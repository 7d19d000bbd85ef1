// The one exception that Yoke throws.
#pragma once

#if __cplusplus < 202002L
#error "Yoke needs C++20: compile with -std=c++20"
#endif

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#define YOKE_API __attribute__((visibility("default")))
#define YOKE_LOCAL __attribute__((visibility("hidden")))

namespace yoke {

enum class ErrorCode {
  invalid_argument,
  out_of_memory,
  mismatch,     // Ranks disagree about a call.
  peer_failed,  // A rank died, or left while it was still needed.
  timeout,
  aborted,
  cancelled,
  bad_plugin,           // A plugin can't be loaded, or broke its contract.
  unavailable,          // This machine has no driver for the plugin.
  unsupported,          // The device can't do this, and Yoke has no default for it.
  device_failed,        // A hook reported a fault.
  failed_precondition,  // The call is valid, but not in this state, such as after a fork.
  system,               // The operating system refused something.
};

class YOKE_API Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message, std::vector<int> ranks = {});

  ErrorCode code() const noexcept;
  // Returns the ranks at fault, in ascending order. The list is empty if the error is about no
  // rank.
  const std::vector<int>& ranks() const noexcept;

 private:
  struct Details;
  std::shared_ptr<const Details> details_;
};

// Returns the enumerator's name.
YOKE_API const char* name_of(ErrorCode code) noexcept;

}  // namespace yoke

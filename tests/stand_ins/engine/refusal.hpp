// The engine's errors. Each stand-in turns a reason into its vendor's documented code.
#pragma once

namespace stand_in {

enum class Reason {
  invalid_value,
  invalid_handle,
  out_of_memory,
  already_registered,
  not_registered,
  illegal_address,  // Work reached for memory that its device doesn't have.
  trapped,          // A kernel ended itself.
};

// This is thrown to the caller. If work on a stream throws it, it becomes the failure of that
// stream's device.
struct Refusal {
  Reason reason;
  const char* detail;
};

}  // namespace stand_in

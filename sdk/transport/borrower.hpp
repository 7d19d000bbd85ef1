// Other ranks' segments, opened in this process and kept open for the next call.
#pragma once

#include <memory>

#include "base/settings.hpp"
#include "device/driver.hpp"
#include "transport/keyring.hpp"

namespace yoke::detail {

// While anyone holds one of these, the segment stays open and its owner's recall is refused.
using Borrowed = std::shared_ptr<const Allocation>;

// One communicator's use of the process's cache. A lender's segments are closed when the last
// Borrower that knows it is destroyed.
class Borrower {
 public:
  explicit Borrower(std::vector<PublicKey> lenders);
  Borrower(const Borrower&) = delete;
  Borrower& operator=(const Borrower&) = delete;
  ~Borrower();

  // Opens segment `id` of a lender through `driver`. Null if that is refused, or the lender is
  // silent or gone: the caller then stages the data, and finds out in its next wait.
  Borrowed borrow(int lender, std::uint64_t id, Driver& driver, Seconds timeout);

  // Closes what no call is reading. An open segment may keep all of a dead rank's memory alive.
  void close_idle();

 private:
  std::vector<PublicKey> lenders_;
  ProcessMark made_;
};

}  // namespace yoke::detail

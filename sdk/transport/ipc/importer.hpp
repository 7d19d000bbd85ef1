// Other ranks' segments, opened in this process and kept open for the next call.
#pragma once

#include <memory>

#include "base/settings.hpp"
#include "device/driver.hpp"
#include "transport/identity/keyring.hpp"

namespace yoke::detail {

// While anyone holds one of these, the segment stays open and its owner's recall is refused.
using ImportedSegment = std::shared_ptr<const Allocation>;

// One communicator's use of the process's cache. A lender's segments are closed when the last
// Borrower that knows it is destroyed.
class IpcImporter {
 public:
  explicit IpcImporter(std::vector<PublicKey> lenders);
  IpcImporter(const IpcImporter&) = delete;
  IpcImporter& operator=(const IpcImporter&) = delete;
  ~IpcImporter();

  // Opens segment `id` of a lender through `driver`. Null if that is refused, or the lender is
  // silent or gone: the caller then stages the data, and finds out in its next wait.
  ImportedSegment borrow(int lender, std::uint64_t id, Driver& driver, Seconds timeout);

  // Closes what no call is reading. An open segment may keep all of a dead rank's memory alive.
  void close_idle();

 private:
  std::vector<PublicKey> lenders_;
  ProcessMark made_;
};

}  // namespace yoke::detail

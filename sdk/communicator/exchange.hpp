// Sends and receives that are carried out together.
#pragma once

#include "communicator/state.hpp"

namespace yoke::detail {

// A send carries what its memory held when the exchange began. So one that overlaps a receive goes
// from a copy.
class Exchange {
 public:
  // Bad arguments, such as two receives that overlap, fail the communicator.
  Exchange(CommunicatorState& state, std::span<const Send> sends, std::span<const Recv> recvs);

  std::span<const Transfer> transfers() const { return transfers_; }
  // Returns each receive's source. Call it once.
  std::vector<int> run();

 private:
  void find_overlaps();
  void send_from_copies();
  PointerInfo copy_of(const Transfer& send);

  CommunicatorState& state_;
  std::vector<Transfer> transfers_;  // The receives come first.
  std::size_t recvs_;
  std::vector<Transfer*> overwritten_;  // The sends that overlap a receive.
  std::vector<Buffer> device_copies_;
  std::vector<std::unique_ptr<std::byte[]>> host_copies_;
};

}  // namespace yoke::detail

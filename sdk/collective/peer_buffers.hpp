// Other ranks' buffers, mapped here for the length of one call.
#pragma once

#include "collective/workspace.hpp"

namespace yoke::detail {

class PeerBuffers {
 public:
  // What this rank brings to the call.
  struct Offer {
    const Place* input = nullptr;  // Null where no other rank reads it.
    const Place* output = nullptr;
    const Place* own = nullptr;  // Memory that this rank reads into, which the host must address.
  };

  explicit PeerBuffers(Workspace& workspace) : workspace_(workspace) {}

  // Begins the call, and tries to map every offered buffer on every rank. All ranks get the same
  // answer; if it is no, the call goes on through the board.
  bool begin(const Offer& offer);

  const std::byte* input(int rank) const { return inputs_[static_cast<std::size_t>(rank)]; }
  const std::byte* output(int rank) const { return outputs_[static_cast<std::size_t>(rank)]; }

  // The step after which no rank reads another's buffers.
  void finish();

 private:
  struct Location {
    std::uint64_t segment;  // kNothing, kPrivate or an id.
    std::uint64_t offset;
  };
  using Locations = std::array<Location, 2>;

  static Location locate(const Place* place);
  Locations locations_of(int rank) const;
  bool map(int rank, const Location& location, Driver& driver, const std::byte*& address);

  Workspace& workspace_;
  std::array<const std::byte*, kMaxRanks> inputs_;
  std::array<const std::byte*, kMaxRanks> outputs_;
};

}  // namespace yoke::detail

#include "collective/peer_buffers.hpp"

#include "transport/lender.hpp"

namespace yoke::detail {
namespace {

constexpr std::uint64_t kNothing = 0;
constexpr std::uint64_t kPrivate = UINT64_MAX;

}  // namespace

PeerBuffers::Location PeerBuffers::locate(const Place* place) {
  if (place == nullptr) return {kNothing, 0};
  if (place->driver == nullptr || place->segment == nullptr || !place->host_addressable ||
      !lend(*place->segment)) {
    return {kPrivate, 0};
  }
  return {place->segment->id, place->offset()};
}

PeerBuffers::Locations PeerBuffers::locations_of(int rank) const {
  return *record_from<Locations>(workspace_.team.inbox(rank).small);
}

bool PeerBuffers::map(int rank, const Location& location, Driver& driver,
                      const std::byte*& address) {
  if (location.segment == kNothing) return true;
  Borrowed segment = workspace_.borrower.borrow(rank, location.segment, driver);
  if (!segment) return false;
  address = segment->base() + location.offset;
  workspace_.borrowed.push_back(std::move(segment));
  return true;
}

bool PeerBuffers::begin(const Offer& offer) {
  Team& team = workspace_.team;
  Locations mine{locate(offer.input), locate(offer.output)};
  if (!offer.own->host_addressable) mine[0].segment = kPrivate;
  std::memcpy(team.outbox().small.data(), &mine, sizeof mine);
  team.begin();

  for (int rank = 0; rank < team.size(); ++rank) {
    const Locations theirs = rank == team.rank() ? mine : locations_of(rank);
    if (theirs[0].segment == kPrivate || theirs[1].segment == kPrivate) return false;
  }

  Driver& driver = offer.own->driver != nullptr ? *offer.own->driver : workspace_.driver;
  bool mapped = driver.info().host_addressable;
  for (int rank = 0; rank < team.size() && mapped; ++rank) {
    if (rank == team.rank()) continue;
    const Locations theirs = locations_of(rank);
    const auto index = static_cast<std::size_t>(rank);
    mapped = map(rank, theirs[0], driver, inputs_[index]) &&
             map(rank, theirs[1], driver, outputs_[index]);
  }
  team.outbox().small[0] = static_cast<std::byte>(mapped);
  team.step();
  for (int rank = 0; rank < team.size(); ++rank) {
    if (rank != team.rank() && team.inbox(rank).small[0] == std::byte{0}) mapped = false;
  }
  if (!mapped) workspace_.borrowed.clear();
  return mapped;
}

void PeerBuffers::finish() {
  // First, so that an owner who has returned can recall its segment.
  workspace_.borrowed.clear();
  workspace_.team.step();
}

}  // namespace yoke::detail

#include "communicator/exchange.hpp"

#include "base/fail.hpp"
#include "base/overlap.hpp"
#include "runtime/copy.hpp"

namespace yoke::detail {

Exchange::Exchange(CommunicatorState& state, std::span<const Send> sends,
                   std::span<const Recv> recvs)
    : state_(state), transfers_(sends.size() + recvs.size()), recvs_(recvs.size()) {
  auto transfer = transfers_.begin();
  for (const Recv& recv : recvs) {
    state.validate(*transfer++, false, recv.data, recv.source, recv.tag);
  }
  for (const Send& send : sends) {
    state.validate(*transfer++, true, send.data, send.destination, send.tag);
  }
  try {
    find_overlaps();
  } catch (...) {
    state_.group().errors.fail_with_current(state_.group().describe("exchange"));
  }
}

void Exchange::find_overlaps() {
  const std::span sends = std::span(transfers_).subspan(recvs_);
  if (recvs_ == 0) return;
  // The usual case needs no index, and so allocates nothing.
  if (recvs_ == 1) {
    for (Transfer& send : sends) {
      if (send.range().overlaps(transfers_[0].range())) overwritten_.push_back(&send);
    }
    return;
  }
  std::vector<AddressRange> ranges;
  ranges.reserve(recvs_);
  for (const Transfer& recv : std::span(transfers_).first(recvs_)) ranges.push_back(recv.range());
  const RangeIndex written(ranges);
  if (const auto pair = written.find_overlap()) {
    fail(ErrorCode::invalid_argument, "the memory of receives {} and {} overlaps", pair->first,
         pair->second);
  }
  for (Transfer& send : sends) {
    if (written.overlaps(send.range())) overwritten_.push_back(&send);
  }
}

std::vector<int> Exchange::run() {
  if (!overwritten_.empty()) send_from_copies();
  state_.p2p().run(transfers_);
  std::vector<int> sources(recvs_);
  std::ranges::transform(std::span(transfers_).first(recvs_), sources.begin(), &Transfer::peer);
  return sources;
}

void Exchange::send_from_copies() {
  try {
    // Sends of the same data to several ranks share a copy.
    std::map<std::pair<const std::byte*, std::size_t>, PointerInfo> copies;
    for (Transfer* send : overwritten_) {
      const auto [entry, is_new] = copies.try_emplace({send->buffer.address, send->bytes()});
      if (is_new) entry->second = copy_of(*send);
      send->buffer = entry->second;
    }
  } catch (...) {
    state_.group().errors.fail_with_current(state_.group().describe("exchange"));
  }
}

// The copy is on the same device if that has room, so that the data takes the same path.
PointerInfo Exchange::copy_of(const Transfer& send) {
  PointerInfo pointer;
  if (const Driver* driver = send.buffer.driver) {
    try {
      const Buffer& buffer =
          device_copies_.emplace_back(device(driver->name()).allocate(send.bytes()));
      pointer = locate(buffer.data(), buffer.size(), "a copy");
    } catch (const Error& error) {
      if (error.code() != ErrorCode::out_of_memory) throw;
    }
  }
  if (pointer.address == nullptr) {
    host_copies_.push_back(std::make_unique_for_overwrite<std::byte[]>(send.bytes()));
    pointer.address = host_copies_.back().get();
  }
  copy(pointer, send.buffer, send.bytes());
  return pointer;
}

}  // namespace yoke::detail

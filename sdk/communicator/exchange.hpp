// Sends and receives that are carried out together.
#pragma once

#include "communicator/state.hpp"

namespace yoke::detail {

// A send carries what its memory held when the exchange began. So one that overlaps a receive goes
// from a copy.
class Exchange {
 public:
  // Bad arguments, such as two receives that overlap, fail the communicator.
  Exchange(CommunicatorState& state, std::span<const Send> sends, std::span<const Recv> recvs)
      : state_(state), transfers_(sends.size() + recvs.size()), recvs_(recvs.size()) {
    auto transfer = transfers_.begin();
    for (const Recv& recv : recvs) {
      state.validate(*transfer++, false, recv.data, recv.source, recv.tag);
    }
    for (const Send& send : sends) {
      state.validate(*transfer++, true, send.data, send.destination, send.tag);
    }
    guarded(&Exchange::find_overlaps);
  }

  std::span<const Transfer> transfers() const { return transfers_; }
  // Returns each receive's source. Call it once.
  std::vector<int> run() {
    if (!overwritten_.empty()) guarded(&Exchange::send_from_copies);
    state_.p2p().run(transfers_);
    std::vector<int> sources(recvs_);
    std::ranges::transform(std::span(transfers_).first(recvs_), sources.begin(), &Transfer::peer);
    return sources;
  }

 private:
  void find_overlaps() {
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

  void send_from_copies() {
    // Sends of the same data to several ranks share a copy.
    std::map<std::pair<const std::byte*, std::size_t>, PointerInfo> copies;
    for (Transfer* send : overwritten_) {
      const auto [entry, is_new] = copies.try_emplace({send->buffer.address, send->bytes()});
      if (is_new) entry->second = copy_of(*send);
      send->buffer = entry->second;
    }
  }

  // The other ends would wait, so a failure here becomes the communicator's error.
  void guarded(void (Exchange::*work)()) try { (this->*work)(); } catch (...) {
    state_.group().errors.fail_with_current(state_.group().describe("exchange"));
  }

  // The copy is on the same device if that has room, so that the data takes the same path.
  PointerInfo copy_of(const Transfer& send) {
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

  CommunicatorState& state_;
  std::vector<Transfer> transfers_;  // The receives come first.
  std::size_t recvs_;
  std::vector<Transfer*> overwritten_;  // The sends that overlap a receive.
  std::vector<Buffer> device_copies_;
  std::vector<std::unique_ptr<std::byte[]>> host_copies_;
};

}  // namespace yoke::detail

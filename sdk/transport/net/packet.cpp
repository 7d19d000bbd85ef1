#include "transport/net/packet.hpp"

#include <bit>
#include <mutex>
#include <new>
#include <utility>

#include "base/immortal.hpp"
#include "base/spin_lock.hpp"

namespace yoke::detail {
namespace {

// Keeps packets' memory, which would otherwise go back to the system and have to fault in again.
class BlockPool {
 public:
  std::byte* take(std::size_t payload_bytes) {
    const std::size_t size = class_of(payload_bytes);
    {
      const std::lock_guard lock(mutex_);
      taken_ += payload_bytes;
      if (Spare* spare = spares_.at(size)) {
        spares_[size] = spare->next;
        kept_ -= bytes_in(size);
        return reinterpret_cast<std::byte*>(spare);
      }
    }
    return static_cast<std::byte*>(::operator new(bytes_in(size), kAlignment));
  }

  void give(std::byte* block, std::size_t payload_bytes) {
    const std::size_t size = class_of(payload_bytes);
    const std::lock_guard lock(mutex_);
    if (kept_ >= kMostKept) return ::operator delete(block, kAlignment);
    kept_ += bytes_in(size);
    spares_[size] = new (block) Spare{spares_[size]};
  }

  std::uint64_t taken() {
    const std::lock_guard lock(mutex_);
    return taken_;
  }

 private:
  struct Spare {
    Spare* next;
  };
  static constexpr std::size_t kMostKept = 8 * kMiB;
  static constexpr std::align_val_t kAlignment{kCacheLine};

  static std::size_t class_of(std::size_t payload_bytes) {
    return static_cast<std::size_t>(std::countr_zero(std::bit_ceil(payload_bytes)));
  }
  static std::size_t bytes_in(std::size_t size) {
    return sizeof(PacketHeader) + (std::size_t{1} << size);
  }

  SpinLock mutex_;
  std::array<Spare*, std::bit_width(Packet::kLongestPayload)> spares_{};
  std::size_t kept_ = 0;
  std::uint64_t taken_ = 0;
};

}  // namespace

Packet::Packet(std::size_t payload_bytes)
    : block_(immortal<BlockPool>().take(payload_bytes),
             Recycle{sizeof(PacketHeader) + payload_bytes}) {
  new (block_.get()) PacketHeader{};
}

std::uint64_t Packet::bytes_made() { return immortal<BlockPool>().taken(); }

void Packet::Recycle::operator()(std::byte* block) const noexcept {
  immortal<BlockPool>().give(block, bytes - sizeof(PacketHeader));
}

}  // namespace yoke::detail

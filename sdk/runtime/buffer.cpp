#include <yoke/device.hpp>
#include <yoke/memory.hpp>
#include <yoke/observer.hpp>

#include "base/fail.hpp"
#include "memory/address_map.hpp"
#include "runtime/contexts.hpp"

namespace yoke {

Buffer::Buffer(Buffer&& other) noexcept
    : data_(std::exchange(other.data_, nullptr)),
      size_(std::exchange(other.size_, 0)),
      block_(std::exchange(other.block_, nullptr)),
      allocator_(other.allocator_) {}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
  Buffer taken(std::move(other));
  std::swap(data_, taken.data_);
  std::swap(size_, taken.size_);
  std::swap(block_, taken.block_);
  std::swap(allocator_, taken.allocator_);
  return *this;
}

Buffer::~Buffer() {
  if (block_ != nullptr) allocator_->free(*block_);
}

void Buffer::resize(std::size_t bytes) {
  if (bytes == size_) return;
  if (allocator_ == nullptr) {
    detail::fail(ErrorCode::failed_precondition,
                 "resize: this buffer is on no device; start from Device::allocate(0)");
  }
  if (block_ != nullptr && allocator_->is_held(*block_)) {
    detail::fail(ErrorCode::failed_precondition,
                 "resize: a message or a reducer is using this buffer where it is");
  }
  // The new buffer comes from the shared pool, since the copy is on no stream.
  Buffer resized = detail::Access::allocate(*allocator_, bytes);
  if (block_ != nullptr && bytes != 0) {
    for (const auto& stream : allocator_->users_of(*block_)) {
      if (!stream) continue;
      stream->record_event()->wait();
      allocator_->record_use(resized.data_, stream);
    }
    copy(resized.data_, data_, std::min(size_, bytes));
  }
  *this = std::move(resized);
}

void* Buffer::release() noexcept {
  if (block_ != nullptr) allocator_->disown(*std::exchange(block_, nullptr));
  size_ = 0;
  return std::exchange(data_, nullptr);
}

void deallocate(void* data) {
  if (data == nullptr) return;
  detail::CachingAllocator* owner = detail::AddressMap::instance().owner_of(data);
  if (owner == nullptr) {
    detail::fail(ErrorCode::invalid_argument,
                 "deallocate: {} was not allocated by Yoke, or was freed already", data);
  }
  if (owner->driver().plugin().usable()) owner->free(owner->reclaim(data));
}

MemoryPool::MemoryPool() {
  static std::atomic<std::uint64_t> last_id{0};
  id_ = ++last_id;
}

MemoryPool::~MemoryPool() {
  for (detail::CachingAllocator* owner : detail::AddressMap::instance().owners())
    owner->dissolve(id_);
}

Buffer MemoryPool::allocate(const Stream& stream, std::size_t bytes) const {
  using detail::Access;
  return Access::allocate(Access::context(stream.device()).memory, bytes, Access::impl(stream),
                          id_);
}

std::size_t device_buffer_size(const void* address) {
  detail::CachingAllocator* owner = detail::AddressMap::instance().owner_of(address);
  if (owner == nullptr || owner->kind() != MemoryKind::device || !owner->driver().plugin().usable())
    return 0;
  return owner->find(address).size;
}

}  // namespace yoke

#include <yoke/device.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "runtime/registry.hpp"

namespace yoke {

using detail::Access;

const std::string& Device::name() const noexcept { return context_->driver.name(); }
int Device::index() const noexcept { return context_->driver.index(); }
const DeviceInfo& Device::info() const noexcept { return context_->driver.info(); }

Buffer Device::allocate(std::size_t bytes) const {
  return bytes == 0 ? Buffer() : Access::buffer(context_->allocator.allocate(bytes));
}

void Device::empty_cache() const { context_->allocator.empty_cache(); }

Buffer::Buffer(Buffer&& other) noexcept
    : data_(std::exchange(other.data_, nullptr)),
      size_(std::exchange(other.size_, 0)),
      block_(std::exchange(other.block_, nullptr)) {}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
  Buffer taken(std::move(other));
  std::swap(data_, taken.data_);
  std::swap(size_, taken.size_);
  std::swap(block_, taken.block_);
  return *this;
}

Buffer::~Buffer() {
  if (block_ != nullptr) block_->segment->owner.free(*block_);
}

Device device(std::string_view name) {
  const std::size_t colon = name.find(':');
  const auto index =
      colon == std::string_view::npos ? 0 : detail::parse_integer(name.substr(colon + 1));
  if (name.empty() || colon == 0 || !index) {
    detail::fail(ErrorCode::invalid_argument,
                 R"("{}" is no device name: write "plugin" or "plugin:index", such as "cpu:0")",
                 name);
  }
  return Access::handle(detail::Registry::instance().by_name(name.substr(0, colon)).device(*index));
}

}  // namespace yoke

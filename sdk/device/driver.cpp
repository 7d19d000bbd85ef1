#include "device/driver.hpp"

#include <bit>

#include "base/fail.hpp"
#include "base/log.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace yoke::detail {
namespace {

YokeDeviceInfo describe(Plugin& plugin, int index) {
  YokeDeviceInfo description{};
  description.struct_size = sizeof description;
  plugin.call(plugin.lookup().describe, index, &description)
      .check(plugin.label(), fmt::format("describing device {}", index));
  if (description.alignment != 0 && !std::has_single_bit(description.alignment)) {
    fail(ErrorCode::bad_plugin, "{}: device {} has the alignment {}, which is no power of two",
         plugin.label(), index, description.alignment);
  }
  return description;
}

Tables tables_of(const Plugin& plugin, int index, const YokeDeviceInfo& description) {
  try {
    return description.tables != nullptr ? Tables(description.tables) : plugin.tables();
  } catch (const Error& error) {
    fail(ErrorCode::bad_plugin, "{}, device {}: {}", plugin.label(), index, error.what());
  }
}

}  // namespace

Driver::Driver(Plugin& plugin, int index) : Driver(plugin, index, describe(plugin, index)) {}

Driver::Driver(Plugin& plugin, int index, const YokeDeviceInfo& description)
    : plugin_(plugin),
      index_(index),
      name_(fmt::format("{}:{}", plugin.name(), index)),
      tail_padding_(description.tail_padding),
      promised_alignment_(std::max<std::size_t>(description.alignment, 1)),
      tables_(tables_of(plugin, index, description)) {
  info_.name = load_text(description.name);
  info_.identity = load_text(description.identity);
  info_.host_addressable = description.host_addressable != 0;
  info_.alignment = promised_alignment_;
  info_.largest_allocation = description.largest_allocation;
  info_.lowest_priority = std::min(description.lowest_priority, 0);
  info_.highest_priority = std::max(description.highest_priority, 0);
}

void Driver::init_slowly() {
  const std::lock_guard lock(init_mutex_);
  if (!init_outcome_) {
    plugin_.mark_used();
    const auto hook = plugin_.lookup().init_device;
    init_outcome_ = hook != nullptr ? plugin_.call(hook, index_) : Outcome{};
    log(Level::debug, "{}: initialised: {}", name_, init_outcome_->text());
  }
  init_outcome_->check(name_, "initialising");
  ready_.store(true, std::memory_order_release);
}

Allocation Driver::allocate(std::size_t bytes) {
  Allocation allocation;
  YokeMemory& memory = allocation.memory;
  memory.bytes = bytes;
  call(tables_.allocator.allocate, tables_.has_sharing() ? YOKE_ALLOCATE_SHAREABLE : 0, &memory)
      .check(name_, "allocating " + format_bytes(bytes));
  if (memory.address == nullptr && (memory.handle == nullptr || info_.host_addressable)) {
    fail(ErrorCode::bad_plugin, "{}: allocate reported success but gave no address", name_);
  }
  try {
    if (address_of(memory.address) % promised_alignment_ != 0) {
      fail(ErrorCode::bad_plugin, "{}: allocate gave {}, but describe promised an alignment of {}",
           name_, memory.address, promised_alignment_);
    }
    if (memory.address == nullptr) allocation.stand_in = Mapping::inaccessible(bytes);
  } catch (...) {
    release(allocation);
    throw;
  }
  return allocation;
}

void Driver::release(const Allocation& allocation) noexcept {
  try {
    call(tables_.allocator.release, &allocation.memory).check(name_, "releasing memory");
  } catch (const std::exception& error) {
    log(Level::warning, "{}", error.what());
  }
}

void Driver::copy(const YokePointer& destination, const YokePointer& source, std::size_t bytes) {
  const Outcome outcome = call(tables_.allocator.copy, &destination, &source, bytes);
  if (!outcome.ok()) outcome.check(name_, "copying " + format_bytes(bytes));
}

}  // namespace yoke::detail

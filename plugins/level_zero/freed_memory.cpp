#include "level_zero/freed_memory.hpp"

#include <optional>

namespace yoke::level_zero {
namespace {

std::optional<std::uint64_t> allocation_id(ze_context_handle_t context, const void* address) {
  auto properties =
      typed<ze_memory_allocation_properties_t>(ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
  if (zeMemGetAllocProperties(context, address, &properties, nullptr) != ZE_RESULT_SUCCESS ||
      properties.type == ZE_MEMORY_TYPE_UNKNOWN) {
    return std::nullopt;
  }
  return properties.id;
}

}  // namespace

// This is called before the free, since another thread may be given the address right after it.
std::uint64_t FreedMemory::add(ze_context_handle_t context, void* base) {
  const std::uint64_t id = allocation_id(context, base).value_or(0);
  const std::lock_guard lock(mutex_);
  return ids_[base] = id;
}

void FreedMemory::drop_unless_kept(ze_context_handle_t context, void* base, std::uint64_t id) {
  if (allocation_id(context, base) == id) return;
  const std::lock_guard lock(mutex_);
  const auto found = ids_.find(base);
  if (found != ids_.end() && found->second == id) ids_.erase(found);
}

void* FreedMemory::reused(void* base) {
  const std::lock_guard lock(mutex_);
  ids_.erase(base);
  return base;
}

bool FreedMemory::has(const void* base, std::uint64_t id) const {
  const std::lock_guard lock(mutex_);
  const auto found = ids_.find(base);
  return found != ids_.end() && found->second == id;
}

}  // namespace yoke::level_zero

#include "runtime/copy.hpp"

#include <yoke/device.hpp>

#include <cstring>

#include "base/fail.hpp"

namespace yoke::detail {
namespace {

void copy_through_host(const PointerInfo& destination, const PointerInfo& source,
                       std::size_t bytes) {
  const std::size_t piece = std::min(bytes, 4 * kMiB);
  const auto stage = std::make_unique_for_overwrite<std::byte[]>(piece);
  for (std::size_t at = 0; at < bytes; at += piece) {
    const std::size_t length = std::min(piece, bytes - at);
    source.driver->copy(host_pointer(stage.get()), (source + at).pointer(), length);
    destination.driver->copy((destination + at).pointer(), host_pointer(stage.get()), length);
  }
}

}  // namespace

void copy(const PointerInfo& destination, const PointerInfo& source, std::size_t bytes) {
  if (bytes == 0) return;
  Driver* const to = destination.driver;
  Driver* const from = source.driver;
  if (to == nullptr && from == nullptr) {
    std::memcpy(destination.address, source.address, bytes);
  } else if (to != nullptr && from != nullptr && to->reaches(*from)) {
    to->copy(destination.pointer(), source.pointer(), bytes);
  } else if (from == nullptr || (to != nullptr && source.host_addressable)) {
    to->copy(destination.pointer(), host_pointer(source.address), bytes);
  } else if (to == nullptr || destination.host_addressable) {
    from->copy(host_pointer(destination.address), source.pointer(), bytes);
  } else {
    copy_through_host(destination, source, bytes);
  }
}

bool is_staged(const PointerInfo& destination, const PointerInfo& source) {
  return !destination.host_addressable && !source.host_addressable &&
         !destination.driver->reaches(*source.driver);
}

std::pair<PointerInfo, PointerInfo> locate_copy(void* destination, const void* source,
                                                std::size_t bytes) {
  const PointerInfo to = locate(destination, bytes, "copy: the destination");
  const PointerInfo from = locate(source, bytes, "copy: the source");
  if (destination != source && overlap(destination, source, bytes)) {
    fail(ErrorCode::invalid_argument, "copy: the {} bytes at {} overlap those at {}", bytes,
         destination, source);
  }
  return {to, from};
}

TraceEvent copy_event(const PointerInfo& destination, const PointerInfo& source,
                      std::size_t bytes) {
  const auto where = [](const PointerInfo& info) {
    return info.driver != nullptr ? info.driver->name() : "host";
  };
  return {"copy", "copy", fmt::format("from {} to {}", where(source), where(destination)), bytes};
}

}  // namespace yoke::detail

void yoke::copy(void* destination, const void* source, std::size_t bytes) {
  const auto [to, from] = detail::locate_copy(destination, source, bytes);
  if (destination == source) return;
  const detail::Span span(
      [&, &to = to, &from = from] { return detail::copy_event(to, from, bytes); });
  detail::copy(to, from, bytes);
}

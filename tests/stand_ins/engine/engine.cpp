#include "engine/engine.hpp"

#include <cstdlib>
#include <cstring>

namespace stand_in {

void Engine::copy(Stream& stream, const Span& destination, const Span& source,
                  std::uint64_t bytes) {
  if (bytes == 0) return;
  streams.enqueue(stream, [=] { std::memmove(destination.data(), source.data(), bytes); });
}

Engine& engine() {
  static const int devices = static_cast<int>(setting("STAND_IN_DEVICES", 2));
  static auto* const instance =
      new Engine{devices, {devices, setting("STAND_IN_MEMORY_MIB", 2048) << 20}, {}};
  return *instance;
}

std::array<std::uint8_t, 16> uuid_of(std::string_view vendor, int device) {
  std::array<std::uint8_t, 16> uuid{};
  vendor.copy(reinterpret_cast<char*>(uuid.data()), uuid.size() - 1);
  uuid.back() = static_cast<std::uint8_t>(device + 1);
  return uuid;
}

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr && *text != '\0' ? std::strtoull(text, nullptr, 10) : otherwise;
}

}  // namespace stand_in

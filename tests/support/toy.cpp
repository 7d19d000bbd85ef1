#include "support/toy.hpp"

#include <yoke/plugin.hpp>

#include <cstring>

namespace yoke::test {
namespace {

ToyControls controls;

struct Toy {
  static constexpr const char* name = "toy";

  static void count(std::int32_t* count) { *count = 2; }
  static void init_device(std::int32_t /*device*/) { ++controls.inits; }

  static void describe(std::int32_t device, YokeDeviceInfo* info) {
    plugin::set_text(info->name, "Toy");
    plugin::set_text(info->identity, "toy-" + std::to_string(device));
  }

  static YokeStatus allocate(std::int32_t /*device*/, std::uint32_t /*flags*/, YokeMemory* memory) {
    if (controls.in_use + memory->bytes > controls.capacity) return YOKE_OUT_OF_MEMORY;
    memory->handle = new std::byte[memory->bytes];
    controls.in_use += memory->bytes;
    ++controls.allocations;
    return YOKE_OK;
  }

  static void release(std::int32_t /*device*/, const YokeMemory* memory) {
    controls.in_use -= memory->bytes;
    delete[] static_cast<std::byte*>(memory->handle);
  }

  static void copy(std::int32_t /*device*/, const YokePointer* destination,
                   const YokePointer* source, std::uint64_t bytes) {
    if (controls.copies_fail) throw plugin::Failure(YOKE_DEVICE_LOST, "the toy broke");
    const auto resolve = [](const YokePointer* pointer) {
      return pointer->on_device != 0 ? static_cast<std::byte*>(pointer->handle) + pointer->offset
                                     : pointer->address;
    };
    std::memcpy(resolve(destination), resolve(source), bytes);
  }
};

}  // namespace

ToyControls& toy() {
  [[maybe_unused]] static const Hooks registered = register_plugin(plugin::entry<Toy>);
  return controls;
}

}  // namespace yoke::test

// A whole Yoke device from the five required hooks. Its "device memory" is malloc's: put calls to
// your driver in their place. A method with the name of any further hook in <yoke/plugin.h> becomes
// that hook, and what it throws becomes a status.
#include <yoke/plugin.hpp>

#include <cstddef>
#include <cstdlib>
#include <cstring>

namespace {

struct Plugin {
  static constexpr const char* name = "minimal_cpp";
  static constexpr const char* version = "0.1.0";

  void count(int32_t* devices) { *devices = 1; }

  void describe(int32_t device, YokeDeviceInfo* info) {
    yoke::plugin::set_text(info->name, std::string("The ") + name + " device");
    // The same in every process: a UUID or a PCI address.
    yoke::plugin::set_text(info->identity, std::string(name) + '-' + std::to_string(device));
    info->alignment = alignof(std::max_align_t);
  }

  // Yoke caches memory, so this is called seldom and may be slow.
  void allocate(int32_t device, uint32_t flags, YokeMemory* memory) {
    memory->address = std::malloc(memory->bytes);
    if (memory->address == nullptr)
      throw yoke::plugin::Failure(YOKE_OUT_OF_MEMORY, "malloc failed");
  }

  void release(int32_t device, const YokeMemory* memory) { std::free(memory->address); }

  // Each side's on_device tells the direction. Return only when the bytes have arrived.
  void copy(int32_t device, const YokePointer* destination, const YokePointer* source,
            uint64_t bytes) {
    std::memcpy(destination->address, source->address, bytes);
  }
};

}  // namespace

YOKE_EXPORT_PLUGIN(Plugin)

// Device memory that two processes of one host both read and write, as with CUDA's IPC handles.
// Any thread may call anything here.
#pragma once

#include <yoke/device.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace yoke {

// The caller takes the handle and the descriptor to the other process.
struct MemoryExport {
  std::string handle;   // These are bytes, not text.
  int descriptor = -1;  // It is -1 if none is needed, and otherwise stays open while `hold` lives.
  // While this lives, the memory isn't reused, even if its buffer has been freed. Keep it until
  // every importer has closed the memory or ended.
  std::shared_ptr<const void> hold;
};

// Whether the device's plugin has the hooks for these functions.
YOKE_API bool can_share_memory(const Device& device);

// Exports the Buffer that contains `address`. Returns nothing if Yoke didn't allocate that memory,
// if it has only a handle, or if its plugin can't share it.
YOKE_API std::optional<MemoryExport> export_memory(const void* address);

// Opens another process's export as memory of `device`, and returns what corresponds to the
// exported address. The descriptor stays the caller's. Destroying the last copy of the result waits
// for the streams that use the memory, and closes it.
YOKE_API std::shared_ptr<void> import_memory(const Device& device, std::string_view handle,
                                             int descriptor);

}  // namespace yoke

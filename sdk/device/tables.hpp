// Validated copies of a plugin's tables of hooks, in the layout of this version of Yoke.
#pragma once

#include <yoke/plugin.h>

#include <algorithm>
#include <cstring>

namespace yoke::detail {

// Copies a struct from a plugin of any minor version. Fields that the plugin doesn't know are zero,
// and so is all of a missing table.
template <class Struct>
Struct adopt(const Struct* theirs) {
  Struct ours{};
  if (theirs != nullptr) {
    // Only whole words are copied, so that a wrong size can't leave half a pointer.
    const std::size_t known = theirs->struct_size / sizeof(void*) * sizeof(void*);
    std::memcpy(&ours, theirs, std::min(known, sizeof ours));
  }
  return ours;
}

// This and the constructor of Tables throw `bad_plugin` if a required hook is missing.
YokeLookupHooks adopt_lookup(const YokeLookupHooks* theirs);

struct Tables {
  explicit Tables(const YokeTables* theirs);

  bool has_streams() const { return streams.create_stream != nullptr; }
  bool has_sharing() const { return sharing.export_memory != nullptr; }
  bool has_signals() const { return signals.create_signal != nullptr; }
  bool has_programs() const { return programs.compile != nullptr; }
  bool has_collectives() const { return collectives.create_communicator != nullptr; }

  YokeAllocatorHooks allocator{};
  YokeGeneratorHooks generator{};
  YokeStreamHooks streams{};
  YokeKernelHooks kernels{};
  YokeSharingHooks sharing{};
  YokeSignalHooks signals{};
  YokeProgramHooks programs{};
  YokeLibraryHooks library{};
  YokeCollectiveHooks collectives{};
};

}  // namespace yoke::detail

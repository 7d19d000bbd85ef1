// Reading the buffers of other ranks on this host where they are, with no copy.
#pragma once

#include <yoke/device.hpp>

#include "memory/pointer_info.hpp"
#include "topology/local_rank.hpp"
#include "transport/ipc/import_cache.hpp"

namespace yoke::detail {

// What a rank tells another about a buffer.
struct BufferDescriptor {
  std::uint64_t segment;  // For other processes. It is 0 if they can't import the buffer.
  std::uint64_t offset;
  const PointerInfo* pointer;  // For ranks of the same process. It is null if there is no buffer.
};

// A buffer of this rank's that others may read while this lives.
class ExportedBuffer {
 public:
  // Device memory that Yoke didn't allocate can't be exported. A new buffer on the same device then
  // takes its place, and `with_contents` says whether that starts as a copy.
  ExportedBuffer(const PointerInfo& pointer, std::size_t bytes, bool to_other_processes,
                 bool with_contents, Seconds timeout);
  ExportedBuffer(const ExportedBuffer&) = delete;

  const PointerInfo& pointer() const { return pointer_; }
  BufferDescriptor descriptor() const {
    return {segment_, segment_ != 0 ? pointer_.offset() : 0, &pointer_};
  }

 private:
  PointerInfo pointer_;
  Buffer copy_;
  std::uint64_t segment_ = 0;
};

// Another rank's buffer, as this one reads it.
struct ImportedBuffer {
  PointerInfo pointer;
  ImportedSegment segment;
};

// One rank's use of the process's IpcImportCache. Any thread may call any method.
class PeerMemory {
 public:
  // `keys` has the key of each local rank's process, and `in_process` are the ranks of this one.
  PeerMemory(std::vector<PublicKey> keys, LocalRankSet in_process);
  ~PeerMemory();

  LocalRankSet in_process() const { return in_process_; }

  // Opens the owner's buffer for copies and kernels that write to `output`, or for `fallback` if
  // that is host memory. Returns nothing if the data has to be staged through shared memory
  // instead. An owner in this process must still be exporting the buffer.
  std::optional<ImportedBuffer> open(LocalRank owner, const BufferDescriptor& buffer,
                                     const PointerInfo& output, Driver& fallback, Seconds timeout);
  // Closes what no call is reading, since an import may keep all of a dead rank's memory alive.
  void close_idle();

 private:
  const std::vector<PublicKey> keys_;
  const LocalRankSet in_process_;
  const bool uses_cache_;  // It does unless all ranks are in this process.
};

}  // namespace yoke::detail

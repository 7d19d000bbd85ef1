// Reading other ranks' buffers where they are.
#pragma once

#include <yoke/device.hpp>

#include <optional>

#include "memory/pointer_info.hpp"
#include "transport/ipc/importer.hpp"
#include "transport/process_table.hpp"

namespace yoke::detail {

// Where a buffer is, as its rank tells another.
struct BufferDescriptor {
  std::uint64_t segment;  // For other processes. 0 if they can't open it.
  std::uint64_t offset;
  const PointerInfo* place;  // For the ranks of the same process. Null if there is no buffer.
};

// A buffer of this rank's that others may read while this lives.
class ExportedBuffer {
 public:
  // Device memory that Yoke didn't allocate can't be exported. Then a buffer on the same device
  // stands in for it, and `with_contents` says whether that starts as a copy.
  ExportedBuffer(const PointerInfo& place, std::size_t bytes, bool to_other_processes,
                 bool with_contents, Seconds timeout);
  ExportedBuffer(const ExportedBuffer&) = delete;
  ExportedBuffer& operator=(const ExportedBuffer&) = delete;

  const PointerInfo& place() const { return place_; }
  BufferDescriptor location() const {
    return {segment_, segment_ != 0 ? place_.offset() : 0, &place_};
  }

 private:
  PointerInfo place_;
  Buffer stand_in_;
  std::uint64_t segment_ = 0;
};

// Another rank's buffer, as this one reads it.
struct ImportedBuffer {
  PointerInfo place;
  ImportedSegment segment;
};

// Any thread may call any method.
class PeerMemory {
 public:
  // `processes` has the process of each rank. `timeout` is in seconds, and outlives this.
  PeerMemory(const ProcessTable& commons, const std::vector<int>& processes,
             const std::atomic<double>& timeout);

  // The ranks in this process.
  RankSet neighbours() const { return neighbours_; }

  // Opens `rank`'s buffer for copies and kernels that write to `own`, or for `usual` if that is the
  // host's memory. Nothing if the data has to go through the board. A neighbour must still be
  // exposing it.
  std::optional<ImportedBuffer> open(int rank, const BufferDescriptor& location,
                                     const PointerInfo& own, Driver& usual);
  // Closes what no call is reading.
  void close_idle();

 private:
  const std::atomic<double>& timeout_;
  RankSet neighbours_ = 0;
  std::optional<IpcImporter> borrower_;  // Absent if all ranks are neighbours.
};

}  // namespace yoke::detail

#include "transport/shm/arena.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <map>
#include <mutex>

#include "base/immortal.hpp"
#include "os/fork.hpp"

namespace yoke::detail {
namespace {

// Offsets and lengths are multiples of this, which is a multiple of every page size.
constexpr std::uint64_t kUnit = 64 * kKiB;
constexpr int kLengthBits = 20;

// Threads that have joined one by one each have an arena on the same file. They synchronise through
// its segments, which ThreadSanitizer sees only if they use the same addresses.
struct SegmentMappings {
  SegmentMappings() {
    lock_during_forks([] { return &immortal<SegmentMappings>().mutex; });
  }

  std::mutex mutex;
  std::map<std::tuple<ino_t, std::uint64_t, GroupShape>, std::weak_ptr<const Mapping>> all;
};

}  // namespace

struct ShmArena::Header {
  std::atomic<std::uint64_t> reserved;  // The bytes that follow the first segment.
  std::array<LivenessLock, kMaxRanks> liveness_locks;
  HostActivity activity;
  // Each is 0, or a released segment's offset and then its length. A rank may stop or die at any
  // moment, so there is no lock.
  std::array<std::atomic<std::uint64_t>, 4096> free_list;
};

ShmArena::ShmArena(Descriptor file, GroupShape first, SegmentBytes segment_bytes)
    : file_(std::move(file)),
      segment_bytes_(segment_bytes),
      header_(Mapping::shared(file_, kFirstSegment)),
      first_end_(kFirstSegment + room_for(first)) {
  static_assert(sizeof(Header) <= kFirstSegment);
  first_ = open(kFirstSegment, first);
}

LivenessLock& ShmArena::liveness_lock(std::size_t process) const {
  return header().liveness_locks[process];
}

HostActivity& ShmArena::activity() const { return header().activity; }

std::uint64_t ShmArena::room_for(GroupShape shape) const {
  return round_up(segment_bytes_(shape), kUnit);
}

std::uint64_t ShmArena::reserve(GroupShape shape) {
  const std::uint64_t length = room_for(shape) / kUnit;
  for (std::atomic<std::uint64_t>& entry : header().free_list) {
    std::uint64_t seen = entry.load();
    if (seen % (1 << kLengthBits) == length && entry.compare_exchange_strong(seen, 0)) {
      return (seen >> kLengthBits) * kUnit;
    }
  }
  return first_end_ + header().reserved.fetch_add(room_for(shape));
}

ShmSegment ShmArena::open(std::uint64_t offset, GroupShape shape) {
  struct stat file {};
  if (fstat(file_.get(), &file) != 0) fail_system("identify the shared memory");
  auto& mappings = immortal<SegmentMappings>();
  const std::lock_guard lock(mappings.mutex);
  const std::tuple key(file.st_ino, offset, shape);
  std::shared_ptr<const Mapping> mapping = mappings.all[key].lock();
  first_.reset();
  if (mapping) return ShmSegment(mapping);
  std::erase_if(mappings.all, [](const auto& entry) { return entry.second.expired(); });
  grow_shared_memory(file_, offset + room_for(shape));
  mapping = std::make_shared<const Mapping>(Mapping::shared(file_, segment_bytes_(shape), offset));
  mappings.all[key] = mapping;
  return ShmSegment(mapping);
}

bool ShmArena::discard(std::uint64_t offset, GroupShape shape) const noexcept {
  return fallocate(file_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                   static_cast<off_t>(offset), static_cast<off_t>(room_for(shape))) == 0;
}

void ShmArena::release(std::uint64_t offset, GroupShape shape) const noexcept {
  if (!discard(offset, shape)) return;
  const std::uint64_t own = (offset / kUnit << kLengthBits) | (room_for(shape) / kUnit);
  for (std::atomic<std::uint64_t>& entry : header().free_list) {
    std::uint64_t none = 0;
    if (entry.load() == 0 && entry.compare_exchange_strong(none, own)) return;
  }
}

}  // namespace yoke::detail
